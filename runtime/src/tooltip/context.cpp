#include "tooltip/context.hpp"

#include <algorithm>
#include <reliquary/formula.hpp>

namespace reliquary::tooltip {

std::optional<Number> Context::evaluate(Value value, MemberId member) const {
  const Formula* formula = value.as_formula();
  if (formula == nullptr) return value.as_number();
  const auto is_unknown = [&](const FormulaTerm& term) {
    if (term.subject == FormulaTerm::Subject::item) return !item;
    if (term.subject == FormulaTerm::Subject::carrier) return false;
    const Subject& subject = term.subject == FormulaTerm::Subject::self ? self : target;
    return !subject.entity || (term.kind == FormulaTerm::Kind::stat && subject.pending_stats &&
                               subject.pending_stats->contains(term.object));
  };
  if (!self.entity || std::ranges::any_of(formula->terms(), is_unknown)) return {};
  return world->evaluate(value, {self.entity, target.entity, item.value_or(ItemRef{})})
      .transform([&](Number number) { return clamp_to_range(number, graph->field(member)); });
}

Phrase Context::describe_amount(Value value, MemberId member, bool is_signed) const {
  if (const std::optional<Number> number = evaluate(value, member)) {
    return make_number(*number, is_signed);
  }
  return (is_signed ? "+(" : "(") + make_formula(value.as_formula()->text()) + ")";
}

Phrase Context::describe_amounts(ObjectId object, MemberId member) const {
  return make_list(get_value(object, member).as_map(), ", ", [&](const MapEntry& entry) {
    if (is_constant(entry.value, {})) return Phrase{};
    return describe_amount(entry.value, member) + " " + make_name(*graph, entry.key.as_object());
  });
}

Phrase Context::describe_condition(ObjectId object, MemberId member) const {
  const Value value = get_value(object, member);
  if (const Formula* formula = value.as_formula()) return " if " + make_formula(formula->text());
  return is_constant(value, {}) ? " if " + make_formula("false") : Phrase{};
}

bool Context::may_hold(ObjectId object, MemberId member) const {
  return evaluate(get_value(object, member), member) != Number{};
}

bool is_constant(Value value, Number number) {
  return value.as_formula() == nullptr && value.as_number() == number;
}

std::vector<ObjectId> list_objects(const Graph& graph, ObjectId object, MemberId member) {
  std::vector<ObjectId> objects;
  for (const Value& element : graph.value(object, member).as_set()) {
    objects.push_back(element.as_object());
  }
  return objects;
}

}  // namespace reliquary::tooltip
