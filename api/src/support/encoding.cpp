#include "support/encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <format>

#include "support/characters.hpp"
#include "support/limits.hpp"

namespace reliquary::support {
namespace {

constexpr bool is_control(char c) {
  return static_cast<unsigned char>(c) < 0x20 && c != '\t' && !is_line_end(c);
}

SourceRange make_byte_range(std::ptrdiff_t offset) {
  return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(offset + 1)};
}

// Written without an early exit so that compilers vectorize it.
bool is_plain_ascii(std::string_view text) {
  unsigned char has_other = 0;
  for (const char c : text) {
    has_other |= static_cast<unsigned char>((static_cast<signed char>(c) < 0x20) & (c != '\t') &
                                            (c != '\n') & (c != '\r'));
  }
  return has_other == 0;
}

}  // namespace

bool check_encoding(Reporter& reporter) {
  const std::string_view text = reporter.source().text();
  if (text.size() > limits::file_size) {
    reporter.error({}, limits::too_large());
    return false;
  }
  if (is_plain_ascii(text)) return true;
  const std::string advice = "save the file again with the encoding UTF-8";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    reporter.error({}, {"encoding", "this file is saved as UTF-16, but mods are UTF-8", advice})
        .location.excerpt.clear();
    return false;
  }
  if (const auto control = std::ranges::find_if(text, is_control); control != text.end()) {
    reporter.error(
        make_byte_range(control - text.begin()),
        {"encoding",
         std::format("the invisible control character U+{:04X} is not allowed in UTF-8 source text",
                     int{*control}),
         *control == 0 ? advice : "delete it"});
    return false;
  }
  if (const auto invalid = utf8::find_invalid(text.begin(), text.end()); invalid != text.end()) {
    reporter.error(make_byte_range(invalid - text.begin()),
                   {"encoding", "this character is not saved as UTF-8", advice});
  }
  return true;
}

}  // namespace reliquary::support
