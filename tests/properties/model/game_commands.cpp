#include <ranges>
#include <set>
#include <utility>

#include "command_runner.hpp"

namespace reliquary::model {
namespace {

template <class Mapped, class MapObject>
void rename_keys(std::map<ObjectId, Mapped>& map, const MapObject& map_object) {
  std::map<ObjectId, Mapped> updated;
  for (auto& [key, value] : map) updated[map_object(key)] = std::move(value);
  map = std::move(updated);
}

// `find_new_object` maps an object of the old rules to the new rules.
template <class FindNewObject>
bool has_same_uniqueness(const Rules& old, const Rules& updated,
                         const FindNewObject& find_new_object) {
  for (std::uint32_t i = 0; i < old.graph().object_count(); ++i) {
    const ObjectId item{i};
    if (!old.is_concrete(item, builtin::item) || !find_new_object(item)) continue;
    if (old.is_unique(item) != updated.is_unique(find_new_object(item))) return false;
  }
  return true;
}

}  // namespace

Outcome CommandRunner::execute(const Spawn& command) {
  const ObjectId type = resolve_type(command.type, builtin::game_entity);
  const Rules& rules = state_.get_player_rules(resolve_player(command.player));
  const std::int64_t maximum =
      std::max<std::int64_t>(rules.get_amount(type, member::item_stack_size), 1);
  require(command.count >= 1 && command.count <= maximum);
  state_.create_entity(type, command.player.index, command.count);
  return {};
}

Outcome CommandRunner::execute(const Give& command) {
  const Key holder = resolve_entity(command.holder);
  const ObjectId item = resolve_type(command.item, builtin::item);
  const Objects into = get_inventories(holder, command.into);
  require(command.count >= 1);
  return repeat_move(command.count, 0, command.exact,
                     [&] { return state_.add_new_item(holder, into, item); });
}

Outcome CommandRunner::execute(const Take& command) {
  const Key holder = resolve_entity(command.holder);
  Source from = resolve_source(holder, command.item, command.from);
  from.respects_locks = false;
  require_count(command.count);
  const bool is_pile = is_counted_pile(holder) && get_entity(holder).type == from.item;
  std::int64_t remaining = is_pile ? get_entity(holder).count : count_held(from);
  const Outcome outcome = repeat_move(command.count, remaining, command.exact, [&] {
    return remaining-- > 0 ? Reason::none : Reason::missing;
  });
  if (is_pile) {
    shrink_pile(holder, outcome.moved, false);
  } else {
    destroy_items(from, outcome.moved);
    state_.repair_inventories(holder);
  }
  return outcome;
}

Outcome CommandRunner::execute(const Merge& command) {
  const Key from = resolve_entity(command.from);
  const Key onto = resolve_entity(command.onto);
  require_count(command.count);
  require(from != onto && is_counted_pile(from) && get_entity(from).type == get_entity(onto).type);
  const std::int64_t maximum =
      get_rules(onto).get_amount(get_entity(onto).type, member::item_stack_size);
  return repeat_move(command.count, get_entity(from).count, command.exact, [&] {
    if (!state_.entities.contains(from)) return Reason::missing;
    if (get_entity(onto).count == maximum) return Reason::full;
    ++get_entity(onto).count;
    shrink_pile(from, 1, true);
    return Reason::none;
  });
}

Outcome CommandRunner::execute(const SwapSlots& command) {
  const Key holder = resolve_entity(command.holder);
  require(bool{command.inventory});
  const ObjectId inventory = get_inventories(holder, command.inventory)[0];
  const std::int64_t size = get_rules(holder).get_amount(inventory, member::inventory_slots);
  require(command.first < size && command.second < size);
  Slots& slots = get_entity(holder).contents[inventory];
  slots.resize(static_cast<std::size_t>(size));
  std::swap(slots[command.first], slots[command.second]);
  return {};
}

Outcome CommandRunner::execute(const Grant& command) {
  const ObjectId bonus = resolve_type(command.bonus, builtin::bonus);
  std::int64_t& stacks = get_entity(resolve_entity(command.entity)).grants[bonus];
  require(command.count >= 1);
  require(command.count <= (std::int64_t{1} << 44) - stacks, Reason::limit);
  stacks += command.count;
  return {command.count};
}

Outcome CommandRunner::execute(const Revoke& command) {
  const ObjectId bonus = resolve_type(command.bonus, builtin::bonus);
  std::int64_t& stacks = get_entity(resolve_entity(command.entity)).grants[bonus];
  require_count(command.count);
  const std::int64_t requested = command.count == all ? stacks : command.count;
  const Outcome outcome{std::min(requested, stacks),
                        requested > stacks || stacks == 0 ? Reason::missing : Reason::none};
  if (outcome.moved == 0 || command.exact) require(outcome.reason);
  stacks -= outcome.moved;
  return outcome;
}

Outcome CommandRunner::execute(const ChangeDurability& command) {
  const Key item = resolve_entity(command.item);
  require(get_entity(item).durability.has_value());
  wear_item(item, command.amount);
  return {};
}

Outcome CommandRunner::execute(const ChangePool& command) {
  const Key key = resolve_entity(command.entity);
  const ObjectId pool = resolve_type(command.pool, builtin::pool);
  require(Evaluator{state_}.get_pool_amount(key, pool).has_value());
  const std::int64_t applied = change_pool(key, pool, command.amount.millionths);
  if (applied == command.amount.millionths) return {.amount = applied};
  const Reason reason = command.amount.millionths < 0 ? Reason::missing : Reason::full;
  require(!command.exact, reason);
  return {.reason = reason, .amount = applied};
}

Outcome CommandRunner::execute(const ChangeResource& command) {
  const ObjectId resource = resolve_type(command.resource, builtin::resource);
  const std::int64_t stockpile = state_.get_stockpile(resolve_player(command.player), resource);
  const bool is_short = command.amount.millionths < -stockpile;
  require(!is_short || !command.exact, Reason::cannot_afford);
  state_.change_resource(command.player.index, resource, command.amount.millionths);
  if (is_short) return {.reason = Reason::cannot_afford, .amount = -stockpile};
  return {.amount = command.amount.millionths};
}

Outcome CommandRunner::execute(const Destroy& command) {
  state_.destroy_entity(resolve_entity(command.entity));
  return {};
}

Outcome CommandRunner::execute(const Convert& command) {
  const Key key = resolve_entity(command.entity);
  state_.record_abilities(key);
  get_entity(key).owner = resolve_player(command.player);
  state_.migrate_entity(key);
  return {};
}

Outcome CommandRunner::execute(const Transform& command) {
  const Key key = resolve_entity(command.entity);
  const ObjectId type = resolve_type(command.type, builtin::game_entity);
  const Rules& base_rules = state_.base_rules;
  require(get_entity(key).count == 0
              ? !base_rules.is_a(type, builtin::item)
              : base_rules.is_unique(get_entity(key).type) && base_rules.is_unique(type));
  if (get_entity(key).is_dying) return {};
  state_.record_abilities(key);
  get_entity(key).type = type;
  get_entity(key).durability.reset();
  state_.migrate_entity(key);
  if (const std::optional<Location> location = state_.find_location(key)) {
    state_.record_abilities(location->holder);
    get_entity(location->holder).contents.at(location->inventory).at(location->slot).item = type;
    std::vector<Key> carriers;
    for (auto outer = location; outer; outer = state_.find_location(outer->holder)) {
      carriers.push_back(outer->holder);
    }
    for (const Key carrier : carriers) state_.repair_inventories(carrier);
  }
  return {};
}

Outcome CommandRunner::execute(const Research& command) {
  const ObjectId tech = resolve_type(command.tech, builtin::tech);
  Player& researcher = state_.get_player(resolve_player(command.player));
  require(!contains(researcher.techs, tech), Reason::no_effect);
  const PatchResult applied = researcher.rules.graph().apply(tech);
  require(bool{applied});
  for (const Key key : state_.entities | std::views::keys) state_.record_abilities(key);
  researcher.rules = Rules{applied.graph};
  researcher.techs.push_back(tech);
  require(
      has_same_uniqueness(state_.base_rules, researcher.rules, [](ObjectId same) { return same; }));
  state_.migrate_all_entities();
  return {};
}

Outcome CommandRunner::execute(const SetTeam& command) {
  state_.get_player(resolve_player(command.player)).team = resolve_player(PlayerId{command.team});
  return {};
}

Outcome CommandRunner::execute(const SetLink& command) {
  const Key key = resolve_entity(command.entity);
  std::set<Key>& members = get_entity(key).links[resolve_type(command.link, builtin::link)];
  members.clear();
  for (const Entity handle : command.members) members.insert(resolve_entity(handle));
  return {};
}

Outcome CommandRunner::execute(const SetSeed& command) {
  state_.random = test::Random{static_cast<std::uint64_t>(command.seed)};
  return {};
}

Outcome CommandRunner::reload(const Graph& graph) {
  const Rules old = std::exchange(state_.base_rules, Rules{graph});
  const auto find_new_object = [&](ObjectId object) {
    return graph.find_object(old.graph().name(object));
  };
  const auto map_object = [&](ObjectId in_use) {
    require(bool{find_new_object(in_use)});
    return find_new_object(in_use);
  };
  require(has_same_uniqueness(old, state_.base_rules, find_new_object));
  for (auto& [index, researcher] : state_.players) {
    rename_keys(researcher.billionths, map_object);
    researcher.rules = state_.base_rules;
    for (ObjectId& tech : researcher.techs) {
      tech = map_object(tech);
      const PatchResult applied = researcher.rules.graph().apply(tech);
      require(bool{applied});
      researcher.rules = Rules{applied.graph};
      require(has_same_uniqueness(old, researcher.rules, find_new_object));
    }
  }
  for (auto& [key, entity] : state_.entities) {
    entity.type = map_object(entity.type);
    rename_keys(entity.contents, map_object);
    rename_keys(entity.grants, map_object);
    const auto is_removed = [&](const auto& entry) { return !find_new_object(entry.first); };
    std::erase_if(entity.exchange_counts, is_removed);
    std::erase_if(entity.pools, is_removed);
    rename_keys(entity.exchange_counts, map_object);
    rename_keys(entity.timers, map_object);
    rename_keys(entity.links, map_object);
    rename_keys(entity.cooldowns, map_object);
    rename_keys(entity.trigger_times_ms, map_object);
    state_.abilities_before_step[key] = {};
    rename_keys(entity.pools, map_object);
    for (auto& [effect, timer] : entity.timers) timer.bonus = map_object(timer.bonus);
    for (auto& [inventory, slots] : entity.contents) {
      for (Stack& held : slots) held.item = held.item ? map_object(held.item) : ObjectId{};
    }
  }
  state_.migrate_all_entities();
  // A reload fires no trigger.
  state_.signals.clear();
  state_.spilled_piles.clear();
  finish_step();
  return {};
}

}  // namespace reliquary::model
