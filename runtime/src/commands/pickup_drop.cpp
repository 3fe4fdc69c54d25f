// Items leaving and reaching the ground: pickup, drop and merge.

#include "commands/checks.hpp"
#include "state/containment.hpp"
#include "state/spawn_cost.hpp"

namespace reliquary::commands {

static Result run_command(State& state, const Pickup& order, Mode mode) {
  if (!state.exists(order.holder) || !state.exists(order.pile)) {
    return make_invalid(Flaw::stale_handle);
  }
  if (!is_valid_count(order.count)) return make_invalid(Flaw::count);
  const EntityHot& pile = state.hot[order.pile.index];
  const CompiledType& type = *pile.type;
  if (type.item == no_item) return make_invalid(Flaw::type, type.id);
  const HolderView<> holder{state, order.holder.index};
  const InventoryMask into = select_inventories(holder, order.into);
  if (order.into && into == 0) return make_invalid(Flaw::inactive_inventory, order.into);

  if (const Result result = check_not_carried(state, {order.holder, order.pile}); !result) {
    return result;
  }
  if (!is_order_permitted(state, holder, holder.type->pickup, type.item)) {
    return make_missing_ability(state, builtin::pickup_item, type.item);
  }
  if (order.holder == order.pile) return make_refusal(Reason::cycle, type.id);
  const EntityIndex entity = type.unique ? order.pile.index : no_entity;
  const Destination destination =
      test_conditions(state, order.holder, into, {type.item, state.get_handle(entity)});
  const Result result =
      compute_move_count(state, type.item, order.count, order.exact, {pile.get_pile_count()},
                         destination.find_space(holder, type.item, entity));
  if (!result) return result;
  if (type.unique && compute_height(state, entity) >= limits::max_container_depth) {
    return make_refusal(Reason::limit, type.id);
  }
  if (mode == Mode::dry_run) return result;

  edit_entity(state, order.holder, [&](EntityEdit& edit) {
    insert_items(edit, destination.inventories, type.item, {0, result.moved, entity}, {order.pile},
                 Cause::pickup);
    if (!type.unique) shrink_pile(state, order.pile.index, result.moved, Cause::pickup);
  });
  return result;
}

static Result run_command(State& state, const Drop& order, Mode mode) {
  if (!state.exists(order.holder)) return make_invalid(Flaw::stale_handle);
  if (!is_valid_count(order.count)) return make_invalid(Flaw::count);
  const HolderView<> holder{state, order.holder.index};
  Selection selection;
  const Flaw flaw = select_items(state, order.holder, holder, order.item, order.from, selection);
  if (flaw != Flaw::none) return make_invalid_item(state, flaw, order.item, order.from);

  if (const Result result = check_not_carried(state, {order.holder}); !result) return result;
  if (selection.item == no_item) return make_refusal(Reason::missing);
  if (!is_order_permitted(state, holder, holder.type->drop, selection.item)) {
    return make_missing_ability(state, builtin::drop_item, selection.item);
  }
  Result result = compute_move_count(state, selection.item, order.count, order.exact,
                                     count_available_items(holder, selection), unlimited_space);
  if (!result) return result;
  const Rules& neutral_rules = *state.players[0].rules;
  const CompiledType& type = neutral_rules.get_compiled_item(selection.item);
  if (const TypeId inventory = find_inventory_disabled_by(holder, {{selection, result.moved}})) {
    return make_refusal(Reason::inventory_in_use, type.id, inventory);
  }
  state::SpawnCost cost;
  if (!type.unique) cost.add(neutral_rules, type, (result.moved - 1) / type.stack_size + 1);
  if (!is_within_limits(state, cost)) return make_refusal(Reason::limit, type.id);
  if (mode == Mode::dry_run) return result;

  edit_entity(state, order.holder, [&](EntityEdit& edit) {
    result.entity = drop_items(edit, selection, result.moved, Cause::drop);
  });
  return result;
}

static Result run_command(State& state, const Merge& command, Mode mode) {
  if (!state.exists(command.from) || !state.exists(command.onto)) {
    return make_invalid(Flaw::stale_handle);
  }
  if (!is_valid_count(command.count)) return make_invalid(Flaw::count);
  const EntityHot& source = state.hot[command.from.index];
  EntityHot& target = state.hot[command.onto.index];
  const CompiledType& type = *target.type;
  if (!type.is_counted()) return make_invalid(Flaw::type, type.id);
  if (source.type->id != type.id) return make_invalid(Flaw::type, source.type->id);
  if (command.from == command.onto) return make_invalid(Flaw::does_not_apply, type.id);

  const AvailableSpace space{std::max<std::int64_t>(0, type.stack_size - target.get_pile_count()),
                             admission::RejectReason::full};
  const Result result = compute_move_count(state, type.item, command.count, command.exact,
                                           {source.get_pile_count()}, space);
  if (!result || mode == Mode::dry_run) return result;

  target.set_pile_count(target.get_pile_count() + result.moved);
  report_move(state, Cause::merge, type.id, {0, result.moved}, {command.from}, {command.onto});
  shrink_pile(state, command.from.index, result.moved, Cause::merge);
  return result;
}

template Result execute(State&, const Pickup&, Mode);
template Result execute(State&, const Drop&, Mode);
template Result execute(State&, const Merge&, Mode);

}  // namespace reliquary::commands
