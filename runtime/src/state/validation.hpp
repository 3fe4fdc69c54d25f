#pragma once

#include <reliquary/expected.hpp>

#include "state/state.hpp"

namespace reliquary::state {

// Checks every invariant, and returns the first that is violated. It changes no value, but may
// fill caches.
Expected<void> validate_state(State& state);

}  // namespace reliquary::state
