#include "analysis/simplex.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace reliquary::analysis {
namespace {

// A sparse tableau in dictionary form: each basic variable is a row, which is a linear function of
// the columns. Variables are numbered: the slack of each row, the objective, then the weights.
class Tableau {
 public:
  Tableau(const std::vector<SparseVector>& columns, std::size_t objective_row, Budget& budget)
      : objective_{objective_row},
        budget_{budget},
        columns_(objective_ + 1 + columns.size()),
        rows_(columns_.size()) {
    for (std::size_t index = 0; index < columns.size(); ++index)
      add_scaled(objective_ + 1 + index, columns[index], 1);
  }

  SparseVector solve() {
    while (!improving_.empty() && !budget_.is_exhausted()) {
      const std::size_t entering = *improving_.begin();
      const SparseVector& column = columns_[entering];
      const auto blocking =
          std::ranges::find_if(column, [](const auto& element) { return element.second < 0; });
      if (blocking == column.end()) return get_ray(entering);
      pivot(entering, blocking->first);
    }
    return {};
  }

 private:
  void add_scaled(std::size_t column, const SparseVector& source, double factor) {
    budget_.consume(1 + source.size());
    for (const auto& [row, value] : source) {
      double& element = columns_[column][row];
      accumulate_amount(element, factor * value);
      if (row == objective_ && element > 0) improving_.insert(column);
      if (row == objective_ && !(element > 0)) improving_.erase(column);
      if (element == 0) {
        columns_[column].erase(row);
        rows_[row].erase(column);
      } else {
        rows_[row].insert(column);
      }
    }
  }

  void pivot(std::size_t entering, std::size_t leaving) {
    SparseVector column = std::exchange(columns_[entering], {});
    improving_.erase(entering);
    for (const auto& [row, value] : column) rows_[row].erase(entering);
    const double divisor = column.extract(leaving).mapped();
    column[entering] = 1;
    for (auto& [row, value] : column) value /= divisor;

    for (const std::size_t other : std::exchange(rows_[leaving], {})) {
      if (budget_.is_exhausted()) return;
      add_scaled(other, column, -columns_[other].extract(leaving).mapped());
    }
    add_scaled(leaving, column, 1);
  }

  [[nodiscard]] SparseVector get_ray(std::size_t entering) const {
    SparseVector weights;
    if (entering > objective_) weights[entering - objective_ - 1] = 1;
    for (const auto& [row, value] : columns_[entering]) {
      if (row > objective_) weights[row - objective_ - 1] = value;
    }
    return weights;
  }

  std::size_t objective_;
  Budget& budget_;
  std::vector<SparseVector> columns_;
  std::vector<std::set<std::size_t>> rows_;  // the columns in which each row is not 0
  std::set<std::size_t> improving_;          // the columns that increase the objective
};

}  // namespace

void accumulate_amount(double& total, double amount) {
  constexpr double tolerance = 1e-11;
  total += amount;
  if (std::abs(total) <= tolerance * std::abs(amount)) total = 0;
}

SparseVector find_unbounded_ray(const std::vector<SparseVector>& columns, std::size_t objective_row,
                                Budget& budget) {
  SparseVector weights = Tableau{columns, objective_row, budget}.solve();
  // Rounding errors and overflows accumulate in the tableau, so verify against the input.
  SparseVector sum;
  for (const auto& [index, weight] : weights) {
    for (const auto& [row, value] : columns[index]) accumulate_amount(sum[row], weight * value);
  }
  const auto is_feasible = [](const auto& element) {
    return std::isfinite(element.second) && element.second >= 0;
  };
  if (!(sum[objective_row] > 0) || !std::ranges::all_of(sum, is_feasible)) return {};
  return weights;
}

}  // namespace reliquary::analysis
