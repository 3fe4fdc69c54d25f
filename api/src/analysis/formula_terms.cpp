#include "analysis/formula_terms.hpp"

#include <set>
#include <unordered_set>

namespace reliquary::analysis {
namespace {

AdjacencyList<FormulaTerm> index_terms(const LintContext& context) {
  const Graph& graph = context.graph();
  std::set<FormulaTerm> terms;
  std::unordered_set<const Formula*> visited;
  const auto add_terms = [&](Value value) {
    any_scalar(value, [&](Value scalar) {
      const Formula* formula = scalar.as_formula();
      if (formula != nullptr && visited.insert(formula).second)
        terms.insert_range(formula->terms());
      return false;
    });
  };
  const MemberFilter formulas{
      graph, [](const MemberType& type) { return contains_kind(type, ScalarType::Kind::formula); }};
  for (ObjectId object{builtin::object_count}; object.index < graph.object_count();
       ++object.index) {
    formulas.for_each(graph, object, [&](MemberId member) {
      if (find_origin(graph, object, member) == object) add_terms(graph.value(object, member));
    });
  }
  for (const DeferredChange& change : context.get_deferred_changes()) {
    for (const EvaluationStep& step : change.trace.steps) add_terms(step.operand);
  }

  AdjacencyList<FormulaTerm>::Pairs pairs;
  for (const FormulaTerm& term : terms) {
    if (term.object) pairs.emplace_back(term.object, term);
  }
  return {graph.object_count(), pairs};
}

}  // namespace

std::span<const FormulaTerm> FormulaTerms::get_terms(ObjectId object) {
  if (!by_object_) by_object_ = index_terms(context_);
  return (*by_object_)[object];
}

}  // namespace reliquary::analysis
