#include "state/reservations.hpp"

#include <array>
#include <limits>
#include <ranges>

#include "state/abilities.hpp"

namespace reliquary::state {
namespace {

// The slots of one inventory.
struct SlotUsage {
  std::int64_t used = 0;
  std::int64_t reserved = 0;
  InventoryMask reserving_inventories = 0;
};

struct ReservationTotals {
  explicit ReservationTotals(const HolderView<>& holder) {
    const InventoryMask active = compute_enabled_inventories(holder);
    holder.for_each_stack([&](const Stack& stack) {
      ++usage[stack.inventory].used;
      for (const auto [type, slot_count] : holder.get_entry(stack).reservations) {
        InventoryMask rest = active;
        while (rest != 0 && !holder.get_inventory(std::countr_zero(rest)).rules->is_a(type)) {
          rest &= rest - 1;
        }
        const InventoryMask source = InventoryMask{1} << stack.inventory;
        if (rest == 0) {
          missing.reserving_inventories |= source;
          if (!missing.target) missing.target = holder.type->catalog->get_type(type);
          continue;
        }
        SlotUsage& target = usage[std::countr_zero(rest)];
        target.reserved =
            std::min<std::int64_t>(target.reserved + slot_count * stack.get_count(), 1 << 30);
        target.reserving_inventories |= source;
      }
    });
  }

  std::array<SlotUsage, std::numeric_limits<InventoryMask>::digits> usage{};
  UnmetReservations missing;  // those without an active target
};

}  // namespace

std::int64_t count_reserved_slots(const HolderView<>& holder, std::uint32_t inventory) {
  return holder.type->has_reservations ? ReservationTotals{holder}.usage[inventory].reserved : 0;
}

UnmetReservations find_unmet_reservations(const HolderView<>& holder) {
  if (!holder.type->has_reservations) return {};
  const ReservationTotals totals{holder};
  UnmetReservations unmet = totals.missing;
  for (std::uint32_t index = 0; index < holder.get_inventory_count(); ++index) {
    const SlotUsage& usage = totals.usage[index];
    if (usage.reserved == 0 || usage.used + usage.reserved <= holder.get_slots(index).size()) {
      continue;
    }
    unmet.reserving_inventories |= usage.reserving_inventories;
    if (!unmet.target) unmet.target = holder.get_inventory(index).type;
  }
  return unmet;
}

ReservationLimit count_within_reservations(const HolderView<>& holder, std::uint32_t inventory,
                                           ItemIndex item, std::int64_t count) {
  const auto find_obstacle = [&](std::int64_t added_count) {
    const HolderCopy copy{holder};
    const admission::Slots slots = copy.view().get_slots(inventory);
    admission::SlotScan<admission::LargeSlotMask> scan{slots, item,
                                                       slots.get_class(item).items_per_slot};
    admission::add_to_slots(slots, scan, item, added_count);
    return find_unmet_reservations(copy.view()).target;
  };
  if (count == 0 || !find_obstacle(count)) return {count};
  const auto smaller_counts = std::views::iota(std::int64_t{1}, count);
  const auto fits = [&](std::int64_t added_count) { return !find_obstacle(added_count); };
  const auto fitting_count = static_cast<std::int64_t>(
      std::ranges::partition_point(smaller_counts, fits) - smaller_counts.begin());
  return {fitting_count, find_obstacle(fitting_count + 1)};
}

}  // namespace reliquary::state
