#include "commands/exchange.hpp"

#include "commands/checks.hpp"
#include "commands/payment.hpp"
#include "state/spawn_cost.hpp"

namespace reliquary::commands {
namespace {

using components::ExchangeCount, rules::ExchangeRules, rules::TakenItems;
using NamedItems = boost::container::small_vector<Selection, Exchange::max_items>;

// Chooses the items for `takes`, and removes them from a copy of the customer.
class TakenItemPlanner {
 public:
  TakenItemPlanner(State& state, const HolderView<>& copy, const ExchangeRules& offer)
      : state_{state}, copy_{copy}, remaining_{offer.takes.begin(), offer.takes.end()} {}

  Result add_named_item(const Selection& selection) {
    if (selection.item == no_item) return make_refusal(Reason::missing);
    const TypeId type = state_.catalog->get_item_type(selection.item);
    const auto matches = [&](const TakenItems& entry) {
      const Graph& graph = state_.players[copy_.hot->owner].rules->graph();
      return entry.item != no_item ? entry.item == selection.item
                                   : graph.is_a(state_.get_info(type).object, entry.type);
    };
    const auto entry = std::ranges::find_if(
        remaining_, [&](const TakenItems& each) { return each.count > 0 && matches(each); });
    if (entry == remaining_.end()) {
      // Naming a type again is harmless. Any other item would stay although the player chose it.
      const bool is_repeated_type =
          selection.slot == Selection::any_slot && selection.inventories != 0 &&
          std::ranges::any_of(
              plan, [&](const auto& done) { return done.selection.item == selection.item; });
      return is_repeated_type ? make_success() : make_invalid(Flaw::does_not_apply, type);
    }
    const AvailableItems available = count_available_items(copy_, selection);
    if (available.removable == 0) {
      return make_refusal(available.locked > 0 ? Reason::locked : Reason::missing, type);
    }
    const std::int64_t count = std::min(available.removable, entry->count);
    entry->count -= count;
    plan_removal(state_, copy_, selection, count, plan);
    remove_planned_items(true);
    return make_success();
  }

  Result add_remaining_items() {
    Result result = make_success();
    for (const TakenItems& entry : remaining_) {
      if (entry.count == 0) continue;
      const AvailableItems available = plan_entry(entry);
      const TypeId type = state_.catalog->get_type(entry.type);
      if (available.removable + available.locked < entry.count) {
        return make_refusal(Reason::missing, type);
      }
      if (available.removable < entry.count && result) result = make_refusal(Reason::locked, type);
      remove_planned_items(entry.is_first_key);
    }
    return result;
  }

  RemovalPlan plan;
  state::ItemSubject first_item;
  std::int64_t freed_entity_count = 0;

 private:
  AvailableItems plan_entry(const TakenItems& entry) {
    if (entry.item == no_item) {
      return plan_removal_by_type(state_, copy_, entry.type, true, entry.count, plan);
    }
    const Selection selection{entry.item, copy_.get_active_inventories()};
    const AvailableItems available = count_available_items(copy_, selection);
    if (available.removable >= entry.count)
      plan_removal(state_, copy_, selection, entry.count, plan);
    return available;
  }

  void remove_planned_items(bool can_be_first) {
    for (; removed_count_ < plan.size(); ++removed_count_) {
      const auto& [selection, count] = plan[removed_count_];
      ItemBatches batches;
      remove_items(copy_, selection, count, batches);
      if (batches[0].entity != no_entity) freed_entity_count += count;
      if (can_be_first && first_item.item == no_item) {
        first_item = {selection.item, state_.get_handle(batches[0].entity)};
      }
    }
  }

