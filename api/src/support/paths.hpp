#pragma once

#include <string>
#include <string_view>

// Paths as a FileSystem spells them: UTF-8, with `/` between the parts.
namespace reliquary::support {

// Removes `.`, doubled and trailing slashes, and all but leading `..`. An empty path becomes ".".
[[nodiscard]] std::string normalize_path(std::string_view path);
[[nodiscard]] std::string join_path(std::string_view directory, std::string_view name);
[[nodiscard]] std::string get_parent_path(std::string_view path);
[[nodiscard]] std::string_view get_file_name(std::string_view path);
// Both paths must be canonical. A directory is within itself.
[[nodiscard]] bool is_within(std::string_view path, std::string_view directory);

}  // namespace reliquary::support
