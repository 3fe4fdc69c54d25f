#include <algorithm>
#include <format>
#include <reliquary/formula.hpp>
#include <reliquary/formula_syntax.hpp>
#include <utility>
#include <vector>

#include "graph/data.hpp"
#include "syntax/formula/lexer.hpp"
#include "syntax/formula/parser.hpp"

namespace reliquary {

Number detail::compute_operation(Opcode opcode, Number left, Number right) {
  const auto from_bool = [](bool value) { return Number::from_integer(value ? 1 : 0); };
  // Rounds toward zero, and then away from zero if `is_away(fraction)`.
  const auto round_if = [&](auto is_away) {
    const std::int64_t fraction = left.millionths % Number::scale;
    const std::int64_t step = !is_away(fraction) ? 0 : fraction < 0 ? -1 : 1;
    return Number::from_integer(left.millionths / Number::scale + step);
  };
  switch (opcode) {
    case Opcode::add:
      return left + right;
    case Opcode::subtract:
      return left - right;
    case Opcode::multiply:
      return left * right;
    case Opcode::divide:
      return left / right;
    case Opcode::less:
      return from_bool(left < right);
    case Opcode::less_equal:
      return from_bool(left <= right);
    case Opcode::equal:
      return from_bool(left == right);
    case Opcode::not_equal:
      return from_bool(left != right);
    case Opcode::greater_equal:
      return from_bool(left >= right);
    case Opcode::greater:
      return from_bool(left > right);
    case Opcode::minimum:
      return std::min(left, right);
    case Opcode::maximum:
      return std::max(left, right);
    case Opcode::negate:
      return -left;
    case Opcode::logical_not:
      return from_bool(left == Number{});
    case Opcode::to_boolean:
      return from_bool(left != Number{});
    case Opcode::absolute:
      return left < Number{} ? -left : left;
    case Opcode::floor:
      return round_if([](std::int64_t fraction) { return fraction < 0; });
    case Opcode::ceil:
      return round_if([](std::int64_t fraction) { return fraction > 0; });
    default:
      RELIQUARY_ASSERT(opcode == Opcode::round);
      return round_if(
          [](std::int64_t fraction) { return get_magnitude(fraction) * 2 >= Number::scale; });
  }
}

Number clamp_to_range(Number number, const Field& field) {
  if (field.min.has_value()) number = std::max(number, field.min.as_number());
  return field.max.has_value() ? std::min(number, field.max.as_number()) : number;
}

std::string format_term(const Graph& graph, const FormulaTerm& term) {
  std::string text{term.object ? graph.name(term.object) : ""};
  if (term.inventory) text += std::format(", {}", graph.name(term.inventory));
  if (const keywords::TermKeyword* keyword = formula::find_term_keyword(term.kind)) {
    text = term.object ? std::format("{}({})", keyword->text, text) : std::string{keyword->text};
  }
  // The name of a mod such as `item` would be read as a subject.
  formula::Token first = formula::read_token(text, 0);
  if (term.subject == FormulaTerm::Subject::self && !formula::remove_subject(first)) return text;
  return std::format("{}.{}", keywords::formula_subjects[std::to_underlying(term.subject)].text,
                     text);
}

std::string format_formula(const Graph& graph, const Formula& formula) {
  using Kind = formula::Node::Kind;
  const formula::Expression expression = formula::parse(formula.text());
  auto next_term = formula.data().written_terms.begin();
  std::vector<std::string> stack;
  for (const formula::Node& node : expression.nodes) {
    if (node.kind == Kind::term) {
      stack.push_back(format_term(graph, *next_term++));
    } else if (node.kind == Kind::constant) {
      stack.push_back(node.spelling.empty() ? to_string(node.constant)
                                            : std::string{node.spelling});
    } else if (node.kind == Kind::prefix) {
      stack.back().insert(0, node.spelling == "not" ? "not " : node.spelling);
    } else {
      const auto first = stack.end() - node.operand_count;
      const std::string separator =
          node.kind == Kind::infix ? std::format(" {} ", node.spelling) : ", ";
      for (auto operand = first + 1; operand != stack.end(); ++operand)
        *first += separator + *operand;
      if (node.kind != Kind::infix) *first = std::format("{}({})", node.spelling, *first);
      stack.erase(first + 1, stack.end());
    }
  }
  RELIQUARY_ASSERT(!expression.error && stack.size() == 1);
  return stack.at(0);
}

bool is_subject_allowed(const Graph& graph, MemberId member, FormulaTerm::Subject subject) {
  if (subject == FormulaTerm::Subject::self || subject == FormulaTerm::Subject::carrier)
    return true;
  if (member == builtin::member::entry_when) return subject == FormulaTerm::Subject::item;
  return !graph.is_a(graph.field(member).owner, builtin::bonus);
}

bool is_term_allowed(const Graph& graph, MemberId member, FormulaTerm::Kind kind) {
  return kind != FormulaTerm::Kind::resource ||
         !graph.is_a(graph.field(member).owner, builtin::bonus);
}

ObjectId get_bonus_scope(const Graph& graph, ObjectId bonus) {
  if (graph.is_a(bonus, builtin::resource_bonus)) return builtin::self;
  const ObjectId scope = graph.value(bonus, builtin::member::bonus_scope).as_object();
  if (scope != builtin::self ||
      graph.value(bonus, builtin::member::bonus_player_wide).as_set().empty())
    return scope;
  for (const ObjectId ancestor : graph.linearization(bonus)) {
    for (const graph::Operation& operation : graph.data()[ancestor].operations) {
      if (operation.member == builtin::member::bonus_scope &&
          (operation.modification || !builtin::is_builtin(operation.declaring_object))) {
        return scope;
      }
    }
  }
  return builtin::owned;
}

}  // namespace reliquary
