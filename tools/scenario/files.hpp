#pragma once

#include <reliquary/files.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary::tools::scenario {

// Returns whether `path` ends in `.scenario`, in any letter case.
bool is_scenario(std::string_view path);

// Returns the sorted paths below `directory`, except directories and hidden entries.
std::vector<std::string> list_files_recursively(const FileSystem& files,
                                                const std::string& directory);

// Returns why `path` is skipped although it looks like a scenario, or an empty string.
std::string_view get_skip_reason(const FileSystem& files, const std::string& path,
                                 const std::string& directory);

// Returns the sorted paths of the scenarios below `directory` that are not skipped.
std::vector<std::string> find_scenario_files(const FileSystem& files, const std::string& directory);

}  // namespace reliquary::tools::scenario
