// An entity's boni, and the stats and pools that follow from them.

#include "state/amounts.hpp"
#include "state/boni.hpp"
#include "state/records.hpp"
#include "state/stats.hpp"
#include "world/world_data.hpp"

namespace reliquary {

std::size_t World::get_boni(Entity entity, Output<TypeCount> out) const {
  if (!exists(entity)) return 0;
  state::Evaluator evaluator{data_->state};
  for (const auto [bonus, count] : collect_effective_boni(evaluator, entity.index)) {
    out.push_back({data_->state.catalog->boni()[bonus], count});
  }
  return out.size();
}

std::vector<TypeCount> World::get_boni(Entity entity) const {
  return detail::collect_output<TypeCount>([&](auto out) { get_boni(entity, out); });
}

std::int64_t World::get_stack_count(Entity entity, TypeId bonus) const {
  const rules::TypeInfo& info = data_->state.get_info(bonus);
  if (!exists(entity) || !info.is(rules::Role::bonus)) return 0;
  state::Evaluator evaluator{data_->state};
  for (const state::BonusStacks stacks : collect_effective_boni(evaluator, entity.index)) {
    if (stacks.bonus == info.bonus) return stacks.count;
  }
  return 0;
}

std::size_t World::get_grants(Entity entity, Output<TypeCount> out) const {
  if (!exists(entity)) return 0;
  const auto add_grant = [&](const components::GrantedBonus& grant) {
    out.push_back({grant.bonus, grant.stacks});
  };
  state::visit_component_records<components::GrantedBonus>(data_->state, entity.index, add_grant);
  return out.size();
}

std::vector<TypeCount> World::get_grants(Entity entity) const {
  return detail::collect_output<TypeCount>([&](auto out) { get_grants(entity, out); });
}

std::size_t World::get_timers(Entity entity, Output<Timer> out) const {
  if (!exists(entity)) return 0;
  const auto add_timer = [&](const components::BonusTimer& timer) {
    out.push_back({timer.effect, timer.bonus, timer.expiry_time_ms});
  };
  state::visit_component_records<components::BonusTimer>(data_->state, entity.index, add_timer);
  return out.size();
}

std::vector<Timer> World::get_timers(Entity entity) const {
  return detail::collect_output<Timer>([&](auto out) { get_timers(entity, out); });
}

std::size_t World::get_stats(Entity entity, Output<TypeId> out) const {
  if (!exists(entity)) return 0;
  for (const auto& stat : data_->state.get_type(entity.index).stats) out.push_back(stat.type);
  return out.size();
}

std::vector<TypeId> World::get_stats(Entity entity) const {
  return detail::collect_output<TypeId>([&](auto out) { get_stats(entity, out); });
}

std::int64_t World::get_stat_millionths(Entity entity, TypeId stat) const {
  state::State& state = data_->state;
  if (!state.exists(entity)) return no_stat;
  const std::uint32_t found = find_stat_index(state, entity.index, stat);
  return found == 0 ? no_stat : get_stat_value(state, entity.index, found - 1);
}

std::optional<Number> World::get_pool(Entity entity, TypeId pool) const {
  if (!exists(entity)) return std::nullopt;
  return get_pool_level(data_->state, entity.index, pool).transform([](state::PoolLevel level) {
    return Number::from_millionths(level.amount);
  });
}

}  // namespace reliquary
