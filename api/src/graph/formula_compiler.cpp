#include "graph/formula_compiler.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graph/text.hpp"
#include "support/characters.hpp"

namespace reliquary::graph {
namespace {

using detail::Instruction;
using detail::Opcode;

constexpr std::string_view formula_limit_message = "the resulting formula would exceed the limit";

// Generates the code of an expression from its nodes in postfix order, and folds constants.
class CodeGenerator {
 public:
  void add_term(const FormulaTerm& term) {
    const auto [entry, is_new] =
        term_indices_.try_emplace(term, static_cast<std::uint32_t>(terms_.size()));
    if (is_new) terms_.push_back(term);
    stack_.push_back({.code = {{.opcode = Opcode::term, .argument = entry->second}}});
  }

  void add_node(const formula::Node& node) {
    if (node.kind == formula::Node::Kind::constant) {
      stack_.push_back({.constant = node.constant});
    } else if (node.opcode == Opcode::jump) {
      add_conditional();
    } else if (node.opcode == Opcode::jump_if_zero || node.opcode == Opcode::jump_if_nonzero) {
      add_logical(node.opcode);
    } else if (node.operand_count > 1) {
      // Only `min` and `max` have more than two operands, and both are associative.
      for (std::uint32_t count = 1; count < node.operand_count; ++count) add_binary(node.opcode);
    } else if (node.kind != formula::Node::Kind::parentheses) {
      add_unary(node.opcode);
    }
  }

  // The result refers to this generator.
  detail::FormulaData finish() {
    RELIQUARY_ASSERT(stack_.size() == 1 && stack_[0].register_count <= detail::register_count);
    return {get_code(stack_[0]), constants_, terms_, {}, {}};
  }

 private:
  // Either a constant, or code that leaves its result in register 0.
  struct Fragment {
    std::vector<Instruction> code{};
    Number constant{};
    std::size_t register_count = 1;
  };

  std::vector<Instruction>& get_code(Fragment& fragment) {
    if (fragment.code.empty()) {
      fragment.code.push_back({.argument = static_cast<std::uint32_t>(constants_.size())});
      constants_.push_back(fragment.constant);
    }
    return fragment.code;
  }

  Fragment pop_fragment() {
    Fragment top = std::move(stack_.back());
    stack_.pop_back();
    return top;
  }

  // Appends `source` to `destination`, with its result in the register `first_register`.
  void append_code(Fragment& destination, Fragment& source, std::uint8_t first_register = 0) {
    std::vector<Instruction>& code = get_code(destination);
    for (Instruction instruction : get_code(source)) {
      instruction.result += first_register;
      instruction.left += first_register;
      instruction.right += first_register;
      code.push_back(instruction);
    }
    destination.register_count =
        std::max(destination.register_count, source.register_count + first_register);
  }

  void append_jump(Fragment& destination, Opcode opcode, std::size_t distance) {
    get_code(destination)
        .push_back({.opcode = opcode, .argument = static_cast<std::uint32_t>(distance)});
  }

  void add_unary(Opcode opcode) {
    Fragment& operand = stack_.back();
    if (operand.code.empty()) {
      operand.constant = detail::compute_operation(opcode, operand.constant, {});
    } else {
      operand.code.push_back({opcode});
    }
  }

  void add_binary(Opcode opcode) {
    Fragment second = pop_fragment();
    Fragment& first = stack_.back();
    if (first.code.empty() && second.code.empty()) {
      first.constant = detail::compute_operation(opcode, first.constant, second.constant);
      return;
    }
    const bool is_swapped = second.register_count > first.register_count;
    if (is_swapped) std::swap(first, second);
    append_code(first, second, 1);
    first.code.push_back(is_swapped ? Instruction{opcode, 0, 1, 0} : Instruction{opcode, 0, 0, 1});
  }

  void add_logical(Opcode jump) {
    Fragment right = pop_fragment();
    append_jump(stack_.back(), jump, get_code(right).size());
    append_code(stack_.back(), right);
    add_unary(Opcode::to_boolean);
  }

