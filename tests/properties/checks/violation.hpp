#pragma once

#include <algorithm>
#include <format>
#include <stdexcept>
#include <string_view>

namespace reliquary::test {

// A property that does not hold.
struct Violation : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
void require(bool condition, std::format_string<const Arguments&...> message,
             const Arguments&... arguments) {
  if (!condition) throw Violation{std::format(message, arguments...)};
}

// Throws a Violation with the first line that differs.
inline void require_same_text(std::string_view message, std::string_view expected,
                              std::string_view actual) {
  if (expected == actual) return;
  const auto mismatch = std::ranges::mismatch(expected, actual).in1;
  const std::size_t start = std::string_view{expected.begin(), mismatch}.rfind('\n') + 1;
  const auto get_line = [&](std::string_view text) {
    return text.substr(start, text.find('\n', start) - start);
  };
  throw Violation{std::format("{}\n  expected: {}\n  actual:   {}", message, get_line(expected),
                              get_line(actual))};
}

}  // namespace reliquary::test
