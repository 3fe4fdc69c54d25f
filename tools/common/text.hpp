#pragma once

#include <ranges>
#include <string>
#include <string_view>

namespace reliquary::tools {

// Returns `text` with A to Z in lower case, independent of the locale.
inline std::string to_lower_case(std::string_view text) {
  std::string result{text};
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

// Concatenates a range of strings or string views, with `separator` between them.
inline std::string join_text(const auto& parts, std::string_view separator) {
  return parts | std::views::join_with(separator) | std::ranges::to<std::string>();
}

}  // namespace reliquary::tools
