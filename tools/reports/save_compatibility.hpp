#pragma once

#include <reliquary/graph.hpp>
#include <string>
#include <vector>

namespace reliquary::tools::reports {

// Returns the reasons why a game saved under `before` may not open under `after`, sorted.
[[nodiscard]] std::vector<std::string> find_save_incompatibilities(const Graph& before,
                                                                   const Graph& after);

}  // namespace reliquary::tools::reports
