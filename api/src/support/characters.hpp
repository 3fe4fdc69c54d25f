#pragma once

#include <algorithm>
#include <string>
#include <string_view>

// ASCII classes, which unlike <cctype> do not depend on the locale.
namespace reliquary::support {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_whitespace(char c) { return is_blank(c) || is_line_end(c); }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_upper(char c) { return to_lower(c) != c; }
constexpr bool is_name_start(char c) {
  return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || c == '_';
}
constexpr bool is_name_character(char c) { return is_name_start(c) || is_digit(c); }

constexpr bool is_utf8_continuation(char c) { return (static_cast<unsigned char>(c) >> 6) == 2; }

constexpr std::size_t get_bom_length(std::string_view text) {
  return text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

// Returns the byte length of a non-ASCII or zero-width space at the start of `text`, or 0.
constexpr std::size_t get_unicode_space_length(std::string_view text) {
  if (text.empty() || static_cast<unsigned char>(text[0]) < 0x80) return 0;
  if (text.starts_with("\xC2\xA0")) return 2;
  const std::string_view three = text.substr(0, 3);
  const bool typographic = three >= "\xE2\x80\x80" && three <= "\xE2\x80\x8B";
  return typographic || three == "\xE2\x80\xAF" || three == "\xE3\x80\x80" ||
                 three == byte_order_mark
             ? 3
             : 0;
}

constexpr bool is_name(std::string_view text) {
  return !text.empty() && is_name_start(text[0]) &&
         std::all_of(text.begin(), text.end(), is_name_character);
}

// Whether `text` is one or more names joined by dots.
constexpr bool is_dotted_name(std::string_view text) {
  for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.')) {
    if (!is_name(text.substr(0, dot))) return false;
    text.remove_prefix(dot + 1);
  }
  return is_name(text);
}

constexpr bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](char a, char b) { return to_lower(a) == to_lower(b); });
}

constexpr std::string_view trim_whitespace(std::string_view text) {
  while (!text.empty() && is_whitespace(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_whitespace(text.back())) text.remove_suffix(1);
  return text;
}

inline std::string to_lower_case(std::string_view text) {
  std::string result{text};
  for (char& c : result) c = to_lower(c);
  return result;
}

}  // namespace reliquary::support
