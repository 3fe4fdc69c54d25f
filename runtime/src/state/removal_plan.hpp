#pragma once

#include "state/item_operations.hpp"

// Chooses which copies a command destroys.
namespace reliquary::state {

struct Removal {
  Selection selection;
  std::int64_t count = 0;
};
using RemovalPlan = boost::container::small_vector<Removal, 8>;

// Appends the removal of `count` available items of `selection` to `plan`. Of unique items it picks
// those whose loss costs least: empty before filled, without granted boni before with, then the
// lowest durability, and otherwise in removal order.
void plan_removal(State& state, const HolderView<>& holder, const Selection& selection,
                  std::int64_t count, RemovalPlan& plan);

// The same for up to `count` items of `type` and its descendants, in all inventories. Between
// types, the lowest `value` comes before the durability. Returns what was available.
AvailableItems plan_removal_by_type(State& state, const HolderView<>& holder, ObjectId type,
                                    bool respects_locks, std::int64_t count, RemovalPlan& plan);

// Puts all items of `type` and its descendants on the ground, and repairs any inventory that
// becomes inactive.
void spill_items(State& state, Entity holder, ObjectId type);

// Destroys the items, and repairs any inventory that becomes inactive.
void destroy_planned_items(State& state, Entity holder, const RemovalPlan& plan, Cause cause);

// Destroys any entity, whether it is carried, a pile or neither, unless it is already dying.
void destroy_anywhere(State& state, EntityIndex index, Cause cause);

}  // namespace reliquary::state
