#pragma once

#include <reliquary/load.hpp>
#include <string>
#include <vector>

// Lists the files of one mod.
namespace reliquary::mods {

// Returns the entries that are not hidden, sorted by name; none if `directory` cannot be read.
[[nodiscard]] std::vector<DirectoryEntry> list_visible_entries(const FileSystem& files,
                                                               const std::string& directory);

// Returns the path of the manifest in `directory`, or an empty string.
[[nodiscard]] std::string find_manifest(const FileSystem& files, const std::string& directory);

// Returns false and reports an error if a symbolic link takes `path` outside `mod_directory`.
[[nodiscard]] bool check_inside_mod(const FileSystem& files, const std::string& path,
                                    const std::string& mod_directory,
                                    std::vector<Diagnostic>& diagnostics);

struct ObjectFiles {
  std::vector<std::string> paths;        // relative to the mod's directory, sorted
  std::vector<std::string> nested_mods;  // directories that have their own manifest
  std::vector<Diagnostic> diagnostics;
  bool is_mod = false;  // the directory has a manifest or an object file, readable or not
};

// Lists the object files below `directory`, each once, however many links lead to it.
[[nodiscard]] ObjectFiles list_object_files(const FileSystem& files, const std::string& directory);

}  // namespace reliquary::mods
