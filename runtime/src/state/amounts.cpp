#include "state/amounts.hpp"

#include "state/removal_plan.hpp"
#include "state/stats.hpp"
#include "support/wide.hpp"

namespace reliquary::state {

using components::Durability, components::PoolFraction;

namespace {

// Returns whether the formulas of the entity's carrier or contents could read it.
bool may_have_dependents(State& state, EntityIndex index) {
  if (!state.features.has(Features::reads_others)) return false;
  bool is_related = state.hot[index].is_carried;
  HolderView<>{state, index}.for_each_stack(
      [&](const Stack& stack) { is_related |= stack.get_entity() != no_entity; });
  return is_related;
}

// Runs `change`, which alters a pool or the durability, inside an edit if a bonus could read that.
void edit_amounts(State& state, Entity entity, auto change) {
  if (!state.features.has(Features::reads_amounts)) return change();
  const bool affects_boni = collect_formula_reads(state, entity.index).has(Features::reads_amounts);
  if (!affects_boni && !may_have_dependents(state, entity.index)) return change();
  edit_entity(state, entity, [&](EntityEdit& edit) {
    change();
    if (affects_boni) edit.dirty |= {DirtyFlags::boni};
  });
}

}  // namespace

std::int64_t compute_pool_amount(const State& state, EntityIndex index, TypeId pool,
                                 std::int64_t maximum) {
  const auto* fraction = state.find_component<PoolFraction>(index, pool);
  if (fraction == nullptr) return maximum;
  if (fraction->maximum == maximum) return fraction->amount;
  const support::WideInteger rounded_up =
      (support::WideInteger{fraction->amount} * maximum + (fraction->maximum - 1)) /
      fraction->maximum;
  return static_cast<std::int64_t>(rounded_up);
}

std::optional<PoolLevel> get_pool_level(State& state, EntityIndex index, TypeId pool) {
  const std::uint32_t found = find_stat_index(state, index, pool);
  if (found == 0) return std::nullopt;
  const rules::CompiledStat& stat = state.get_type(index).stats[found - 1];
  if (!stat.is_pool) return std::nullopt;
  const std::int64_t maximum = get_stat_value(state, index, found - 1);
  return PoolLevel{compute_pool_amount(state, index, stat.type, maximum), maximum};
}

void change_pool(State& state, Entity entity, TypeId pool, std::int64_t change) {
  RELIQUARY_ASSERT(pool == state.catalog->canonicalize(pool));
  const std::optional<PoolLevel> level = get_pool_level(state, entity.index, pool);
  if (!level || level->clamp_change(change) == 0) return;

  const std::int64_t amount = level->amount + level->clamp_change(change);
  edit_amounts(state, entity, [&] {
    if (amount == level->maximum) {
      state.erase_component<PoolFraction>(entity.index, pool);
    } else {
      state.put_component(entity.index, PoolFraction{pool, amount, level->maximum});
    }
    Event event{.kind = EventKind::pool_changed,
                .type = pool,
                .entity = entity,
                .amount = Number::from_millionths(amount),
                .change = Number::from_millionths(amount - level->amount)};
    state.add_event(event);
    if (amount != 0) return;
    event.kind = EventKind::pool_emptied;
    state.add_event(event);
  });
}

bool would_change_resource(const State& state, std::uint8_t player, TypeId resource,
                           std::int64_t change) {
  return change > 0 ||
         (change < 0 && !state.players[player].totals.is_empty(resource, state.time_ms));
}

void change_resource(State& state, std::uint8_t player, TypeId resource, std::int64_t change) {
  if (!would_change_resource(state, player, resource, change)) return;
  PlayerTotals& totals = state.players[player].totals;
  const Number before = totals.get_resource(resource, state.time_ms);
  totals.add_resource(resource, change, state.time_ms);
  state.add_event({.kind = EventKind::resource_changed,
                   .player = player,
                   .type = resource,
                   .amount = totals.get_resource(resource, state.time_ms),
                   .change = std::max(Number::from_millionths(change), -before)});
}

void wear_item(State& state, Entity item, std::int64_t amount) {
  const CompiledType& type = state.get_type(item.index);
  RELIQUARY_ASSERT(type.durability.has_value());
  const std::int64_t before = state.find_component<Durability>(item.index)->remaining;
  const std::int64_t after = before - std::clamp(amount, before - *type.durability, before);
  if (after == before || state.hot[item.index].is_dying) return;

  edit_amounts(state, item, [&] { state.put_component(item.index, Durability{after}); });
  state.add_event({.kind = EventKind::durability_changed,
                   .type = type.id,
                   .entity = item,
                   .durability = after});
  if (after > 0) return;
  state.add_event({.kind = EventKind::item_broken, .type = type.id, .entity = item});
  destroy_anywhere(state, item.index, Cause::breakage);
}

}  // namespace reliquary::state
