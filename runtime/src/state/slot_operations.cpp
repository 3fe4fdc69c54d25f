#include "state/slot_operations.hpp"

namespace reliquary::state {
namespace {

RELIQUARY_NOINLINE auto scan_general_layout(const HolderView<>& holder, ItemIndex item,
                                            const auto& operation) {
  HolderScan scans{holder, item};
  return operation(scans);
}

// Returns `operation(HolderScan&)`, in the fastest layout that the holder has.
RELIQUARY_INLINE auto scan_holder(const HolderView<>& holder, ItemIndex item,
                                  const auto& operation) {
  if (!holder.type->is_compact) return scan_general_layout(holder, item, operation);
  const HolderView<CompactLayout> compact{holder};
  HolderScan scans{compact, item};
  return operation(scans);
}

// Copying a whole struct that was just written member by member would stall store forwarding.
RELIQUARY_INLINE void append_batch(ItemBatches& batches, const ItemBatch& batch) {
  ItemBatch& added = batches.emplace_back();
  added.inventory = batch.inventory;
  added.count = batch.count;
  added.entity = batch.entity;
}

}  // namespace

AvailableItems count_available_items(const HolderView<>& holder, const Selection& selection) {
  return scan_holder(holder, selection.item,
                     [&](auto& scans) { return count_available_items(scans, selection); });
}

AvailableSpace find_space(const HolderView<>& holder, InventoryMask inventories, ItemIndex item,
                          EntityIndex entity) {
  const auto find = [&](auto& scans) { return find_space(scans, inventories, entity); };
  return holder.type->has_reservations ? scan_general_layout(HolderCopy{holder}.view(), item, find)
                                       : scan_holder(holder, item, find);
}

DirtyFlags remove_items(const HolderView<>& holder, const Selection& selection, std::int64_t count,
                        ItemBatches& batches) {
  return scan_holder(holder, selection.item, [&](auto& scans) {
    return remove_items(scans, selection, count,
                        [&](const ItemBatch& batch) { append_batch(batches, batch); });
  });
}

DirtyFlags add_items(const HolderView<>& holder, InventoryMask inventories, ItemIndex item,
                     const ItemBatch& batch, ItemBatches& batches) {
  return scan_holder(holder, item, [&](auto& scans) {
    return add_items(scans, inventories, batch.count, batch.entity,
                     [&](const ItemBatch& added) { append_batch(batches, added); });
  });
}

}  // namespace reliquary::state
