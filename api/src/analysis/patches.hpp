#pragma once

#include <reliquary/graph.hpp>
#include <vector>

namespace reliquary::analysis {

// A member that patches changed at load.
struct PatchedMember {
  ObjectId target;
  MemberId member;
  ValueTrace trace;
};

// The change that a deferred patch (in a Tech, or applied by the game) would make to a member. The
// steps have no results.
struct DeferredChange {
  ObjectId patch;
  ObjectId target;  // the end of the chain of patch targets
  MemberId member;
  ValueTrace trace;
};

struct Patches {
  std::vector<PatchedMember> patched;
  std::vector<DeferredChange> deferred;
  std::vector<ObjectId> deferred_targets;  // objects to which a deferred patch adds a parent
  std::vector<ObjectId> deferred_parents;
};

[[nodiscard]] Patches find_patches(const Graph& graph);

// Returns false for a step of an ancestor, of `target` itself, or of a patch on one of its patches.
[[nodiscard]] inline bool is_by_patch_on(const Graph& graph, const EvaluationStep& step,
                                         ObjectId target) {
  return step.patch && graph.patch_target(step.patch) == target;
}

[[nodiscard]] inline bool is_removal(const EvaluationStep& step) {
  return step.op == Operator::remove || step.op == Operator::keep;
}

}  // namespace reliquary::analysis
