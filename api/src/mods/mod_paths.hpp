#pragma once

#include <reliquary/load.hpp>
#include <string>
#include <vector>

namespace reliquary::mods {

// Returns the same paths as `find_mods`, and reports what `given_path` contains that is not loaded.
[[nodiscard]] std::vector<std::string> expand_mod_path(const std::string& given_path,
                                                       const FileSystem& files,
                                                       std::vector<Diagnostic>& diagnostics);

}  // namespace reliquary::mods
