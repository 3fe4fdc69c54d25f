#pragma once

#include <reliquary/tooltip.hpp>

#include "tooltip/holder.hpp"

namespace reliquary::tooltip {

// Returns the tooltip of `holder.item`. `world` is null unless `holder` has an entity.
[[nodiscard]] Tooltip write_tooltip(const Graph& graph, const World* world, const Holder& holder,
                                    Entity target);

}  // namespace reliquary::tooltip
