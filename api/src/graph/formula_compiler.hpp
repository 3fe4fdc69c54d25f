#pragma once

#include <reliquary/formula.hpp>
#include <span>
#include <string_view>

#include "graph/data.hpp"
#include "syntax/formula/parser.hpp"

namespace reliquary::graph {

// What compiling one character costs, in elements of the load's budget.
inline constexpr std::size_t formula_character_cost = 2;

// Compiles `expression`, the valid result of parsing `text`, whose terms resolve to `terms`.
// Returns a number if there is no term.
[[nodiscard]] Value compile_formula(GraphArena& arena, std::string_view text,
                                    const formula::Expression& expression,
                                    std::span<const FormulaTerm> terms);

// Returns `(left) op (right)`, where one operand is a formula and the other may be a number. Fails
// if an operand is infinite, or if the result exceeds a limit.
Expected<Value> combine_formulas(GraphArena& arena, Value left, Operator op, Value right);

// Returns what the calls of `combine_formulas` cost when `operation` is applied to `current`.
[[nodiscard]] std::size_t get_combination_cost(Value current, const Operation& operation);

// Returns the diagnostic code for an error `message` of `apply_operation`.
[[nodiscard]] std::string_view get_operation_error_code(std::string_view message);

}  // namespace reliquary::graph
