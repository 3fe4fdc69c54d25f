#include <utf8.h>

#include <algorithm>
#include <format>
#include <reliquary/diagnostic.hpp>

namespace reliquary {
namespace {

// These break the line or reverse the text around them.
bool is_layout_control(char32_t c) {
  return (c >= 0x80 && c < 0xa0) || c == 0x61c || c == 0x200e || c == 0x200f ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

void append_valid(std::string& out, const char* cursor, const char* end) {
  while (cursor != end) {
    const char* const start = cursor;
    const std::uint32_t c = utf8::unchecked::next(cursor);
    if (c == '\n') {
      out += "\\n";
    } else if (c == '\r') {
      out += "\\r";
    } else if (c == '\t') {
      out += "\\t";
    } else if (c < 0x20 || c == 0x7f) {
      out += std::format("\\x{:02x}", c);
    } else if (is_layout_control(c)) {
      out += std::format("\\u{:04x}", c);
    } else {
      out.append(start, cursor);
    }
  }
}

}  // namespace

std::string escape_control_characters(std::string_view text) {
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  const char* cursor = std::find_if(begin, end, [](char c) { return c < ' ' || c > '~'; });
  std::string out{begin, cursor};
  while (cursor != end) {
    const char* const invalid = utf8::find_invalid(cursor, end);
    append_valid(out, cursor, invalid);
    cursor = invalid;
    if (cursor != end) out += std::format("\\x{:02x}", static_cast<unsigned char>(*cursor++));
  }
  return out;
}

}  // namespace reliquary
