#pragma once

#include <boost/container/small_vector.hpp>
#include <reliquary/queries.hpp>

#include "state/containment.hpp"
#include "state/evaluator.hpp"

// The boni in effect on an entity. They are always computed from the current state.
namespace reliquary::state {

// Sorted by bonus.
using StackList = boost::container::small_vector<BonusStacks, 16>;

// Calls `visit(bonus, source)` for each source of stacks on the entity itself, whatever their
// scope. The boni that are summed at compile time are visited only with `includes_summed`.
void for_each_own_source(State& state, EntityIndex index, bool includes_summed, auto visit) {
  using enum BonusSource::Kind;
  const HolderView<> holder{state, index};
  const auto visit_list = [&](const rules::BonusList& boni, const BonusSource& source) {
    for (const BonusIndex bonus : boni.unsummed) visit(bonus, source);
    if (!includes_summed) return;
    for (const BonusIndex bonus : boni.summed) visit(bonus, source);
  };
  visit_list(holder.type->boni, {own, {}, 1});
  holder.for_each_stack([&](const Stack& stack) {
    const rules::BonusList& boni = holder.get_entry(stack).boni;
    if (boni.unsummed.empty() && !includes_summed) return;
    visit_list(boni, {item, state.catalog->get_item_type(stack.item), stack.get_count(),
                      state.get_handle(stack.get_entity())});
  });
  if (!holder.hot->has_granted_boni) return;
  for (const auto& granted : state.get_components<components::GrantedBonus>(index)) {
    visit(state.get_info(granted.bonus).bonus, {grant, {}, granted.stacks});
  }
  for (const auto& running : state.get_components<components::BonusTimer>(index)) {
    visit(state.get_info(running.bonus).bonus, {timer, running.effect, 1});
  }
}

constexpr bool is_player_scope(rules::ScopeKind scope) {
  using enum rules::ScopeKind;
  return scope == owned || scope == allied || scope == hostile;
}

// Returns whether `recipient` is in the Allied or Hostile scope of the entities of `source`.
inline bool is_in_team_scope(const State& state, rules::ScopeKind scope, std::uint8_t source,
                             std::uint8_t recipient) {
  const bool is_ally = state.teams[source] == state.teams[recipient];
  return scope == rules::ScopeKind::allied ? is_ally : !is_ally && recipient != 0;
}

// Calls `visit(bonus, source)` for the stacks that reach the entity through a scope.
void for_each_received_source(State& state, EntityIndex index, auto visit) {
  using Kind = BonusSource::Kind;
  using rules::ScopeKind;
  const std::uint8_t owner = state.hot[index].owner;
  const auto visit_totals = [&](const StackTotals& totals, Kind kind) {
    for (const auto [bonus, count] : totals.get_stacks()) visit(bonus, {kind, {}, count});
  };
  visit_totals(state.players[owner].owned_stacks, Kind::player_wide);
  for (const std::uint8_t source : state.team_sources) {
    if (is_in_team_scope(state, ScopeKind::allied, source, owner)) {
      visit_totals(state.players[source].allied_stacks, Kind::allied);
    } else if (is_in_team_scope(state, ScopeKind::hostile, source, owner)) {
      visit_totals(state.players[source].hostile_stacks, Kind::hostile);
    }
  }

  const auto visit_emissions = [&](EntityIndex source, ScopeKind scope, Kind kind, auto matches) {
    if (!state.hot[source].has_emissions) return;
    for (const auto& emission : state.get_components<components::Emission>(source)) {
      if (emission.scope != scope || !matches(emission.scope_object)) continue;
      visit(emission.bonus,
            {kind, state.get_type(source).id, emission.stacks, state.get_handle(source)});
    }
  };
  if (state.features.has(Features::carrier_scope)) {
    const HolderView<> holder{state, index};
    holder.for_each_stack([&](const Stack& stack) {
      if (stack.get_entity() == no_entity || !holder.get_entry(stack).equips) return;
      visit_emissions(stack.get_entity(), ScopeKind::carrier, Kind::contents,
                      [](ObjectId) { return true; });
    });
  }
  if (state.features.has(Features::contents_scope) && state.hot[index].is_carried) {
    const EntityIndex carrier = state.cold[index].carrier;
    visit_emissions(carrier, ScopeKind::contents, Kind::carrier, [&](ObjectId inventory_type) {
      return inventory_type == builtin::inventory ||
             state.get_type(carrier)
                 .inventories[find_stack_in_carrier(state, index).inventory]
                 .rules->is_a(inventory_type);
    });
  }
  if (state.features.has(Features::link_scope)) {
    for (const auto& linked : state.get_components<components::LinkSource>(index)) {
      visit_emissions(linked.source, ScopeKind::link, Kind::link,
                      [&](ObjectId link) { return link == state.get_info(linked.link).object; });
    }
  }
}

// Returns whether the entity holds items through an entry of each type that `bonus` requires.
[[nodiscard]] bool meets_requirements(State& state, EntityIndex index, const BonusRules& bonus);
// Returns whether the entity's type passes the `player_wide` filter of `bonus`.
[[nodiscard]] bool is_recipient_type(const State& state, EntityIndex index,
                                     const BonusRules& bonus);

// Each returns boni in effect, after `requires`, `when`, `max_stacks` and `group` are applied.
[[nodiscard]] StackList collect_effective_boni(Evaluator& evaluator, EntityIndex index);
[[nodiscard]] StackList collect_boni_of_type(Evaluator& evaluator, EntityIndex index,
                                             ObjectId type);
// Only those that change `stat` and are not summed at compile time.
[[nodiscard]] StackList collect_unsummed_boni(Evaluator& evaluator, EntityIndex index,
                                              ObjectId stat);

// Returns what the formulas of the boni that reach the entity read. It evaluates none of them.
[[nodiscard]] Features collect_formula_reads(State& state, EntityIndex index);

// Both are sorted by bonus.
using EmissionList = boost::container::small_vector<components::Emission, 4>;
using IncomeList = boost::container::small_vector<components::Income, 4>;

// It evaluates no formula, so it does not depend on any other entity.
[[nodiscard]] EmissionList compute_emissions(State& state, EntityIndex index);
// Sets `is_dynamic` if the result depends on a formula.
[[nodiscard]] IncomeList compute_income(State& state, EntityIndex index, bool& is_dynamic);

}  // namespace reliquary::state
