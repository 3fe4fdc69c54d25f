#include "commands/checks.hpp"
#include "commands/payment.hpp"
#include "state/amounts.hpp"

namespace reliquary::commands {
namespace {

using rules::UseRules;

// Returns the active UseItem whose `item` is nearest, or only `requested` if that is set.
const UseRules* find_use_ability(State& state, Entity user, ItemIndex item, TypeId requested) {
  const HolderView<> holder{state, user.index};
  const Rules& rules = state.get_rules(user.index);
  const auto ancestors = rules.graph().linearization(rules.items()[item].object);
  const UseRules* best = nullptr;
  auto nearest = ancestors.end();
  for (const UseRules& use : holder.type->uses) {
    if (!rules::test_bit(holder.abilities, use.ability)) continue;
    if (requested && holder.type->abilities[use.ability] != requested) continue;
    const auto found = std::ranges::find(ancestors, use.item);
    if (found == ancestors.end() || found > nearest) continue;
    nearest = found;
    best = &use;
  }
  return best;
}

// What a use draws on, and what it spends.
struct UsedItems {
  Selection selection{.respects_locks = false};
  bool is_pile = false;
  EntityIndex entity = no_entity;  // the pile, or the unique item
  bool spends_durability = false;
  std::int64_t spent_count = 0;
  RemovalPlan plan{};                                          // of `spent_count` held items
  boost::container::small_vector<Entity, 4> spent_entities{};  // if they are unique
  const CompiledType* user_type = nullptr;
};

// Completes `used`, and returns whether enough items are available.
bool plan_consumption(State& state, const HolderView<>& user, const UseRules& use,
                      UsedItems& used) {
  const std::int64_t available_count = used.is_pile
                                           ? state.hot[used.entity].get_pile_count()
                                           : count_available_items(user, used.selection).removable;
  if (available_count == 0) return false;
  const bool is_held_unique =
      !used.is_pile && state.base_rules->items()[used.selection.item].unique;
  if (is_held_unique) used.entity = peek_next_item(user, used.selection).entity;
  used.spends_durability = used.entity != no_entity && state.get_type(used.entity).durability;
  used.spent_count = used.spends_durability ? 0 : use.consumes;
  if (available_count < used.spent_count) return false;
  if (used.is_pile) used.spent_entities = {state.get_handle(used.entity)};
  if (used.spent_count == 0 || used.is_pile) return true;

  plan_removal(state, user, used.selection, used.spent_count, used.plan);
  used.user_type = user.type;
  if (!is_held_unique) return true;
  for (const auto& [selection, count] : used.plan) {
    const admission::SlotValue value =
        user.get_slots(std::countr_zero(selection.inventories)).values[selection.slot];
    used.spent_entities.push_back(state.get_handle(admission::decode_entity(value)));
  }
  used.entity = used.spent_entities.front().index;
  return true;
}

// Destroys up to `used.spent_count` of the user's counted items, and returns how many.
std::int64_t consume_held_items(State& state, Entity user, const UsedItems& used) {
  if (!state.exists(user)) return 0;
  const HolderView<> holder{state, user.index};
  Selection selection = used.selection;
  const bool is_slot_unchanged =
      holder.type == used.user_type && selection.slot != Selection::any_slot &&
      holder.get_slots(std::countr_zero(selection.inventories)).items[selection.slot] ==
          selection.item;
  if (!is_slot_unchanged) {
    selection = {selection.item, holder.get_active_inventories(), Selection::any_slot, false};
  }
  const std::int64_t count =
      std::min(used.spent_count, count_available_items(holder, selection).removable);
  if (count > 0) destroy_planned_items(state, user, {{selection, count}}, Cause::use);
  return count;
}

// Destroys up to `count` items of `type` that fell from `user` since `first_event`.
void consume_fallen_items(State& state, Entity user, TypeId type, std::int64_t count,
                          std::size_t first_event) {
  for (std::size_t i = first_event; count > 0 && i < state.events.get_pending().size(); ++i) {
    const Event event = state.events.get_pending()[i];
    const Entity pile = event.target_entity;
    if (event.kind != EventKind::moved || event.entity != user || event.type != type ||
        event.target_inventory || !state.exists(pile) || state.hot[pile.index].is_dying) {
      continue;
    }
    const std::int64_t portion = std::min(count, state.hot[pile.index].get_pile_count());
    destroy_from_pile(state, pile.index, portion, Cause::use);
    count -= portion;
  }
}

// The effects, whose events begin at `first_event`, may have moved or destroyed the items. This
// spends those that still exist.
void consume_items(State& state, Entity user, const UseRules& use, const UsedItems& used,
                   Entity used_entity, std::size_t first_event) {
  if (used.spends_durability) {
    if (state.exists(used_entity) && state.get_type(used_entity.index).durability) {
      wear_item(state, used_entity, use.consumes);
    }
    return;
  }
  if (used.spent_count == 0) return;
  if (state.base_rules->items()[used.selection.item].unique) {
    run_transaction(state, [&] {
      for (const Entity item : used.spent_entities) {
        if (state.exists(item)) destroy_anywhere(state, item.index, Cause::use);
      }
    });
  } else if (used.is_pile) {
    if (state.exists(used_entity) && !state.hot[used_entity.index].is_dying) {
      destroy_from_pile(state, used_entity.index, used.spent_count, Cause::use);
    }
  } else {
    const std::int64_t remaining = used.spent_count - consume_held_items(state, user, used);
    consume_fallen_items(state, user, state.catalog->get_item_type(used.selection.item), remaining,
                         first_event);
  }
}

}  // namespace

RELIQUARY_HOT static Result run_command(State& state, const Use& order, Mode mode) {
  const Entity target = order.target ? order.target : order.user;
  if (!state.exists(order.user) || !state.exists(target)) return make_invalid(Flaw::stale_handle);
  if (order.with && !state.get_info(order.with).is(Role::use)) {
    return make_invalid(Flaw::type, order.with);
  }
  const HolderView<> user{state, order.user.index};
  UsedItems used;
  const Entity handle = order.item.type ? Entity{} : order.item.entity;
  if (state.exists(handle) && !state.hot[handle.index].is_carried) {
    used.selection.item = state.get_type(handle.index).item;
    used.is_pile = true;
    used.entity = handle.index;
    if (used.selection.item == no_item) return make_invalid(Flaw::type, get_type_id(state, handle));
  } else if (const Flaw flaw =
                 select_items(state, order.user, user, order.item, {}, used.selection);
             flaw != Flaw::none) {
    return make_invalid_item(state, flaw, order.item);
  }
  if (const Result result = check_not_carried(state, {order.user, target}); !result) return result;

  const ItemIndex item = used.selection.item;
  if (item == no_item) return make_refusal(Reason::missing);
  const TypeId type = state.catalog->get_item_type(item);
  const UseRules* use =
      find_use_ability(state, order.user, item, state.catalog->canonicalize(order.with));
  if (use == nullptr) return make_missing_ability(state, builtin::use_item, item);
  if (!plan_consumption(state, user, *use, used)) return make_refusal(Reason::missing, type);

  const TypeId ability = user.type->abilities[use->ability];
  const Entity used_entity = state.get_handle(used.entity);
  const FormulaContext context{order.user, user.hot->owner, target, {item, used_entity}};
  if (evaluate_expression(state, use->when, context) == 0) {
    return {.reason = Reason::condition, .subject = type, .obstacle = ability};
  }
  const bool has_own_cooldown =
      used_entity && used_entity != order.user && state.get_type(used.entity).unique;
  if (!has_charge(state, order.user.index, use->cooldown) ||
      (has_own_cooldown && !has_charge(state, used.entity, use->cooldown))) {
    return {.reason = Reason::cooldown, .subject = type, .obstacle = use->cooldown.type};
  }
  const Payment payment{state, context, use->cost, use->price};
  if (const Result result = payment.check_affordable(); !result) return result;
  if (!use->always && !use->effects.empty() && !would_have_effect(state, use->effects, context)) {
    return make_refusal(Reason::no_effect, type);
  }
  if (const TypeId inventory = find_inventory_disabled_by(user, used.plan)) {
    return make_refusal(Reason::inventory_in_use, type, inventory);
  }
  if (mode == Mode::dry_run) return make_success();

  const std::int64_t cooldown_ms = evaluate_cooldown_ms(state, use->cooldown, context);
  begin_cascade(state);
  state.add_event({.kind = EventKind::used,
                   .type = type,
                   .entity = order.user,
                   .target_entity = target,
                   .item = used_entity,
                   .ability = ability});
  payment.pay();
  spend_charge(state, order.user, use->cooldown.type, cooldown_ms);
  if (has_own_cooldown) spend_charge(state, used_entity, use->cooldown.type, cooldown_ms);
  collect_signals(state);
  const std::size_t first_event = state.events.get_pending().size();
  run_effects(state, use->effects, context);
  consume_items(state, order.user, *use, used, used_entity, first_event);
  return make_success();
}

template Result execute(State&, const Use&, Mode);

}  // namespace reliquary::commands
