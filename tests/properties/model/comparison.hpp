#pragma once

#include <reliquary/world.hpp>

#include "state.hpp"

namespace reliquary::model {

// Throws a Violation at the first query whose result differs between `world` and `state`.
void compare_state(const State& state, const World& world);

}  // namespace reliquary::model
