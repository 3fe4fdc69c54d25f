#pragma once

#include <reliquary/diagnostic.hpp>
#include <span>
#include <vector>

#include "analysis/conversions.hpp"

namespace reliquary::analysis {

// Returns the steps of `cycle` in an order in which a player can make them,
// and with whole counts if small ones exist.
[[nodiscard]] std::vector<CycleStep> arrange_cycle(const Graph& graph,
                                                   std::vector<CycleStep> cycle);

// Returns the `exchange-loop` warning for a cycle that is possible after researching `techs`.
[[nodiscard]] Diagnostic make_cycle_warning(const LintContext& context,
                                            std::span<const CycleStep> cycle,
                                            std::span<const ObjectId> techs);

}  // namespace reliquary::analysis
