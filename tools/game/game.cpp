#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <stdexcept>
#include <utility>

using namespace reliquary;

namespace {

constexpr double interaction_range = 90;
constexpr int poll_interval_ms = 300;

struct InitialEntity {
  const char* type;
  SDL_Point position;
  PlayerId owner = local_player;
};
constexpr InitialEntity initial_entities[] = {{"relics.Monk", {250, 290}},
                                              {"relics.Monk", {110, 330}},
                                              {"relics.Monastery", {150, 180}},
                                              {"heroes.Hero", {470, 330}},
                                              {"heroes.Shop", {610, 190}},
                                              {"relics.Relic", {330, 400}},
                                              {"relics.Relic", {130, 520}},
                                              {"relics.Relic", {660, 540}},
                                              {"relics.Bible", {400, 130}},
                                              {"heroes.LeatherCap", {560, 420}},
                                              {"heroes.CursedRing", {420, 540}},
                                              {"heroes.Tonic", {690, 370}},
                                              {"village.WarDrum", {400, 460}},
                                              {"village.Wand", {520, 490}},
                                              {"village.Wolf", {280, 520}, PlayerId{2}}};

double get_distance(SDL_Point from, SDL_Point to) {
  return std::hypot(to.x - from.x, to.y - from.y);
}

// A position is stored in the entity's user value, so saves and events contain it.
std::uint64_t encode_position(SDL_Point position) {
  const std::uint64_t x = std::clamp(position.x, 20, field_area.w - 20);
  const std::uint64_t y =
      std::clamp(position.y, field_area.y + 30, field_area.y + field_area.h - 60);
  return x << 16 | y;
}

SDL_Point decode_position(std::uint64_t user_value) {
  return {static_cast<int>(user_value >> 16 & 0xffff), static_cast<int>(user_value & 0xffff)};
}

std::string format_diagnostics(const LoadResult& loaded) {
  std::string text;
  for (const Diagnostic& diagnostic : loaded.diagnostics()) text += to_text(diagnostic);
  return text;
}

Graph load_initial_rules(const std::vector<std::string>& mod_paths) {
  const LoadResult loaded = load(mod_paths);
  if (!loaded) throw std::runtime_error{"the mods do not load\n" + format_diagnostics(loaded)};
  return loaded.graph();
}

}  // namespace

Game::Game(std::string save_path, std::vector<std::string> mod_paths)
    : world{load_initial_rules(mod_paths)},
      save_path_{std::move(save_path)},
      mod_paths_{std::move(mod_paths)} {
  for (const auto& [type, position, owner] : initial_entities) {
    const SpawnResult spawned = world.spawn(world.type(type), owner);
    if (!spawned) throw std::runtime_error{std::string{type} + ": " + world.describe(spawned)};
    set_position(spawned, position);
    if (!selected) select(spawned);
  }
  const Result result =
      world.apply(ChangeResource{local_player, world.type(gold_name), Number::from_integer(320)});
  show_message(result ? "Bring the relics to the monastery, and spend their gold at the shop."
                      : world.describe(result));
}

void Game::show_message(std::string text) {
  std::cout << escape_control_characters(text) << '\n' << std::flush;
  message = std::move(text);
}

void Game::set_position(Entity entity, SDL_Point position) {
  // Refused only if `entity` no longer exists.
  static_cast<void>(world.set_user_value(entity, encode_position(position)));
}

SDL_Point Game::get_position(Entity entity) const {
  return decode_position(world.user_value(entity));
}

void Game::update_ground_entities() {
  world.get_entities(ground_entities_);
  std::erase_if(ground_entities_,
                [&](Entity entity) { return world.get_item_location(entity).has_value(); });
  std::ranges::sort(ground_entities_, {},
                    [&](Entity entity) { return std::pair{get_position(entity).y, entity}; });
}

