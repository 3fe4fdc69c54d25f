#pragma once

#include "state/holder_view.hpp"

// The slots that entries reserve with `occupies`. They are a count, not positions. Which
// inventories are active follows from the held items, so these functions work on a HolderCopy too.
namespace reliquary::state {

// Returns how many slots of the inventory with that index are reserved.
[[nodiscard]] std::int64_t count_reserved_slots(const HolderView<>& holder,
                                                std::uint32_t inventory);

struct UnmetReservations {
  InventoryMask reserving_inventories = 0;  // whose items have such a reservation
  TypeId target{};                          // the first inventory that is missing or overfull
};

[[nodiscard]] UnmetReservations find_unmet_reservations(const HolderView<>& holder);

struct ReservationLimit {
  std::int64_t count = 0;
  TypeId target{};  // the inventory that stops the next item; invalid if all fit
};

// Returns how many of `count` otherwise admitted items can enter `inventory` with all reservations
// still met.
[[nodiscard]] ReservationLimit count_within_reservations(const HolderView<>& holder,
                                                         std::uint32_t inventory, ItemIndex item,
                                                         std::int64_t count);

}  // namespace reliquary::state
