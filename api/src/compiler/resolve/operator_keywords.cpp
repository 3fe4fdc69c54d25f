#include "compiler/resolve/operator_keywords.hpp"

#include "graph/data.hpp"
#include "graph/text.hpp"

namespace reliquary::resolve {

Operator get_equivalent_operator(Operator op, const MemberType& type) {
  using Shape = MemberType::Shape;
  if (supports_operator(type, op)) return op;
  switch (op) {
    case Operator::add:
    case Operator::with:
    case Operator::logical_or:
      if (type.shape == Shape::scalar && op != Operator::with) return op;
      return type.shape == Shape::map ? Operator::with : Operator::add;
    case Operator::subtract:
      return type.shape == Shape::scalar ? op : Operator::remove;
    case Operator::remove:
      return Operator::subtract;
    case Operator::logical_and:
      return type.shape == Shape::scalar ? op : Operator::keep;
    default:
      return op;
  }
}

std::string describe_operators(const declarations::LanguageOptions& language,
                               const MemberType& type) {
  std::vector<std::string_view> tokens;
  for (std::size_t index = 0; index < language.operators.size(); ++index) {
    const auto op = static_cast<Operator>(index);
    if (language.operators[index].empty() || graph::is_assignment(op) ||
        !supports_operator(type, op))
      continue;
    tokens.push_back(language.operators[index]);
  }
  if (tokens.empty()) return "it can only be given a new value";
  return "it takes a new value, or a change by " + graph::join_names(tokens, "or");
}

}  // namespace reliquary::resolve
