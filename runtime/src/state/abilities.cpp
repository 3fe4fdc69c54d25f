#include "state/abilities.hpp"

#include <utility>

#include "state/reservations.hpp"

namespace reliquary::state {

template <class Layout>
void update_abilities(State& state, Entity entity) {
  const HolderView<Layout> holder{state, entity.index};
  std::conditional_t<Layout::is_compact, std::array<std::uint64_t, 1>,
                     boost::container::small_vector<std::uint64_t, 8>>
      active;
  if constexpr (!Layout::is_compact) active.resize(holder.get_ability_word_count());
  compute_abilities(holder, active.data());

  for (std::uint32_t word = 0; word < holder.get_ability_word_count(); ++word) {
    std::uint64_t changed = std::exchange(holder.abilities[word], active[word]) ^ active[word];
    for (; changed != 0; changed &= changed - 1) {
      const int bit = std::countr_zero(changed);
      const bool is_gained = (active[word] >> bit & 1) != 0;
      state.add_event({.kind = is_gained ? EventKind::ability_gained : EventKind::ability_lost,
                       .type = holder.type->abilities[word * 64 + bit],
                       .entity = entity});
    }
  }
}

template void update_abilities<FastPath>(State& state, Entity entity);
template void update_abilities<CompactLayout>(State& state, Entity entity);
template void update_abilities<GeneralLayout>(State& state, Entity entity);

InventoryMask compute_enabled_inventories(const HolderView<>& holder) {
  InventoryMask enabled = holder.type->own_inventories;
  if (holder.type->enabled_inventories == 0) return enabled;
  holder.for_each_stack([&](const Stack& stack) {
    enabled |= holder.get_inventory(stack.inventory).effects[stack.item_class].enables;
  });
  return enabled;
}

TypeId find_disabled_nonempty_inventory(const HolderView<>& holder) {
  if (holder.type->enabled_inventories == 0) return {};
  InventoryMask nonempty = 0;
  holder.for_each_stack(
      [&](const Stack& stack) { nonempty |= InventoryMask{1} << stack.inventory; });
  const InventoryMask found = nonempty & ~compute_enabled_inventories(holder);
  return found != 0 ? holder.get_inventory(std::countr_zero(found)).type
                    : find_unmet_reservations(holder).target;
}

}  // namespace reliquary::state
