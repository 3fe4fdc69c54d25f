#pragma once

#include <map>
#include <optional>
#include <reliquary/expected.hpp>
#include <string>
#include <vector>

namespace reliquary::tools::cli {

// Maps the PATH arguments to what is loaded, so that no command sees only part of a mod.
class ModArgumentResolver {
 public:
  // Returns the directory of the mod that `path` is part of, or else `path` itself. Returns an
  // error if `path` cannot be loaded.
  Expected<std::string> resolve(const std::string& path);

  // Resolves each of `paths`, and returns the results without duplicates. With `keep_scenarios`,
  // the path of a scenario file is returned unchanged.
  std::vector<std::string> resolve_all(const std::vector<std::string>& paths, bool keep_scenarios);

 private:
  // By path. The visible files of a directory share the key `directory/*`, since a hook may pass
  // thousands of them.
  std::map<std::string, std::optional<std::string>> enclosing_mods_;
};

}  // namespace reliquary::tools::cli
