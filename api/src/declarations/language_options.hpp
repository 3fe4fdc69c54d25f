#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <reliquary/graph.hpp>
#include <string_view>
#include <utility>

namespace reliquary::declarations {

/// The semantics and spellings in which YAML and nyan differ. Each reader defines one constant.
struct LanguageOptions {
  enum class Lookup : std::uint8_t {
    by_type,  ///< enclosing objects, the mod, required mods, `engine`; a wrong type is skipped
    by_path   ///< import aliases, then each enclosing namespace; failing that, `by_type`
  };

  Lookup lookup = Lookup::by_type;

  /// `{add: 2}` is an operator, wherever the member's type allows that reading.
  bool operators_in_values = false;
  /// The member's type picks an operator's meaning: `add` and `logical_or` are union, `subtract`
  /// is `remove` and `logical_and` is `keep`.
  bool overloaded_operators = false;
  bool lone_value_is_list = false;
  bool repeats_in_sets_are_dropped = false;
  bool fractions_fit_int = false;  ///< they are truncated
  bool operators_skip_null = false;
  /// An object needs no parent, and one that lacks a value is abstract without saying so.
  bool bare_objects = false;
  bool fields_may_shadow = false;  ///< a field may repeat the name of an ancestor's
  /// A patch waits to be applied, changes its target's operand, and can be inherited. Otherwise it
  /// appends operators, and applies at load unless it is in a Tech.
  bool patches_are_data = false;
  /// `Object` names any object, unless something else has that name.
  bool has_any_object_type = false;

  // For messages.
  std::array<std::string_view, 11> operators;  ///< by `Operator`
  std::string_view assignment;                 ///< a format of member and value
  std::string_view operation;                  ///< a format of member, operator and value
  std::string_view list;                       ///< a format of the elements
  std::string_view null;
  std::string_view number_type;
  std::string_view booleans;  ///< "`true` or `false`"

  [[nodiscard]] constexpr std::string_view get_operator_spelling(Operator op) const {
    return operators[std::to_underlying(op)];
  }
  [[nodiscard]] constexpr std::optional<Operator> find_operator(std::string_view word) const {
    const auto found = std::ranges::find(operators, word);
    if (word.empty() || found == operators.end()) return {};
    return static_cast<Operator>(found - operators.begin());
  }
};

}  // namespace reliquary::declarations
