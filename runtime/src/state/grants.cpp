#include "state/grants.hpp"

#include "state/clock.hpp"
#include "state/edit.hpp"
#include "state/records.hpp"

namespace reliquary::state {
namespace {

using components::BonusTimer, components::GrantedBonus;

void edit_grants(State& state, Entity entity, auto change) {
  edit_entity(state, entity, [&](EntityEdit& edit) {
    change();
    update_grant_flag(state, entity.index);
    edit.dirty |= {DirtyFlags::boni | DirtyFlags::contribution};
  });
}

}  // namespace

void update_grant_flag(State& state, EntityIndex index) {
  state.hot[index].has_granted_boni = !state.get_components<GrantedBonus>(index).empty() ||
                                      !state.get_components<BonusTimer>(index).empty();
}

void change_granted_stacks(State& state, Entity entity, TypeId bonus, std::int64_t count) {
  const auto* granted = state.find_component<GrantedBonus>(entity.index, bonus);
  const std::int64_t before = granted != nullptr ? granted->stacks : 0;
  RELIQUARY_ASSERT(count >= -before);
  const std::int64_t after = before + std::min(count, components::max_counter - before);
  edit_grants(state, entity, [&] {
    if (after == 0) {
      state.erase_component<GrantedBonus>(entity.index, bonus);
    } else {
      state.put_component(entity.index, GrantedBonus{bonus, after});
    }
  });
}

void start_timer(State& state, Entity entity, TypeId effect, TypeId bonus,
                 std::int64_t duration_ms) {
  RELIQUARY_ASSERT(duration_ms > 0);
  edit_grants(state, entity, [&] {
    add_component(state, entity.index, BonusTimer{effect, bonus, state.time_ms + duration_ms});
  });
}

void end_timer(State& state, Entity entity, TypeId effect) {
  state.add_event({.kind = EventKind::timer_ended, .type = effect, .entity = entity});
  edit_grants(state, entity, [&] { state.erase_component<BonusTimer>(entity.index, effect); });
}

void revoke_all(State& state, Entity entity, ObjectId bonus_type) {
  const Graph& graph = state.get_rules(entity.index).graph();
  boost::container::small_vector<GrantedBonus, 8> grants;
  boost::container::small_vector<BonusTimer, 8> timers;
  const auto select = [&](auto& selected) {
    return [&](const auto& component) {
      if (graph.is_a(state.get_info(component.bonus).object, bonus_type)) {
        selected.push_back(component);
      }
    };
  };
  visit_component_records<GrantedBonus>(state, entity.index, select(grants));
  visit_component_records<BonusTimer>(state, entity.index, select(timers));
  run_transaction(state, [&] {
    for (const auto [bonus, stacks] : grants) change_granted_stacks(state, entity, bonus, -stacks);
    for (const BonusTimer& timer : timers) end_timer(state, entity, timer.effect);
  });
}

}  // namespace reliquary::state
