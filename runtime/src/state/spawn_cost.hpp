#pragma once

#include "state/state.hpp"

namespace reliquary::state {

// What creating some entities would add to the world, with their `starts_with`.
struct SpawnCost {
  std::int64_t entity_count = 0;
  std::int64_t arena_bytes = 0;
  std::uint32_t height = 0;

  // Stops counting once a limit is exceeded. `level` is the nesting depth of the entities.
  void add(const Rules& rules, const CompiledType& type, std::int64_t count,
           std::uint32_t level = 0);
};

// Returns whether the entities may be created inside `depth` containers, while `freed_count`
// others are destroyed.
[[nodiscard]] bool is_within_limits(const State& state, const SpawnCost& cost,
                                    std::uint32_t depth = 0, std::int64_t freed_count = 0);

// Returns whether the arenas may grow by `bytes`, which may be negative.
inline bool can_grow_arenas(const State& state, std::int64_t bytes) {
  return bytes <= 0 || state.arena_bytes + bytes <= limits::max_arena_bytes;
}

// Calls `visit(inventory, item, count)` for the `starts_with` of each own inventory.
void for_each_starting_item(const CompiledType& type, auto visit) {
  for (std::uint32_t inventory = 0; inventory < type.inventories.size(); ++inventory) {
    if ((type.own_inventories >> inventory & 1) == 0) break;
    for (const auto& [item, count] : type.inventories[inventory].rules->starts_with) {
      visit(inventory, item, count);
    }
  }
}

}  // namespace reliquary::state
