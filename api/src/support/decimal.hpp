#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reliquary::support {

enum class Precision : std::uint8_t { integer, millionths };

enum class DecimalError : std::uint8_t {
  none,
  not_a_number,
  separator,        // 0,5 or 1,000 or 1 000
  not_an_integer,   // `value` is rounded
  too_many_places,  // `value` is rounded half away from zero
  out_of_range
};

struct Decimal {
  std::int64_t value = 0;  // in units of the requested precision
  int infinity = 0;        // 1 for `inf`, -1 for `-inf`
  DecimalError error = DecimalError::none;
};

// Parses `010` (ten), `+5`, `-2.5`, `.5`, `1e3`, `1_000`, `0x1F`, `0o17`, `inf` and YAML's `.inf`,
// without floating point.
[[nodiscard]] Decimal read_decimal(std::string_view text, Precision precision);

// Returns a sentence that explains why `text` is no finite number of that precision.
[[nodiscard]] std::string format_decimal_error(std::string_view text, Precision precision);

// Returns the only number that `text` with a separator can mean, such as "0.5" for "0,5", and
// otherwise an empty string.
[[nodiscard]] std::string suggest_decimal(std::string_view text, Precision precision);

}  // namespace reliquary::support
