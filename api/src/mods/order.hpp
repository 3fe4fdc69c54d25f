#pragma once

#include "mods/discovery.hpp"

namespace reliquary::mods {

// Returns `mods`, which must be sorted by name, in load order. Reports version mismatches,
// incompatible mods and cycles in the manifests' diagnostics.
[[nodiscard]] std::vector<FoundMod> sort_by_load_order(std::vector<FoundMod> mods);

}  // namespace reliquary::mods
