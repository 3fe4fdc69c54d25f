#pragma once

#include <optional>
#include <reliquary/graph.hpp>
#include <string>
#include <string_view>

// Suggestions for invalid keys, operators, numbers and names.
namespace reliquary::resolve {

// Returns the object key, such as `is`, that `name` is a misspelling or synonym of, or an empty
// view.
[[nodiscard]] std::string_view suggest_object_key(std::string_view name);

// Returns the operator that `name` is a misspelling or synonym of.
[[nodiscard]] std::optional<Operator> suggest_operator(std::string_view name);

struct OperatorInText {
  Operator op;
  std::string_view operand;
};

// Parses text such as `+= 5` or `add 5`.
[[nodiscard]] std::optional<OperatorInText> parse_operator_in_text(std::string_view text);

// Returns advice for `text`, which is not a valid number, and the intended number if that is clear.
[[nodiscard]] std::pair<std::string, std::string> suggest_number(std::string_view text);

// Returns advice for `text`, which is not a valid object name.
[[nodiscard]] std::string suggest_name_syntax(std::string_view text, bool in_list, bool takes_list);

}  // namespace reliquary::resolve
