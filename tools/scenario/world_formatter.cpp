#include "scenario/world_formatter.hpp"

#include <format>
#include <map>
#include <reliquary/builtin.hpp>
#include <reliquary/formula.hpp>
#include <set>

#include "common/console.hpp"
#include "common/text.hpp"

namespace reliquary::tools::scenario {

namespace {

std::string format_seconds(std::int64_t milliseconds) {
  const std::string fraction =
      to_string(Number::from_millionths(milliseconds % 1000 * (Number::scale / 1000))).substr(1);
  return std::format("{}{} s", milliseconds / 1000, fraction);
}

// Returns whether one of the effects of `trigger`, at any depth, grants or revokes a bonus.
bool can_change_grants(const Graph& graph, ObjectId trigger) {
  namespace member = builtin::member;
  std::set<ObjectId> visited;
  for (std::vector pending{trigger}; !pending.empty();) {
    const ObjectId object = pending.back();
    pending.pop_back();
    if (!visited.insert(object).second) continue;
    if (graph.is_a(object, builtin::grant_bonus) || graph.is_a(object, builtin::revoke_bonus)) {
      return true;
    }
    for (const MemberId list :
         {member::trigger_effects, member::effect_list_effects, member::random_effect_weights}) {
      const Value effects = graph.value(object, list);
      for (const Value& effect : effects.as_set()) pending.push_back(effect.as_object());
      for (const MapEntry& entry : effects.as_map()) pending.push_back(entry.key.as_object());
    }
  }
  return false;
}

}  // namespace

StatusTypes::StatusTypes(const World& world) {
  const Graph& graph = world.graph();
  for (ObjectId object{0}; object.index < graph.object_count(); ++object.index) {
    if (graph.is_abstract(object)) continue;
    if (graph.is_a(object, builtin::resource)) resources.push_back(world.type(object));
    if (graph.is_a(object, builtin::cooldown)) cooldowns.push_back(world.type(object));
    if (graph.is_a(object, builtin::link)) links.push_back(world.type(object));
  }
}

std::string WorldFormatter::get_name(Entity entity, TypeId type) const {
  if (has_label(entity)) return std::string{names_.find_label(entity)};
  if (world_.exists(entity)) type = world_.type_of(entity);
  return type ? std::format("a {}", get_name(type)) : "something";
}

std::vector<std::string> WorldFormatter::format_events() const {
  struct Repetition {
    std::size_t line_index = 0;
    std::size_t count = 0;
  };
  std::vector<std::string> lines;
  std::map<std::string, Repetition> trigger_lines;
  std::map<std::pair<TypeId, std::uint16_t>, bool> changes_grants;  // by trigger and player
  std::set<Entity> created_entities;
  for (const Event& event : world_.events()) {
    if (event.kind == EventKind::entity_created) created_entities.insert(event.entity);
    const bool about_abilities =
        event.kind == EventKind::ability_gained || event.kind == EventKind::ability_lost;
    // Skips the abilities of entities that were just created or destroyed.
    if (about_abilities &&
        (created_entities.contains(event.entity) || !world_.exists(event.entity))) {
      continue;
    }
    const bool is_from_trigger = event.ability && event.kind != EventKind::used;
    if (is_from_trigger &&
        (event.kind == EventKind::boni_changed || event.kind == EventKind::player_boni_changed)) {
      // Any change that a formula reads raises these too, which is not worth a line.
      const auto [entry, is_new] = changes_grants.try_emplace({event.ability, event.player});
      if (is_new) {
        entry->second = can_change_grants(world_.graph(PlayerId{event.player}),
                                          world_.get_object(event.ability));
      }
      if (!entry->second) continue;
    }
    std::string line = is_from_trigger ? format_trigger_event(event) : format_event(event);
    if (line.empty()) continue;
    if (is_from_trigger) {
      line = std::format("[{}] {}", get_name(event.ability), line);
      if (++trigger_lines.try_emplace(line, lines.size()).first->second.count > 1) continue;
    }
    lines.push_back(std::move(line));
  }
  for (const auto& [line, repetition] : trigger_lines) {
    if (repetition.count == 1) continue;
    lines[repetition.line_index] += std::format(" ({} times)", repetition.count);
  }
  return lines;
}

// Status lines show only the sum of these changes, and not which trigger made them.
std::string WorldFormatter::format_trigger_event(const Event& event) const {
  const std::string entity_name = get_name(event.entity, event.entity_type);
  const auto format_change = [&](std::string_view owner) {
    const bool is_loss = event.change < Number{};
    return std::format("{} {} {} {}", owner, is_loss ? "loses" : "gains",
                       is_loss ? -event.change : event.change, get_name(event.type));
  };
  switch (event.kind) {
    case EventKind::pool_changed:
      return format_change(entity_name);
    case EventKind::resource_changed:
      return format_change(std::format("player {}", event.player));
    case EventKind::boni_changed:
      return std::format("the boni of {} change", entity_name);
    case EventKind::player_boni_changed:
      return std::format("the boni of player {} change", event.player);
    case EventKind::durability_changed:
      return std::format("{} has durability {}", entity_name, event.durability);
    default:
      return format_event(event);
  }
}

std::string WorldFormatter::format_event(const Event& event) const {
  const std::string entity_name = get_name(event.entity, event.entity_type);
  const std::string_view type_name = get_name(event.type);
  switch (event.kind) {
    case EventKind::entity_destroyed:
      return has_label(event.entity) && event.cause != Cause::pickup ? entity_name + " is gone"
                                                                     : "";
    case EventKind::moved:
      return event.cause == Cause::spawn ? "" : format_move(event);
    case EventKind::ability_gained:
      return std::format("{} gains {}", entity_name, type_name);
    case EventKind::ability_lost:
      return std::format("{} loses {}", entity_name, type_name);
    case EventKind::timer_ended:
      return std::format("{} wears off on {}", type_name, entity_name);
    case EventKind::pool_emptied:
      return std::format("{} is out of {}", entity_name, type_name);
    case EventKind::used:
      return std::format(
          "{} uses {}{}", entity_name, type_name,
          event.target_entity == event.entity ? "" : " on " + get_name(event.target_entity));
    case EventKind::effect:
      return std::format("the game is handed {} for {}", type_name, get_name(event.target_entity));
    case EventKind::item_broken:
      return std::format("{} breaks", has_label(event.entity) ? entity_name : type_name);
    case EventKind::exchanged:
      return std::format("{} makes the exchange {} with {}", entity_name, type_name,
                         get_name(event.target_entity));
    case EventKind::transformed:
      return std::format("{} turns from {} into {}", entity_name, get_name(event.previous_type),
                         type_name);
    case EventKind::researched:
      return std::format("player {} has researched {}", event.player, type_name);
    case EventKind::signal_sent:
      return std::format("{} receives the signal {}{}", entity_name, type_name,
                         event.target_entity && event.target_entity != event.entity
                             ? " with the target " + get_name(event.target_entity)
                             : "");
    case EventKind::charges_changed:
      // The status lines of a labeled entity show its cooldowns and links.
      if (has_label(event.entity)) return {};
      return std::format("{} has {} of {}", entity_name,
                         format_count(static_cast<std::size_t>(event.count), "charge"), type_name);
    case EventKind::link_changed:
      if (has_label(event.entity)) return {};
      return std::format("the members of {} of {} change", type_name, entity_name);
    case EventKind::entity_dying:
      return entity_name + " is being destroyed";
    case EventKind::loot_dropped:
      return std::format("{} drops {} as loot", entity_name, type_name);
    case EventKind::trigger_dropped:
      return std::format("{} of {} does not run: the chain of triggers reached its limit",
                         type_name, entity_name);
    default:
      return {};
  }
}

std::string WorldFormatter::format_move(const Event& event) const {
  const auto end = [this](Entity entity, TypeId inventory) {
    return inventory ? std::format("{} ({})", get_name(entity), get_name(inventory)) : "the ground";
  };
  const std::string items = has_label(event.item)
                                ? get_name(event.item)
                                : std::format("{} {}", event.count, get_name(event.type));
  if (!event.entity) {
    return std::format("{} made {} {}", items, event.target_inventory ? "in" : "on",
                       end(event.target_entity, event.target_inventory));
  }
  if (!event.target_entity)
    return std::format("{} gone from {}", items, end(event.entity, event.source_inventory));
  if (!event.source_inventory && !event.target_inventory) {
    return std::format("{} from {} to {}", items, get_name(event.entity),
                       get_name(event.target_entity));
  }
  return std::format("{} from {} to {}", items, end(event.entity, event.source_inventory),
                     end(event.target_entity, event.target_inventory));
}

std::string WorldFormatter::format_headline(Entity entity) const {
  std::string line = has_label(entity) ? get_name(entity) + ": " : "";
  if (!world_.exists(entity)) return line + "gone";
  const std::int64_t count = world_.get_pile_count(entity);
  const TypeId type = world_.type_of(entity);
  const bool is_plain_item = count > 0 && !world_.is_a(type, world_.type(builtin::unit));
  if (count > 0 && !world_.is_unique(type)) line += std::format("{} ", count);
  line += get_name(type);
  if (const std::uint32_t player = world_.get_owner(entity).index; !is_plain_item || player != 0) {
    line += std::format(" of player {}", player);
  }
  if (const std::optional<ItemLocation> location = world_.get_item_location(entity)) {
    line += std::format(", carried by {} in {}:{}", get_name(location->holder),
                        get_name(location->inventory), location->slot + 1);
  } else if (is_plain_item) {
    line += " on the ground";
  }
  if (const auto left = world_.get_durability(entity))
    line += std::format(", durability {}", *left);
  return line;
}

std::string WorldFormatter::format_inventory(Entity holder, TypeId inventory) const {
  const std::vector<Slot> slots = world_.get_slots(holder, inventory);
  std::vector<std::string> runs;  // of slots that hold the same
  std::size_t used = 0;
  for (std::size_t first = 0, last = 0; first < slots.size(); first = ++last) {
    const Slot& slot = slots[first];
    while (last + 1 < slots.size() && slots[last + 1] == slot) ++last;
    if (slot.count == 0) continue;
    used += last - first + 1;
    runs.push_back(first == last
                       ? std::format("[{}] {} {}", first + 1, slot.count, get_name(slot.item))
                       : std::format("[{}-{}] {} {} each", first + 1, last + 1, slot.count,
                                     get_name(slot.item)));
    if (has_label(slot.entity)) runs.back() += " (" + get_name(slot.entity) + ')';
  }
  const std::int64_t reserved_count = world_.count_reserved_slots(holder, inventory);
  return std::format("{} ({}/{} slots{}){}{}", get_name(inventory), used, slots.size(),
                     reserved_count > 0 ? std::format(", {} reserved", reserved_count) : "",
                     runs.empty() ? "" : ": ", join_text(runs, ", "));
}

std::string WorldFormatter::format_stat(Entity entity, TypeId stat) const {
  const StatTerms terms = world_.stat_terms(entity, stat).value_or(StatTerms{});
  const std::optional<Number> amount = world_.get_pool(entity, stat);
  std::string line = std::format("{}: {}{}", get_name(stat), amount ? to_string(*amount) + '/' : "",
                                 to_string(terms.value));
  if (terms.terms.empty() && terms.inactive_terms.empty()) return line;
  line += " (base " + to_string(terms.base);
  for (const StatTerm& term : terms.terms) {
    line += std::format(", {} x {}", term.stacks, get_name(term.bonus));
  }
  for (const StatTerm& term : terms.inactive_terms)
    line += "; " + format_inactive_term(entity, term);
  return line + ')';
}

std::string WorldFormatter::format_inactive_term(Entity entity, const StatTerm& term) const {
  const Graph& graph = world_.graph(world_.get_owner(entity));
  const auto get_value = [&](MemberId member) {
    return graph.value(world_.get_object(term.bonus), member);
  };
  const std::string start = std::format("{} is off: ", get_name(term.bonus));
  if (term.status == StatTerm::Status::condition_unmet) {
    const Formula* condition = get_value(builtin::member::bonus_when).as_formula();
    return std::format("{}`{}` does not hold", start, condition ? condition->text() : "false");
  }
  if (term.status == StatTerm::Status::outranked) {
    const ObjectId group = get_value(builtin::member::bonus_group).as_object();
    return std::format("{}it is outranked in {}", start, graph.short_name(group));
  }
  std::vector<std::string_view> entries;
  for (const Value& entry : get_value(builtin::member::bonus_requires).as_set()) {
    entries.push_back(graph.short_name(entry.as_object()));
  }
  return std::format("{}it requires {}", start, join_text(entries, " and "));
}

void WorldFormatter::add_cooldowns_and_links(Entity entity,
                                             std::vector<StatusLine>& status_lines) const {
  for (const TypeId cooldown : types_.cooldowns) {
    const std::optional<CooldownState> state = world_.get_cooldown(entity, cooldown);
    if (!state || state->charges == state->max_charges) continue;
    status_lines.push_back(
        {std::format("{}: {}/{} charges, the next in {}", get_name(cooldown), state->charges,
                     state->max_charges, format_seconds(state->remaining_ms)),
         std::format("{}: ready", get_name(cooldown))});
  }
  for (const TypeId link : types_.links) {
    std::vector<std::string> members;
    for (const Entity member : world_.get_link_members(entity, link)) {
      members.push_back(get_name(member));
    }
    if (members.empty()) continue;
    status_lines.push_back({std::format("{}: {}", get_name(link), join_text(members, ", ")),
                            std::format("{}: none", get_name(link))});
  }
}

std::vector<StatusLine> WorldFormatter::format_status(Entity entity) const {
  std::vector<StatusLine> status_lines{{format_headline(entity)}};
  for (const TypeId each : world_.get_inventories(entity))
    status_lines.push_back({format_inventory(entity, each)});
  std::vector<std::string_view> abilities;
  for (const TypeId each : world_.get_abilities(entity)) {
    if (!world_.is_a(each, world_.type(builtin::inventory))) abilities.push_back(get_name(each));
  }
  if (!abilities.empty())
    status_lines.push_back({std::format("abilities: {}", join_text(abilities, ", "))});
  for (const TypeId each : world_.get_stats(entity))
    status_lines.push_back({format_stat(entity, each)});
  std::vector<std::string> boni;
  for (const TypeCount& each : world_.get_boni(entity)) {
    boni.push_back(std::format("{} x {}", each.count, get_name(each.type)));
  }
  if (!boni.empty())
    status_lines.push_back({std::format("boni: {}", join_text(boni, ", ")), "boni: none"});
  std::vector<std::string> grants;  // those that land elsewhere, such as enchantments
  for (const TypeCount& grant : world_.get_grants(entity)) {
    if (world_.get_stack_count(entity, grant.type) > 0) continue;
    grants.push_back(std::format("{} x {}", grant.count, get_name(grant.type)));
  }
  if (!grants.empty()) {
    status_lines.push_back({std::format("grants: {}", join_text(grants, ", ")), "grants: none"});
  }
  add_cooldowns_and_links(entity, status_lines);
  return status_lines;
}

std::vector<std::string> WorldFormatter::format_entities() const {
  std::vector<std::string> lines;
  for (const Entity entity : world_.get_entities()) lines.push_back(format_headline(entity));
  return lines;
}

std::vector<StatusLine> WorldFormatter::format_players() const {
  std::vector<StatusLine> status_lines;
  for (PlayerId player; player.index < PlayerId::count; ++player.index) {
    const auto format_team = [&](std::uint32_t team) {
      return std::format("player {} is in team {}", player.index, team);
    };
    if (const std::uint32_t team = world_.get_team(player); team != player.index) {
      status_lines.push_back({format_team(team), format_team(player.index)});
    }
  }
  for (const TypeId resource : types_.resources) {
    for (PlayerId player; player.index < PlayerId::count; ++player.index) {
      const Number stock = world_.resource(player, resource);
      const Number income = world_.get_income(player, resource);
      if (stock == Number{} && income == Number{}) continue;
      const auto has = [&](Number amount) {
        return std::format("player {} has {} {}", player.index, to_string(amount),
                           get_name(resource));
      };
      status_lines.push_back({has(stock), has({})});
      if (income != Number{})
        status_lines.back().text += " and earns " + to_string(income) + " a second";
    }
  }
  return status_lines;
}

std::string WorldFormatter::format_time() const {
  return "the clock reads " + format_seconds(world_.get_time_ms());
}

}  // namespace reliquary::tools::scenario
