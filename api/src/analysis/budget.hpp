#pragma once

#include <algorithm>
#include <cstddef>
#include <reliquary/graph.hpp>

namespace reliquary::analysis {

// Bounds a search to a multiple of the object count, where it could otherwise take quadratic time.
// An exhausted search returns the result that causes no warning.
class Budget {
 public:
  explicit Budget(const Graph& graph, std::size_t factor = 1)
      : steps_{factor * (1'000'000 + 10 * graph.object_count())} {}

  [[nodiscard]] bool is_exhausted() const { return steps_ == 0; }
  // Consumes one step. Returns true if none was left.
  [[nodiscard]] bool is_exhausted_by_step() {
    if (steps_ == 0) return true;
    --steps_;
    return false;
  }
  void consume(std::size_t step_count) { steps_ -= std::min(steps_, step_count); }

 private:
  std::size_t steps_;
};

}  // namespace reliquary::analysis
