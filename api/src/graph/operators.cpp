#include "graph/operators.hpp"

#include <format>

#include "graph/arithmetic.hpp"
#include "graph/formula_compiler.hpp"
#include "graph/key_index.hpp"
#include "graph/text.hpp"

namespace reliquary {
namespace graph {
namespace {

class OperatorEvaluator {
 public:
  OperatorEvaluator(const Graph& graph, GraphArena& arena, const Operation& operation,
                    bool is_integer)
      : graph_{graph},
        catalog_{*graph.data().catalog},
        arena_{arena},
        operation_{operation},
        is_integer_{is_integer} {}

  Expected<Value> apply(Value current, Value operand) {
    const Operator op = operation_.op;
    if (is_assignment(op)) return convert_assigned(operand);
    if (current.is_null()) {
      if (catalog_.language(operation_.declaring_object).operators_skip_null) return current;
      return Error{"it is null, which no operator can change; assign it a value instead"};
    }
    if (current.kind() == Value::Kind::set) return apply_to_set(current.as_set(), operand);
    if (current.kind() == Value::Kind::map) return apply_to_map(current.as_map(), operand);
    if (current.kind() == Value::Kind::text) {
      return Value::text(arena_.join({current.as_text(), operand.as_text()}));
    }
    if (op == Operator::logical_and) return Value::boolean(current.as_bool() && operand.as_bool());
    if (op == Operator::logical_or) return Value::boolean(current.as_bool() || operand.as_bool());
    if (current.as_formula() || operand.as_formula()) {
      return combine_formulas(arena_, current, op, operand);
    }
    return compute_arithmetic(current, op, operand, is_integer_);
  }

 private:
  // After a patch, an assignment's operand can be a number for an int member, or the reverse.
  [[nodiscard]] Expected<Value> convert_assigned(Value value) const {
    if (value.kind() != (is_integer_ ? Value::Kind::number : Value::Kind::integer)) return value;
    return compute_arithmetic(value, Operator::add, Value::integer(0), is_integer_);
  }

  Value apply_to_set(std::span<const Value> current, Value operand) {
    const Operator op = operation_.op;
    const bool moves_back =
        catalog_[operation_.member].repeats_move_back &&
        catalog_.language(operation_.declaring_object).repeats_in_sets_are_dropped;
    const KeyIndex key_index{operand};
    std::vector<bool> present(count_elements(operand));
    std::vector<Value> result;
    result.reserve(current.size() + present.size());
    for (const Value& element : current) {
      const std::uint32_t index = key_index.find(element);
      const bool is_in_operand = index != KeyIndex::none;
      const bool is_kept = op == Operator::keep
                               ? is_in_operand
                               : !is_in_operand || (op == Operator::add && !moves_back);
      if (is_kept) result.push_back(element);
      if (is_kept && is_in_operand) present[index] = true;
    }
    for (std::size_t index = 0; op == Operator::add && index < present.size(); ++index) {
      if (!present[index]) result.push_back(get_key(operand, index));
    }
    return Value::set(arena_.copy(result));
  }

  Expected<Value> apply_to_map(std::span<const MapEntry> current, Value operand) {
    const Operator op = operation_.op;
    const std::span<const MapEntry> changes = operand.as_map();
    const KeyIndex key_index{operand};
    std::vector<bool> present(changes.size());
    std::vector<MapEntry> result;
    result.reserve(current.size() + changes.size());
    for (const MapEntry& entry : current) {
      const std::uint32_t index = key_index.find(entry.key);
      if (index == KeyIndex::none) {
        if (op != Operator::keep) result.push_back(entry);
      } else if (op == Operator::keep) {
        if (changes.empty() || changes[index].value == entry.value) result.push_back(entry);
      } else if (op != Operator::remove) {
        const Value change = changes[index].value;
        const Expected<Value> changed = op == Operator::with ? change : apply(entry.value, change);
        if (!changed) return Error{std::format("for {}, {}", text(entry.key), changed.error())};
        result.push_back({entry.key, *changed});
        present[index] = true;
      }
    }
    for (std::size_t index = 0; op != Operator::keep && index < changes.size(); ++index) {
      if (present[index]) continue;
      if (op != Operator::with) {
        return Error{std::format("it has no key {} to change; give that key a plain value instead",
                                 text(changes[index].key))};
      }
      result.push_back(changes[index]);
    }
    return Value::map(arena_.copy(result));
  }

  [[nodiscard]] std::string text(Value key) const {
    return key.as_object() ? quote_code(graph_.short_name(key.as_object()))
                           : quote_code(format_scalar(key));
  }

  const Graph& graph_;
  const GraphCatalog& catalog_;
  GraphArena& arena_;
  const Operation& operation_;
  bool is_integer_;
};

}  // namespace

Expected<Value> apply_operation(const Graph& graph, GraphArena& arena, Value current,
                                const Operation& operation, bool is_integer) {
  if (operation.operand.is_error()) return operation.operand;
  return OperatorEvaluator{graph, arena, operation, is_integer}.apply(current, operation.operand);
}

Expected<Value> apply_operation(const Graph& graph, GraphArena& arena, Value current,
                                const Operation& operation) {
  const ScalarType& type = (*graph.data().catalog)[operation.member].field.type.element;
  return apply_operation(graph, arena, current, operation, type.kind == ScalarType::Kind::integer);
}

}  // namespace graph

bool supports_operator(const MemberType& type, Operator op) {
  const bool scalar = type.shape == MemberType::Shape::scalar;
  switch (op) {
    case Operator::assign:
    case Operator::set:
      return true;
    case Operator::add:
      if (type.shape == MemberType::Shape::set) return true;
      if (scalar && type.element.kind == ScalarType::Kind::text) return true;
      [[fallthrough]];
    case Operator::subtract:
    case Operator::multiply:
    case Operator::divide:
      return scalar && graph::is_numeric(type.element);
    case Operator::with:
      return type.shape == MemberType::Shape::map;
    case Operator::remove:
    case Operator::keep:
      return !scalar;
    case Operator::logical_and:
    case Operator::logical_or:
      return scalar && type.element.kind == ScalarType::Kind::boolean;
  }
  return false;
}

}  // namespace reliquary
