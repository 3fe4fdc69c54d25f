#pragma once

#include <map>
#include <reliquary/load.hpp>
#include <reliquary/mods.hpp>
#include <string>
#include <vector>

namespace reliquary::tools::cli {

bool has_manifest(const FileSystem& files, const std::string& directory);

// Locates the dependencies of several mods once. To find a dependency the loader reads every
// manifest nearby, so loading each of a thousand mods separately would read a million.
class Requirements {
 public:
  Requirements(const std::vector<std::string>& mods,
               const std::vector<std::string>& mod_search_paths);

  // Returns `mod` and the paths of its transitive dependencies. Omits those that are missing or
  // ambiguous, which the loader then reports.
  [[nodiscard]] std::vector<std::string> paths_for(const std::string& mod) const;

 private:
  std::map<std::string, std::string> paths_by_name_;
  std::map<std::string, std::vector<std::string>> required_names_by_path_;
};

}  // namespace reliquary::tools::cli
