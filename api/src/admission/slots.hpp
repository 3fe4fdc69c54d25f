#pragma once

#include <algorithm>
#include <cstdint>
#include <reliquary/assert.hpp>

#include "admission/slot_masks.hpp"
#include "admission/table.hpp"

// The order in which stacks are filled and emptied.
namespace reliquary::admission {

// The count of a stack or, for a unique item, `entity_tag_bit` plus the index of its entity. A
// unique item that is only being tested for admission and has no entity yet has the value 1.
using SlotValue = std::uint32_t;
using EntityIndex = std::uint32_t;

inline constexpr SlotValue entity_tag_bit = 1U << 30;  // above any count
inline constexpr EntityIndex no_entity = 0xffff'ffff;

constexpr std::uint32_t decode_count(SlotValue value) {
  return value >= entity_tag_bit ? 1 : value;
}

constexpr EntityIndex decode_entity(SlotValue value) {
  return value >= entity_tag_bit ? value - entity_tag_bit : no_entity;
}

constexpr SlotValue encode_slot_value(std::uint32_t count, EntityIndex entity) {
  return entity == no_entity ? count : entity_tag_bit + entity;
}

// The slots of one inventory. Both arrays must be readable `simd::lane_count` past their end.
struct Slots {
  const TableView* table;
  ItemIndex* items;
  SlotValue* values;

  [[nodiscard]] std::uint32_t size() const { return table->slot_count; }
  [[nodiscard]] const ItemClass& get_class(ItemIndex item) const {
    return table->classes[table->class_by_item[item]];
  }
};

// The slots of an inventory that hold one item type, and those that have room for it.
template <class Mask>
struct SlotScan {
  RELIQUARY_INLINE SlotScan(const Slots& slots, ItemIndex item, std::uint32_t slot_capacity)
      : items_per_slot{slot_capacity} {
    const std::uint32_t extent = Mask::get_scan_extent(slots.size());
    for (std::uint32_t word = 0; word < extent; word += 64) {
      std::uint64_t matches = 0;
      std::uint64_t below = 0;
      std::uint64_t empty = 0;
      for (std::uint32_t bit = 0; bit < std::min(64U, extent - word); bit += simd::lane_count) {
        const std::uint32_t slot = word + bit;
        matches |= std::uint64_t{simd::compare_equal(slots.items + slot, item)} << bit;
        below |= std::uint64_t{simd::compare_less(slots.values + slot, items_per_slot)} << bit;
        empty |= std::uint64_t{simd::compare_equal(slots.items + slot, no_item)} << bit;
      }
      const std::uint64_t valid =
          word + 64 >= extent ? slots.table->last_word_mask : ~std::uint64_t{0};
      matching.append(matches & valid);
      partial.append(matches & valid & below);
      free.append(empty & valid);
    }
    // More than one partial stack is rare, so only that case is worth a branch.
    partial_stack_room =
        (items_per_slot - slots.values[partial.get_first()]) & (0U - unsigned{partial.any()});
    if (partial.has_multiple()) [[unlikely]] {
      partial_stack_room = 0;
      for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
        if (slots.items[slot] == item) partial_stack_room += items_per_slot - slots.values[slot];
      }
    }
  }

  [[nodiscard]] std::int64_t get_held_count() const {
    return std::int64_t{matching.size()} * items_per_slot - partial_stack_room;
  }
  [[nodiscard]] std::int64_t get_free_count() const {
    return std::int64_t{free.size()} * items_per_slot + partial_stack_room;
  }

  Mask matching;
  Mask partial;
  Mask free;
  std::uint32_t items_per_slot;
  std::int64_t partial_stack_room;
};

// Tops up partial stacks in slot order, then fills the first free slots. `count` must have been
// admitted. `entity` is that of a single unique item, or `no_entity`.
template <class Mask>
RELIQUARY_INLINE void add_to_slots(const Slots& slots, SlotScan<Mask>& scan, ItemIndex item,
                                   std::int64_t count, EntityIndex entity = no_entity) {
  RELIQUARY_ASSERT(count > 0 && (entity == no_entity || count == 1));
  do {
    RELIQUARY_ASSERT(scan.partial.any() || scan.free.any());
    const std::uint32_t slot = scan.partial.or_else(scan.free).get_first();
    const auto added = static_cast<std::uint32_t>(
        std::min<std::int64_t>(count, scan.items_per_slot - slots.values[slot]));
    slots.items[slot] = item;
    slots.values[slot] = encode_slot_value(slots.values[slot] + added, entity);
    scan.partial.erase(slot);
    scan.free.erase(slot);
    count -= added;
  } while (count > 0);
}

// Returns the slot that is emptied first: the smallest stack, and the last of equal ones.
template <class Mask>
RELIQUARY_INLINE std::uint32_t find_removal_slot(const Slots& slots, const SlotScan<Mask>& scan) {
  RELIQUARY_ASSERT(scan.matching.any());
  std::uint32_t best = scan.partial.or_else(scan.matching).get_last();
  if (scan.partial.has_multiple()) [[unlikely]] {
    for (std::uint32_t slot = best; slot-- > 0;) {
      if (slots.items[slot] == slots.items[best] && slots.values[slot] < slots.values[best]) {
        best = slot;
      }
    }
  }
  return best;
}

// Removes up to `count` items from one slot, and returns how many were removed.
RELIQUARY_INLINE std::uint32_t remove_from_slot(const Slots& slots, std::uint32_t slot,
                                                std::int64_t count) {
  const std::uint32_t held = decode_count(slots.values[slot]);
  RELIQUARY_ASSERT(held > 0);
  const auto removed = static_cast<std::uint32_t>(std::min<std::int64_t>(count, held));
  slots.values[slot] = held - removed;
  slots.items[slot] &= static_cast<ItemIndex>(0U - unsigned{removed != held});
  return removed;
}

}  // namespace reliquary::admission
