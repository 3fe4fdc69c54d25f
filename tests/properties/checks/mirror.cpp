#include "mirror.hpp"

#include <reliquary/builtin.hpp>

#include "format.hpp"
#include "support/random_commands.hpp"
#include "violation.hpp"

namespace reliquary::test {
namespace {

// Returns whether `current` equals the cached value. Caches it if there is none.
template <class Key, class T>
bool matches_cache(std::map<Key, T>& cache, const Key& key, const T& current) {
  return cache.try_emplace(key, current).first->second == current;
}

bool can_create_items(Cause cause) {
  return cause == Cause::spawn || cause == Cause::starts_with || cause == Cause::give ||
         cause == Cause::exchange;
}

bool can_destroy_items(Cause cause) {
  return cause == Cause::use || cause == Cause::exchange || cause == Cause::take ||
         cause == Cause::breakage || cause == Cause::destroy;
}

}  // namespace

Mirror::Mirror(const World& world)
    : resources_{find_concrete_types(world, builtin::resource)},
      links_{find_concrete_types(world, builtin::link)},
      cooldowns_{find_concrete_types(world, builtin::cooldown)} {}

Mirror::MirrorEntity& Mirror::get_entity(Entity entity) {
  const auto found = entities_.find(entity);
  require(found != entities_.end(), "an event names entity {}, which does not exist", entity.index);
  return found->second;
}

void Mirror::apply_events(std::span<const Event> events) {
  for (const Event& event : events) apply_event(event);
}

void Mirror::set_user_value(Entity entity, std::uint64_t value) {
  get_entity(entity).user_value = value;
}

// An event carries the owner, type and user value that its entities had at that moment.
void Mirror::check_entity_fields(const Event& event) {
  const MirrorEntity none;
  if (event.kind != EventKind::entity_created) {
    const MirrorEntity& source = event.entity ? get_entity(event.entity) : none;
    const bool is_converted = event.kind == EventKind::converted;
    const bool is_transformed = event.kind == EventKind::transformed;
    require(!event.entity ||
                (is_converted ? event.previous_player : event.player) == source.owner.index,
            "`{}` has the wrong owner", to_string(event.kind));
    require((is_transformed ? event.previous_type : event.entity_type) == source.type,
            "`{}` has the wrong entity type", to_string(event.kind));
    require(event.user_value == source.user_value, "`{}` has the wrong user value",
            to_string(event.kind));
  }
  const MirrorEntity& target = event.target_entity ? get_entity(event.target_entity) : none;
  require(event.target_player == target.owner.index && event.target_user_value == target.user_value,
          "`{}` has the wrong owner or user value for its target", to_string(event.kind));
}

void Mirror::apply_event(const Event& event) {
  check_entity_fields(event);
  const PlayerId player{event.player};
  switch (event.kind) {
    case EventKind::entity_created:
      require(event.entity_type == event.type && event.user_value == 0,
              "a new entity has the wrong type or a user value");
      return require(entities_.try_emplace(event.entity, MirrorEntity{event.type, player}).second,
                     "an entity was created twice");
    case EventKind::entity_destroyed:
      require(get_entity(event.entity).item_counts.empty() && !get_entity(event.entity).carrier,
              "an entity was destroyed with items that no event removed");
      entities_.erase(event.entity);
      for (auto& [entity, mirrored] : entities_) {
        for (auto& [link, members] : mirrored.link_members) std::erase(members, event.entity);
      }
      return;
    case EventKind::moved:
      return apply_move(event);
    case EventKind::slots_reordered:
      get_entity(event.entity).slots.erase(event.type);
      return;
    case EventKind::ability_gained:
      return require(get_entity(event.entity).abilities.insert(event.type).second,
                     "an ability was gained twice");
    case EventKind::ability_lost:
      return require(get_entity(event.entity).abilities.erase(event.type) == 1,
                     "an inactive ability was lost");
    case EventKind::boni_changed:
    case EventKind::pool_changed:
      return get_entity(event.entity).boni_text.reset();
    case EventKind::player_boni_changed:
      return invalidate_boni(player);
    case EventKind::resource_changed:
      players_[player].stockpiles[event.type] = event.amount;
      return;
    case EventKind::durability_changed:
      get_entity(event.entity).durability = event.durability;
      return;
    case EventKind::converted:
      get_entity(event.entity).owner = player;
      [[fallthrough]];
    case EventKind::transformed:
      return apply_migration(event);
    case EventKind::team_changed:
      return players_[player].team.reset();
    case EventKind::link_changed:
      get_entity(event.entity).link_members.erase(event.type);
      return;
    case EventKind::charges_changed:
      get_entity(event.entity).charges[event.type] = event.count;
      return;
    case EventKind::researched:
      return invalidate_rules(player);
    case EventKind::reloaded:
      for (const PlayerId each : used_players) invalidate_rules(each);
      return;
    default:
      return;
  }
}

void Mirror::apply_move(const Event& event) {
  require(event.count > 0 && (event.entity || event.target_entity), "an event moves nothing");
  require(event.entity || can_create_items(event.cause), "{} created items",
          to_string(event.cause));
  require(event.target_entity || can_destroy_items(event.cause), "{} destroyed items",
          to_string(event.cause));
  const auto add_count = [&](Entity entity, TypeId inventory, std::int64_t amount) {
    if (!entity) return;
    MirrorEntity& endpoint = get_entity(entity);
    const std::int64_t remaining = endpoint.item_counts[{inventory, event.type}] += amount;
    require(remaining >= 0, "an event moves more items than its source has");
    if (remaining == 0) endpoint.item_counts.erase({inventory, event.type});
    endpoint.slots.erase(inventory);
  };
  add_count(event.entity, event.source_inventory, -event.count);
  add_count(event.target_entity, event.target_inventory, event.count);
  if (!event.item) return;
  get_entity(event.item).carrier = event.target_inventory ? event.target_entity : Entity{};
  get_entity(event.item).carrier_inventory = event.target_inventory;
}

// A change of type or owner invalidates everything that depends on the rules.
void Mirror::apply_migration(const Event& event) {
  MirrorEntity& changed = get_entity(event.entity);
  changed.slots.clear();
  changed.boni_text.reset();
  changed.durability.reset();
  changed.charges.clear();
  if (event.kind != EventKind::transformed) return;
  changed.type = event.type;
  const TypeId inventory = changed.carrier_inventory;
  MirrorEntity& holder = inventory ? get_entity(changed.carrier) : changed;
  if (!holder.item_counts.contains({inventory, event.previous_type})) return;  // it is not an item
  if (--holder.item_counts[{inventory, event.previous_type}] == 0)
    holder.item_counts.erase({inventory, event.previous_type});
  ++holder.item_counts[{inventory, event.type}];
  holder.slots.erase(inventory);
}

void Mirror::invalidate_boni(PlayerId player) {
  players_[player].income.clear();
  for (auto& [entity, each] : entities_) {
    if (each.owner == player) each.boni_text.reset();
  }
}

void Mirror::invalidate_rules(PlayerId player) {
  invalidate_boni(player);
  for (auto& [entity, each] : entities_) {
    if (each.owner != player) continue;
    each.slots.clear();
    each.durability.reset();
    each.charges.clear();
  }
}

void Mirror::compare_world(const World& world) {
  require(world.get_entity_count() == entities_.size(), "the mirror has {} entities, the world {}",
          entities_.size(), world.get_entity_count());
  for (auto& [entity, each] : entities_) compare_entity(world, entity, each);
  const bool has_time_passed = std::exchange(time_ms_, world.get_time_ms()) != world.get_time_ms();
  for (const PlayerId player : used_players) {
    MirrorPlayer& mirrored = players_[player];
    if (!mirrored.team) mirrored.team = world.get_team(player);
    require(mirrored.team == world.get_team(player),
            "the team of player {} changed without an event", player.index);
    if (has_time_passed) mirrored.stockpiles.clear();
    for (const TypeId resource : resources_) {
      require(matches_cache(mirrored.stockpiles, resource, world.resource(player, resource)),
              "the mirror has another stockpile for player {}", player.index);
      require(matches_cache(mirrored.income, resource, world.get_income(player, resource)),
              "the income of player {} changed without an event", player.index);
    }
  }
}

void Mirror::compare_entity(const World& world, Entity entity, MirrorEntity& mirrored) const {
  const auto require_same = [&](bool condition, const char* description) {
    if (!condition)
      throw Violation{
          std::format("the mirror differs in the {} of {}", description, format_handle(entity))};
  };
  require_same(mirrored.type == world.type_of(entity) && mirrored.owner == world.get_owner(entity),
               "type or owner");
  require_same(mirrored.carrier == world.get_item_location(entity).value_or(ItemLocation{}).holder,
               "carrier");
  const std::vector<TypeId> abilities = world.get_abilities(entity);
  require_same(mirrored.abilities == std::set(abilities.begin(), abilities.end()), "abilities");

  decltype(mirrored.item_counts) items;
  if (world.get_pile_count(entity) > 0 && !mirrored.carrier)
    items[{TypeId{}, mirrored.type}] = world.get_pile_count(entity);
  for (const TypeId inventory : world.get_inventories(entity)) {
    const std::vector<Slot> slots = world.get_slots(entity, inventory);
    require_same(matches_cache(mirrored.slots, inventory, slots), "slots");
    for (const Slot& slot : slots) {
      if (slot.item) items[{inventory, slot.item}] += slot.count;
    }
  }
  require_same(mirrored.item_counts == items, "items");

  for (const TypeId link : links_) {
    require_same(matches_cache(mirrored.link_members, link, world.get_link_members(entity, link)),
                 "links");
  }
  for (const TypeId cooldown : cooldowns_) {
    require_same(
        matches_cache(mirrored.charges, cooldown, world.get_cooldown(entity, cooldown)->charges),
        "charges");
  }
  if (!mirrored.durability) mirrored.durability = world.get_durability(entity);
  require_same(mirrored.durability == world.get_durability(entity), "durability");
  std::string boni = format_boni(world, entity);
  if (mirrored.boni_text)
    require_same_text("boni changed without an event", *mirrored.boni_text, boni);
  mirrored.boni_text = std::move(boni);
}

}  // namespace reliquary::test
