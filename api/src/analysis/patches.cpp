#include "analysis/patches.hpp"

#include <set>

#include "graph/data.hpp"

namespace reliquary::analysis {

Patches find_patches(const Graph& graph) {
  const auto& catalog = *graph.data().catalog;
  Patches found;
  std::set<std::pair<ObjectId, MemberId>> patched;
  for (ObjectId patch{0}; patch.index < graph.object_count(); ++patch.index) {
    const ObjectId target = graph.patch_target(patch);
    if (!target) continue;
    if (catalog.applies_at_load(patch)) {
      for (const MemberId member : graph.changed_members(patch)) patched.emplace(target, member);
      continue;
    }
    const ObjectId last = catalog.find_final_target(patch).first;
    if (!last) continue;
    for (const MemberId member : graph.changed_members(patch)) {
      found.deferred.push_back({patch, last, member, graph.trace_value(patch, member)});
    }
    for (const graph::Operation& operation : graph.data()[patch].operations) {
      if (operation.member) continue;
      found.deferred_targets.push_back(target);
      found.deferred_parents.push_back(operation.operand.as_object());
    }
  }
  for (const auto& [target, member] : patched) {
    found.patched.push_back({target, member, graph.trace_value(target, member)});
  }
  return found;
}

}  // namespace reliquary::analysis
