#pragma once

#include "tooltip/context.hpp"

namespace reliquary::tooltip {

// Returns the entities of `scope`, relative to `context.self`. `noun` names one of a group.
[[nodiscard]] Subject get_scope_subject(const Context& context, ObjectId scope, const Phrase& noun);

// Returns whether `bonus` lands on its source only.
[[nodiscard]] bool has_self_scope(const Graph& graph, ObjectId bonus);

// Returns what one stack of `bonus` does, where it lands and its condition. `context.self` is its
// source, or with `has_landed` the entity that it landed on.
[[nodiscard]] Phrase describe_bonus(const Context& context, ObjectId bonus, bool has_landed);

}  // namespace reliquary::tooltip
