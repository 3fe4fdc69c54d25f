#include <algorithm>
#include <reliquary/diagnostic.hpp>

#include "support/characters.hpp"

namespace reliquary {
namespace {

constexpr std::size_t max_edit_distance = 3;

bool equals_ignoring_case(char a, char b) { return support::to_lower(a) == support::to_lower(b); }

// Whether `max_edits` insertions, deletions, replacements and transpositions turn `a` into `b`.
// For so few edits, trying each at the first difference is faster than filling a table.
bool is_within_edit_distance(std::string_view a, std::string_view b, std::size_t max_edits) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > max_edits) return false;
  const auto [in_a, in_b] =
      std::mismatch(a.begin(), a.end(), b.begin(), b.end(), equals_ignoring_case);
  if (in_a == a.end() || in_b == b.end()) return true;
  if (max_edits == 0) return false;
  a.remove_prefix(static_cast<std::size_t>(in_a - a.begin()));
  b.remove_prefix(static_cast<std::size_t>(in_b - b.begin()));
  const bool transposed = a.size() > 1 && b.size() > 1 && equals_ignoring_case(a[0], b[1]) &&
                          equals_ignoring_case(a[1], b[0]);
  return (transposed && is_within_edit_distance(a.substr(2), b.substr(2), max_edits - 1)) ||
         is_within_edit_distance(a.substr(1), b.substr(1), max_edits - 1) ||
         is_within_edit_distance(a.substr(1), b, max_edits - 1) ||
         is_within_edit_distance(a, b.substr(1), max_edits - 1);
}

}  // namespace

std::string_view find_closest_match(std::string_view word,
                                    std::span<const std::string_view> candidates) {
  if (word.empty()) return {};
  std::size_t best_distance = std::min({max_edit_distance, (word.size() + 1) / 3, word.size() - 1});
  std::string_view best;
  for (const std::string_view candidate : candidates) {
    if (candidate.empty() || candidate == word ||
        !is_within_edit_distance(word, candidate, best_distance))
      continue;
    bool is_closer = best.empty();
    for (; best_distance > 0 && is_within_edit_distance(word, candidate, best_distance - 1);
         --best_distance)
      is_closer = true;
    // Ties are broken by spelling, so that the order of the candidates does not matter.
    if (is_closer || candidate < best) best = candidate;
  }
  return best;
}

}  // namespace reliquary
