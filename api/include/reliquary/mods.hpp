#pragma once

#include <reliquary/export.h>

#include <optional>
#include <reliquary/files.hpp>
#include <string>
#include <vector>

namespace reliquary {

/// Where a mod is located, and what its manifest requires.
struct ModLocation {
  std::string name;
  std::string path;                     ///< its directory, or the file of a single-file mod
  std::vector<std::string> required{};  ///< mod names
  bool is_single_file = false;
};

/// Returns the mods that `load` would read for `paths` and `mod_search_paths`, sorted by name, or
/// an error if two of them have the same name. Parses no object file. Omits mods that are missing;
/// `load` reports them.
RELIQUARY_API Expected<std::vector<ModLocation>> locate_mods(
    const std::vector<std::string>& paths, const std::vector<std::string>& mod_search_paths,
    const FileSystem& files);

/// Returns the directory of the mod that the file or directory `path` is part of: the nearest one
/// with a manifest, which may be `path` itself. Returns `nullopt` if there is none, if `path` is
/// hidden from that mod by a leading dot, or if `path` is a directory of mods.
[[nodiscard]] RELIQUARY_API std::optional<std::string> find_enclosing_mod(const std::string& path,
                                                                          const FileSystem& files);

}  // namespace reliquary
