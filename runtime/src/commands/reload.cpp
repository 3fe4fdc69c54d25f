// Commands that replace rules: research and reload.

#include <optional>

#include "commands/checks.hpp"
#include "rules/research.hpp"
#include "state/containment.hpp"
#include "state/grants.hpp"
#include "state/links.hpp"
#include "state/migration.hpp"
#include "state/spawn_cost.hpp"

namespace reliquary::commands {
namespace {

using rules::Catalog, rules::Features, rules::ResearchResult, rules::SharedRules;

// Reuses the rules of a player who has researched the same Techs.
ResearchResult get_rules_after(const State& state, const Rules& before, TypeId tech) {
  for (const state::Player& player : state.players) {
    const std::span techs{player.rules->techs()};
    if (techs.size() == before.techs().size() + 1 && techs.back() == tech &&
        std::ranges::equal(techs.first(techs.size() - 1), before.techs())) {
      return {player.rules};
    }
  }
  return apply_techs(before, {&tech, 1});
}

// The entities whose compiled type differs under new rules.
struct MigrationPlan {
  std::vector<EntityIndex> entities;
  std::int64_t arena_growth = 0;

  // `get_rules(owner)` returns a pointer to the new rules, or null if they stay the same.
  MigrationPlan(const State& state, auto get_rules) {
    for_each_entity(state, [&](EntityIndex index) {
      const EntityHot& hot = state.hot[index];
      const Rules* rules = get_rules(hot.owner);
      if (rules == nullptr) return;
      const CompiledType& type = rules->get_compiled_type(hot.type->id);
      if (&type == hot.type) return;
      entities.push_back(index);
      arena_growth += type.get_arena_bytes() - hot.type->get_arena_bytes();
    });
  }

  // The players must have their new rules. A container is migrated after its contents, because its
  // carrier's capacity depends on what it still holds then.
  void migrate_entities(State& state) const {
    state.is_rebuilding = true;
    for (const EntityIndex index : sort_innermost_first(state, entities)) {
      migrate_entity(state, index,
                     state.get_rules(index).get_compiled_type(state.get_type(index).id),
                     state.hot[index].owner);
    }
    rebuild_contributions(state);
  }
};

// Returns the first type that the world needs and that `catalog` lacks, or has in another role.
TypeId find_dropped_type(State& state, const Catalog& catalog) {
  TypeId dropped;
  visit_all_records(state, [&]<class T>(EntityIndex, const T& record) {
    if constexpr (!components::Discardable<T>) {
      components::visit_types(record, [&](TypeId type, Role role) {
        if (!dropped && !catalog[type].is(role)) dropped = type;
      });
    }
  });
  return dropped;
}

// Returns the first entity type of both catalogs that changed between counted, unique and no item.
TypeId find_changed_storage(const Catalog& before, const Catalog& after) {
  for (ObjectId object{0}; object.index < before.graph().object_count(); ++object.index) {
    const TypeId type = before.get_type(object);
    if (before[type].is(Role::entity) && after[type].is(Role::entity) &&
        before[type].get_storage() != after[type].get_storage()) {
      return type;
    }
  }
  return {};
}

// Stores stockpiles and components under the ids of the world's new catalog.
void canonicalize_records(State& state) {
  for (state::Player& player : state.players) {
    const auto stockpiles = std::exchange(player.totals, {}).get_stockpiles(state.time_ms);
    for (const auto& [resource, billionths] : stockpiles) {
      player.totals.add_resource({state.catalog->canonicalize(resource), billionths},
                                 state.time_ms);
    }
  }
  state.scheduler.clear();
  std::vector<components::Component> list;
  for_each_entity(state, [&](EntityIndex index) {
    list.assign_range(state.component_store.get_list(state.cold[index].components));
    state.component_store.clear(state.cold[index].components);
    for (const components::Component& component : list) {
      std::visit(
          [&]<class T>(const T& each) {
            if constexpr (components::Record<T>) restore_component(state, index, each);
          },
          component);
    }
    update_grant_flag(state, index);
  });
  restore_link_sources(state);
}

}  // namespace

static Result run_command(State& state, const Research& command, Mode mode) {
  if (!is_valid_player(command.player)) return make_invalid(Flaw::player);
  if (!state.get_info(command.tech).is(Role::tech)) return make_invalid(Flaw::type, command.tech);
  const TypeId tech = state.catalog->canonicalize(command.tech);
  const auto player = static_cast<std::uint8_t>(command.player.index);
  // Keeps the old compiled types alive until every entity is migrated.
  const SharedRules before = state.players[player].rules;
  if (std::ranges::contains(before->techs(), tech)) return make_refusal(Reason::no_effect, tech);
  const ResearchResult after = get_rules_after(state, *before, tech);
  if (!after.rules) return make_invalid(after.flaw, after.subject);

  // The condition depends on which types happen to be compiled, so it must not affect any event.
  std::optional<MigrationPlan> plan;
  if (state.features.has(Features::reads_any) || !after.rules->shares_all_tables(*before)) {
    plan.emplace(state,
                 [&](std::uint8_t owner) { return owner == player ? &*after.rules : nullptr; });
    if (!can_grow_arenas(state, plan->arena_growth)) return make_refusal(Reason::limit, tech);
  }
  if (mode == Mode::dry_run) return make_success();

  state.add_event({.kind = EventKind::researched, .player = player, .type = tech});
  state.players[player].rules = after.rules;
  Features features = state.features;
  if (plan) plan->migrate_entities(state);
  features |= state.features;
  run_transaction(state, [&] {
    mark_player_changed(state, player);
    // With these, the player's boni can reach the entities of any other player.
    if (features.has(Features::scopes | Features::reads_others)) {
      for_each_player(state, [&](std::uint8_t other) { mark_player_changed(state, other); });
    }
  });
  return make_success();
}

template Result execute(State&, const Research&, Mode);

Result reload_rules(State& state, const Graph& graph) {
  if (graph.has_errors()) return make_invalid(Flaw::rules_would_not_load);
  const auto catalog = std::make_shared<const Catalog>(graph, state.catalog.get());
  if (const TypeId type = find_dropped_type(state, *catalog)) {
    return make_invalid(Flaw::drops_type, type);
  }
  if (const TypeId type = find_changed_storage(*state.catalog, *catalog)) {
    return make_invalid(Flaw::changes_uniqueness, type);
  }
  const auto base_rules = std::make_shared<const Rules>(catalog);
  rules::RulesCache cache{base_rules};
  std::array<SharedRules, PlayerId::count> rules;
  for (std::size_t player = 0; player < rules.size(); ++player) {
    ResearchResult result = cache.get_rules(state.players[player].rules->techs());
    if (!result.rules) return make_invalid(result.flaw, result.subject);
    rules[player] = std::move(result.rules);
  }
  const MigrationPlan plan{state, [&](std::uint8_t owner) { return rules[owner].get(); }};
  if (!can_grow_arenas(state, plan.arena_growth)) return make_refusal(Reason::limit);

  state.extra_pile_budget = limits::max_extra_piles;
  state.add_event({.kind = EventKind::reloaded});
  state.catalog = catalog;
  state.base_rules = base_rules;
  // `rules` keeps the old compiled types alive until every entity is migrated.
  for (std::size_t player = 0; player < rules.size(); ++player) {
    std::swap(state.players[player].rules, rules[player]);
  }
  canonicalize_records(state);
  plan.migrate_entities(state);
  return make_success();
}

}  // namespace reliquary::commands
