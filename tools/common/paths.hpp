#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Paths are UTF-8 with `/` between their parts, as in FileSystem.
namespace reliquary::tools {

std::filesystem::path to_native_path(std::string_view path);

// Ignores the letter case of `path`. `extension` must be in lower case.
bool has_extension(std::string_view path, std::string_view extension);

std::string join_path(const std::string& directory, std::string_view name);

// Returns the lexically normalized parent directory of `path`.
std::string get_parent_directory(const std::string& path);

}  // namespace reliquary::tools
