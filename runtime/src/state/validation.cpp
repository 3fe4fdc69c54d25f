#include "state/validation.hpp"

#include <format>
#include <set>
#include <stdexcept>

#include "state/abilities.hpp"
#include "state/boni.hpp"
#include "state/containment.hpp"
#include "state/contributions.hpp"
#include "state/records.hpp"
#include "state/stats.hpp"

namespace reliquary::state {
namespace {

struct InvariantViolation {
  std::string message;
};

void require_invariant(bool condition, std::string_view invariant, EntityIndex index = no_entity) {
  if (condition) return;
  throw InvariantViolation{index == no_entity ? std::string{invariant}
                                              : std::format("entity {}: {}", index, invariant)};
}

void validate_handles(const State& state) {
  const std::set<EntityIndex> free{state.free_indexes.begin(), state.free_indexes.end()};
  require_invariant(free.size() == state.free_indexes.size(), "a free index is listed twice");
  require_invariant(state.cold.size() == state.hot.size(), "hot and cold data differ in size");
  for (EntityIndex index = 0; index < state.hot.size(); ++index) {
    const EntityHot& hot = state.hot[index];
    const bool is_free = hot.type == nullptr;
    require_invariant(is_free == free.contains(index) && is_free == (hot.generation % 2 == 0),
                      "the type, the generation and the free list disagree", index);
    require_invariant(!is_free || (state.cold[index].components == 0 && hot.needs_general_path),
                      "a free index has state", index);
  }
}

void validate_inventories(State& state, EntityIndex index) {
  const HolderView<> holder{state, index};
  holder.for_each_stack([&](const Stack& stack) {
    const admission::ItemClass& rules = holder.get_slots(stack.inventory).get_class(stack.item);
    require_invariant(stack.get_count() >= 1 && stack.get_count() <= rules.items_per_slot,
                      "a stack's count is out of range", index);
    require_invariant(contains_inventory(holder.get_active_inventories(), stack.inventory),
                      "an inactive inventory is not empty", index);
    const EntityIndex item = stack.get_entity();
    require_invariant(rules.unique == (item != no_entity), "a stack has the wrong form", index);
    require_invariant(item == no_entity || (state.exists(state.get_handle(item)) &&
                                            state.get_type(item).item == stack.item &&
                                            state.cold[item].carrier == index),
                      "a unique item does not refer back to its slot", index);
  });
  require_invariant(!find_unmet_reservations(holder).target, "a reservation is not met", index);
  for (std::uint32_t inventory = 0; inventory < holder.get_inventory_count(); ++inventory) {
    require_invariant(admission::are_contents_valid(holder.get_slots(inventory), &state),
                      "an inventory violates a conflict or a capacity", index);
  }
}

void validate_carrier(State& state, EntityIndex index) {
  const EntityIndex carrier = state.cold[index].carrier;
  require_invariant(state.hot[index].is_carried == (carrier != no_entity),
                    "`is_carried` disagrees with the carrier", index);
  if (carrier == no_entity) return;
  require_invariant(state.exists(state.get_handle(carrier)), "the carrier is gone", index);
  int slot_count = 0;
  HolderView<>{state, carrier}.for_each_stack(
      [&](const Stack& stack) { slot_count += int{stack.get_entity() == index}; });
  require_invariant(slot_count == 1, "it is not in exactly one slot of its carrier", index);
  require_invariant(get_depth(state, index) <= limits::max_container_depth,
                    "it is nested too deeply", index);
}

void validate_records(State& state, EntityIndex index, const std::set<Task>& tasks) {
  visit_entity_records(state, index, [&]<class T>(const T& record) {
    record.visit_fields([&]<class Description>(std::string_view name, const auto& field,
                                               Description description) {
      bool is_valid = true;
      if constexpr (std::same_as<Description, Role>) {
        is_valid =
            state.get_info(field).is(description) && field == state.catalog->canonicalize(field);
      } else if constexpr (std::same_as<Description, Integer>) {
        const auto value = static_cast<std::int64_t>(field);
        is_valid = description.min <= value && value <= description.max;
      }
      if (is_valid) return;
      require_invariant(false, std::format("`{}.{}` is invalid", T::section, name), index);
    });
    if constexpr (components::Scheduled<T>) {
      require_invariant(record.get_due_time() > state.time_ms &&
                            tasks.contains(make_task(state.get_handle(index), record)),
                        "a timed component is overdue or not scheduled", index);
    }
  });
  const CompiledType& type = state.get_type(index);
  const auto* durability = state.find_component<components::Durability>(index);
  require_invariant(durability != nullptr ? durability->remaining <= type.durability.value_or(0)
                                          : !type.durability,
                    "the durability disagrees with the type", index);
  require_invariant(!type.is_counted() || state.hot[index].get_pile_count() > 0, "a pile is empty",
                    index);
}

void validate_derived_state(State& state, EntityIndex index) {
  const HolderView<> holder{state, index};
  const EntityHot& hot = *holder.hot;
  const CompiledType& type = *hot.type;
  require_invariant(&type == &state.get_rules(index).get_compiled_type(type.id),
                    "the compiled type is not the owner's", index);
  std::vector<std::uint64_t> abilities(type.ability_word_count);
  compute_abilities(holder, abilities.data());
  require_invariant(std::ranges::equal(abilities, std::span{holder.abilities, abilities.size()}),
                    "the active abilities are stale", index);
  require_invariant(
      hot.has_granted_boni == (!state.get_components<components::GrantedBonus>(index).empty() ||
                               !state.get_components<components::BonusTimer>(index).empty()),
      "`has_granted_boni` is stale", index);
  require_invariant(!hot.is_dying && !hot.is_visited, "a temporary flag is still set", index);
  const auto emissions = state.get_components<components::Emission>(index);
  require_invariant(std::ranges::equal(emissions, compute_emissions(state, index)) &&
                        hot.has_emissions != emissions.empty(),
                    "the stored emissions are stale", index);
  const auto is_active = [&](const rules::TriggerRules& trigger) {
    return rules::test_bit(holder.abilities, trigger.ability);
  };
  const auto has_timer = [&](const rules::TriggerRules& trigger) {
    return state.find_component<components::TriggerTimer>(index, trigger.type) != nullptr;
  };
  require_invariant(
      std::ranges::equal(type.periodic_triggers, type.periodic_triggers, {}, is_active,
                         has_timer) &&
          std::ranges::count_if(type.periodic_triggers, is_active) ==
              std::ranges::ssize(state.get_components<components::TriggerTimer>(index)),
      "the trigger timers disagree with the active abilities", index);
}

void validate_links(const State& state, EntityIndex index) {
  using components::LinkMember, components::LinkSource;
  const auto has = [&]<class T>(EntityIndex entity, const T& component) {
    return entity < state.hot.size() &&
           state.component_store.find<T>(state.cold[entity].components, component.get_key());
  };
  for (const auto [link, member] : state.get_components<LinkMember>(index)) {
    require_invariant(has(member, LinkSource{index, link}), "a link lacks its inverse", index);
  }
  for (const auto [source, link] : state.get_components<LinkSource>(index)) {
    require_invariant(has(source, LinkMember{link, index}), "a link source is stale", index);
  }
}

// Compares the caches, the income and the totals with those of a copy that has recomputed them.
void validate_totals(State& state) {
  State rebuilt = state;
  rebuilt.is_rebuilding = true;
  rebuild_contributions(rebuilt);
  require_invariant(
      state.features == rebuilt.features && state.team_sources == rebuilt.team_sources,
      "`features` or `team_sources` is stale");
  std::array<std::int64_t, PlayerId::count> entity_counts{};
  for_each_entity(state, [&](EntityIndex index) {
    ++entity_counts[state.hot[index].owner];
    require_invariant(state.players[state.hot[index].owner].entities.contains(index),
                      "it is not among its owner's entities", index);
    require_invariant(std::ranges::equal(state.get_components<components::Income>(index),
                                         rebuilt.get_components<components::Income>(index)),
                      "the stored income is stale", index);
    for (std::uint32_t stat = 0; stat < state.get_type(index).stat_count; ++stat) {
      const std::int64_t cached = find_cached_stat(state, index, stat);
      require_invariant(cached == uncached || cached == get_stat_value(rebuilt, index, stat),
                        "a cached stat is stale", index);
    }
  });
  for (std::size_t index = 0; index < PlayerId::count; ++index) {
    const Player& player = state.players[index];
    const Player& expected = rebuilt.players[index];
    require_invariant(player.totals.has_same_income(expected.totals) &&
                          player.owned_stacks == expected.owned_stacks &&
                          player.allied_stacks == expected.allied_stacks &&
                          player.hostile_stacks == expected.hostile_stacks &&
                          player.entities.size() == entity_counts[index],
                      "a player's totals are not the sum over their entities");
    require_invariant(std::ranges::includes(player.watchers, expected.watchers),
                      "a player lacks a watcher");
  }
}

}  // namespace

Expected<void> validate_state(State& state) try {
  require_invariant(state.transaction_depth == 0 && state.changes.is_empty() &&
                        state.cascade.queue.empty() && !state.is_rebuilding,
                    "a transaction is still open");
  validate_handles(state);
  const std::set<Task> tasks{state.scheduler.tasks().begin(), state.scheduler.tasks().end()};
  std::int64_t arena_bytes = 0;
  // The later checks follow the links between entities.
  for_each_entity(state, [&](EntityIndex index) { validate_carrier(state, index); });
  for_each_entity(state, [&](EntityIndex index) {
    validate_inventories(state, index);
    validate_records(state, index, tasks);
    validate_derived_state(state, index);
    validate_links(state, index);
    arena_bytes += state.get_type(index).get_arena_bytes();
  });
  require_invariant(arena_bytes == state.arena_bytes, "`arena_bytes` is stale");
  validate_totals(state);
  return {};
} catch (InvariantViolation& violation) {
  return Error{std::move(violation.message)};
}

}  // namespace reliquary::state
