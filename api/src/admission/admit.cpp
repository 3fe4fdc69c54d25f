#include "admission/admit.hpp"

namespace reliquary::admission {

ItemIndex find_conflicting_item(const Table& table, const ItemIndex* held, ItemIndex item) {
  const ClassIndex incoming_class = table.class_by_item[item];
  const ItemClass& incoming = table.classes[incoming_class];
  for (const ItemIndex* const end = held + table.slot_count; held != end; ++held) {
    const ClassIndex held_class = table.class_by_item[*held];
    const ItemClass& other = table.classes[held_class];
    const bool may_conflict = ((incoming.type_mask & other.conflict_mask) |
                               (incoming.conflict_mask & other.type_mask)) != 0;
    if (may_conflict && table.has_conflict(incoming_class, held_class)) [[unlikely]] {
      return *held;
    }
  }
  return no_item;
}

bool are_contents_valid(const Slots& slots, const ContentSource* contents) {
  if (std::ranges::count(slots.items, slots.items + slots.size(), no_item) == slots.size()) {
    return true;  // even under a negative capacity
  }
  if (count_within_capacities(slots, contents, [](ObjectId) { return 0; }) < 0) return false;

  const Table& table = *slots.table->table;
  std::uint64_t type_mask = 0;
  std::uint64_t conflict_mask = 0;
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
    const ClassIndex held = table.class_by_item[slots.items[slot]];
    const ItemClass& rules = table.classes[held];
    if (rules.conflicts_with_itself && decode_count(slots.values[slot]) > 1) return false;
    if (((rules.type_mask & conflict_mask) | (rules.conflict_mask & type_mask)) != 0) {
      for (std::uint32_t earlier = 0; earlier < slot; ++earlier) {
        if (table.has_conflict(held, table.class_by_item[slots.items[earlier]])) return false;
      }
    }
    type_mask |= rules.type_mask;
    conflict_mask |= rules.conflict_mask;
  }
  return true;
}

}  // namespace reliquary::admission
