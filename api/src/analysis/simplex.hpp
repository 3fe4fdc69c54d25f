#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "analysis/budget.hpp"

namespace reliquary::analysis {

// The elements that are not 0, by index.
using SparseVector = std::map<std::size_t, double>;

// Adds `amount` to `total`. A sum that cancels to within rounding error becomes exactly 0.
void accumulate_amount(double& total, double amount);

// Returns weights, all positive, for which the weighted sum of `columns` has no negative element
// and a positive one at `objective_row`. All row indices are at most `objective_row`. Returns an
// empty vector if there are no such weights or `budget` is exhausted.
//
// This is the simplex method on a cone: every pivot is degenerate, and the objective is either 0 or
// unbounded. Bland's rule prevents cycling. It pivots on low rows first, so those should be sparse.
[[nodiscard]] SparseVector find_unbounded_ray(const std::vector<SparseVector>& columns,
                                              std::size_t objective_row, Budget& budget);

}  // namespace reliquary::analysis
