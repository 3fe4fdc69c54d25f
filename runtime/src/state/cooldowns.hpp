#pragma once

#include <algorithm>

#include "state/state.hpp"

// The charges of Cooldowns, and the timers of periodic Triggers.
namespace reliquary::state {

// Returns how many of `max_charges` charges the entity has now.
inline std::int64_t count_charges(const State& state, EntityIndex index, TypeId cooldown,
                                  std::int64_t max_charges) {
  const auto* spent = state.find_component<components::SpentCharges>(index, cooldown);
  return spent != nullptr ? std::max<std::int64_t>(0, max_charges - spent->count) : max_charges;
}

// Returns true if there is no cooldown.
inline bool has_charge(const State& state, EntityIndex index,
                       const rules::CooldownRules& cooldown) {
  return !cooldown.type || count_charges(state, index, cooldown.type, cooldown.charges) > 0;
}

// Returns 0 if there is no cooldown.
[[nodiscard]] std::int64_t evaluate_cooldown_ms(State& state, const rules::CooldownRules& cooldown,
                                                const FormulaContext& context);

// Spends nothing if `duration_ms` is 0. While a charge is returning, its duration also serves those
// that are spent after it.
void spend_charge(State& state, Entity entity, TypeId cooldown, std::int64_t duration_ms);
void return_charge(State& state, Entity entity, components::SpentCharges spent);

// Starts the timer of each periodic trigger that has become active, and removes the others' timers.
void update_trigger_timers(State& state, EntityIndex index);

}  // namespace reliquary::state
