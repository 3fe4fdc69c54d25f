#include "state/contributions.hpp"

#include <algorithm>

#include "state/boni.hpp"
#include "state/links.hpp"

namespace reliquary::state {
namespace {

using components::Emission, components::Income, rules::ScopeKind;

void increment_epoch(State& state, std::uint8_t player) {
  if (++state.players[player].epoch != 0) return;
  for (EntityHot& hot : state.hot) hot.valid_stat_mask = 0;
}

void add_to_totals(State& state, const Emission& delta) {
  Player& player = state.players[delta.player];
  if (delta.scope == ScopeKind::owned) {
    return player.owned_stacks.add_stacks({delta.bonus, delta.stacks});
  }
  (delta.scope == ScopeKind::allied ? player.allied_stacks : player.hostile_stacks)
      .add_stacks({delta.bonus, delta.stacks});
  if (player.allied_stacks.get_stacks().empty() && player.hostile_stacks.get_stacks().empty()) {
    state.team_sources.erase(delta.player);
  } else {
    state.team_sources.insert(delta.player);
  }
}

void add_to_totals(State& state, const Income& delta) {
  Player& player = state.players[delta.player];
  player.totals.add_income(player.rules->get_bonus(delta.bonus).resource, delta.per_second,
                           delta.stacks, state.time_ms);
}

// Sums the deltas that differ only in their stacks, adds each sum but 0 to the totals, and calls
// `on_change` with it.
template <class Delta>
void apply_net_deltas(State& state, std::vector<Delta>& deltas, auto get_key, auto on_change) {
  std::ranges::sort(deltas, {}, get_key);
  for (auto next = deltas.begin(); next != deltas.end();) {
    Delta net = *next++;
    for (; next != deltas.end() && get_key(*next) == get_key(net); ++next) {
      net.stacks += next->stacks;
    }
    if (net.stacks == 0) continue;
    add_to_totals(state, net);
    on_change(net);
  }
  deltas.clear();
}

// Records that `emission` of the entity began or, with `sign` -1, ended.
void record_emission(State& state, EntityIndex index, Emission emission, int sign) {
  if (is_player_scope(emission.scope)) {
    emission.stacks *= sign;
    state.changes.stack_deltas.push_back(emission);
  } else if (emission.scope == ScopeKind::link) {
    for_each_link_member(state, index, state.catalog->get_type(emission.scope_object),
                         [&](EntityIndex member) { mark_changed(state, member, true); });
  } else if (emission.scope == ScopeKind::carrier && state.hot[index].is_carried) {
    mark_changed(state, state.cold[index].carrier, true);
  } else if (emission.scope == ScopeKind::contents) {
    const HolderView<> holder{state, index};
    holder.for_each_stack([&](const Stack& stack) {
      if (stack.get_entity() != no_entity &&
          holder.get_inventory(stack.inventory).rules->is_a(emission.scope_object)) {
        mark_changed(state, stack.get_entity(), true);
      }
    });
  }
}

void store_emissions(State& state, EntityIndex index, const EmissionList& emissions) {
  if (emissions.empty() && !state.hot[index].has_emissions) return;
  state.component_store.replace_all<Emission>(state.cold[index].components,
                                              {emissions.data(), emissions.size()});
  state.hot[index].has_emissions = !emissions.empty();
}

void replace_emissions(State& state, EntityIndex index, const EmissionList& emissions) {
  RELIQUARY_ASSERT(state.transaction_depth > 0);
  if (emissions.empty() && !state.hot[index].has_emissions) return;
  const auto stored = state.get_components<Emission>(index);
  if (std::ranges::equal(stored, emissions)) return;
  for (const Emission& old : stored) {
    if (!std::ranges::contains(emissions, old)) record_emission(state, index, old, -1);
  }
  for (const Emission& added : emissions) {
    if (!std::ranges::contains(stored, added)) record_emission(state, index, added, 1);
  }
  store_emissions(state, index, emissions);
}

void replace_income(State& state, EntityIndex index, const IncomeList& income) {
  if (income.empty() && !state.hot[index].has_income) return;
  const auto stored = state.get_components<Income>(index);
  if (std::ranges::equal(stored, income)) return;
  for (Income removed : stored) {
    removed.stacks = -removed.stacks;
    state.changes.income_deltas.push_back(removed);
  }
  for (const Income& added : income) state.changes.income_deltas.push_back(added);
  state.component_store.replace_all<Income>(state.cold[index].components,
                                            {income.data(), income.size()});
  state.hot[index].has_income = !income.empty();
}

// Returns whether the entity's stats can depend on, or feed, those of another player's entity.
bool crosses_owners(const State& state, EntityIndex index) {
  return state.features.has(Features::reads_others) && state.hot[index].is_carried &&
         state.hot[index].owner != state.hot[state.cold[index].carrier].owner;
}

// Updates the entity's income, and adds it to the `watchers` that it belongs in.
void update_income(State& state, EntityIndex index) {
  bool is_dynamic = false;
  replace_income(state, index, compute_income(state, index, is_dynamic));
  state.hot[index].has_dynamic_income = is_dynamic;
  const bool is_crossing = crosses_owners(state, index);
  if (is_dynamic || is_crossing) state.players[state.hot[index].owner].watchers.insert(index);
  if (is_crossing) state.players[state.hot[state.cold[index].carrier].owner].watchers.insert(index);
}

void notify_watchers(State& state, std::uint8_t player) {
  std::erase_if(state.players[player].watchers, [&](EntityIndex index) {
    if (index >= state.hot.size() || state.hot[index].type == nullptr) return true;
    const EntityHot& hot = state.hot[index];
    const bool is_crossing = crosses_owners(state, index);
    if (hot.owner == player && (hot.has_dynamic_income || is_crossing)) {
      mark_changed(state, index, false);
    } else if (is_crossing && state.hot[state.cold[index].carrier].owner == player) {
      mark_changed(state, state.cold[index].carrier, false);
    } else {
      return true;
    }
    return false;
  });
}

void apply_stack_deltas(State& state) {
  apply_net_deltas(
      state, state.changes.stack_deltas,
      [](const Emission& delta) { return std::tuple{delta.player, delta.scope, delta.bonus}; },
      [&](const Emission& net) {
        if (net.scope == ScopeKind::owned) return mark_player_changed(state, net.player);
        for_each_player(state, [&](std::uint8_t player) {
          if (is_in_team_scope(state, net.scope, net.player, player)) {
            mark_player_changed(state, player);
          }
        });
      });
}

// Marks the entities whose formulas read the changed entity.
void mark_dependents(State& state, EntityIndex index) {
  if (state.features.has(Features::reads_carrier)) {
    HolderView<>{state, index}.for_each_stack([&](const Stack& stack) {
      const EntityIndex item = stack.get_entity();
      if (item != no_entity && collect_formula_reads(state, item).has(Features::reads_carrier)) {
        mark_changed(state, item, true);
      }
    });
  }
  if (state.features.has(Features::reads_total) && state.hot[index].is_carried) {
    const EntityIndex carrier = state.cold[index].carrier;
    const bool is_dependent = collect_formula_reads(state, carrier).has(Features::reads_total);
    if (is_dependent || state.features.has(Features::reads_carrier_total)) {
      mark_changed(state, carrier, is_dependent);
    }
  }
}

// Invalidates each changed entity and its dependents, then reports them and updates their income in
// handle order.
void propagate_changes(State& state) {
  using ChangedEntity = PendingChanges::ChangedEntity;
  auto& changed = state.changes.entities;
  // NOLINTNEXTLINE(modernize-loop-convert): `mark_dependents` appends
  for (std::size_t i = 0; i < changed.size(); ++i) {
    const Entity entity = changed[i].entity;
    if (!state.exists(entity) || state.hot[entity.index].is_visited) continue;
    state.hot[entity.index].is_visited = true;
    state.hot[entity.index].valid_stat_mask = 0;
    mark_dependents(state, entity.index);
  }
  std::ranges::sort(
      changed, {}, [](const ChangedEntity& each) { return std::pair{each.entity, !each.reports}; });
  for (const auto& [entity, reports] : changed) {
    if (!state.exists(entity) || !state.hot[entity.index].is_visited) continue;
    state.hot[entity.index].is_visited = false;
    if (reports) state.add_event({.kind = EventKind::boni_changed, .entity = entity});
    update_income(state, entity.index);
  }
  changed.clear();
}

void apply_income_deltas(State& state, auto on_change) {
  apply_net_deltas(
      state, state.changes.income_deltas,
      [](const Income& delta) { return std::tuple{delta.player, delta.bonus, delta.per_second}; },
      on_change);
}

}  // namespace

void update_emissions(State& state, EntityIndex index) {
  if (!state.is_rebuilding) replace_emissions(state, index, compute_emissions(state, index));
}

void remove_contributions(State& state, EntityIndex index) {
  if (state.is_rebuilding) return;
  // The contents have left, although the slots still list them.
  const HolderView<> holder{state, index};
  std::fill_n(holder.items, holder.type->slot_count, no_item);
  replace_emissions(state, index, {});
  replace_income(state, index, {});
}

void finish_transaction(State& state) {
  PendingChanges& changes = state.changes;
  apply_stack_deltas(state);
  PlayerSet reported = std::exchange(changes.invalid_players, {});
  changes.has_player_changes = false;
  reported.for_each([&](std::uint8_t player) {
    increment_epoch(state, player);
    notify_watchers(state, player);
  });
  propagate_changes(state);
  apply_income_deltas(state, [&](const Income& net) { reported.set(net.player); });
  reported.for_each([&](std::uint8_t player) {
    state.add_event({.kind = EventKind::player_boni_changed, .player = player});
  });
}

void rebuild_contributions(State& state) {
  RELIQUARY_ASSERT(state.is_rebuilding && state.changes.is_empty());
  state.is_rebuilding = false;
  state.features = {};
  state.team_sources.clear();
  for (std::uint32_t index = 0; index < PlayerId::count; ++index) {
    Player& player = state.players[index];
    state.features |= player.rules->features();
    player.totals.clear_income(state.time_ms);
    player.owned_stacks = player.allied_stacks = player.hostile_stacks = {};
    player.watchers.clear();
    increment_epoch(state, static_cast<std::uint8_t>(index));
  }
  for_each_entity(state, [&](EntityIndex index) {
    if (state.hot[index].has_income) {
      state.component_store.replace_all<Income>(state.cold[index].components);
      state.hot[index].has_income = false;
    }
    const EmissionList emissions = compute_emissions(state, index);
    store_emissions(state, index, emissions);
    for (const Emission& emission : emissions) {
      if (is_player_scope(emission.scope)) add_to_totals(state, emission);
    }
  });
  for_each_entity(state, [&](EntityIndex index) {
    update_income(state, index);
    apply_income_deltas(state, [](const Income&) {});
  });
}

}  // namespace reliquary::state
