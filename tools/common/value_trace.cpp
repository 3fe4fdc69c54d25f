#include "common/value_trace.hpp"

#include <array>
#include <reliquary/builtin.hpp>
#include <reliquary/formula.hpp>
#include <utility>

namespace reliquary::tools {

std::string_view get_operator_name(Operator op) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"=", "set", "add", "subtract", "multiply", "divide", "with", "remove", "keep", "and", "or"});
  static_assert(names.size() == static_cast<std::size_t>(Operator::logical_or) + 1);
  return names[std::to_underlying(op)];
}

std::string format_step(const Graph& graph, const EvaluationStep& step) {
  const auto format_operation = [&graph](Operator op, Value operand) {
    return std::string{get_operator_name(op)} + ' ' + graph.to_text(operand);
  };
  std::string action = format_operation(step.op, step.operand);
  if (!step.modifies_previous) return action;
  return action + ", making the step above `" +
         format_operation(step.modified_op, step.modified_operand) + '`';
}

ObjectId get_step_origin(const EvaluationStep& step) {
  return step.patch ? step.patch : step.object;
}

Value get_effective_value(const Graph& graph, ObjectId object, MemberId member) {
  const Value value = graph.value(object, member);
  if (member != builtin::member::bonus_scope || !value.has_value()) return value;
  return Value::object(get_bonus_scope(graph, object));
}

}  // namespace reliquary::tools
