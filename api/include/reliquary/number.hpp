#pragma once

#include <reliquary/export.h>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <format>
#include <functional>
#include <reliquary/expected.hpp>
#include <string>
#include <string_view>

namespace reliquary {

/// A decimal fixed-point number with six places, so that every machine computes the same results.
/// The range is about ±9,223,372,036,854. A default-constructed number is 0.
///
/// The operators round half away from zero and saturate at `lowest()` and `highest()`. Division by
/// zero returns 0. `checked_add` and its siblings also report saturation.
struct Number {
  /// The number of millionths in 1.
  static constexpr std::int64_t scale = 1'000'000;
  std::int64_t millionths = 0;

  /// Declared so that `Number{-10}`, whose unit would be unclear, does not compile.
  constexpr Number() = default;

  /// Returns `value` / 1,000,000.
  [[nodiscard]] static constexpr Number from_millionths(std::int64_t value) {
    Number number;
    number.millionths = value;
    return number;
  }
  /// Returns `value`, saturated to the range.
  [[nodiscard]] static constexpr Number from_integer(std::int64_t value) {
    if (value > INT64_MAX / scale) return highest();
    return value < INT64_MIN / scale ? lowest() : from_millionths(value * scale);
  }
  [[nodiscard]] static constexpr Number lowest() { return from_millionths(INT64_MIN); }
  [[nodiscard]] static constexpr Number highest() { return from_millionths(INT64_MAX); }

  constexpr auto operator<=>(const Number&) const = default;
};

/// The result of a checked operation on numbers.
struct CheckedNumber {
  Number value;              ///< `lowest()` or `highest()` after an overflow
  bool is_overflow = false;  ///< the rounded result is outside the range
};

namespace detail {

constexpr CheckedNumber make_overflow(bool is_negative) {
  return {is_negative ? Number::lowest() : Number::highest(), true};
}

constexpr std::uint64_t get_magnitude(std::int64_t value) {
  return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
}

// Returns `left * right / divisor` millionths, rounded half away from zero. `divisor` is not 0.
// The 128-bit product is kept in two words, because MSVC has no such integer type.
constexpr CheckedNumber multiply_divide(std::int64_t left, std::int64_t right,
                                        std::int64_t divisor) {
  constexpr std::uint64_t mask = 0xffff'ffff;
  const bool is_negative = ((left < 0) != (right < 0)) != (divisor < 0);
  const std::uint64_t a = get_magnitude(left);
  const std::uint64_t b = get_magnitude(right);
  const std::uint64_t d = get_magnitude(divisor);
  const std::uint64_t cross = (a >> 32) * (b & mask) + ((a & mask) * (b & mask) >> 32);
  std::uint64_t high =
      (a >> 32) * (b >> 32) + (cross >> 32) + (((cross & mask) + (a & mask) * (b >> 32)) >> 32);
  std::uint64_t low = a * b + d / 2;
  if (low < d / 2) ++high;
  if (high >= d) return make_overflow(is_negative);

  // Long division, one bit at a time, only until the rest of the dividend fits in one word.
  std::uint64_t quotient = 0;
  for (int bit = 63; high != 0; --bit) {
    const std::uint64_t part_high = d >> 1 >> (63 - bit);
    const std::uint64_t part_low = d << bit;
    if (high < part_high || (high == part_high && low < part_low)) continue;
    high -= part_high + (low < part_low ? 1 : 0);
    low -= part_low;
    quotient |= std::uint64_t{1} << bit;
  }
  quotient += low / d;
  if (quotient > get_magnitude(is_negative ? INT64_MIN : INT64_MAX)) {
    return make_overflow(is_negative);
  }
  return {
      Number::from_millionths(static_cast<std::int64_t>(is_negative ? 0 - quotient : quotient))};
}

}  // namespace detail

/// Returns `left + right`, and whether it saturated.
[[nodiscard]] constexpr CheckedNumber checked_add(Number left, Number right) {
  const std::int64_t a = left.millionths;
  const std::int64_t b = right.millionths;
  if (b < 0 ? a < INT64_MIN - b : a > INT64_MAX - b) return detail::make_overflow(b < 0);
  return {Number::from_millionths(a + b)};
}

/// Returns `left - right`, and whether it saturated.
[[nodiscard]] constexpr CheckedNumber checked_subtract(Number left, Number right) {
  const std::int64_t a = left.millionths;
  const std::int64_t b = right.millionths;
  if (b < 0 ? a > INT64_MAX + b : a < INT64_MIN + b) return detail::make_overflow(b > 0);
  return {Number::from_millionths(a - b)};
}

/// Returns `left * right`, rounded half away from zero, and whether it saturated.
[[nodiscard]] constexpr CheckedNumber checked_multiply(Number left, Number right) {
  return detail::multiply_divide(left.millionths, right.millionths, Number::scale);
}

/// Returns `left / right`, rounded half away from zero, and whether it saturated. Returns 0 if
/// `right` is 0.
[[nodiscard]] constexpr CheckedNumber checked_divide(Number left, Number right) {
  if (right.millionths == 0) return {};
  return detail::multiply_divide(left.millionths, Number::scale, right.millionths);
}

constexpr Number operator+(Number left, Number right) { return checked_add(left, right).value; }
constexpr Number operator-(Number left, Number right) {
  return checked_subtract(left, right).value;
}
constexpr Number operator*(Number left, Number right) {
  return checked_multiply(left, right).value;
}
constexpr Number operator/(Number left, Number right) { return checked_divide(left, right).value; }
constexpr Number operator-(Number number) { return Number{} - number; }
constexpr Number& operator+=(Number& left, Number right) { return left = left + right; }
constexpr Number& operator-=(Number& left, Number right) { return left = left - right; }
constexpr Number& operator*=(Number& left, Number right) { return left = left * right; }
constexpr Number& operator/=(Number& left, Number right) { return left = left / right; }

/// Returns the shortest exact decimal: "30", "0.5", "-0.000001".
[[nodiscard]] RELIQUARY_API std::string to_string(Number number);

/// Parses a finite decimal in the notation of mods. Returns an error for any other `text`, such as
/// one with a seventh decimal place or a decimal comma.
RELIQUARY_API Expected<Number> parse_number(std::string_view text);

/// Parses a finite integer in the notation of mods, in which "010" is 10. Returns an error for any
/// other `text`.
RELIQUARY_API Expected<std::int64_t> parse_int(std::string_view text);

}  // namespace reliquary

template <>
struct std::hash<reliquary::Number> {
  std::size_t operator()(reliquary::Number number) const noexcept {
    return std::hash<std::int64_t>{}(number.millionths);
  }
};

/// Formats as `to_string` does. Takes fill, alignment and width, as a string does.
template <>
struct std::formatter<reliquary::Number> : std::formatter<std::string_view> {
  auto format(reliquary::Number number, auto& context) const {
    return std::formatter<std::string_view>::format(reliquary::to_string(number), context);
  }
};
