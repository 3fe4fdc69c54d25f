#include <set>

#include "command_runner.hpp"

namespace reliquary::model {

// An entry's `when` reads the state before the order.
EntryCondition CommandRunner::make_entry_condition(Key holder, const Stack& item) const {
  return [this, holder, item](ObjectId inventory) {
    const Context context{.self = holder,
                          .player = get_entity(holder).owner,
                          .item = item.item,
                          .item_key = item.unique};
    const ObjectId entry = get_rules(holder).find_entry(inventory, item.item);
    return Evaluator{initial_state_}.evaluate_member(entry, member::entry_when, context) != 0;
  };
}

Outcome CommandRunner::execute(const Pickup& order) {
  const Key holder = resolve_entity(order.holder);
  const Key pile = resolve_entity(order.pile);
  const Objects into = get_inventories(holder, order.into);
  require_count(order.count);
  require(get_entity(pile).count > 0);
  require_on_ground({holder, pile});
  const Stack item{get_entity(pile).type, 1, is_counted_pile(pile) ? 0 : pile};
  require_ability(holder, builtin::pickup_item, member::pickup_item, item.item);
  require(holder != pile, Reason::cycle);
  std::int64_t remaining = get_entity(pile).count;
  const Outcome outcome = repeat_move(order.count, remaining, order.exact, [&] {
    if (remaining-- == 0) return Reason::missing;
    return state_.add_item(holder, into, item, make_entry_condition(holder, item));
  });
  state_.signal_move(0, holder, item);
  if (item.unique == 0) shrink_pile(pile, outcome.moved, true);
  return outcome;
}

Outcome CommandRunner::execute(const Drop& order) {
  const Key holder = resolve_entity(order.holder);
  const Source from = resolve_source(holder, order.item, order.from);
  require_count(order.count);
  require_on_ground({holder});
  require(bool{from.item}, Reason::missing);
  require_ability(holder, builtin::drop_item, member::drop_item, from.item);
  const Outcome outcome = repeat_move(order.count, count_held(from), order.exact, [&] {
    if (const Reason reason = check_removable(from); reason != Reason::none) return reason;
    const Stack item = state_.remove_item(find_stacks(from)[0]);
    if (item.unique != 0) state_.spill_stack(holder, item);
    return Reason::none;
  });
  if (!state_.base_rules.is_unique(from.item))
    state_.spill_stack(holder, {from.item, outcome.moved});
  require_no_inventory_in_use({holder});
  return outcome;
}

// All `count` items leave before the first one enters, since they may free slots that they reserve.
// If one is rejected, the state is left half changed.
Outcome CommandRunner::transfer_items(const Source& from, Key receiver, const Objects& into,
                                      std::int64_t count) {
  std::vector<Stack> items;
  while (std::ssize(items) < count) items.push_back(state_.remove_item(find_stacks(from)[0]));
  Outcome outcome;
  for (const Stack& item : items) {
    outcome.reason = state_.add_item(receiver, into, item, make_entry_condition(receiver, item));
    if (outcome.reason != Reason::none) break;
    state_.signal_move(from.holder, receiver, item);
    ++outcome.moved;
  }
  return outcome;
}

Outcome CommandRunner::execute(const Transfer& order) {
  const Key giver = resolve_entity(order.giver);
  const Key receiver = resolve_entity(order.receiver);
  const Key actor = order.by ? resolve_entity(order.by) : giver;
  Source from = resolve_source(giver, order.item, order.from);
  Objects into = get_inventories(receiver, order.into);
  require_count(order.count);
  require(actor == giver || actor == receiver);
  if (giver == receiver) {
    const bool names_source = order.from || from.slot;
    require(names_source || order.into);
    if (!order.into) std::erase(into, from.inventories[0]);
    if (!names_source) std::erase(from.inventories, into[0]);
    require(!names_source || !order.into || into != from.inventories);
  }
  require_on_ground({giver, receiver});
  require(bool{from.item}, Reason::missing);
  require_ability(actor, builtin::transfer_item, member::transfer_item, from.item);
  require(check_removable(from));

  const std::int64_t requested = order.count == all ? count_held(from) : order.count;
  Outcome outcome{std::min(requested, count_removable(from))};
  if (outcome.moved < requested) {
    outcome.reason = outcome.moved < count_held(from) ? Reason::locked : Reason::missing;
  }
  while (outcome.moved > 0) {
    const Outcome attempt = transfer_items(from, receiver, into, outcome.moved);
    if (attempt.reason == Reason::none) break;
    outcome = attempt;
    state_ = initial_state_;
  }
  if (outcome.moved == 0 || order.exact) require(outcome.reason);
  require_no_inventory_in_use({giver, receiver});
  return outcome;
}

Outcome CommandRunner::execute(const Swap& order) {
  const Key first = resolve_entity(order.first);
  const Key second = resolve_entity(order.second);
  const Source first_source = resolve_source(first, order.first_item, {});
  const Source second_source = resolve_source(second, order.second_item, {});
  // The inventory is known even if the item is locked or its slot is empty.
  const auto get_source_inventory = [&](Source source) {
    if (source.slot) return source.inventories[0];
    source.respects_locks = count_removable(source) > 0;
    return find_stacks(source).empty() ? ObjectId{} : find_stacks(source)[0].inventory;
  };
  const ObjectId first_inventory = get_source_inventory(first_source);
  const ObjectId second_inventory = get_source_inventory(second_source);
  require(first != second || !first_inventory || first_inventory != second_inventory);
  require_on_ground({first, second});
  require(first_source.item && second_source.item, Reason::missing);
  require_ability(first, builtin::transfer_item, member::transfer_item, first_source.item);
  require_ability(first, builtin::transfer_item, member::transfer_item, second_source.item);
  const auto require_both = [](Reason left, Reason right) {
    require(std::ranges::min(left, right, {}, get_precedence));
  };
  require_both(check_removable(first_source), check_removable(second_source));

  const Location second_location = find_stacks(second_source)[0];
  const Stack first_item = state_.remove_item(find_stacks(first_source)[0]);
  const Stack second_item = state_.remove_item(second_location);
  const auto move_item = [&](Key source, Key target, ObjectId inventory, const Stack& item) {
    state_.signal_move(source, target, item);
    return state_.add_item(target, {inventory}, item, make_entry_condition(target, item));
  };
  const Reason first_reason = move_item(first, second, second_inventory, first_item);
  require_both(first_reason, move_item(second, first, first_inventory, second_item));
  require_no_inventory_in_use({first, second});
  return {};
}

void CommandRunner::require_affordable(Key payer, const std::vector<Amount>& cost,
                                       const std::vector<Amount>& price) const {
  for (const auto& [pool, amount] : cost) {
    require(Evaluator{state_}.get_pool_amount(payer, pool).value_or(0) >= amount,
            Reason::cannot_afford);
  }
  for (const auto& [resource, amount] : price) {
    require(state_.get_stockpile(get_entity(payer).owner, resource) >= amount,
            Reason::cannot_afford);
  }
}

// The effects may have moved or destroyed the `planned` items, so this consumes what is left,
// including counted items that fell from the user.
void CommandRunner::consume_used_items(const Source& from, ObjectId user_type,
                                       const std::vector<Stack>& planned) {
  if (state_.base_rules.is_unique(from.item)) {
    for (const Stack& item : planned) {
      if (state_.entities.contains(item.unique)) state_.destroy_entity(item.unique);
    }
    return;
  }
  std::int64_t remaining = std::ssize(planned);
  if (state_.entities.contains(from.holder)) {
    Source source = from;
    if (!from.slot || get_entity(from.holder).type != user_type || count_held(from) == 0) {
      source.inventories = get_inventories(from.holder, {});
      source.slot.reset();
    }
    remaining -= std::ssize(destroy_items(source, std::min(remaining, count_held(source))));
    state_.repair_inventories(from.holder);
  }
  for (const auto& [source, pile] : auto{state_.spilled_piles}) {
    if (remaining == 0 || source != from.holder || !state_.entities.contains(pile) ||
        get_entity(pile).is_dying || get_entity(pile).type != from.item) {
      continue;
    }
    const std::int64_t count = std::min(remaining, get_entity(pile).count);
    shrink_pile(pile, count, false);
    remaining -= count;
  }
}

Outcome CommandRunner::execute(const Use& order) {
  const Key user = resolve_entity(order.user);
  const Key target = order.target ? resolve_entity(order.target) : user;
  const ObjectId named = order.with ? resolve_type(order.with, builtin::use_item) : ObjectId{};
  Key pile = order.item.entity ? resolve_entity(order.item.entity) : 0;
  if (pile != 0) require(get_entity(pile).count > 0);
  if (pile != 0 && state_.find_location(pile)) pile = 0;
  Source from =
      pile != 0 ? Source{.item = get_entity(pile).type} : resolve_source(user, order.item, {});
  from.respects_locks = false;
  require_on_ground({user, target});
  require(bool{from.item}, Reason::missing);

  const Rules rules = get_rules(user);
  Objects uses = state_.get_abilities(get_entity(user));
  if (named) std::erase_if(uses, [&](ObjectId ability) { return ability != named; });
  const ObjectId use = rules.find_nearest(uses, member::use_item, from.item);
  require(bool{use}, Reason::no_ability);

  const std::int64_t count = pile != 0 ? get_entity(pile).count : count_held(from);
  require(count > 0, Reason::missing);
  Key item = pile != 0 ? pile : get_stack(find_stacks(from)[0]).unique;
  const bool uses_durability = item != 0 && get_entity(item).durability;
  const std::int64_t consumes = rules.get_amount(use, member::use_consumes);
  require(uses_durability || count >= consumes, Reason::missing);
  std::vector<Stack> planned;
  bool disables_inventory = false;
  if (!uses_durability && pile == 0 && consumes > 0) {
    planned = destroy_items(from, consumes);
    disables_inventory = !state_.find_invalid_inventories(get_entity(user)).empty();
    item = planned[0].unique;
    state_ = initial_state_;
  }

  const std::uint32_t player = get_entity(user).owner;
  const Context context{user, player, target, from.item, item};
  require(evaluate_member(use, member::use_when, context) != 0, Reason::condition);
  const ObjectId cooldown = rules.get_object(use, member::use_cooldown);
  std::set<Key> cooldown_owners{user};
  if (state_.base_rules.is_unique(from.item)) cooldown_owners.insert(item);
  for (const Key key : cooldown_owners) require(has_charge(key, rules, cooldown), Reason::cooldown);
  const std::vector<Amount> cost = Evaluator{state_}.evaluate_map(use, member::use_cost, context);
  const std::vector<Amount> price = Evaluator{state_}.evaluate_map(use, member::use_price, context);
  require_affordable(user, cost, price);
  const Objects effects = rules.get_set(use, member::use_effects);
  const auto has_effect = [&](ObjectId effect) { return would_have_effect(effect, context); };
  require(effects.empty() || rules.get_bool(use, member::use_always) ||
              std::ranges::any_of(effects, has_effect),
          Reason::no_effect);
  require(!disables_inventory, Reason::inventory_in_use);

  const std::int64_t cooldown_ms = evaluate_cooldown_ms(cooldown, context);
  const ObjectId user_type = get_entity(user).type;
  state_.signals.push_back({builtin::item_used, context});
  for (const auto& [pool, amount] : cost) change_pool(user, pool, -amount);
  for (const auto& [resource, amount] : price) {
    state_.change_resource(player, resource, -BigInteger{amount});
  }
  for (const Key key : cooldown_owners) spend_charge(key, cooldown, cooldown_ms);
  finish_step();
  run_effects(effects, context);

  if (!planned.empty()) {
    consume_used_items(from, user_type, planned);
  } else if (consumes > 0 && state_.entities.contains(item)) {
    if (!uses_durability) {
      shrink_pile(item, consumes, false);
    } else if (get_entity(item).durability) {
      wear_item(item, consumes);
    }
  }
  return {};
}

// Destroys the items for `takes`, and returns the one that formulas call `item`.
Stack CommandRunner::take_exchange_items(Key customer, std::vector<Amount> takes,
                                         const std::vector<Source>& named_items) {
  if (takes.empty() && named_items.empty()) return {};
  const Rules& rules = get_rules(customer);
  const Objects inventories = get_inventories(customer, {});
  const ObjectId first_key = takes.empty() ? ObjectId{} : takes[0].object;
  const auto is_abstract = [&](ObjectId key) { return rules.graph().is_abstract(key); };
  std::ranges::stable_sort(takes, std::greater{}, [&](const Amount& entry) {
    return is_abstract(entry.object) ? rules.graph().linearization(entry.object).size() : SIZE_MAX;
  });

  Stack first_item;
  std::set<ObjectId> taken_types;
  for (const Source& source : named_items) {
    require(bool{source.item}, Reason::missing);
    const auto entry = std::ranges::find_if(takes, [&](const Amount& each) {
      return each.amount > 0 && (is_abstract(each.object) ? rules.is_a(source.item, each.object)
                                                          : source.item == each.object);
    });
    if (entry == takes.end()) {
      // Only a type may be named again.
      require(!source.slot && source.unique == 0 && taken_types.contains(source.item));
      continue;
    }
    require(check_removable(source));
    const auto items = destroy_items(source, std::min(entry->amount, count_removable(source)));
    entry->amount -= std::ssize(items);
    taken_types.insert(source.item);
    if (!first_item.item) first_item = items[0];
  }

  bool is_locked = false;
  for (const auto& [key, count] : takes) {
    const Source source{.holder = customer,
                        .inventories = inventories,
                        .item = key,
                        .includes_descendants = is_abstract(key)};
    require(count_held(source) >= count, Reason::missing);
    is_locked |= count_removable(source) < count;
    const auto items = destroy_items(source, std::min(count, count_removable(source)));
    if (!first_item.item && key == first_key && !items.empty()) first_item = items[0];
  }
  require(!is_locked, Reason::locked);
  return first_item;
}

Outcome CommandRunner::execute(const Exchange& order, bool is_order) {
  const Key customer = resolve_entity(order.customer);
  const Key vendor = resolve_entity(order.vendor);
  const ObjectId offer = resolve_type(order.exchange, builtin::exchange);
  std::vector<Source> named_items;
  for (const ItemRef& item : order.items) {
    if (item != ItemRef{}) named_items.push_back(resolve_source(customer, item, {}));
  }
  require_on_ground({customer, vendor});
  require(contains(state_.get_abilities(get_entity(vendor)), offer), Reason::no_ability);

  const Rules rules = get_rules(vendor);
  const auto get_nonzero_counts = [&](MemberId member) {
    std::vector<Amount> counts = rules.get_map(offer, member);
    std::erase_if(counts, [](const Amount& entry) { return entry.amount == 0; });
    return counts;
  };
  const std::vector<Amount> gives = get_nonzero_counts(member::exchange_gives);
  const Objects inventories = get_inventories(customer, {});
  const State before = state_;
  Stack item =
      take_exchange_items(customer, get_nonzero_counts(member::exchange_takes), named_items);
  if (!item.item && !gives.empty()) item = {gives[0].object};

  Evaluator evaluator{before};
  const Context context{customer, get_entity(vendor).owner, vendor, item.item, item.unique};
  require(evaluator.evaluate_member(offer, member::exchange_when, context) != 0, Reason::condition);
  if (const ObjectId cooldown = rules.get_object(offer, member::exchange_cooldown)) {
    require(has_charge(vendor, rules, cooldown), Reason::cooldown);
    spend_charge(
        vendor, cooldown,
        to_milliseconds(evaluator.evaluate_member(cooldown, member::cooldown_seconds, context)));
  }
  const std::int64_t exchange_count = get_entity(vendor).exchange_counts[offer]++;
  require(!rules.has_value(offer, member::exchange_limit) ||
              exchange_count < rules.get_amount(offer, member::exchange_limit),
          Reason::sold_out);
  const std::vector<Amount> price = evaluator.evaluate_map(offer, member::exchange_price, context);
  require_affordable(customer, {}, price);
  for (const auto& [resource, amount] : price) {
    state_.change_resource(get_entity(customer).owner, resource, -BigInteger{amount});
  }
  for (const auto& [given, count] : gives) {
    const EntryCondition condition = is_order ? make_entry_condition(customer, {given}) : nullptr;
    for (std::int64_t i = 0; i < count; ++i) {
      require(state_.add_new_item(customer, inventories, given, condition));
    }
  }
  require_no_inventory_in_use({customer});
  return {};
}

}  // namespace reliquary::model
