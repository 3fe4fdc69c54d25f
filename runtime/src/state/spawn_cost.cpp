#include "state/spawn_cost.hpp"

#include <algorithm>

namespace reliquary::state {

void SpawnCost::add(const Rules& rules, const CompiledType& type, std::int64_t count,
                    std::uint32_t level) {
  count = std::min(count, limits::max_new_entities + 1);
  entity_count += count;
  arena_bytes += count * type.get_arena_bytes();
  height = std::max(height, level);
  for_each_starting_item(type, [&](std::uint32_t, ItemIndex item, std::int64_t count_each) {
    if (rules.items()[item].unique && entity_count <= limits::max_new_entities &&
        height <= limits::max_container_depth) {
      add(rules, rules.get_compiled_item(item), count * count_each, level + 1);
    }
  });
}

bool is_within_limits(const State& state, const SpawnCost& cost, std::uint32_t depth,
                      std::int64_t freed_count) {
  return cost.entity_count == 0 ||
         (cost.entity_count <= limits::max_new_entities &&
          state.get_entity_count() - freed_count + cost.entity_count <= limits::max_entities &&
          depth + cost.height <= limits::max_container_depth &&
          can_grow_arenas(state, cost.arena_bytes));
}

}  // namespace reliquary::state
