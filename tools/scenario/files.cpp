#include "scenario/files.hpp"

#include <algorithm>

#include "common/paths.hpp"

namespace reliquary::tools::scenario {

bool is_scenario(std::string_view path) { return has_extension(path, ".scenario"); }

std::vector<std::string> list_files_recursively(const FileSystem& files,
                                                const std::string& directory) {
  std::vector<std::string> found;
  std::vector<std::string> pending{directory};
  while (!pending.empty()) {
    const std::string current_directory = std::move(pending.back());
    pending.pop_back();
    const auto entries = files.list(current_directory);
    if (!entries) continue;  // the loader reports that
    for (const DirectoryEntry& entry : *entries) {
      const bool is_directory = entry.kind == FileKind::directory;
      // A linked directory is either outside the mod or reached by its own name.
      if (entry.name.starts_with('.') || (is_directory && entry.is_link)) continue;
      (is_directory ? pending : found).push_back(join_path(current_directory, entry.name));
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::string_view get_skip_reason(const FileSystem& files, const std::string& path,
                                 const std::string& directory) {
  // Editors on Windows add `.txt`, and its file manager hides that.
  if (has_extension(path, ".scenario.txt")) return "its name ends in `.txt`";
  if (!is_scenario(path)) return {};
  if (!files.canonical(path).starts_with(join_path(files.canonical(directory), ""))) {
    return "it is a link that leads outside its mod";
  }
  return files.kind(path) == FileKind::file ? "" : "it is not an ordinary file";
}

std::vector<std::string> find_scenario_files(const FileSystem& files,
                                             const std::string& directory) {
  std::vector<std::string> found = list_files_recursively(files, directory);
  std::erase_if(found, [&](const std::string& path) {
    return !is_scenario(path) || !get_skip_reason(files, path, directory).empty();
  });
  return found;
}

}  // namespace reliquary::tools::scenario
