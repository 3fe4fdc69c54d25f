#pragma once

#include "state/state.hpp"

// What an entity contributes to others: its emissions (stacks for a scope other than Self) and its
// income. Each entity stores both. Invariant: outside a transaction they are up to date, each
// player's totals are their sum, and no cached stat is stale.
namespace reliquary::state {

// Recomputes the entity's emissions, and records who is affected by the difference.
void update_emissions(State& state, EntityIndex index);
void remove_contributions(State& state, EntityIndex index);

// Has `finish_transaction` invalidate the entity's stats and those that depend on them, and update
// its income. With `reports`, it also raises `boni_changed` for it.
inline void mark_changed(State& state, EntityIndex index, bool reports) {
  if (!state.is_rebuilding) state.changes.entities.push_back({state.get_handle(index), reports});
}

// Has `finish_transaction` do the same for all entities of `player`, without visiting those that
// have no dependents, and raise `player_boni_changed`.
inline void mark_player_changed(State& state, std::uint8_t player) {
  state.changes.invalid_players.set(player);
  state.changes.has_player_changes = true;
}

// Applies `state.changes`.
void finish_transaction(State& state);

// Recomputes every contribution and total after a change of rules, invalidates all stats, and
// resets `is_rebuilding`. It raises no event.
void rebuild_contributions(State& state);

}  // namespace reliquary::state
