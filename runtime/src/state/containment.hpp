#pragma once

#include <vector>

#include "state/slot_operations.hpp"

// Queries on the tree of entities inside entities.
namespace reliquary::state {

// Returns the number of entities that contain `index`, counted to just past the limit.
[[nodiscard]] std::uint32_t get_depth(const State& state, EntityIndex index);
// Returns the number of levels of entities inside `index`.
[[nodiscard]] std::uint32_t compute_height(State& state, EntityIndex index);

// Returns the stack of the carried entity `item` in its carrier.
[[nodiscard]] Stack find_stack_in_carrier(State& state, EntityIndex item);

// Returns `indexes` reordered so that each entity precedes its carrier, and otherwise stably.
[[nodiscard]] std::vector<EntityIndex> sort_innermost_first(const State& state,
                                                            std::vector<EntityIndex> indexes);

// Reduces `space`, which is for new items inside `holder`, to what the capacities of all entities
// that contain `holder` allow.
[[nodiscard]] AvailableSpace apply_carrier_capacities(State& state, EntityIndex holder,
                                                      ItemIndex item, AvailableSpace space);

}  // namespace reliquary::state
