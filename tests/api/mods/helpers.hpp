#pragma once

#include <gtest/gtest.h>

#include <format>
#include <string>

#include "support/mods.hpp"

namespace reliquary::test {

// Returns text such as "m/a.yaml:3 syntax, m/b.yaml:1 limit", without `path_prefix`.
inline std::string summarize_diagnostics(const LoadResult& loaded,
                                         std::string_view path_prefix = "") {
  std::string text;
  for (const Diagnostic& diagnostic : loaded.diagnostics()) {
    text += std::format("{}{}:{} {}", text.empty() ? "" : ", ",
                        diagnostic.location.file.substr(path_prefix.size()),
                        diagnostic.location.line, diagnostic.code);
  }
  return text;
}

}  // namespace reliquary::test
