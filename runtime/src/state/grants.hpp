#pragma once

#include "state/state.hpp"

// Bonus stacks that an entity was granted, permanently or with a timer.
namespace reliquary::state {

// Sets `EntityHot::has_granted_boni` from the entity's components.
void update_grant_flag(State& state, EntityIndex index);

// Adds `count` granted stacks, up to `max_counter`. A negative `count` removes stacks that exist.
void change_granted_stacks(State& state, Entity entity, TypeId bonus, std::int64_t count);

// Starts or restarts the timer of `effect`.
void start_timer(State& state, Entity entity, TypeId effect, TypeId bonus,
                 std::int64_t duration_ms);
void end_timer(State& state, Entity entity, TypeId effect);

// Ends all grants and timers of boni that descend from `bonus_type`, timers by qualified name.
void revoke_all(State& state, Entity entity, ObjectId bonus_type);

}  // namespace reliquary::state