  State& state_;
  const HolderView<>& copy_;
  boost::container::small_vector<TakenItems, 8> remaining_;
  std::size_t removed_count_ = 0;
};

// The inventories that each element of `gives` may enter.
using Destinations = boost::container::small_vector<InventoryMask, 8>;

// Adds `gives` to `copy`, from which the taken items have been removed.
Result validate_final_state(State& state, Entity customer, const HolderView<>& copy,
                            const ExchangeRules& offer, bool is_order,
                            std::int64_t freed_entity_count, Destinations& destinations) {
  const Rules& rules = state.get_rules(customer.index);
  const InventoryMask active = copy.get_active_inventories();
  ItemBatches batches;
  state::SpawnCost cost;
  for (const auto& [item, count] : offer.gives) {
    const Destination destination =
        is_order ? test_conditions(state, customer, active, {item}) : Destination{active};
    const AvailableSpace space = destination.find_space(copy, item, no_entity);
    if (space.count < count) return make_rejection(state, space, item);
    add_items(copy, destination.inventories, item, {0, count}, batches);
    destinations.push_back(destination.inventories);
    if (rules.items()[item].unique) cost.add(rules, rules.get_compiled_item(item), count);
  }
  if (const TypeId inventory = find_disabled_nonempty_inventory(copy)) {
    return make_refusal(Reason::inventory_in_use, {}, inventory);
  }
  return is_within_limits(state, cost, 1, freed_entity_count) ? make_success()
                                                              : make_refusal(Reason::limit);
}

}  // namespace

RELIQUARY_HOT Result run_exchange(State& state, const Exchange& order, Mode mode, bool is_order) {
  if (!state.exists(order.customer) || !state.exists(order.vendor)) {
    return make_invalid(Flaw::stale_handle);
  }
  const rules::TypeInfo& info = state.get_info(order.exchange);
  if (!info.is(Role::exchange)) return make_invalid(Flaw::type, order.exchange);
  const TypeId type = state.catalog->get_type(info.object);
  const HolderView<> customer{state, order.customer.index};
  NamedItems named_items;
  for (const ItemRef& item : order.items) {
    if (item == ItemRef{}) continue;
    const Flaw flaw =
        select_items(state, order.customer, customer, item, {}, named_items.emplace_back());
    if (flaw != Flaw::none) return make_invalid_item(state, flaw, item);
  }
  if (const Result result = check_not_carried(state, {order.customer, order.vendor}); !result) {
    return result;
  }
  const HolderView<> vendor{state, order.vendor.index};
  const std::uint32_t found = vendor.type->exchange_indexes[info.object];
  if (found == 0 || !rules::test_bit(vendor.abilities, vendor.type->exchanges[found - 1].ability)) {
    return {.reason = Reason::no_ability, .obstacle = type};
  }
  const ExchangeRules& offer = vendor.type->exchanges[found - 1];

  const HolderCopy copy{customer};
  TakenItemPlanner taken{state, copy.view(), offer};
  for (const Selection& selection : named_items) {
    if (const Result result = taken.add_named_item(selection); !result) return result;
  }
  if (const Result result = taken.add_remaining_items(); !result) return result;

  FormulaContext context{order.customer, vendor.hot->owner, order.vendor, taken.first_item};
  if (offer.takes.empty() && !offer.gives.empty()) context.item = {offer.gives[0].first};
  if (evaluate_expression(state, offer.when, context) == 0) {
    return make_refusal(Reason::condition, type);
  }
  if (!has_charge(state, order.vendor.index, offer.cooldown)) {
    return {.reason = Reason::cooldown, .subject = type, .obstacle = offer.cooldown.type};
  }
  const auto* previous = state.find_component<ExchangeCount>(order.vendor.index, type);
  const std::int64_t count = previous != nullptr ? previous->count : 0;
  if (count >= offer.limit) return make_refusal(Reason::sold_out, type);
  const Payment payment{state, context, {}, offer.price};
  if (const Result result = payment.check_affordable(); !result) return result;
  Destinations destinations;
  const Result result = validate_final_state(state, order.customer, copy.view(), offer, is_order,
                                             taken.freed_entity_count, destinations);
  if (!result || mode == Mode::dry_run) return result;

  const std::int64_t cooldown_ms = evaluate_cooldown_ms(state, offer.cooldown, context);
  state.add_event({.kind = EventKind::exchanged,
                   .type = type,
                   .entity = order.customer,
                   .target_entity = order.vendor});
  state.put_component(order.vendor.index,
                      ExchangeCount{type, std::min(count + 1, components::max_counter)});
  spend_charge(state, order.vendor, offer.cooldown.type, cooldown_ms);
  edit_entity(state, order.customer, [&](EntityEdit& edit) {
    for (const state::Removal& removal : taken.plan) {
      destroy_items(edit, removal.selection, removal.count, Cause::exchange);
    }
    payment.pay();
    for (std::size_t i = 0; i < offer.gives.size(); ++i) {
      create_items(edit, destinations[i], offer.gives[i].first, offer.gives[i].second,
                   Cause::exchange);
    }
  });
  return result;
}

static Result run_command(State& state, const Exchange& order, Mode mode) {
  return run_exchange(state, order, mode, true);
}

template Result execute(State&, const Exchange&, Mode);

}  // namespace reliquary::commands
