#pragma once

#include <map>
#include <reliquary/load.hpp>
#include <stdexcept>
#include <string>
#include <utility>

namespace reliquary::test {

// Loads the directory of mods that `files` describe, with paths such as "m/a.yaml".
inline LoadResult load_files(std::map<std::string, std::string> files) {
  return load({"."}, {.files = memory_files(std::move(files))});
}

// Loads `text` as the only file of the mod `m`.
inline LoadResult load_text(std::string text, const std::string& file = "a.yaml") {
  return load_files({{"m/mod.yaml", "name: m\n"}, {"m/" + file, std::move(text)}});
}

// Throws std::runtime_error with the diagnostics if the load failed.
inline Graph require_graph(const LoadResult& loaded) {
  if (loaded) return loaded.graph();
  std::string report;
  for (const Diagnostic& diagnostic : loaded.diagnostics()) report += to_text(diagnostic);
  throw std::runtime_error{report};
}

inline Graph load_graph(std::string text) { return require_graph(load_text(std::move(text))); }

}  // namespace reliquary::test
