#include "support/decimal.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <limits>
#include <optional>
#include <reliquary/number.hpp>

#include "support/characters.hpp"

namespace reliquary::support {
namespace {

// A number as written: `digits` times ten to the power of minus `places`.
struct Literal {
  std::string digits;
  std::int64_t places = 0;
};

// Removes a leading sign from `text`, and returns whether it was a minus.
bool consume_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::int64_t consume_digits(std::string_view& text, std::string& digits) {
  std::int64_t count = 0;
  for (; !text.empty() && is_digit(text[0]); ++count) {
    digits += text[0];
    text.remove_prefix(text.size() > 2 && text[1] == '_' && is_digit(text[2]) ? 2 : 1);
  }
  return count;
}

std::optional<Literal> parse_integer_digits(std::string_view text, int base) {
  std::string digits{text};
  if (!text.starts_with('_') && !text.ends_with('_')) std::erase(digits, '_');
  std::uint64_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [last, error] = std::from_chars(digits.data(), end, value, base);
  if (last != end || error == std::errc::invalid_argument) return {};
  return Literal{std::to_string(error == std::errc{} ? value : UINT64_MAX)};
}

std::optional<Literal> parse_literal(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X"))
    return parse_integer_digits(text.substr(2), 16);
  if (text.starts_with("0o")) return parse_integer_digits(text.substr(2), 8);
  Literal literal;
  consume_digits(text, literal.digits);
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    literal.places = consume_digits(text, literal.digits);
  }
  if (literal.digits.empty()) return {};
  if (text.empty()) return literal;
  if (to_lower(text[0]) != 'e') return {};
  text.remove_prefix(1);
  const bool negative = consume_sign(text);
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return {};
  std::int64_t exponent = 0;
  for (const char digit : text) {
    exponent = std::min<std::int64_t>(exponent * 10 + (digit - '0'), 1'000'000'000);
  }
  literal.places += negative ? exponent : -exponent;
  return literal;
}

Decimal scale_literal(const Literal& literal, bool negative, Precision precision) {
  const std::uint64_t max_magnitude =
      std::uint64_t{std::numeric_limits<std::int64_t>::max()} + (negative ? 1U : 0U);
  const std::int64_t size = std::ssize(literal.digits);
  const std::int64_t kept_count = size - literal.places + (precision == Precision::integer ? 0 : 6);
  const auto get_digit = [&](std::int64_t index) {
    return index < 0 || index >= size ? 0U : unsigned(literal.digits[std::size_t(index)] - '0');
  };
  std::uint64_t magnitude = 0;
  for (std::int64_t index = 0; index < kept_count && (index < size || magnitude != 0); ++index) {
    if (magnitude > (max_magnitude - get_digit(index)) / 10)
      return {.error = DecimalError::out_of_range};
    magnitude = magnitude * 10 + get_digit(index);
  }
  if (get_digit(kept_count) >= 5 && ++magnitude > max_magnitude)
    return {.error = DecimalError::out_of_range};
  Decimal result{.value = static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude)};
  if (kept_count >= size) return result;
  // 6.0 is an integer, but in much of the world 6.000 is six thousand.
  const auto rest = static_cast<std::size_t>(std::max<std::int64_t>(kept_count, 0));
  if (precision == Precision::millionths) {
    result.error = DecimalError::too_many_places;
  } else if (literal.places == 3 ||
             literal.digits.find_first_not_of('0', rest) != std::string::npos) {
    result.error = DecimalError::not_an_integer;
  }
  return result;
}

// Removes each space or apostrophe that is between a digit and a group of three digits.
std::string remove_group_spaces(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = text[0] == ' ' || text[0] == '\'' ? 1
                               : text.starts_with("’")           ? 3
                                                                 : get_unicode_space_length(text);
    const std::string_view rest = text.substr(length);
    if (length != 0 && !result.empty() && is_digit(result.back()) &&
        std::min(rest.find_first_not_of("0123456789"), rest.size()) == 3) {
      text = rest;
    }
    result += text[0];
    text.remove_prefix(1);
  }
  return result;
}

