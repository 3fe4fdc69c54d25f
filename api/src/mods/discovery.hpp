#pragma once

#include <reliquary/files.hpp>

#include "mods/manifest.hpp"

namespace reliquary::mods {

struct FoundMod {
  std::string path;  // its directory, or the file of a single-file mod
  Manifest manifest;
  bool is_file = false;
  bool has_manifest = false;
  bool requested = false;  // among the given paths, and not only required

  [[nodiscard]] support::Reporter make_reporter() {
    return {*manifest.source, manifest.diagnostics};
  }
  [[nodiscard]] Location locate(SourceRange range) const {
    return manifest.source->locate(range.begin, range.end);
  }
};

// Returns the mods at `paths` and those that they require, sorted by name, with each name once.
// Errors of a mod go to its manifest's diagnostics, and all others to `diagnostics`.
[[nodiscard]] std::vector<FoundMod> discover_mods(const std::vector<std::string>& paths,
                                                  const std::vector<std::string>& search_paths,
                                                  const FileSystem& files,
                                                  std::vector<Diagnostic>& diagnostics);

}  // namespace reliquary::mods
