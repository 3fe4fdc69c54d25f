#include "support/paths.hpp"

#include <algorithm>
#include <vector>

namespace reliquary::support {

std::string normalize_path(std::string_view path) {
  const bool absolute = path.starts_with('/');
  std::vector<std::string_view> parts;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), part.size() + 1));
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != "." && !(absolute && part == "..")) {
      parts.push_back(part);
    }
  }
  std::string result = absolute ? "/" : ".";
  for (const std::string_view part : parts) result = join_path(result, part);
  return result;
}

std::string join_path(std::string_view directory, std::string_view name) {
  if (directory.empty() || directory == ".") return std::string{name};
  return std::string{directory}.append(directory.ends_with('/') ? "" : "/").append(name);
}

std::string get_parent_path(std::string_view path) { return normalize_path(join_path(path, "..")); }

std::string_view get_file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_within(std::string_view path, std::string_view directory) {
  if (directory == ".") return path != ".." && !path.starts_with("../") && !path.starts_with('/');
  return path.starts_with(directory) && (path.size() == directory.size() ||
                                         directory.ends_with('/') || path[directory.size()] == '/');
}

}  // namespace reliquary::support