// The runtime has no positions, so the game tells it who is in range of each unit's auras.
void Game::update_links() {
  const TypeId nearby = world.type("village.Nearby");
  const auto is_own_unit = [&](Entity entity) {
    return is_builtin_type(world.type_of(entity), builtin::unit) && !is_hostile(entity);
  };
  for (const Entity unit : ground_entities_) {
    if (!is_own_unit(unit)) continue;
    buffers.link_members.clear();
    for (const Entity other : ground_entities_) {
      if (is_own_unit(other) &&
          get_distance(get_position(unit), get_position(other)) <= aura_radius) {
        buffers.link_members.push_back(other);
      }
    }
    // Refused only if an edit of the mod has removed the Link.
    static_cast<void>(world.set_link(unit, nearby, buffers.link_members));
  }
}

bool Game::is_builtin_type(TypeId type, ObjectId base) const {
  return world.is_a(type, world.type(base));
}

bool Game::is_pile(Entity entity) const {
  const TypeId type = world.type_of(entity);
  return is_builtin_type(type, builtin::item) && !is_builtin_type(type, builtin::unit);
}

bool Game::is_hostile(Entity entity) const {
  const PlayerId owner = world.get_owner(entity);
  return owner != PlayerId{} && world.get_team(owner) != world.get_team(local_player);
}

bool Game::has_inventory(Entity entity) const {
  return world.has_ability(entity, world.type(builtin::inventory));
}

Entity Game::find_neighbour() const {
  Entity nearest;
  double min_distance = interaction_range;
  for (const Entity other : ground_entities_) {
    const double distance = get_distance(get_position(selected), get_position(other));
    if (other == selected || is_pile(other) || distance > min_distance) continue;
    nearest = other;
    min_distance = distance;
  }
  return nearest;
}

std::string Game::get_display_name(TypeId type) const {
  const std::string_view name =
      world.value(local_player, type, world.field(type, "name")).as_text();
  const std::string_view qualified_name = world.name(type);
  return std::string{name.empty() ? qualified_name.substr(qualified_name.rfind('.') + 1) : name};
}

std::string Game::get_description(TypeId type) const {
  const std::string description{
      world.value(local_player, type, world.field(type, "description")).as_text()};
  return get_display_name(type) + (description.empty() ? "" : "\n") + description;
}

std::string Game::format_item_tooltip(TypeId type, ItemRef item) const {
  std::string text = get_description(type);
  for (const TooltipLine& line : make_tooltip(world, selected, item).lines) {
    text += "\n" + to_text(line);
  }
  return text;
}

std::string Game::get_icon_path(TypeId type) const {
  const Value file = world.value(local_player, type, world.field(type, "icon"));
  if (!file.file_mod()) return {};
  return world.graph().mods()[file.file_mod().index].directory + "/" + std::string{file.as_text()};
}

void Game::select(Entity entity) {
  selected = entity;
  selected_slot = {world.find_ability(entity, world.type(builtin::inventory)), 0};
}

void Game::move_selected(SDL_Point destination, Entity target) {
  if (!is_builtin_type(world.type_of(selected), builtin::unit) || is_hostile(selected)) return;
  movements_[selected] = {destination, target, selected_slot};
}

void Game::apply_command(const Command& command) {
  if (const Result result = world.apply(command); !result) show_message(world.describe(result));
}

bool Game::advance_movement(Entity unit, const Movement& movement, int milliseconds) {
  const auto& [destination, target, item] = movement;
  const SDL_Point position = get_position(unit);
  const double distance = get_distance(position, destination);
  const Number speed =
      world.get_stat(unit, world.type("heroes.Speed")).value_or(Number::from_integer(90));
  const double step_length = 2e-9 * static_cast<double>(speed.millionths) * milliseconds;
  if (distance > step_length + (target && !is_pile(target) ? 64 : 0)) {
    const auto interpolate = [&](int from, int to) {
      return from + static_cast<int>(std::lround((to - from) * step_length / distance));
    };
    set_position(unit,
                 {interpolate(position.x, destination.x), interpolate(position.y, destination.y)});
    return false;
  }
  if (is_pile(target)) {
    apply_command(Pickup{unit, target});
  } else if (is_hostile(target)) {
    apply_command(SendSignal{unit, world.type("village.Hit"), target});
  } else if (has_inventory(target)) {
    apply_command(Transfer{unit, target, item});
  } else if (world.exists(target)) {
    show_message(get_display_name(world.type_of(unit)) + " is at the " +
                 get_display_name(world.type_of(target)));
  }
  return true;
}

