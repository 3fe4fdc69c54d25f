#include "state.hpp"

#include <limits>
#include <ranges>
#include <stdexcept>
#include <utility>

namespace reliquary::model {

std::int64_t saturate(const BigInteger& exact) {
  using Limits = std::numeric_limits<std::int64_t>;
  return std::clamp<BigInteger>(exact, -Limits::max(), Limits::max()).convert_to<std::int64_t>();
}

std::ptrdiff_t get_precedence(Reason reason) {
  static constexpr Reason order[] = {Reason::missing,   Reason::locked,   Reason::not_allowed,
                                     Reason::condition, Reason::conflict, Reason::full};
  return std::ranges::find(order, reason) - std::begin(order);
}

const Slots& ModelEntity::get_slots(ObjectId inventory) const {
  static const Slots none;
  const auto found = contents.find(inventory);
  return found == contents.end() ? none : found->second;
}

const Rules& State::get_player_rules(std::uint32_t player) const {
  const auto found = players.find(player);
  return found == players.end() ? base_rules : found->second.rules;
}

Player& State::get_player(std::uint32_t index) {
  return players.try_emplace(index, Player{base_rules, index}).first->second;
}

std::uint32_t State::get_team(std::uint32_t player) const {
  return players.contains(player) ? players.at(player).team : player;
}

std::int64_t State::get_stockpile(std::uint32_t player, ObjectId resource) const {
  if (!players.contains(player) || !players.at(player).billionths.contains(resource)) return 0;
  return saturate(players.at(player).billionths.at(resource) / 1000);
}

Key State::find_key(Entity handle) const {
  for (const auto& [key, entity] : entities) {
    if (handle && entity.handle == handle) return key;
  }
  return 0;
}

std::vector<Key> State::sort_by_handle(std::vector<Key> keys) const {
  std::ranges::sort(keys, {}, [&](Key key) { return entities.at(key).handle; });
  return keys;
}

std::vector<Key> State::get_keys_by_handle() const {
  return sort_by_handle(entities | std::views::keys | std::ranges::to<std::vector>());
}

std::optional<Location> State::find_location(Key item) const {
  for (const auto& [key, entity] : entities) {
    for (const auto& [inventory, slots] : entity.contents) {
      for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i].unique == item) return Location{key, inventory, i};
      }
    }
  }
  return std::nullopt;
}

void State::signal_move(Key source, Key target, const Stack& stack) {
  for (const auto& [type, key] :
       {std::pair{builtin::item_removed, source}, std::pair{builtin::item_added, target}}) {
    if (key != 0)
      signals.push_back({type, {.self = key, .item = stack.item, .item_key = stack.unique}});
  }
}

Key State::create_entity(ObjectId type, std::uint32_t owner, std::int64_t count) {
  const Rules& rules = get_player_rules(owner);
  const Key key = ++last_key;
  ModelEntity& entity = entities[key] = {
      .type = type, .owner = owner, .count = rules.is_a(type, builtin::item) ? count : 0};
  if (std::deque<Entity>& handles = new_handles[type]; !handles.empty()) {
    entity.handle = handles.front();
    handles.pop_front();
  }
  abilities_before_step[key] = {};
  signals.push_back({builtin::spawned, {key}});
  migrate_entity(key);
  for (const ObjectId inventory : rules.get_own_inventories(type)) {
    for (const auto& [item, amount] : rules.get_map(inventory, member::inventory_starts_with)) {
      for (std::int64_t i = 0; i < amount; ++i) {
        if (add_new_item(key, {inventory}, item) != Reason::none) {
          throw std::logic_error{"a `starts_with` that does not fit was loaded"};
        }
      }
    }
  }
  return key;
}

void State::spill_stack(Key source, const Stack& stack) {
  if (stack.unique != 0) return signal_move(source, 0, stack);
  const std::int64_t stack_size =
      get_player_rules(0).get_amount(stack.item, member::item_stack_size);
  for (std::int64_t remaining = stack.count; remaining > 0; remaining -= stack_size) {
    const Key pile = create_entity(stack.item, 0, std::min(remaining, stack_size));
    spilled_piles.emplace_back(source, pile);
    signal_move(source, 0, stack);
  }
}

void State::begin_destruction(Key key, Key former_carrier) {
  ModelEntity& entity = entities.at(key);
  const Rules& rules = get_rules(entity);
  entity.is_dying = std::ranges::any_of(get_abilities(entity), [&](ObjectId ability) {
    const ObjectId event = rules.get_object(ability, member::trigger_event);
    return event && rules.is_a(builtin::destroyed, event);
  });
  if (!entity.is_dying) return finish_destruction(key);
  signals.push_back({builtin::destroyed, {.self = key, .former_carrier = former_carrier}});
}

void State::finish_destruction(Key key) {
  const ModelEntity entity = entities.extract(key).mapped();
  for (auto& [other_key, other] : entities) {
    for (auto& [link, members] : other.links) members.erase(key);
  }
  for (const HeldStack& stack : get_ordered_stacks(entity)) {
    if (!get_rules(entity).get_bool(stack.entry, member::entry_dies_with_holder)) {
      spill_stack(key, stack);
    } else if (stack.unique != 0) {
      begin_destruction(stack.unique, key);
    }
  }
}

void State::destroy_entity(Key key) {
  if (entities.at(key).is_dying) return;
  const std::optional<Location> location = find_location(key);
  if (!location) return begin_destruction(key, 0);
  signal_move(location->holder, 0, remove_item(*location));
  begin_destruction(key, location->holder);
  repair_inventories(location->holder);
}

void State::migrate_entity(Key key) {
  repair_inventories(key);
  ModelEntity& entity = entities.at(key);
  const Rules& rules = get_rules(entity);
  if (rules.has_value(entity.type, member::item_durability)) {
    const std::int64_t maximum = rules.get_amount(entity.type, member::item_durability);
    entity.durability = std::min(entity.durability.value_or(maximum), maximum);
  } else {
    entity.durability.reset();
  }
  const std::int64_t excess = entity.count - rules.get_amount(entity.type, member::item_stack_size);
  if (excess <= 0) return;
  entity.count -= excess;
  spill_stack(0, {entity.type, excess});
}

void State::migrate_all_entities() {
  std::multimap<int, Key, std::greater<>> keys_by_depth;
  for (const Key key : get_keys_by_handle()) {
    int depth = 0;
    for (auto outer = find_location(key); outer; outer = find_location(outer->holder)) ++depth;
    keys_by_depth.emplace(depth, key);
  }
  for (const auto& [depth, key] : keys_by_depth) migrate_entity(key);
}

void State::change_resource(std::uint32_t player, ObjectId resource, const BigInteger& amount) {
  BigInteger& billionths = get_player(player).billionths[resource];
  billionths = std::max<BigInteger>(billionths + amount * 1000, 0);
}

}  // namespace reliquary::model
