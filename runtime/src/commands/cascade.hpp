#pragma once

#include <span>

#include "state/state.hpp"

// Effects, and the triggers that a command sets off. Signals are read from the event log, so every
// change that raises an event can fire a trigger without knowing of it.
namespace reliquary::commands {

// Starts the work budget of a command or an instant. Earlier events raise no signal.
void begin_cascade(state::State& state);

// Ends a step, which is a command's own change or one effect on one recipient: queues the triggers
// that its events fire.
void collect_signals(state::State& state);

// Queues a periodic trigger.
void queue_trigger(state::State& state, const rules::TriggerRules& trigger,
                   const state::FormulaContext& context);

// Ends the current step, and runs the queue until it is empty.
void finish_cascade(state::State& state);

// Raises the event that says that the trigger or effect `dropped` of `entity` did not run.
void report_dropped(state::State& state, TypeId dropped, Entity entity);

// Takes `amount` from the work budget. If it is exhausted, returns false and reports, once for each
// cascade, that `dropped` of `entity` did not run.
[[nodiscard]] bool try_consume_work(state::State& state, std::int64_t amount, TypeId dropped,
                                    Entity entity);

// Runs `effects` in order, under the rules of `context.player`.
void run_effects(state::State& state, std::span<const rules::EffectIndex> effects,
                 const state::FormulaContext& context, int depth = 0);

// Returns false if each effect is skipped by its `when`, or only changes pools and stockpiles and
// would not move them.
[[nodiscard]] bool would_have_effect(state::State& state,
                                     std::span<const rules::EffectIndex> effects,
                                     const state::FormulaContext& context);

}  // namespace reliquary::commands