bool has_comma_among_digits(std::string_view text) {
  return text.contains(',') && is_digit(text.back()) &&
         text.find_first_not_of("0123456789,.") == std::string_view::npos;
}

std::string remove_character(std::string_view text, char character) {
  std::string result{text};
  std::erase(result, character);
  return result;
}

std::string replace_decimal_comma(std::string_view text) {
  std::string result = remove_character(text, '.');
  std::ranges::replace(result, ',', '.');
  return result;
}

// As in 1,000 or 1.000, where `separator` may separate thousands.
bool ends_in_digit_group(std::string_view text, char separator) {
  consume_sign(text);
  return text.size() > 4 && text[text.size() - 4] == separator && text[0] != '0';
}

bool is_valid_decimal(std::string_view text, Precision precision) {
  return read_decimal(text, precision).error == DecimalError::none;
}

std::string format_separator_error(std::string_view text, Precision precision) {
  const std::string joined = remove_group_spaces(text);
  if (!text.contains(',')) {
    return std::format("`{}` has separated digits, which no number may have: write `{}`", text,
                       joined);
  }
  if (const std::string suggestion = suggest_decimal(text, precision); !suggestion.empty()) {
    return std::format("`{}` has a comma, which no number may have: write `{}`", text, suggestion);
  }
  if (precision == Precision::integer) {
    return std::format("`{}` is not a whole number (an int), which has only digits", text);
  }
  return std::format("`{}` has a comma, which no number may have: write `{}` or `{}`", text,
                     remove_character(joined, ','), replace_decimal_comma(joined));
}

}  // namespace

Decimal read_decimal(std::string_view text, Precision precision) {
  text = trim_whitespace(text);
  const bool negative = consume_sign(text);
  if (const auto literal = parse_literal(text)) return scale_literal(*literal, negative, precision);
  if (equal_ignoring_case(text, "inf") || equal_ignoring_case(text, ".inf")) {
    return {.infinity = negative ? -1 : 1};
  }
  const std::string joined = remove_group_spaces(text);
  const bool has_separator = has_comma_among_digits(joined) || parse_literal(joined);
  return {.error = has_separator ? DecimalError::separator : DecimalError::not_a_number};
}

std::string suggest_decimal(std::string_view text, Precision precision) {
  if (read_decimal(text, precision).error != DecimalError::separator) return {};
  const std::string joined = remove_group_spaces(text);
  text = joined;
  if (!text.contains(',')) return is_valid_decimal(text, precision) ? joined : "";
  const std::string grouped = remove_character(text, ',');
  const std::string fractional = replace_decimal_comma(text);
  if (text.find('.', text.rfind(',')) != std::string_view::npos) {
    return is_valid_decimal(grouped, precision) ? grouped : "";
  }
  if (!ends_in_digit_group(text, ','))
    return is_valid_decimal(fractional, precision) ? fractional : "";
  return is_valid_decimal(grouped, precision) && !is_valid_decimal(fractional, precision) ? grouped
                                                                                          : "";
}

std::string format_decimal_error(std::string_view text, Precision precision) {
  const bool is_integer = precision == Precision::integer;
  const Decimal decimal = read_decimal(text, precision);
  switch (decimal.error) {
    case DecimalError::separator:
      return format_separator_error(text, precision);
    case DecimalError::not_an_integer:
      if (!ends_in_digit_group(text, '.')) break;
      return std::format(
          "`{}` has a point, which a whole number (an int) lacks: write `{}` or `{}`", text,
          remove_character(text, '.'), decimal.value);
    case DecimalError::too_many_places:
      return std::format("`{}` has more than six decimal places; the nearest number is `{}`", text,
                         to_string(Number::from_millionths(decimal.value)));
    case DecimalError::out_of_range:
      return std::format(
          "`{}` is too large: the limit for {} either way", text,
          is_integer ? "an int is 9223372036854775807" : "a number is 9223372036854");
    case DecimalError::none:
      return std::format("`{}` is infinite, but a finite number is needed here", text);
    case DecimalError::not_a_number:
      break;
  }
  return std::format(
      "`{}` is not {}", text,
      is_integer ? "a whole number (an int) such as 3" : "a number such as 3 or 0.5");
}

}  // namespace reliquary::support
