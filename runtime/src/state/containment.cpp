#include "state/containment.hpp"

#include <algorithm>

namespace reliquary::state {

std::int64_t State::compute_content_weight(EntityIndex entity, const admission::ItemList& weights,
                                           ObjectId stat) const {
  // HolderView has no read-only form.
  const HolderView<> holder{const_cast<State&>(*this), entity};
  return admission::compute_load(holder.items, holder.values, holder.type->slot_count, weights,
                                 stat, this);
}

std::uint32_t get_depth(const State& state, EntityIndex index) {
  std::uint32_t depth = 0;
  for (; state.hot[index].is_carried && depth <= limits::max_container_depth; ++depth) {
    index = state.cold[index].carrier;
  }
  return depth;
}

std::uint32_t compute_height(State& state, EntityIndex index) {
  std::uint32_t height = 0;
  HolderView<>{state, index}.for_each_stack([&](const Stack& stack) {
    if (stack.get_entity() == no_entity) return;
    height = std::max(height, 1 + compute_height(state, stack.get_entity()));
  });
  return height;
}

Stack find_stack_in_carrier(State& state, EntityIndex item) {
  Stack found{};
  HolderView<>{state, state.cold[item].carrier}.for_each_stack([&](const Stack& stack) {
    if (stack.get_entity() == item) found = stack;
  });
  RELIQUARY_ASSERT(found.item != no_item);
  return found;
}

std::vector<EntityIndex> sort_innermost_first(const State& state,
                                              std::vector<EntityIndex> indexes) {
  const auto on_ground = std::ranges::stable_partition(
      indexes, [&](EntityIndex index) { return state.hot[index].is_carried; });
  std::ranges::stable_sort(indexes.begin(), on_ground.begin(), std::greater{},
                           [&](EntityIndex index) { return get_depth(state, index); });
  return indexes;
}

AvailableSpace apply_carrier_capacities(State& state, EntityIndex holder, ItemIndex item,
                                        AvailableSpace space) {
  const Rules& creator = state.get_rules(holder);
  for (EntityIndex inner = holder; state.hot[inner].is_carried; inner = state.cold[inner].carrier) {
    const HolderView<> carrier{state, state.cold[inner].carrier};
    if (!carrier.type->has_capacities) continue;
    const std::uint32_t inventory = find_stack_in_carrier(state, inner).inventory;
    const admission::Slots slots = carrier.get_slots(inventory);
    const std::int64_t count =
        admission::count_within_capacities(slots, &state, [&](ObjectId stat) {
          return admission::compute_new_item_weight(slots.table->table->weights->graph(),
                                                    creator.graph(), creator.items()[item].object,
                                                    stat);
        });
    RELIQUARY_ASSERT(count >= 0);
    if (count >= space.count) continue;
    space = {count, admission::RejectReason::full, no_item, carrier.get_inventory(inventory).type};
  }
  return space;
}

}  // namespace reliquary::state
