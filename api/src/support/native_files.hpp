#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

// Operating system primitives that disk_files and replace_file share.
namespace reliquary::support {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

// `mode` is that of fopen. Returns null and sets errno on failure.
inline FileHandle open_file(const std::filesystem::path& path, const char* mode) {
#ifdef _WIN32
  return FileHandle{_wfopen(path.c_str(), std::filesystem::path{mode}.c_str())};
#else
  return FileHandle{std::fopen(path.c_str(), mode)};
#endif
}

inline std::filesystem::path to_native_path(const std::string& path) {
  return std::u8string{path.begin(), path.end()};
}

inline std::string to_portable_path(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

inline std::error_code get_last_error() { return {errno, std::generic_category()}; }

// Returns the final target of the symbolic link `path`, even if the target does not exist.
inline std::filesystem::path follow_links(std::filesystem::path path, std::error_code& error) {
  constexpr int max_links = 40;
  std::error_code ignored;
  for (int link_count = 0; !error && is_symlink(path, ignored); ++link_count) {
    path = path.parent_path() / read_symlink(path, error);
    if (link_count == max_links) error = make_error_code(std::errc::too_many_symbolic_link_levels);
  }
  return path;
}

}  // namespace reliquary::support
