#include "state/cooldowns.hpp"

#include "state/clock.hpp"
#include "state/evaluator.hpp"
#include "state/holder_view.hpp"

namespace reliquary::state {
namespace {

using components::SpentCharges, components::TriggerTimer;

void store_charges(State& state, Entity entity, const SpentCharges& spent, bool is_scheduled) {
  if (spent.count == 0) {
    state.erase_component<SpentCharges>(entity.index, spent.cooldown);
  } else if (is_scheduled) {
    state.put_component(entity.index, spent);
  } else {
    add_component(state, entity.index, spent);
  }
  const Value max_charges =
      state.get_rules(entity.index)
          .graph()
          .value(state.get_info(spent.cooldown).object, builtin::member::cooldown_charges);
  state.add_event(
      {.kind = EventKind::charges_changed,
       .type = spent.cooldown,
       .entity = entity,
       .count = count_charges(state, entity.index, spent.cooldown, max_charges.as_int())});
}

}  // namespace

std::int64_t evaluate_cooldown_ms(State& state, const rules::CooldownRules& cooldown,
                                  const FormulaContext& context) {
  return rules::to_milliseconds(evaluate_expression(state, cooldown.seconds, context));
}

void spend_charge(State& state, Entity entity, TypeId cooldown, std::int64_t duration_ms) {
  if (duration_ms == 0) return;
  const auto* returning = state.find_component<SpentCharges>(entity.index, cooldown);
  SpentCharges spent = returning != nullptr
                           ? *returning
                           : SpentCharges{cooldown, 0, state.time_ms + duration_ms, duration_ms};
  ++spent.count;
  store_charges(state, entity, spent, returning != nullptr);
}

void return_charge(State& state, Entity entity, SpentCharges spent) {
  --spent.count;
  spent.return_time_ms += spent.duration_ms;
  store_charges(state, entity, spent, false);
}

void update_trigger_timers(State& state, EntityIndex index) {
  const HolderView<> holder{state, index};
  boost::container::small_vector<TypeId, 8> active;
  for (const rules::TriggerRules& trigger : holder.type->periodic_triggers) {
    if (!rules::test_bit(holder.abilities, trigger.ability)) continue;
    active.push_back(trigger.type);
    if (state.find_component<TriggerTimer>(index, trigger.type) != nullptr) continue;
    add_component(state, index, TriggerTimer{trigger.type, state.time_ms + trigger.period_ms});
  }
  if (state.get_components<TriggerTimer>(index).size() == active.size()) return;

  std::ranges::sort(active);
  boost::container::small_vector<TriggerTimer, 8> kept;
  for (const TriggerTimer& timer : state.get_components<TriggerTimer>(index)) {
    if (std::ranges::binary_search(active, timer.trigger)) kept.push_back(timer);
  }
  state.component_store.replace_all<TriggerTimer>(state.cold[index].components,
                                                  {kept.data(), kept.size()});
}

}  // namespace reliquary::state
