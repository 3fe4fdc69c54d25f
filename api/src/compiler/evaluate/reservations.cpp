#include <algorithm>
#include <format>
#include <map>
#include <reliquary/items.hpp>
#include <set>
#include <vector>

#include "compiler/evaluate/error_locator.hpp"
#include "compiler/evaluate/evaluate.hpp"

namespace reliquary::evaluate {
namespace {

namespace member = builtin::member;

// Compares the slots that starting items reserve with those that are free at spawn.
class ReservationChecker {
 public:
  explicit ReservationChecker(GraphBuilder& builder) : builder_{builder}, graph_{builder.graph()} {}

  void check(ObjectId entity) {
    const std::span<const Value> abilities =
        graph_.value(entity, member::game_entity_abilities).as_set();
    // A descendant shares the list unless it changes it.
    if (!checked_lists_.insert(abilities.data()).second) return;
    std::vector<ObjectId> inventories;
    for (const Value& ability : abilities) {
      if (graph_.is_a(ability.as_object(), builtin::inventory))
        inventories.push_back(ability.as_object());
    }
    std::map<ObjectId, std::int64_t> used_slots;
    for (const ObjectId inventory : inventories)
      used_slots[inventory] = get_contents(inventory).slot_count;
    // An inventory that a starting item enables can supply the slots too.
    const bool may_gain_inventory = std::ranges::any_of(
        inventories, [&](ObjectId inventory) { return get_contents(inventory).enables_inventory; });
    for (const ObjectId inventory : inventories) {
      for (const Reservation& reservation : get_contents(inventory).reservations) {
        if (!builder_.try_consume_budget(inventories.size(), entity)) return;
        const auto target = std::ranges::find_if(inventories, [&](ObjectId candidate) {
          return graph_.is_a(candidate, reservation.inventory_type);
        });
        if (target != inventories.end()) {
          used_slots[*target] += reservation.slot_count;
          if (used_slots[*target] <= graph_.value(*target, member::inventory_slots).as_int())
            continue;
        } else if (may_gain_inventory) {
          continue;
        }
        report_reservation(entity, inventory, reservation,
                           target == inventories.end() ? ObjectId{} : *target);
        return;
      }
    }
  }

 private:
  struct Reservation {
    ObjectId item;
    ObjectId entry;
    ObjectId inventory_type;
    std::int64_t slot_count = 0;
  };

  struct StartingContents {
    std::int64_t slot_count = 0;
    bool enables_inventory = false;
    std::vector<Reservation> reservations{};
  };

  const StartingContents& get_contents(ObjectId inventory) {
    const auto [known, is_new] = contents_.try_emplace(inventory);
    if (!is_new) return known->second;
    StartingContents& contents = known->second;
    const std::size_t entry_count =
        graph_.value(inventory, member::inventory_allowed_items).as_set().size();
    for (const auto& [key, value] :
         graph_.value(inventory, member::inventory_starts_with).as_map()) {
      const ObjectId item = key.as_object();
      const std::int64_t count = value.as_int();
      if (count == 0 || !builder_.try_consume_budget(entry_count * 8, inventory)) continue;
      // The starting items fit, so the item has an entry, and the products below do not overflow.
      const ObjectId entry = admission::find_entry(graph_, inventory, item);
      const Value per_slot = graph_.value(entry, member::entry_items_per_slot);
      const std::int64_t stack_size =
          admission::is_unique(graph_, item)
              ? 1
              : (per_slot.is_null() ? graph_.value(item, member::item_stack_size) : per_slot)
                    .as_int();
      contents.slot_count += (count + stack_size - 1) / stack_size;
      for (const Value& ability : graph_.value(entry, member::entry_enable_abilities).as_set()) {
        contents.enables_inventory |= graph_.is_a(ability.as_object(), builtin::inventory);
      }
      for (const auto& [type, slots] : graph_.value(entry, member::entry_occupies).as_map()) {
        if (slots.as_int() == 0 || !builder_.try_consume_budget(2, inventory)) continue;
        contents.reservations.push_back({item, entry, type.as_object(), count * slots.as_int()});
      }
    }
    return contents;
  }

  // `target` is invalid if the entity has no inventory of the reserved type.
  void report_reservation(ObjectId entity, ObjectId inventory, const Reservation& reservation,
                          ObjectId target) {
    ErrorLocator locator{builder_, entity};
    locator.members({member::game_entity_abilities}, Value::object(inventory))
        .add_patches_on(inventory, {member::inventory_starts_with, member::inventory_allowed_items})
        .add_patches_on(reservation.entry, {member::entry_occupies});
    if (target)
      locator.add_patches_on(target, {member::inventory_slots, member::inventory_starts_with});
    locator
        .report("starting-items",
                std::format("{} starts with {}, which occupies slots of {}, but {}",
                            builder_.name(entity), builder_.name(reservation.item),
                            builder_.name(reservation.inventory_type),
                            target ? "too few of those are free" : "it has no such inventory"))
        .label("start with less, or change `occupies` or the inventories")
        .note(std::format("{} has the `occupies`", builder_.name(reservation.entry)),
              graph_.span(reservation.entry));
  }

  GraphBuilder& builder_;
  const Graph& graph_;
  std::map<ObjectId, StartingContents> contents_;
  std::set<const Value*> checked_lists_;
};

}  // namespace

void check_reservations(GraphBuilder& builder, std::span<const ObjectId> objects) {
  // After an error, which may be a parser's, the starting items may not fit or lack values.
  if (!builder.catalog().has_reservations || builder.has_errors() || builder.catalog().has_errors)
    return;
  ReservationChecker checker{builder};
  for (const ObjectId object : objects) {
    if (builder.data().is_a(object, builtin::game_entity) && !builder[object].abstract)
      checker.check(object);
  }
}

}  // namespace reliquary::evaluate
