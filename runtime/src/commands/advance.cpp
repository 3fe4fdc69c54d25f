#include "commands/cascade.hpp"
#include "commands/checks.hpp"
#include "state/clock.hpp"
#include "state/grants.hpp"

namespace reliquary::commands {
namespace {

const rules::TriggerRules* find_periodic_trigger(const State& state, Entity entity, TypeId type) {
  const auto& triggers = state.get_type(entity.index).periodic_triggers;
  const auto found = std::ranges::find(triggers, type, &rules::TriggerRules::type);
  return found != triggers.end() ? &*found : nullptr;
}

// One overload for each `Scheduled` component.

void run_task(State& state, Entity entity, const components::BonusTimer& timer) {
  end_timer(state, entity, timer.effect);
}

void run_task(State& state, Entity entity, const components::SpentCharges& spent) {
  return_charge(state, entity, spent);
}

void run_task(State& state, Entity entity, const components::TriggerTimer& timer) {
  const rules::TriggerRules* trigger = find_periodic_trigger(state, entity, timer.trigger);
  RELIQUARY_ASSERT(trigger != nullptr);
  add_component(state, entity.index,
                components::TriggerTimer{timer.trigger, state.time_ms + trigger->period_ms});
  collect_signals(state);
  state.cascade.work_budget += limits::work_budget_per_periodic_firing;
  queue_trigger(state, *trigger, {entity, state.hot[entity.index].owner, entity});
  finish_cascade(state);
}

}  // namespace

static Result run_command(State& state, const Advance& command, Mode mode) {
  if (command.milliseconds < 0) return make_invalid(Flaw::count);
  if (command.milliseconds > limits::max_time_ms - state.time_ms) {
    return make_refusal(Reason::limit);
  }
  if (mode == Mode::dry_run) return {.done = true, .moved = command.milliseconds};

  // Triggers run in the order of the entity's abilities, and all else by qualified name.
  const auto get_rank = [&](const state::Task& task) {
    const rules::TriggerRules* trigger =
        task.component == components::component_index<components::TriggerTimer>
            ? find_periodic_trigger(state, task.entity, task.key)
            : nullptr;
    return std::pair{trigger != nullptr ? trigger->ability : 0, state.catalog->get_name(task.key)};
  };
  const std::int64_t start_ms = state.time_ms;
  const std::int64_t end_ms = start_ms + command.milliseconds;
  const std::size_t first_event = state.events.get_pending().size();
  state.cascade.firing_count = 0;
  state.cascade.consumed_work = 0;
  while (true) {
    state.extra_pile_budget = limits::max_extra_piles;
    begin_cascade(state);
    const bool has_run = run_next_instant(
        state, end_ms, get_rank, [&](Entity entity, auto task) { run_task(state, entity, task); });
    if (!has_run) break;
    const std::size_t event_count = state.events.get_pending().size() - first_event;
    if (state.time_ms < end_ms && state.cascade.firing_count > 0 &&
        (state.cascade.firing_count >= limits::max_firings_per_advance ||
         state.cascade.consumed_work >= limits::max_work_per_advance ||
         event_count >= limits::max_events_per_advance)) {
      return {.done = true, .reason = Reason::limit, .moved = state.time_ms - start_ms};
    }
  }
  state.time_ms = end_ms;
  return {.done = true, .moved = command.milliseconds};
}

template Result execute(State&, const Advance&, Mode);

}  // namespace reliquary::commands
