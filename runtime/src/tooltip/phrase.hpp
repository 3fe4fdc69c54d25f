#pragma once

#include <cstddef>
#include <cstdint>
#include <reliquary/tooltip.hpp>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace reliquary::tooltip {

// A part of a sentence. String literals convert to it, so that phrases are built with `+`.
class Phrase {
 public:
  Phrase() = default;
  Phrase(const char* text);
  explicit Phrase(TooltipPart part) { parts_.push_back(std::move(part)); }

  [[nodiscard]] bool empty() const { return parts_.empty(); }
  Phrase& operator+=(const Phrase& other);
  friend Phrase operator+(Phrase left, const Phrase& right) {
    left += right;
    return left;
  }

  // Returns the parts, with a capital letter and a full stop.
  [[nodiscard]] std::vector<TooltipPart> to_sentence() &&;

 private:
  std::vector<TooltipPart> parts_;
};

[[nodiscard]] Phrase make_name(const Graph& graph, ObjectId object);
// With `is_signed`, a number that is not negative gets a `+`.
[[nodiscard]] Phrase make_number(Number number, bool is_signed = false);
[[nodiscard]] Phrase make_count(std::int64_t count);
[[nodiscard]] Phrase make_formula(std::string_view text);

// Joins the phrases that are not empty.
[[nodiscard]] Phrase join_phrases(std::span<const Phrase> phrases, const char* separator);

inline constexpr std::size_t max_list_size = 20;

// Describes the first `max_list_size` elements, and counts the rest.
template <class Range, class Describe>
[[nodiscard]] Phrase make_list(const Range& elements, const char* separator, Describe describe) {
  std::vector<Phrase> phrases;
  for (const auto& element : elements) {
    if (phrases.size() == max_list_size) {
      return join_phrases(phrases, separator) + " and " +
             make_count(static_cast<std::int64_t>(elements.size() - max_list_size)) + " more";
    }
    phrases.push_back(describe(element));
  }
  return join_phrases(phrases, separator);
}

[[nodiscard]] Phrase make_name_list(const Graph& graph, std::span<const ObjectId> objects,
                                    const char* separator = ", ");

}  // namespace reliquary::tooltip
