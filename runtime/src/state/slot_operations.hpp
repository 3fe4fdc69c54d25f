#pragma once

#include <boost/container/small_vector.hpp>
#include <reliquary/result.hpp>

#include "state/reservations.hpp"

// Removing items from and adding items to a holder's slots. The same code runs on a world's holders
// and on a HolderCopy; it raises no event and changes no other entity.
namespace reliquary::state {

// The items that a command refers to.
struct Selection {
  static constexpr std::uint32_t any_slot = 0xffff'ffff;

  ItemIndex item = no_item;  // `no_item` for an empty slot
  InventoryMask inventories = 0;
  std::uint32_t slot = any_slot;
  bool respects_locks = true;
};

// Items of one type in one inventory: several counted ones, or one unique item.
struct ItemBatch {
  std::uint32_t inventory = 0;
  std::int64_t count = 0;
  EntityIndex entity = no_entity;
};
using ItemBatches = boost::container::small_vector<ItemBatch, 8>;

// One inventory, scanned for one item type.
template <class Layout>
struct InventoryScan {
  RELIQUARY_INLINE InventoryScan(const HolderView<Layout>& holder, std::uint32_t inventory,
                                 ItemIndex item)
      : slots{holder.get_slots(inventory)},
        rules{slots.get_class(item)},
        dirty{holder.get_inventory(inventory).effects[slots.table->class_by_item[item]].dirty},
        scan{slots, item, rules.items_per_slot} {}

  admission::Slots slots;
  const admission::ItemClass& rules;
  DirtyFlags dirty;
  admission::SlotScan<typename Layout::SlotMask> scan;
};

// The InventoryScan of each inventory. A compact holder is scanned once, for both the validation
// and the change.
template <class Layout>
class HolderScan {
 public:
  RELIQUARY_INLINE HolderScan(const HolderView<Layout>& view, ItemIndex item_index)
      : holder{view}, item{item_index}, cached_{view, 0, item_index} {}

  RELIQUARY_INLINE decltype(auto) operator[](std::uint32_t inventory) {
    if constexpr (Layout::is_compact) {
      return (cached_);
    } else {
      return InventoryScan<Layout>{holder, inventory, item};
    }
  }

  const HolderView<Layout>& holder;
  const ItemIndex item;

 private:
  struct NoCache {
    NoCache(const HolderView<Layout>& /*holder*/, std::uint32_t /*inventory*/, ItemIndex /*item*/) {
    }
  };

