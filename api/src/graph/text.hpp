#pragma once

#include <functional>
#include <reliquary/graph.hpp>
#include <span>
#include <string>
#include <string_view>

// Formatting helpers for diagnostics.
namespace reliquary::graph {

inline constexpr std::size_t max_listed_names = 16;

// Returns `prefix` and "did you mean `name`?", or an empty string if `name` is empty.
[[nodiscard]] std::string format_suggestion(std::string_view name, std::string_view prefix = "");
// Returns the closest candidate, else the only one that starts with `name`, else an empty view.
[[nodiscard]] std::string_view find_match_or_completion(
    std::string_view name, std::span<const std::string_view> candidates);
// Returns `noun` with its indefinite article: "an Item".
[[nodiscard]] std::string add_article(std::string_view noun);
// Returns "`a`, `b` or `c`", truncated after `max_listed_names`.
[[nodiscard]] std::string join_names(std::span<const std::string_view> names,
                                     std::string_view conjunction);
// Returns the first line of `text` in backticks, truncated if it is long.
[[nodiscard]] std::string quote_code(std::string_view text);
// Returns `number` with thousands separators: "65,536".
[[nodiscard]] std::string format_thousands(std::size_t number);
[[nodiscard]] std::string format_type(const MemberType& type,
                                      const std::function<std::string_view(ObjectId)>& name);
// Formats a value that is no object, collection or formula.
[[nodiscard]] std::string format_scalar(Value value);

}  // namespace reliquary::graph