  void add_conditional() {
    Fragment if_false = pop_fragment();
    Fragment if_true = pop_fragment();
    append_jump(if_true, Opcode::jump, get_code(if_false).size());
    append_jump(stack_.back(), Opcode::jump_if_zero, if_true.code.size());
    append_code(stack_.back(), if_true);
    append_code(stack_.back(), if_false);
  }

  std::vector<Fragment> stack_;
  std::vector<Number> constants_;
  std::vector<FormulaTerm> terms_;
  std::map<FormulaTerm, std::uint32_t> term_indices_;
};

std::string collapse_whitespace(std::string_view text) {
  std::string result;
  for (const char c : support::trim_whitespace(text)) {
    if (!support::is_whitespace(c)) {
      result += c;
    } else if (result.back() != ' ') {
      result += ' ';
    }
  }
  return result;
}

template <class T>
std::span<const T> copy_span(GraphArena& arena, std::span<const T> elements) {
  return arena.make_array<T>(elements.size(), elements);
}

std::size_t count_formula_characters(Value value) {
  std::size_t count = 0;
  for_each_scalar(value, [&](Value part, bool) {
    if (const Formula* formula = part.as_formula()) count += formula->text().size();
  });
  return count;
}

}  // namespace

Value compile_formula(GraphArena& arena, std::string_view text,
                      const formula::Expression& expression, std::span<const FormulaTerm> terms) {
  RELIQUARY_ASSERT(!expression.error && terms.size() == expression.terms.size());
  CodeGenerator generator;
  auto next_term = terms.begin();
  for (const formula::Node& node : expression.nodes) {
    if (node.kind == formula::Node::Kind::term) {
      generator.add_term(*next_term++);
    } else {
      generator.add_node(node);
    }
  }
  const detail::FormulaData data = generator.finish();
  if (terms.empty())
    return Value::number(Formula{data}.evaluate([](const FormulaTerm&) { return Number{}; }));
  return Value::formula(*arena.store(Formula{
      {copy_span(arena, data.code), copy_span(arena, data.constants), copy_span(arena, data.terms),
       copy_span(arena, terms), arena.join({collapse_whitespace(text)})}}));
}

Expected<Value> combine_formulas(GraphArena& arena, Value left, Operator op, Value right) {
  RELIQUARY_ASSERT(op >= Operator::add && op <= Operator::divide);
  if (left.as_infinity() != 0 || right.as_infinity() != 0) {
    return Error{"a formula cannot be combined with an infinite number"};
  }
  std::vector<FormulaTerm> terms;
  const auto add_operand = [&](Value operand) {
    const Formula* formula = operand.as_formula();
    if (!formula) {
      // The magnitude of the lowest number is no valid literal.
      return operand.as_number() == Number::lowest()
                 ? std::format("({} - 0.000001)", -Number::highest())
                 : to_string(operand.as_number());
    }
    terms.append_range(formula->data().written_terms);
    return std::format("({})", formula->text());
  };
  std::string text = add_operand(left);
  text += op == Operator::add        ? " + "
          : op == Operator::subtract ? " - "
          : op == Operator::multiply ? " * "
                                     : " / ";
  text += add_operand(right);
  const formula::Expression expression = formula::parse(text);
  if (!expression.error) return compile_formula(arena, text, expression, terms);
  RELIQUARY_ASSERT(expression.error->message.code == "limit");
  return Error{text.size() > formula::max_length
                   ? std::format("{} of {} characters", formula_limit_message,
                                 format_thousands(formula::max_length))
                   : std::format("{} of {} levels; each operator adds one", formula_limit_message,
                                 formula::max_depth)};
}

std::size_t get_combination_cost(Value current, const Operation& operation) {
  if (operation.op < Operator::add || operation.op > Operator::divide ||
      operation.operand.kind() == Value::Kind::set)
    return 0;
  return (count_formula_characters(current) + count_formula_characters(operation.operand)) *
         formula_character_cost;
}

std::string_view get_operation_error_code(std::string_view message) {
  return message.contains(formula_limit_message) ? "limit" : "impossible-operation";
}

}  // namespace reliquary::graph
