#include "command_runner.hpp"

#include <ranges>
#include <tuple>

namespace reliquary::model {

Outcome CommandRunner::run_command(const Command& command) {
  const Outcome outcome = std::visit([&](const auto& each) { return execute(each); }, command);
  run_queued_firings();
  state_.spilled_piles.clear();
  return outcome;
}

Outcome CommandRunner::repeat_move(std::int64_t count, std::int64_t available_count, bool exact,
                                   const std::function<Reason()>& move_one) {
  const std::int64_t requested = count == all ? std::max<std::int64_t>(available_count, 1) : count;
  Outcome outcome;
  while (outcome.moved < requested && (outcome.reason = move_one()) == Reason::none)
    ++outcome.moved;
  if (outcome.moved == 0 || exact) require(outcome.reason);
  return outcome;
}

Key CommandRunner::resolve_entity(Entity handle) const {
  const Key key = state_.find_key(handle);
  require(key != 0);
  return key;
}

ObjectId CommandRunner::resolve_type(TypeId type, ObjectId base) const {
  const ObjectId object = world_.get_object(type);
  require(state_.base_rules.is_concrete(object, base));
  return object;
}

std::uint32_t CommandRunner::resolve_player(PlayerId player) {
  require(player.index < PlayerId::count);
  return player.index;
}

Objects CommandRunner::get_inventories(Key holder, TypeId named) const {
  Objects active = state_.get_inventories(get_entity(holder));
  if (!named) return active;
  require(contains(active, world_.get_object(named)));
  return {world_.get_object(named)};
}

Source CommandRunner::resolve_source(Key holder, const ItemRef& item, TypeId from) const {
  Source source{holder, get_inventories(holder, from)};
  if (item.slot != ItemRef::no_slot) {
    const ObjectId inventory = world_.get_object(item.type);
    require(contains(source.inventories, inventory));
    require(item.slot < get_rules(holder).get_amount(inventory, member::inventory_slots));
    source.inventories = {inventory};
    source.slot = item.slot;
    const Slots& slots = get_entity(holder).get_slots(inventory);
    if (item.slot < slots.size()) source.item = slots[item.slot].item;
  } else if (item.entity) {
    source.unique = resolve_entity(item.entity);
    source.item = get_entity(source.unique).type;
    require(state_.base_rules.is_unique(source.item));
  } else {
    source.item = resolve_type(item.type, builtin::item);
  }
  return source;
}

bool CommandRunner::is_counted_pile(Key key) const {
  return get_entity(key).count > 0 && !state_.base_rules.is_unique(get_entity(key).type);
}

void CommandRunner::require_on_ground(std::initializer_list<Key> keys) const {
  for (const Key key : keys) require(!state_.find_location(key), Reason::carried);
}

void CommandRunner::require_ability(Key actor, ObjectId kind, MemberId filter,
                                    ObjectId item) const {
  const Rules& rules = this->get_rules(actor);
  for (const ObjectId ability : state_.get_abilities(get_entity(actor))) {
    if (rules.is_a(ability, kind) && rules.is_a(item, rules.get_object(ability, filter))) return;
  }
  throw Refusal{Reason::no_ability};
}

void CommandRunner::require_no_inventory_in_use(std::initializer_list<Key> holders) const {
  for (const Key holder : holders) {
    if (!state_.entities.contains(holder)) continue;
    require(state_.find_invalid_inventories(get_entity(holder)).empty(), Reason::inventory_in_use);
  }
}

std::vector<Location> CommandRunner::find_stacks(const Source& source) const {
  const Rules& rules = get_rules(source.holder);
  std::vector<Location> locations;
  for (const ObjectId inventory : std::views::reverse(source.inventories)) {
    const Slots& slots = get_entity(source.holder).get_slots(inventory);
    const std::ptrdiff_t first = std::ssize(locations);
    for (std::size_t i = slots.size(); i-- > 0;) {
      const auto& [item, count, unique] = slots[i];
      const bool is_named =
          (source.includes_descendants ? rules.is_a(item, source.item) : item == source.item) &&
          source.slot.value_or(i) == i && (source.unique == 0 || source.unique == unique);
      if (count == 0 || !is_named) continue;
      if (source.respects_locks &&
          rules.get_bool(rules.find_entry(inventory, item), member::entry_locked)) {
        continue;
      }
      locations.push_back({source.holder, inventory, i});
    }
    std::ranges::stable_sort(locations.begin() + first, locations.end(), {},
                             [&](const Location& location) { return get_stack(location).count; });
  }
  return locations;
}

const Stack& CommandRunner::get_stack(const Location& location) const {
  return get_entity(location.holder).contents.at(location.inventory).at(location.slot);
}

std::int64_t CommandRunner::count_removable(const Source& source) const {
  std::int64_t count = 0;
  for (const Location& location : find_stacks(source)) count += get_stack(location).count;
  return count;
}

std::int64_t CommandRunner::count_held(Source source) const {
  source.respects_locks = false;
  return count_removable(source);
}

Reason CommandRunner::check_removable(const Source& source) const {
  if (count_removable(source) > 0) return Reason::none;
  return count_held(source) > 0 ? Reason::locked : Reason::missing;
}

std::vector<Stack> CommandRunner::destroy_items(const Source& source, std::int64_t count) {
  const auto get_loss = [&](const Location& location) {
    static const ModelEntity counted_item;
    const Stack& stack = get_stack(location);
    const ModelEntity& item = stack.unique != 0 ? get_entity(stack.unique) : counted_item;
    const auto is_filled = [](const auto& inventory) {
      return std::ranges::any_of(inventory.second, &Stack::count);
    };
    const auto has_stacks = [](const auto& grant) { return grant.second > 0; };
    return std::tuple{std::ranges::any_of(item.contents, is_filled),
                      std::ranges::any_of(item.grants, has_stacks) || !item.timers.empty(),
                      get_rules(source.holder).get_amount(stack.item, member::item_value),
                      item.durability.value_or(INT64_MAX)};
  };
  std::vector<Stack> destroyed;
  while (std::ssize(destroyed) < count) {
    const Stack item = state_.remove_item(std::ranges::min(find_stacks(source), {}, get_loss));
    state_.signal_move(source.holder, 0, item);
    if (item.unique != 0) state_.begin_destruction(item.unique, source.holder);
    destroyed.push_back(item);
  }
  return destroyed;
}

void CommandRunner::shrink_pile(Key pile, std::int64_t count, bool are_items_moved) {
  if (count < get_entity(pile).count) {
    get_entity(pile).count -= count;
  } else if (are_items_moved) {
    state_.finish_destruction(pile);
  } else {
    state_.destroy_entity(pile);
  }
}

void CommandRunner::wear_item(Key item, const BigInteger& amount) {
  ModelEntity& entity = get_entity(item);
  if (entity.is_dying) return;
  const std::int64_t maximum = get_rules(item).get_amount(entity.type, member::item_durability);
  entity.durability = std::clamp<std::int64_t>(saturate(*entity.durability - amount), 0, maximum);
  if (entity.durability == 0) state_.destroy_entity(item);
}

std::int64_t CommandRunner::change_pool(Key key, ObjectId pool, std::int64_t amount) {
  Evaluator evaluator{state_};
  const std::int64_t applied = evaluator.clamp_pool_change(key, pool, amount);
  if (applied == 0) return 0;
  const Fraction fraction{*evaluator.get_pool_amount(key, pool) + applied,
                          *evaluator.get_stat(key, pool)};
  get_entity(key).pools[pool] = fraction;
  state_.signals.push_back({builtin::pool_changed, {key}, pool});
  if (fraction.amount == 0) state_.signals.push_back({builtin::pool_emptied, {key}, pool});
  return applied;
}

}  // namespace reliquary::model
