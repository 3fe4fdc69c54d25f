#pragma once

#include <algorithm>
#include <cstdint>

#include "admission/capacity.hpp"
#include "admission/slots.hpp"

// The one rule by which items enter an inventory.
namespace reliquary::admission {

// In the order in which they are tested. The runtime tests `condition`, and only for orders.
enum class RejectReason : std::uint8_t { not_allowed, condition, conflict, full };

struct AdmissionResult {
  std::int64_t count = 0;                           // how many items are admitted
  RejectReason reason = RejectReason::not_allowed;  // why one more is not
  ItemIndex conflicting_item = no_item;
};

// Returns the first of the `held` items that conflicts with `item`, or `no_item`.
[[nodiscard]] ItemIndex find_conflicting_item(const Table& table, const ItemIndex* held,
                                              ItemIndex item);

// Returns whether stacks that each fit their slot also satisfy the conflicts and capacities.
[[nodiscard]] bool are_contents_valid(const Slots& slots, const ContentSource* contents);

// `entity` is that of an existing unique item, whose contents count, or else `no_entity`.
template <class Mask>
RELIQUARY_INLINE AdmissionResult admit_items(const Slots& slots, const SlotScan<Mask>& scan,
                                             ItemIndex item, EntityIndex entity,
                                             const ContentSource* contents) {
  const ItemClass& rules = slots.get_class(item);
  AdmissionResult result{scan.get_free_count(), rules.items_per_slot == 0
                                                    ? RejectReason::not_allowed
                                                    : RejectReason::full};
  if (slots.table->has_capacities) [[unlikely]] {
    result.count = std::clamp<std::int64_t>(count_within_capacities(slots, contents, item, entity),
                                            0, result.count);
  }
  if (rules.may_conflict) {
    if (const ItemIndex other = find_conflicting_item(*slots.table->table, slots.items, item)) {
      return {0, RejectReason::conflict, other};
    }
    if (rules.conflicts_with_itself && result.count > 0) return {1, RejectReason::conflict, item};
  }
  return result;
}

}  // namespace reliquary::admission
