#pragma once

#include <array>
#include <boost/container/flat_set.hpp>
#include <cstdint>
#include <memory>
#include <numeric>
#include <set>
#include <vector>

#include "admission/capacity.hpp"
#include "state/cascade.hpp"
#include "state/entity_data.hpp"
#include "state/entity_set.hpp"
#include "state/event_log.hpp"
#include "state/limits.hpp"
#include "state/pending_changes.hpp"
#include "state/player_totals.hpp"
#include "state/random.hpp"
#include "state/scheduler.hpp"
#include "state/stack_totals.hpp"
#include "state/storage.hpp"

namespace reliquary::state {

struct Player {
  std::uint32_t epoch = 0;  // incremented to invalidate the cached stats of all of its entities
  rules::SharedRules rules;
  PlayerTotals totals;
  // The sums of its entities' emissions.
  StackTotals owned_stacks;
  StackTotals allied_stacks;
  StackTotals hostile_stacks;
  // Includes each entity that a new epoch alone would leave stale: one with dynamic income, or a
  // carried one whose owner differs from its carrier's.
  std::set<EntityIndex> watchers;
  EntitySet entities;
};

// A world's data. Copying it copies the world.
struct State : admission::ContentSource {
  explicit State(rules::SharedRules rules)
      : catalog{rules->shared_catalog()}, base_rules{std::move(rules)} {
    for (Player& player : players) player.rules = base_rules;
    features = base_rules->features();
    std::iota(teams.begin(), teams.end(), std::uint8_t{0});
  }
  State(const State&) = default;
  State(State&&) = default;
  State& operator=(const State&) = default;
  State& operator=(State&&) = default;
  virtual ~State() = default;

  [[nodiscard]] bool exists(Entity entity) const {
    return entity.index < hot.size() && hot[entity.index].generation == entity.generation &&
           entity.generation % 2 == 1;
  }
  [[nodiscard]] Entity get_handle(EntityIndex index) const {
    return index == no_entity ? Entity{} : Entity{index, hot[index].generation};
  }
  [[nodiscard]] const CompiledType& get_type(EntityIndex index) const {
    RELIQUARY_ASSERT(index < hot.size() && hot[index].type != nullptr);
    return *hot[index].type;
  }
  [[nodiscard]] const rules::TypeInfo& get_info(TypeId type) const { return (*catalog)[type]; }
  // Returns the rules of the entity's owner.
  [[nodiscard]] const Rules& get_rules(EntityIndex index) const {
    return *players[hot[index].owner].rules;
  }
  [[nodiscard]] std::int64_t get_entity_count() const {
    return std::ssize(hot) - std::ssize(free_indexes);
  }

  // Returns `event` with the owner, type and user value of its entities, which must exist.
  [[nodiscard]] RELIQUARY_INLINE Event complete_event(Event event) const {
    if (event.entity) {
      event.player = hot[event.entity.index].owner;
      event.entity_type = hot[event.entity.index].type->id;
      if (has_user_values) event.user_value = cold[event.entity.index].user_value;
    }
    if (event.target_entity) {
      event.target_player = hot[event.target_entity.index].owner;
      if (has_user_values) event.target_user_value = cold[event.target_entity.index].user_value;
    }
    return event;
  }
  RELIQUARY_INLINE void add_event(const Event& event, bool keep = true) {
    events.add(complete_event(event), keep);
  }

  template <class T>
  [[nodiscard]] const T* find_component(EntityIndex index, TypeId key = TypeId{0}) const {
    return component_store.find<T>(cold[index].components, key.index);
  }
  template <class T>
  [[nodiscard]] auto get_components(EntityIndex index) const {
    return component_store.get_all<T>(cold[index].components);
  }
  void put_component(EntityIndex index, const auto& component) {
    component_store.put(cold[index].components, component);
  }
  template <class T>
  void erase_component(EntityIndex index, TypeId key = TypeId{0}) {
    component_store.erase<T>(cold[index].components, key.index);
  }

  [[nodiscard]] std::int64_t compute_content_weight(EntityIndex entity,
                                                    const admission::ItemList& weights,
                                                    ObjectId stat) const override;

  PagedVector<EntityHot> hot;
  EventLog events;
  std::shared_ptr<const Catalog> catalog;
  Features features;                   // of all players' rules together
  bool has_user_values = false;        // if not, an event need not read `cold`
  std::int64_t extra_pile_budget = 0;  // what is left of `max_extra_piles` for this command

  // The open transaction; see edit.hpp. Between commands these are 0, empty and false.
  std::uint32_t transaction_depth = 0;
  PendingChanges changes;
  bool is_rebuilding = false;  // contributions are not tracked until `rebuild_contributions`

  PagedVector<EntityCold> cold;
  std::vector<EntityIndex> free_indexes;  // the last is used next
  Arena<SlotValue> slot_values;
  Arena<ItemIndex> slot_items;  // at the same offsets
  Arena<std::uint64_t> ability_words;
  Arena<std::int64_t> stat_values;
  std::int64_t arena_bytes = 0;
  components::ComponentStore component_store;
  // Used only within `set_link_members`, and kept for their memory.
  std::array<std::vector<components::LinkMember>, 2> link_buffers;

  std::int64_t time_ms = 0;
  Scheduler scheduler;
  Cascade cascade;
  RandomGenerator random;
  bool is_preview = false;             // random effects are skipped, so that no draw is revealed
  bool has_run_remote_effect = false;  // in a preview: one whose scope reaches beyond the extract

  rules::SharedRules base_rules;
  std::array<Player, PlayerId::count> players;
  PlayerSet active_players;  // those with an entity
  std::array<std::uint8_t, PlayerId::count> teams{};
  boost::container::flat_set<std::uint8_t> team_sources;  // players with Allied or Hostile stacks
};

// Calls `visit(player)` for each player who has an entity.
void for_each_player(const State& state, auto visit) { state.active_players.for_each(visit); }

// Calls `visit(index)` for each entity, including those that `visit` creates at a later index.
void for_each_entity(const State& state, auto visit) {
  for (EntityIndex index = 0; index < state.hot.size(); ++index) {
    if (state.hot[index].type != nullptr) visit(index);
  }
}

}  // namespace reliquary::state
