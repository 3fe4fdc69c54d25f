#include <format>
#include <reliquary/number.hpp>

#include "support/decimal.hpp"

namespace reliquary {
namespace {

Expected<std::int64_t> parse_finite(std::string_view text, support::Precision precision) {
  const support::Decimal read = support::read_decimal(text, precision);
  if (read.error == support::DecimalError::none && read.infinity == 0) return read.value;
  return Error{support::format_decimal_error(text, precision)};
}

}  // namespace

std::string to_string(Number number) {
  const bool negative = number.millionths < 0;
  const auto bits = static_cast<std::uint64_t>(number.millionths);
  const std::uint64_t magnitude = negative ? 0 - bits : bits;
  std::string text = std::format("{}{}.{:06}", negative ? "-" : "", magnitude / Number::scale,
                                 magnitude % Number::scale);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

Expected<Number> parse_number(std::string_view text) {
  const auto read = parse_finite(text, support::Precision::millionths);
  if (!read) return Error{read.error()};
  return Number::from_millionths(*read);
}

Expected<std::int64_t> parse_int(std::string_view text) {
  return parse_finite(text, support::Precision::integer);
}

}  // namespace reliquary
