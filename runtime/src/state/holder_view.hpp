#pragma once

#include <bit>
#include <boost/container/small_vector.hpp>

#include "admission/admit.hpp"
#include "state/state.hpp"

namespace reliquary::state {

// The rules of holding are templates over these layouts. Each guarantees some facts, so that the
// compiler can drop the loops and tests that concern them.
struct GeneralLayout {
  using SlotMask = admission::LargeSlotMask;
  static constexpr bool is_compact = false;
  static constexpr bool is_fast_path = false;
};

// Requires `CompiledType::is_compact`.
struct CompactLayout : GeneralLayout {
  using SlotMask = admission::SmallSlotMask;
  static constexpr bool is_compact = true;
};

// For transfers of counted items. Requires CompactLayout, and that the entity is not carried, has
// no granted or timed boni and no periodic trigger, and contributes nothing. No bonus of the rules
// may read a formula term or have the scope Carrier.
struct FastPath : CompactLayout {
  static constexpr bool is_fast_path = true;
};

// Returns false for a stale handle too, since a free EntityHot needs the general path.
inline bool can_use_fast_path(const State& state, Entity entity) {
  if (entity.index >= state.hot.size()) return false;
  const EntityHot& hot = state.hot[entity.index];
  return hot.generation == entity.generation &&
         (hot.needs_general_path | hot.is_carried | hot.has_granted_boni) == 0;
}

constexpr bool contains_inventory(InventoryMask mask, std::uint32_t inventory) {
  return (mask >> inventory & 1) != 0;
}

// A slot that is not empty.
struct Stack {
  std::uint32_t inventory;
  std::uint32_t slot;
  ItemIndex item;
  rules::ClassIndex item_class;
  SlotValue value;

  [[nodiscard]] std::uint32_t get_count() const { return admission::decode_count(value); }
  [[nodiscard]] EntityIndex get_entity() const { return admission::decode_entity(value); }
};

// An entity's slots and ability bits. Creating or migrating any entity invalidates the view.
template <class Layout = GeneralLayout>
struct HolderView {
  RELIQUARY_INLINE HolderView(State& state, EntityIndex index)
      : contents{&state},
        hot{&state.hot[index]},
        type{hot->type},
        abilities{&hot->inline_abilities} {
    RELIQUARY_ASSERT(type != nullptr && (!Layout::is_compact || type->is_compact));
    if (Layout::is_compact || type->is_inline) {
      values = hot->inline_slots.values.data();
      items = hot->inline_slots.items.data();
    } else {
      values = state.slot_values.at(hot->external.slot_offset);
      items = state.slot_items.at(hot->external.slot_offset);
      abilities = state.ability_words.at(hot->external.ability_offset);
    }
  }

  // The same slots, which may be a HolderCopy's, in another layout.
  template <class Other>
  explicit HolderView(const HolderView<Other>& other)
      : contents{other.contents},
        hot{other.hot},
        type{other.type},
        abilities{other.abilities},
        values{other.values},
        items{other.items} {}

  [[nodiscard]] std::uint32_t get_ability_word_count() const {
    return Layout::is_compact ? 1 : type->ability_word_count;
  }
  [[nodiscard]] std::uint32_t get_inventory_count() const {
    return Layout::is_compact ? 1 : static_cast<std::uint32_t>(type->inventories.size());
  }
  [[nodiscard]] const rules::CompiledInventory& get_inventory(std::uint32_t index) const {
    return Layout::is_compact ? type->single_inventory : type->inventories[index];
  }
  [[nodiscard]] admission::Slots get_slots(std::uint32_t inventory) const {
    const std::uint32_t first = Layout::is_compact ? 0 : get_inventory(inventory).first_slot;
    return {&get_inventory(inventory).table, items + first, values + first};
  }
  // A constant bound for loops over `slots`, if there is one. Unused inline slots are empty.
  [[nodiscard]] std::uint32_t get_loop_bound(const admission::Slots& slots) const {
    return Layout::is_compact ? rules::inline_slot_count : slots.size();
  }
  [[nodiscard]] const rules::EntryRules& get_entry(const Stack& stack) const {
    return get_inventory(stack.inventory).rules->entries[stack.item_class];
  }

  [[nodiscard]] InventoryMask get_active_inventories() const {
    if (Layout::is_compact) return 1;
    InventoryMask active = type->own_inventories;
    for (InventoryMask rest = type->enabled_inventories; rest != 0; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      if (rules::test_bit(abilities, get_inventory(index).ability)) {
        active |= InventoryMask{1} << index;
      }
    }
    return active;
  }

  // In the order of inventories, then of slots.
  void for_each_stack(auto visit) const {
    for (std::uint32_t inventory = 0; inventory < get_inventory_count(); ++inventory) {
      const admission::Slots slots = get_slots(inventory);
      for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
        const ItemIndex item = slots.items[slot];
        if (item == no_item) continue;
        visit(Stack{inventory, slot, item, slots.table->class_by_item[item], slots.values[slot]});
      }
    }
  }

  const admission::ContentSource* contents;
  EntityHot* hot;
  const CompiledType* type;
  std::uint64_t* abilities;
  SlotValue* values;
  ItemIndex* items;
};

// A temporary copy of a holder's slots, on which a command validates its final state.
class HolderCopy {
 public:
  explicit HolderCopy(const HolderView<>& original)
      : values_(original.values, original.values + original.type->slot_count),
        items_(original.items, original.items + original.type->slot_count),
        view_{original} {
    values_.resize(values_.size() + admission::simd::lane_count);
    items_.resize(items_.size() + admission::simd::lane_count);
    view_.values = values_.data();
    view_.items = items_.data();
  }
  HolderCopy(const HolderCopy&) = delete;
  HolderCopy& operator=(const HolderCopy&) = delete;

  [[nodiscard]] const HolderView<>& view() const { return view_; }

 private:
  static constexpr std::size_t inline_capacity = 128;

  boost::container::small_vector<SlotValue, inline_capacity> values_;
  boost::container::small_vector<ItemIndex, inline_capacity> items_;
  HolderView<> view_;
};

}  // namespace reliquary::state
