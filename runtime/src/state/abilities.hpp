#pragma once

#include <algorithm>

#include "state/holder_view.hpp"

namespace reliquary::state {

// Returns one word of the bits that the entity and its live entries enable and none disables.
template <class Layout>
RELIQUARY_INLINE std::uint64_t compute_ability_word(const HolderView<Layout>& holder,
                                                    std::uint32_t word) {
  const rules::AbilityChange* changes = holder.type->ability_changes.data() + word;
  rules::AbilityChange sum{holder.type->own_abilities[word]};
  for (std::uint32_t inventory = 0; inventory < holder.get_inventory_count(); ++inventory) {
    const admission::Slots slots = holder.get_slots(inventory);
    const rules::ClassEffects* effects = holder.get_inventory(inventory).effects.data();
    for (std::uint32_t slot = 0; slot < holder.get_loop_bound(slots); ++slot) {
      const rules::ClassEffects& held = effects[slots.table->class_by_item[slots.items[slot]]];
      const rules::AbilityChange& change = word == 0 ? held.first_word : changes[held.change];
      sum.enable_mask |= change.enable_mask;
      sum.disable_mask |= change.disable_mask;
    }
  }
  return sum.enable_mask & ~sum.disable_mask;
}

// Writes the bits of the active abilities, which follow from the held items alone, to `active`.
template <class Layout>
RELIQUARY_INLINE void compute_abilities(const HolderView<Layout>& holder, std::uint64_t* active) {
  for (std::uint32_t word = 0; word < holder.get_ability_word_count(); ++word) {
    active[word] = compute_ability_word(holder, word);
  }
  for (const auto [bit, ability] : holder.type->alias_bits) {
    if (!rules::test_bit(active, bit)) continue;
    active[bit / 64] ^= std::uint64_t{1} << bit % 64;
    rules::set_bit(active, ability);
  }
}

// Recomputes the active abilities, and raises an event for each one that changed.
template <class Layout>
void update_abilities(State& state, Entity entity);

// Calls `visit(index)` for each active ability, with its index in `CompiledType::abilities`.
void for_each_active_ability(const HolderView<>& holder, auto visit) {
  for (std::uint32_t word = 0; word < holder.get_ability_word_count(); ++word) {
    for (std::uint64_t rest = holder.abilities[word]; rest != 0; rest &= rest - 1) {
      visit(word * 64 + static_cast<std::uint32_t>(std::countr_zero(rest)));
    }
  }
}

struct AbilityWord {
  std::uint32_t word;
  std::uint64_t bits;
};

// Returns the first word with active abilities that descend from `type`; `bits` is 0 if none does.
inline AbilityWord find_active_abilities(const HolderView<>& holder, ObjectId type) {
  const rules::AbilityGroup& group = holder.type->abilities_of_type[type];
  AbilityWord found{0, holder.abilities[0] & group.first_word};
  while (group.overflow_offset != 0 && found.bits == 0 &&
         ++found.word < holder.get_ability_word_count()) {
    found.bits = holder.abilities[found.word] &
                 holder.type->overflow_words[group.overflow_offset + found.word - 1];
  }
  return found;
}

// Returns the own inventories, and those that held items enable.
[[nodiscard]] InventoryMask compute_enabled_inventories(const HolderView<>& holder);

// Returns the first inventory whose items depend on an inventory that no held item enables, because
// they are in it or reserve its slots. Returns an invalid id if there is none.
[[nodiscard]] TypeId find_disabled_nonempty_inventory(const HolderView<>& holder);

template <class Layout>
RELIQUARY_INLINE bool is_order_permitted(const State& state, const HolderView<Layout>& actor,
                                         const rules::OrderPermission& permission, ItemIndex item) {
  if ((actor.abilities[0] & permission.any_item_mask) != 0) [[likely]] {
    return true;
  }
  const Rules& rules = *state.players[actor.hot->owner].rules;
  return std::ranges::any_of(permission.entries, [&](const rules::OrderPermission::Entry& entry) {
    return rules::test_bit(actor.abilities, entry.ability) &&
           rules.graph().is_a(rules.items()[item].object, entry.item);
  });
}

}  // namespace reliquary::state
