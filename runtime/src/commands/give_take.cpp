// The game's own changes to a holder's slots: give, take and swapping two slots.

#include "commands/checks.hpp"
#include "state/containment.hpp"
#include "state/spawn_cost.hpp"

namespace reliquary::commands {

static Result run_command(State& state, const Give& command, Mode mode) {
  if (!state.exists(command.holder)) return make_invalid(Flaw::stale_handle);
  if (command.count < 1) return make_invalid(Flaw::count);
  const ItemIndex item = state.get_info(command.item).item;
  if (item == no_item) return make_invalid(Flaw::type, command.item);
  const EntityIndex index = command.holder.index;
  const HolderView<> holder{state, index};
  const InventoryMask into = select_inventories(holder, command.into);
  if (command.into && into == 0) return make_invalid(Flaw::inactive_inventory, command.into);

  Result result = compute_move_count(
      state, item, command.count, command.exact, {state::max_int64},
      apply_carrier_capacities(state, index, item, find_space(holder, into, item)));
  if (!result) return result;
  if (const Rules& rules = state.get_rules(index); rules.items()[item].unique) {
    state::SpawnCost cost;
    cost.add(rules, rules.get_compiled_item(item), result.moved);
    if (!is_within_limits(state, cost, get_depth(state, index) + 1)) {
      return make_refusal(Reason::limit, command.item);
    }
  }
  if (mode == Mode::dry_run) return result;

  edit_entity(state, command.holder, [&](EntityEdit& edit) {
    result.entity = create_items(edit, into, item, result.moved, Cause::give);
  });
  return result;
}

static Result run_command(State& state, const Take& command, Mode mode) {
  if (!state.exists(command.holder)) return make_invalid(Flaw::stale_handle);
  if (!is_valid_count(command.count)) return make_invalid(Flaw::count);
  const HolderView<> holder{state, command.holder.index};
  Selection selection{.respects_locks = false};
  const Flaw flaw =
      select_items(state, command.holder, holder, command.item, command.from, selection);
  if (flaw != Flaw::none) return make_invalid_item(state, flaw, command.item, command.from);
  if (selection.item == no_item) return make_refusal(Reason::missing);

  const bool is_pile = holder.type->is_counted() && holder.type->item == selection.item;
  const AvailableItems available = is_pile ? AvailableItems{holder.hot->get_pile_count()}
                                           : count_available_items(holder, selection);
  const Result result = compute_move_count(state, selection.item, command.count, command.exact,
                                           available, unlimited_space);
  if (!result || mode == Mode::dry_run) return result;

  if (is_pile) {
    destroy_from_pile(state, command.holder.index, result.moved, Cause::take);
  } else {
    RemovalPlan plan;
    plan_removal(state, holder, selection, result.moved, plan);
    destroy_planned_items(state, command.holder, plan, Cause::take);
  }
  return result;
}

static Result run_command(State& state, const SwapSlots& command, Mode mode) {
  if (!state.exists(command.holder)) return make_invalid(Flaw::stale_handle);
  const HolderView<> holder{state, command.holder.index};
  const InventoryMask mask = command.inventory ? select_inventories(holder, command.inventory) : 0;
  if (mask == 0) return make_invalid(Flaw::inactive_inventory, command.inventory);
  const int inventory = std::countr_zero(mask);
  const admission::Slots slots = holder.get_slots(inventory);
  if (std::max(command.first, command.second) >= slots.size()) {
    return make_invalid(Flaw::slot, command.inventory);
  }
  if (mode == Mode::dry_run) return make_success();

  // No derived state depends on the order of slots.
  std::swap(slots.items[command.first], slots.items[command.second]);
  std::swap(slots.values[command.first], slots.values[command.second]);
  state.add_event({.kind = EventKind::slots_reordered,
                   .type = holder.get_inventory(inventory).type,
                   .entity = command.holder});
  return make_success();
}

template Result execute(State&, const Give&, Mode);
template Result execute(State&, const Take&, Mode);
template Result execute(State&, const SwapSlots&, Mode);

}  // namespace reliquary::commands
