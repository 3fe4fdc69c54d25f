#pragma once

#include "tooltip/context.hpp"

namespace reliquary::tooltip {

// Returns what the effects in `member` of `ability` do, or an empty phrase if there are none.
[[nodiscard]] Phrase describe_effects(const Context& context, ObjectId ability, MemberId member);

}  // namespace reliquary::tooltip
