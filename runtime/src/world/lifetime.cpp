// Creating, copying, saving and comparing worlds.

#include <format>
#include <reliquary/files.hpp>
#include <stdexcept>

#include "serialization/save_format.hpp"
#include "serialization/serialization.hpp"
#include "state/entities.hpp"
#include "state/stats.hpp"
#include "state/validation.hpp"
#include "world/world_data.hpp"

namespace reliquary {
namespace {

using detail::WorldData, state::State;
constexpr std::size_t max_file_size = serialization::save_format::max_file_size;

State make_state(const Graph& graph) {
  if (graph.has_errors()) throw std::logic_error{"a World needs the graph of a successful load"};
  return State{std::make_shared<rules::Rules>(std::make_shared<rules::Catalog>(graph))};
}

void retain_borrowed_rules(WorldData& data) {
  if (!data.are_rules_borrowed.exchange(false, std::memory_order_relaxed)) return;
  const auto retain = [&](const rules::SharedRules& rules) {
    if (!std::ranges::contains(data.retained_rules, rules)) data.retained_rules.push_back(rules);
  };
  retain(data.state.base_rules);
  for (const state::Player& player : data.state.players) retain(player.rules);
}

// `source` is a State to copy or move from.
template <class Source>
void assign_state(WorldData& data, Source&& source) {
  State& target = data.state;
  const bool is_reload = target.catalog != source.catalog &&
                         target.catalog->graph().hash() != source.catalog->graph().hash();
  bool replaces_rules = target.base_rules != source.base_rules;
  std::bitset<PlayerId::count> has_other_techs;
  for (std::size_t player = 0; player < PlayerId::count; ++player) {
    const rules::SharedRules& before = target.players[player].rules;
    const rules::SharedRules& after = source.players[player].rules;
    replaces_rules |= before != after;
    has_other_techs[player] = before != after && before->techs() != after->techs();
  }
  if (replaces_rules) retain_borrowed_rules(data);

  target = std::forward<Source>(source);
  target.events.add({.kind = EventKind::reloaded}, is_reload);
  for (std::uint16_t player = 0; has_other_techs.any() && player < PlayerId::count; ++player) {
    target.events.add({.kind = EventKind::player_boni_changed, .player = player},
                      has_other_techs[player] && !is_reload);
  }
}

// Returns `open_save(bytes)` for the file's bytes, with `path` in any error.
template <class T>
Expected<T> read_save_file(const std::string& path, auto open_save) {
  const Expected<std::string> bytes = disk_files()->read(path, max_file_size + 1);
  if (!bytes || bytes->size() > max_file_size) {
    return Error{std::format("{}: cannot open the save: {}", path,
                             bytes ? "it exceeds the limit of 1 GiB" : bytes.error())};
  }
  Expected<T> result =
      open_save(std::span{reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size()});
  if (!result) return Error{std::format("{}: {}", path, result.error())};
  return result;
}

}  // namespace

World::World(std::unique_ptr<WorldData> data) : data_{std::move(data)} {}
World::World(const Graph& graph) : World{std::make_unique<WorldData>(make_state(graph))} {}
World::World(const World& other) : World{std::make_unique<WorldData>(other.data_->state)} {}
World::World(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  if (!data_) return *this = World{other};
  if (this != &other) assign_state(*data_, std::as_const(other.data_->state));
  return *this;
}

// NOLINTNEXTLINE(bugprone-exception-escape): only if memory runs out
World& World::operator=(World&& other) noexcept {
  if (this == &other) return *this;
  if (data_ && other.data_) {
    assign_state(*data_, std::move(other.data_->state));
    data_->retained_rules.append_range(other.data_->retained_rules);
    if (other.data_->are_rules_borrowed) data_->mark_rules_borrowed();
    other.data_.reset();
  } else {
    data_ = std::move(other.data_);
  }
  return *this;
}

void World::prepare_for_readers() {
  State& state = data_->state;
  for_each_entity(state, [&](state::EntityIndex index) {
    for (std::uint32_t stat = 0; stat < state.get_type(index).stat_count; ++stat) {
      get_stat_value(state, index, stat);
    }
  });
}

void World::reserve(std::size_t entity_count) {
  reserve_entities(data_->state, std::min<std::size_t>(entity_count, state::limits::max_entities));
}

Expected<void> validate_world(const World& world) { return validate_state(world.data_->state); }

std::uint64_t World::hash() const { return serialization::compute_hash(data_->state); }

std::optional<Difference> World::first_difference(const World& other) const {
  return serialization::find_first_difference(data_->state, other.data_->state);
}

Bytes World::save() const { return serialization::write_save(data_->state); }

Expected<void> World::save_file(const std::string& path) const {
  const Bytes bytes = save();
  if (bytes.size() > max_file_size) {
    return Error{"the world is too large to save: the limit of a file is 1 GiB"};
  }
  return replace_file(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

Expected<World> World::open(const Graph& graph, std::span<const std::uint8_t> save) {
  if (graph.has_errors()) return Error{"cannot open the save: the mods have errors"};
  World world{graph};
  if (const auto restored = serialization::restore_save(world.data_->state, save); !restored) {
    return Error{restored.error()};
  }
  return world;
}

Expected<World> World::open_file(const Graph& graph, const std::string& path) {
  return read_save_file<World>(path, [&](auto bytes) { return open(graph, bytes); });
}

Expected<void> World::load_save(std::span<const std::uint8_t> save) {
  const auto loaded = std::make_unique<State>(data_->state.base_rules);
  Expected<void> restored = serialization::restore_save(*loaded, save);
  if (restored) assign_state(*data_, std::move(*loaded));
  return restored;
}

Expected<void> World::load_save_file(const std::string& path) {
  return read_save_file<void>(path, [&](auto bytes) { return load_save(bytes); });
}

}  // namespace reliquary
