#pragma once

#include <memory>
#include <reliquary/diagnostic.hpp>
#include <string>
#include <vector>

#include "mods/version.hpp"
#include "support/reporter.hpp"

namespace reliquary::mods {

// A manifest's reference to another mod.
struct Dependency {
  std::string name;
  SourceRange range{};
  Constraint constraint{};
  SourceRange constraint_range{};
};

struct Manifest {
  std::shared_ptr<const support::Source> source;  // without text for a mod that has no manifest
  std::string name;
  SourceRange name_range{};
  std::optional<Version> version = Version{};  // nullopt if it is invalid
  SourceRange version_range{};
  std::string description{};
  std::vector<Dependency> required{};
  std::vector<Dependency> after{};
  std::vector<Dependency> incompatible{};
  std::vector<Diagnostic> diagnostics{};
  bool incomplete = false;  // error recovery may have skipped a required mod
};

// Returns `name` in lower case, with `_` for each character that a name cannot have.
[[nodiscard]] std::string to_mod_name(std::string_view name);

// The mod keeps `fallback_name` if the manifest has no valid name.
[[nodiscard]] Manifest read_manifest(std::shared_ptr<const support::Source> source,
                                     std::string fallback_name);

}  // namespace reliquary::mods
