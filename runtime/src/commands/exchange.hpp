#pragma once

#include "commands/execute.hpp"

namespace reliquary::commands {

// An entry's `when` gates only an order, not an ApplyExchange effect.
Result run_exchange(state::State& state, const Exchange& order, Mode mode, bool is_order);

}  // namespace reliquary::commands
