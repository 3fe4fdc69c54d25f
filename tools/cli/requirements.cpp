#include "cli/requirements.hpp"

#include <algorithm>
#include <set>

namespace reliquary::tools::cli {

bool has_manifest(const FileSystem& files, const std::string& directory) {
  const auto entries = files.list(directory);
  return entries && std::ranges::any_of(*entries, is_manifest, &DirectoryEntry::name);
}

Requirements::Requirements(const std::vector<std::string>& mods,
                           const std::vector<std::string>& mod_search_paths) {
  const auto locations = locate_mods(mods, mod_search_paths, *disk_files());
  if (!locations) return;
  for (const ModLocation& mod : *locations) {
    paths_by_name_.emplace(mod.name, mod.path);
    required_names_by_path_.emplace(mod.path, mod.required);
  }
}

std::vector<std::string> Requirements::paths_for(const std::string& mod) const {
  std::vector<std::string> paths{mod};
  std::set<std::string_view> visited;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const auto required = required_names_by_path_.find(paths[i]);
    if (required == required_names_by_path_.end()) continue;
    for (const std::string& name : required->second) {
      const auto path = paths_by_name_.find(name);
      if (path != paths_by_name_.end() && visited.insert(name).second)
        paths.push_back(path->second);
    }
  }
  return paths;
}

}  // namespace reliquary::tools::cli
