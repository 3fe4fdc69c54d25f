#pragma once

#include "scenario/session.hpp"

namespace reliquary::tools::scenario {

// Throws ScenarioError with the expected and actual values, unless the resolved statement holds.
void check_expectation(const Statement& statement, const Session& session);

}  // namespace reliquary::tools::scenario
