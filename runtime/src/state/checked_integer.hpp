#pragma once

#include <bit>
#include <cstdint>

namespace reliquary::state {

// A 64-bit integer with a sticky overflow flag. A computation runs in it first, and is repeated in
// arbitrary precision only if the flag is set.
struct CheckedInteger {
  constexpr CheckedInteger(std::int64_t number = 0, bool overflowed = false)
      : value{number}, overflowed{overflowed} {}

  friend CheckedInteger operator+(CheckedInteger a, CheckedInteger b) {
    const auto sum = static_cast<std::int64_t>(a.bits() + b.bits());
    return {sum, static_cast<bool>(a.overflowed | b.overflowed |
                                   (((a.value ^ sum) & (b.value ^ sum)) < 0))};
  }
  friend CheckedInteger operator*(CheckedInteger a, CheckedInteger b) {
    std::int64_t product = 0;
#ifdef __GNUC__
    const bool overflows = __builtin_mul_overflow(a.value, b.value, &product);
#else
    const auto get_width = [](CheckedInteger c) {
      return std::bit_width(c.value < 0 ? 0 - c.bits() : c.bits());
    };
    const bool overflows = get_width(a) + lane_count(b) > 63;
    if (!overflows) product = a.value * b.value;
#endif
    return {product, static_cast<bool>(a.overflowed | b.overflowed | overflows)};
  }
  // Division and negation are only for positive constant operands.
  friend CheckedInteger operator/(CheckedInteger a, CheckedInteger b) {
    return {a.value / b.value, a.overflowed};
  }
  CheckedInteger operator-() const { return {-value}; }
  friend bool operator<(CheckedInteger a, CheckedInteger b) { return a.value < b.value; }

  [[nodiscard]] std::uint64_t bits() const { return static_cast<std::uint64_t>(value); }

  std::int64_t value;
  bool overflowed;
};

}  // namespace reliquary::state
