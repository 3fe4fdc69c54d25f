#pragma once

#include <cstdint>
#include <limits>

namespace reliquary::state {

inline constexpr std::int64_t max_int64 = std::numeric_limits<std::int64_t>::max();

template <class Big>
std::int64_t saturate(const Big& value) {
  if (value > max_int64) return max_int64;
  return value < -max_int64 ? -max_int64 : static_cast<std::int64_t>(value);
}

// Neither argument is negative.
constexpr std::int64_t saturating_add(std::int64_t first, std::int64_t second) {
  return first > max_int64 - second ? max_int64 : first + second;
}

}  // namespace reliquary::state
