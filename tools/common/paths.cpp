#include "common/paths.hpp"

#include "common/text.hpp"

namespace reliquary::tools {

std::filesystem::path to_native_path(std::string_view path) {
  return std::u8string{path.begin(), path.end()};
}

bool has_extension(std::string_view path, std::string_view extension) {
  return path.size() > extension.size() && to_lower_case(path).ends_with(extension);
}

std::string join_path(const std::string& directory, std::string_view name) {
  return (directory == "."           ? ""
          : directory.ends_with('/') ? directory
                                     : directory + '/') +
         std::string{name};
}

std::string get_parent_directory(const std::string& path) {
  std::u8string parent = (to_native_path(path) / "..").lexically_normal().generic_u8string();
  if (parent.size() > 1 && parent.ends_with('/')) parent.pop_back();
  return {parent.begin(), parent.end()};
}

}  // namespace reliquary::tools
