#pragma once

#include <compare>
#include <reliquary/graph.hpp>

// Arithmetic on values that are ints, numbers or infinite, in any combination.
namespace reliquary::graph {

[[nodiscard]] constexpr bool is_numeric(Value value) {
  return value.kind() == Value::Kind::integer || value.kind() == Value::Kind::number ||
         value.kind() == Value::Kind::infinity;
}

[[nodiscard]] constexpr bool is_numeric(const ScalarType& type) {
  return type.kind == ScalarType::Kind::integer || type.kind == ScalarType::Kind::number ||
         type.kind == ScalarType::Kind::formula;
}

[[nodiscard]] std::strong_ordering compare_numeric(Value left, Value right);

// Returns `left op right`, or an error for an overflow or an undefined result. If `is_integer`, the
// result is an int, truncated toward zero. Otherwise it is a number, rounded as Number rounds.
Expected<Value> compute_arithmetic(Value left, Operator op, Value right, bool is_integer);

}  // namespace reliquary::graph