  std::conditional_t<Layout::is_compact, InventoryScan<Layout>, NoCache> cached_;
};

struct AvailableItems {
  std::int64_t removable = 0;
  std::int64_t locked = 0;
};

template <class Layout>
RELIQUARY_INLINE AvailableItems count_available_items(HolderScan<Layout>& scans,
                                                      const Selection& selection) {
  AvailableItems available;
  for (std::uint32_t index = 0; index < scans.holder.get_inventory_count(); ++index) {
    if (!contains_inventory(selection.inventories, index)) continue;
    const auto& inventory = scans[index];
    const std::int64_t held = selection.slot == Selection::any_slot
                                  ? inventory.scan.get_held_count()
                                  : admission::decode_count(inventory.slots.values[selection.slot]);
    if (inventory.rules.locked && selection.respects_locks) [[unlikely]] {
      available.locked += held;
    } else {
      available.removable += held;
    }
  }
  return available;
}

// How many items several inventories admit together, and the rejection that is tested latest.
struct AvailableSpace {
  std::int64_t count = 0;
  admission::RejectReason reason = admission::RejectReason::not_allowed;
  ItemIndex conflicting_item = no_item;
  TypeId inventory{};
};

// `entity` is that of an existing unique item, whose contents count towards capacities.
template <class Layout>
RELIQUARY_INLINE AvailableSpace admit_to_inventory(const HolderScan<Layout>& scans,
                                                   const InventoryScan<Layout>& inventory,
                                                   std::uint32_t index, EntityIndex entity) {
  const admission::AdmissionResult result = admission::admit_items(
      inventory.slots, inventory.scan, scans.item, entity, scans.holder.contents);
  if constexpr (!Layout::is_compact) {
    if (scans.holder.type->has_reservations) [[unlikely]] {
      const auto [count, target] =
          count_within_reservations(scans.holder, index, scans.item, result.count);
      if (count < result.count) return {count, admission::RejectReason::full, no_item, target};
    }
  }
  return {result.count, result.reason, result.conflicting_item,
          scans.holder.get_inventory(index).type};
}

// Reservations make the inventories depend on each other. `scans` must then be of a HolderCopy,
// which is filled.
template <class Layout>
RELIQUARY_INLINE AvailableSpace find_space(HolderScan<Layout>& scans, InventoryMask inventories,
                                           EntityIndex entity) {
  AvailableSpace space;
  for (std::uint32_t index = 0; index < scans.holder.get_inventory_count(); ++index) {
    if (!contains_inventory(inventories, index)) continue;
    auto&& inventory = scans[index];
    const AvailableSpace result = admit_to_inventory(scans, inventory, index, entity);
    if (!Layout::is_compact && scans.holder.type->has_reservations && result.count > 0) {
      admission::add_to_slots(inventory.slots, inventory.scan, scans.item, result.count);
    }
    space.count += result.count;
    if (Layout::is_compact || result.reason > space.reason || !space.inventory) {
      space = {space.count, result.reason, result.conflicting_item, result.inventory};
    }
  }
  return space;
}

// Removes `count` of the removable items in removal order, and calls `on_batch(ItemBatch)` for each
// batch.
template <class Layout>
RELIQUARY_INLINE DirtyFlags remove_items(HolderScan<Layout>& scans, const Selection& selection,
                                         std::int64_t count, auto on_batch) {
  RELIQUARY_ASSERT(count > 0);
  DirtyFlags flags;
  for (std::uint32_t index = scans.holder.get_inventory_count(); index-- > 0;) {
    if (!Layout::is_compact && (count == 0 || !contains_inventory(selection.inventories, index))) {
      continue;
    }
    auto&& [slots, rules, dirty, scan] = scans[index];
    const bool is_only_source = Layout::is_compact || selection.slot != Selection::any_slot;
    std::int64_t portion = is_only_source ? count : std::min(count, scan.get_held_count());
    if (!Layout::is_compact && (portion == 0 || (rules.locked && selection.respects_locks))) {
      continue;
    }
    flags.add_item_flags(dirty, portion == scan.get_held_count());
    count -= portion;
    const bool is_unique = !Layout::is_fast_path && rules.unique;
    do {
      ItemBatch batch{index, is_unique ? 1 : portion};
      std::int64_t remaining = batch.count;
      do {
        const std::uint32_t slot = selection.slot == Selection::any_slot
                                       ? admission::find_removal_slot(slots, scan)
                                       : selection.slot;
        if (is_unique) batch.entity = admission::decode_entity(slots.values[slot]);
        remaining -= admission::remove_from_slot(slots, slot, remaining);
        scan.matching.erase(slot);
        scan.partial.erase(slot);
      } while (remaining > 0);
      portion -= batch.count;
      on_batch(batch);
    } while (portion > 0);
  }
  RELIQUARY_ASSERT(count == 0);
  return flags;
}

// Adds `count` items that `find_space` has admitted, and calls `on_batch(ItemBatch)` for each
// batch. An existing unique item is added alone, with its `entity`.
template <class Layout>
RELIQUARY_INLINE DirtyFlags add_items(HolderScan<Layout>& scans, InventoryMask inventories,
                                      std::int64_t count, EntityIndex entity, auto on_batch) {
  RELIQUARY_ASSERT(count > 0);
  DirtyFlags flags;
  for (std::uint32_t index = 0; index < scans.holder.get_inventory_count(); ++index) {
    if (!Layout::is_compact && (count == 0 || !contains_inventory(inventories, index))) continue;
    auto&& inventory = scans[index];
    auto& [slots, rules, dirty, scan] = inventory;
    std::int64_t portion = count;
    if (!Layout::is_compact && inventories >> index != 1) {
      portion = std::min(count, admit_to_inventory(scans, inventory, index, entity).count);
      if (portion == 0) continue;
    }
    flags.add_item_flags(dirty, !scan.matching.any());
    admission::add_to_slots(slots, scan, scans.item, portion, entity);
    count -= portion;
    on_batch(ItemBatch{index, portion, entity});
  }
  RELIQUARY_ASSERT(count == 0);
  return flags;
}

// The same four operations for a holder of any layout. Batches are appended to `batches`.
[[nodiscard]] AvailableItems count_available_items(const HolderView<>& holder,
                                                   const Selection& selection);
[[nodiscard]] AvailableSpace find_space(const HolderView<>& holder, InventoryMask inventories,
                                        ItemIndex item, EntityIndex entity = no_entity);
DirtyFlags remove_items(const HolderView<>& holder, const Selection& selection, std::int64_t count,
                        ItemBatches& batches);
DirtyFlags add_items(const HolderView<>& holder, InventoryMask inventories, ItemIndex item,
                     const ItemBatch& batch, ItemBatches& batches);

}  // namespace reliquary::state