void Game::position_pile(Entity pile, std::uint64_t user_value) {
  const SDL_Point origin = decode_position(user_value);
  const int offset = static_cast<int>(pile.index * 29 % 80) - 40;
  set_position(pile, {origin.x + offset, origin.y + 52});
}

void Game::handle_event(const Event& event) {
  if (event.kind == EventKind::used) show_message("Used " + get_display_name(event.type));
  if (event.kind == EventKind::entity_destroyed) movements_.erase(event.entity);
  if (event.kind == EventKind::pool_emptied && event.type == world.type("heroes.Health")) {
    apply_command(Destroy{event.entity});
  }
  if (event.kind == EventKind::signal_sent) {
    show_message(get_display_name(event.entity_type) + " strikes " +
                 get_display_name(world.type_of(event.target_entity)));
  }
  if (event.kind == EventKind::loot_dropped) {
    position_pile(event.item, event.user_value);
    show_message(get_display_name(event.entity_type) + " drops " + get_display_name(event.type));
  }
  if (event.kind != EventKind::moved || !event.target_entity) return;
  if (event.target_inventory) {
    show_message(get_display_name(world.type_of(event.target_entity)) + " has " +
                 get_display_name(event.type));
  } else if (event.entity) {
    // The event has the holder's position, even if the holder was destroyed.
    position_pile(event.target_entity, event.user_value);
  }
}

void Game::update(int milliseconds) {
  std::erase_if(movements_, [&](const auto& entry) {
    return advance_movement(entry.first, entry.second, milliseconds);
  });
  apply_command(Advance{milliseconds});
  next_poll_ms_ -= milliseconds;
  if (next_poll_ms_ < 0) reload_if_edited();
  // A second pass handles what the first one raised, so that spilled items are drawn in position.
  while (!world.events().empty()) {
    for (const Event& event : world.events()) handle_event(event);
    world.clear_events();
  }
  update_ground_entities();
  update_links();
}

void Game::save() {
  const Expected<void> saved = world.save_file(save_path_);
  show_message(saved ? "Saved" : saved.error());
}

void Game::load_save() {
  const Expected<void> loaded = world.load_save_file(save_path_);
  if (!loaded) return show_message(loaded.error());
  movements_.clear();
  select(selected);
  show_message("Loaded");
}

Game::FileTimes Game::read_file_times() const {
  namespace fs = std::filesystem;
  FileTimes times;
  std::error_code error;  // an editor may create or remove a file during the iteration
  for (const std::string& path : mod_paths_) {
    for (fs::recursive_directory_iterator entry{path, error}; entry != end(entry);
         entry.increment(error)) {
      if (entry->is_regular_file(error)) times[entry->path()] = entry->last_write_time(error);
    }
  }
  return times;
}

void Game::reload_if_edited() {
  next_poll_ms_ = poll_interval_ms;
  const FileTimes previous_times = std::exchange(file_times_, read_file_times());
  if (previous_times == file_times_) return;
  const LoadResult loaded = load(mod_paths_);
  mod_errors = loaded ? "" : format_diagnostics(loaded);
  if (!loaded) return show_message("The mods have errors, so the old rules stay");
  const Result result = world.reload(loaded.graph());
  show_message(result ? "Reloaded the mods" : world.describe(result));
}
