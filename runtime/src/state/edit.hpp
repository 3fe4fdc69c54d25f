#pragma once

#include "state/abilities.hpp"
#include "state/boni.hpp"
#include "state/contributions.hpp"
#include "state/cooldowns.hpp"

// Every change to an entity's items, boni, type, owner or carrier is made inside `edit_entity`,
// which then brings all derived state up to date.
namespace reliquary::state {

// Runs `body`. When the outermost transaction ends, its changes reach the dependent entities and
// the players' totals. Only net changes count, so an item that moves between two units of a player
// changes nothing there.
RELIQUARY_INLINE void run_transaction(State& state, auto&& body) {
  ++state.transaction_depth;
  body();
  if (--state.transaction_depth == 0 && !state.changes.is_empty()) finish_transaction(state);
}

template <class Layout = GeneralLayout, class Change>
RELIQUARY_INLINE void edit_entities(State& state, Entity first, Entity second, Change&& change);

// An open edit of one entity. Functions that change the entity take it, and add to `dirty`.
class EntityEdit {
 public:
  EntityEdit(const EntityEdit&) = delete;
  EntityEdit& operator=(const EntityEdit&) = delete;

  [[nodiscard]] HolderView<> get_holder() const { return {state, entity.index}; }

  State& state;
  const Entity entity;
  DirtyFlags dirty;

 private:
  template <class Layout, class Change>
  friend void edit_entities(State& state, Entity first, Entity second, Change&& change);

  EntityEdit(State& world, Entity edited) : state{world}, entity{edited} {
    RELIQUARY_ASSERT(state.exists(entity));
  }

  template <class Layout>
  RELIQUARY_INLINE void update_derived_state() {
    RELIQUARY_ASSERT(state.exists(entity));
    EntityHot& hot = state.hot[entity.index];
    hot.valid_stat_mask = 0;
    if (dirty.has(DirtyFlags::abilities)) {
      if (!Layout::is_compact && hot.type->is_compact) {
        update_abilities<CompactLayout>(state, entity);
      } else {
        update_abilities<Layout>(state, entity);
      }
    }
    if constexpr (Layout::is_fast_path) {
      state.add_event({.kind = EventKind::boni_changed, .entity = entity},
                      dirty.has(DirtyFlags::boni));
    } else {
      update_boni();
    }
  }

  void update_boni() {
    const EntityHot& hot = state.hot[entity.index];
    if (dirty.has(DirtyFlags::abilities) && !hot.type->periodic_triggers.empty()) {
      update_trigger_timers(state, entity.index);
    }
    // The type's dirty flags cover neither a granted bonus's `requires` nor boni from elsewhere.
    if (dirty.has(DirtyFlags::items)) {
      if (hot.has_granted_boni) dirty |= {DirtyFlags::boni | DirtyFlags::contribution};
      if (state.features.has(Features::reads_any | Features::carrier_scope)) {
        dirty |= {DirtyFlags::boni};
      }
    }
    if (dirty.has(DirtyFlags::position) &&
        state.features.has(Features::contents_scope | Features::reads_carrier)) {
      dirty |= {DirtyFlags::boni};
    }
    state.add_event({.kind = EventKind::boni_changed, .entity = entity},
                    dirty.has(DirtyFlags::boni) && !state.is_rebuilding);
    const bool updates_contribution = dirty.has(DirtyFlags::contribution) && hot.may_contribute();
    if (updates_contribution) update_emissions(state, entity.index);
    if (updates_contribution || state.features.has(Features::reads_any)) {
      mark_changed(state, entity.index, false);
    }
  }
};

// Calls `change(first_edit, second_edit)`, then updates the abilities, cached stats and
// contribution of both entities, with their events. If they are one entity, so are the edits; that
// needs GeneralLayout. Edits may nest. `change` must not destroy either entity.
template <class Layout, class Change>
RELIQUARY_INLINE void edit_entities(State& state, Entity first, Entity second, Change&& change) {
  const auto run_edits = [&] RELIQUARY_INLINE_LAMBDA {
    const bool is_one_entity = !Layout::is_compact && first == second;
    EntityEdit first_edit{state, first};
    EntityEdit second_edit{state, second};
    change(first_edit, is_one_entity ? first_edit : second_edit);
    first_edit.update_derived_state<Layout>();
    if (!is_one_entity) second_edit.update_derived_state<Layout>();
  };
  if constexpr (Layout::is_fast_path) {
    run_edits();
  } else {
    run_transaction(state, run_edits);
  }
}

// The same for one entity, with `change(edit)`.
void edit_entity(State& state, Entity entity, auto change) {
  edit_entities<GeneralLayout>(state, entity, entity,
                               [&](EntityEdit& edit, EntityEdit& /*same*/) { change(edit); });
}

}  // namespace reliquary::state
