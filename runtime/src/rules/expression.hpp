#pragma once

#include <cstdint>
#include <reliquary/formula.hpp>

namespace reliquary::rules {

// The value of a `formula` member, in millionths. The formula is owned by the graph.
struct Expression {
  std::int64_t constant = 0;  // if there is no formula
  const Formula* formula = nullptr;
  const Field* field = nullptr;  // whose range clamps the formula's result

  [[nodiscard]] bool is_constant(std::int64_t value) const {
    return formula == nullptr && constant == value;
  }
  [[nodiscard]] bool is_always_true() const { return formula == nullptr && constant != 0; }
};

// Rounds a duration in millionths of a second up to milliseconds.
constexpr std::int64_t to_milliseconds(std::int64_t microseconds) {
  return microseconds <= 0 ? 0 : (microseconds - 1) / 1000 + 1;
}

}  // namespace reliquary::rules
