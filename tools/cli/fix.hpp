#pragma once

#include <cstddef>
#include <map>
#include <reliquary/load.hpp>
#include <span>
#include <string>
#include <vector>

#include "common/console.hpp"

// `check --fix`: plans the fixes in memory, verifies them by loading, and only then writes.
namespace reliquary::tools::cli {

struct FixedFile {
  std::string old_text;
  std::string new_text;
  std::size_t fix_count = 0;
};
using FixedFiles = std::map<std::string, FixedFile>;  // by path

// Returns the files of `mods` after each unambiguous fix that adds no error and changes no other
// value. Writes nothing. `options` is used for every load.
FixedFiles plan_fixes(const ModPaths& mods, LoadOptions options);

struct WriteResult {
  std::size_t fix_count = 0;
  std::vector<std::string> errors{};  // one for each file that was left unchanged
};

// Replaces each file on disk, unless its content is no longer `old_text`.
WriteResult write_fixes(const FixedFiles& files);

// Returns the fixes among `diagnostics` that `plan_fixes` would try: those that are unambiguous,
// within one file of a requested mod, and not under a YAML anchor. Of two that overlap, it omits
// the second. The results point into `diagnostics`.
std::vector<const Diagnostic*> select_fixes(const Graph& graph,
                                            std::span<const Diagnostic> diagnostics);

}  // namespace reliquary::tools::cli
