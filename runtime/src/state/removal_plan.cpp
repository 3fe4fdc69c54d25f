#include "state/removal_plan.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "state/containment.hpp"
#include "state/migration.hpp"

namespace reliquary::state {
namespace {

// Lower is cheaper. The last three elements are the removal order.
auto get_loss_cost(State& state, const Rules& rules, const Stack& stack) {
  const EntityIndex item = stack.get_entity();
  bool is_filled = false;
  const components::Durability* durability = nullptr;
  if (item != no_entity) {
    HolderView<>{state, item}.for_each_stack([&](const Stack&) { is_filled = true; });
    durability = state.find_component<components::Durability>(item);
  }
  return std::tuple{
      is_filled,
      item != no_entity && state.hot[item].has_granted_boni,
      rules.get_compiled_item(stack.item).value,
      durability != nullptr ? durability->remaining : std::numeric_limits<std::int64_t>::max(),
      ~stack.inventory,
      stack.get_count(),
      ~stack.slot};
}

Selection select_stack(const Stack& stack) {
  return {stack.item, InventoryMask{1} << stack.inventory, stack.slot, false};
}

AvailableItems plan_cheapest_stacks(State& state, const HolderView<>& holder, auto is_selected,
                                    bool respects_locks, std::int64_t count, RemovalPlan& plan) {
  const Rules& rules = *state.players[holder.hot->owner].rules;
  using Candidate = std::pair<decltype(get_loss_cost(state, rules, Stack{})), Stack>;
  boost::container::small_vector<Candidate, 16> candidates;
  AvailableItems available;
  holder.for_each_stack([&](const Stack& stack) {
    if (!is_selected(stack)) return;
    if (respects_locks && holder.get_slots(stack.inventory).get_class(stack.item).locked) {
      available.locked += stack.get_count();
    } else {
      available.removable += stack.get_count();
      candidates.emplace_back(get_loss_cost(state, rules, stack), stack);
    }
  });
  std::ranges::sort(candidates, {}, &Candidate::first);
  for (const auto& [cost, stack] : candidates) {
    if (count <= 0) break;
    plan.push_back({select_stack(stack), std::min<std::int64_t>(count, stack.get_count())});
    count -= stack.get_count();
  }
  return available;
}

// Calls `remove(EntityEdit&)`, and repairs the inventories that this leaves invalid.
void remove_and_repair(State& state, Entity holder, auto remove) {
  run_transaction(state, [&] {
    bool needs_repair = false;
    edit_entity(state, holder, [&](EntityEdit& edit) {
      remove(edit);
      needs_repair = static_cast<bool>(find_disabled_nonempty_inventory(edit.get_holder()));
      // The repair reports the final abilities, not those of the invalid intermediate state.
      if (needs_repair) edit.dirty = {DirtyFlags::items};
    });
    if (needs_repair) repair_inventories(state, holder.index);
  });
}

}  // namespace

void plan_removal(State& state, const HolderView<>& holder, const Selection& selection,
                  std::int64_t count, RemovalPlan& plan) {
  if (selection.slot != Selection::any_slot || !state.base_rules->items()[selection.item].unique) {
    plan.push_back({selection, count});
    return;
  }
  const auto is_selected = [&](const Stack& stack) {
    return stack.item == selection.item &&
           contains_inventory(selection.inventories, stack.inventory);
  };
  const AvailableItems available =
      plan_cheapest_stacks(state, holder, is_selected, selection.respects_locks, count, plan);
  RELIQUARY_ASSERT(count <= available.removable);
}

AvailableItems plan_removal_by_type(State& state, const HolderView<>& holder, ObjectId type,
                                    bool respects_locks, std::int64_t count, RemovalPlan& plan) {
  const Rules& rules = *state.players[holder.hot->owner].rules;
  const auto is_selected = [&](const Stack& stack) {
    return rules.graph().is_a(rules.items()[stack.item].object, type);
  };
  return plan_cheapest_stacks(state, holder, is_selected, respects_locks, count, plan);
}

void spill_items(State& state, Entity holder, ObjectId type) {
  const Rules& rules = state.get_rules(holder.index);
  boost::container::small_vector<Stack, 16> stacks;
  HolderView<>{state, holder.index}.for_each_stack([&](const Stack& stack) {
    if (rules.graph().is_a(rules.items()[stack.item].object, type)) stacks.push_back(stack);
  });
  if (stacks.empty()) return;
  remove_and_repair(state, holder, [&](EntityEdit& edit) {
    for (const Stack& stack : stacks) {
      ItemBatches batches;
      edit.dirty |=
          remove_items(edit.get_holder(), select_stack(stack), stack.get_count(), batches);
      spill_stack(state, get_endpoint(state, holder, batches[0]),
                  state.catalog->get_item_type(stack.item), batches[0], Cause::drop);
    }
  });
}

void destroy_planned_items(State& state, Entity holder, const RemovalPlan& plan, Cause cause) {
  if (plan.empty()) return;
  remove_and_repair(state, holder, [&](EntityEdit& edit) {
    for (const auto& [selection, count] : plan) destroy_items(edit, selection, count, cause);
  });
}

void destroy_anywhere(State& state, EntityIndex index, Cause cause) {
  const EntityHot& hot = state.hot[index];
  if (hot.is_dying) return;
  if (hot.type->item == no_item) return destroy_entity(state, index, cause);
  if (!hot.is_carried) return destroy_from_pile(state, index, hot.get_pile_count(), cause);
  destroy_planned_items(state, state.get_handle(state.cold[index].carrier),
                        {{select_stack(find_stack_in_carrier(state, index)), 1}}, cause);
}

}  // namespace reliquary::state
