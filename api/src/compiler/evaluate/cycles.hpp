#pragma once

#include <cstddef>
#include <reliquary/ids.hpp>
#include <utility>
#include <vector>

namespace reliquary::evaluate {

using Edge = std::pair<ObjectId, ObjectId>;

using IndexEdge = std::pair<std::size_t, std::size_t>;

// Returns the index of each vertex's strongly connected component, which is at least that of each
// of its successors.
[[nodiscard]] std::vector<std::size_t> find_components(std::size_t vertex_count,
                                                       const std::vector<IndexEdge>& edges);

struct TopologicalOrder {
  std::vector<ObjectId> order;                // each after its successors, except in cycles
  std::vector<std::vector<ObjectId>> cycles;  // the cyclic components, each ascending
};

// Sorts the objects that occur in `edges`.
[[nodiscard]] TopologicalOrder sort_topologically(const std::vector<Edge>& edges);

}  // namespace reliquary::evaluate
