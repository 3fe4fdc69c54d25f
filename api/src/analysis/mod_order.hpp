#pragma once

#include <map>
#include <reliquary/graph.hpp>
#include <vector>

namespace reliquary::analysis {

// The partial order of mods that manifests declare, without the alphabetical tie-break.
class ModOrder {
 public:
  explicit ModOrder(const Graph& graph) : mods_{graph.mods()} {}

  // Returns whether `later` is `earlier`, or depends on it transitively through `requires` and
  // `after`.
  bool depends_on(ModId later, ModId earlier) {
    if (later == earlier || earlier == ModId{0}) return true;
    if (later < earlier) return false;
    auto [found, is_new] = dependencies_.try_emplace(later);
    if (is_new) found->second = find_dependencies(later);
    return found->second[earlier.index];
  }

 private:
  // Mods are in load order, so one backward pass finds all transitive dependencies.
  [[nodiscard]] std::vector<bool> find_dependencies(ModId mod) const {
    std::vector<bool> dependencies(mods_.size());
    dependencies[mod.index] = true;
    for (std::uint32_t index = mod.index; index > 0; --index) {
      if (!dependencies[index]) continue;
      for (const ModId base : mods_[index].required) dependencies[base.index] = true;
      for (const ModId base : mods_[index].after) dependencies[base.index] = true;
    }
    return dependencies;
  }

  std::span<const Mod> mods_;
  std::map<ModId, std::vector<bool>> dependencies_;
};

}  // namespace reliquary::analysis
