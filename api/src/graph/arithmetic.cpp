#include "graph/arithmetic.hpp"

#include <format>
#include <optional>
#include <reliquary/assert.hpp>

#include "graph/text.hpp"
#include "support/wide.hpp"

namespace reliquary::graph {
namespace {

support::WideInteger get_millionths(Value value) {
  return support::WideInteger{value.get_payload()} *
         (value.kind() == Value::Kind::integer ? Number::scale : 1);
}

int get_sign(Value value) {
  return value.get_payload() < 0 ? -1 : (value.get_payload() > 0 ? 1 : 0);
}

Error make_arithmetic_error(Value left, Operator op, Value right, std::string_view reason) {
  const std::string_view verb = op == Operator::add        ? "plus"
                                : op == Operator::subtract ? "minus"
                                : op == Operator::multiply ? "times"
                                                           : "divided by";
  return {std::format("{} {} {} {}", format_scalar(left), verb, format_scalar(right), reason)};
}

Expected<Value> compute_with_infinity(Value left, Operator op, Value right, bool is_integer) {
  int sign = 0;
  if (op == Operator::multiply) {
    sign = get_sign(left) * get_sign(right);
  } else if (op == Operator::divide) {
    if (left.as_infinity() == 0) return is_integer ? Value::integer(0) : Value::number({});
    sign = right.as_infinity() == 0 ? get_sign(left) * get_sign(right) : 0;
  } else {
    sign = left.as_infinity() + (op == Operator::add ? 1 : -1) * right.as_infinity();
  }
  if (sign == 0) return make_arithmetic_error(left, op, right, "is undefined");
  return Value::infinity(sign);
}

// This function and the next return `nullopt` on overflow.
std::optional<Value> compute_integer(Value left, Operator op, Value right) {
  const support::WideInteger a = get_millionths(left);
  const support::WideInteger b = get_millionths(right);
  const support::WideInteger result = op == Operator::add        ? (a + b) / Number::scale
                                      : op == Operator::subtract ? (a - b) / Number::scale
                                      : op == Operator::multiply
                                          ? a * b / (Number::scale * Number::scale)
                                          : a / b;
  if (result < INT64_MIN || result > INT64_MAX) return std::nullopt;
  return Value::integer(static_cast<std::int64_t>(result));
}

std::optional<Value> compute_number(Value left, Operator op, Value right) {
  const std::optional<Number> a = left.to_number();
  const std::optional<Number> b = right.to_number();
  if (!a || !b) return std::nullopt;
  const CheckedNumber result = op == Operator::add        ? checked_add(*a, *b)
                               : op == Operator::subtract ? checked_subtract(*a, *b)
                               : op == Operator::multiply ? checked_multiply(*a, *b)
                                                          : checked_divide(*a, *b);
  if (result.is_overflow) return std::nullopt;
  return Value::number(result.value);
}

}  // namespace

std::strong_ordering compare_numeric(Value left, Value right) {
  RELIQUARY_ASSERT(is_numeric(left) && is_numeric(right));
  if (left.as_infinity() != 0 || right.as_infinity() != 0) {
    return left.as_infinity() <=> right.as_infinity();
  }
  if (left.kind() == right.kind()) return left.get_payload() <=> right.get_payload();
  return get_millionths(left).compare(get_millionths(right)) <=> 0;
}

Expected<Value> compute_arithmetic(Value left, Operator op, Value right, bool is_integer) {
  RELIQUARY_ASSERT(op >= Operator::add && op <= Operator::divide);
  if (op == Operator::divide && get_sign(right) == 0) return Error{"it would be divided by zero"};
  if (left.as_infinity() != 0 || right.as_infinity() != 0) {
    return compute_with_infinity(left, op, right, is_integer);
  }
  if (const auto result = (is_integer ? compute_integer : compute_number)(left, op, right)) {
    return *result;
  }
  return make_arithmetic_error(
      left, op, right,
      is_integer ? "is too large for an int (overflow)" : "is too large for a number (overflow)");
}

}  // namespace reliquary::graph
