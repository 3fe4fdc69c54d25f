#pragma once

#include "tooltip/context.hpp"

namespace reliquary::tooltip {

// Returns when `trigger` of `context.self` fires, and what it does.
[[nodiscard]] Phrase describe_trigger(Context context, ObjectId trigger);

// Returns "2 Herb, 5 Gold for 1 Potion", and the condition of `exchange`.
[[nodiscard]] Phrase describe_exchange(const Context& context, ObjectId exchange);

// Returns "costs 120 Mana, 20 s cooldown" for the UseItem `use` of the type `item`. It is empty if
// a use takes only the item.
[[nodiscard]] Phrase describe_use_cost(const Context& context, ObjectId use, ObjectId item);

// Returns "20 s cooldown" for the Cooldown in `member` of `ability`, or an empty phrase.
[[nodiscard]] Phrase describe_cooldown(const Context& context, ObjectId ability, MemberId member);

}  // namespace reliquary::tooltip
