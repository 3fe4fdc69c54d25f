#pragma once

#include <memory>
#include <reliquary/load.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "declarations/parsed_file.hpp"

namespace reliquary::resolve {

struct FileToResolve {
  std::shared_ptr<const declarations::ParsedFile> parsed;
  std::string path_in_mod;  ///< "units/monk.yaml"; `file` values are relative to its directory
  std::string name_space;   ///< the prefix of its objects' full names: "relics", "relics.units"
};

struct ModToResolve {
  Mod mod;                           ///< a required mod that is missing is left out
  std::vector<FileToResolve> files;  ///< sorted by path
  /// A required mod or one of its files could not be read, so unknown names are not reported.
  bool incomplete = false;
};

struct Resolution {
  Graph graph;
  std::vector<Diagnostic> diagnostics;  ///< in no particular order
  std::vector<Reference> references;
};

/// Returns the text of engine.yaml.
[[nodiscard]] std::string_view get_builtin_text();

/// `mods` are in load order. The first is `engine`, whose one file is `get_builtin_text()`.
[[nodiscard]] Resolution resolve_mods(std::vector<ModToResolve> mods, const FileSystem& files,
                                      bool keep_references, bool has_earlier_errors);

}  // namespace reliquary::resolve
