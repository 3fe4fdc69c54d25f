#include "analysis/inherited_findings.hpp"

#include <cstdint>
#include <unordered_set>

#include "analysis/budget.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {

std::vector<InheritedFinding> InheritedFindings::collect() const {
  if (invalid_.empty() || is_exhausted()) return {};
  const Graph& graph = context_.graph();
  std::unordered_set<std::uint64_t> skipped;  // statements that are valid or already reported
  for (const auto& [object, key] : valid_) {
    for (const ObjectId base : graph.linearization(object)) {
      if (!is_builtin(base)) skipped.insert(make_pair_key(base, key));
    }
  }

  std::vector<InheritedFinding> findings;
  Budget budget{graph};
  ObjectId traced_object;
  ValueTrace trace;
  for (const auto& [object, key] : invalid_) {
    if (budget.is_exhausted_by_step()) break;
    const ObjectId origin = find_origin(graph, object, member_);
    if (skipped.contains(make_pair_key(origin, key))) continue;
    const bool is_new_trace = std::exchange(traced_object, origin) != origin;
    if (is_new_trace) trace = graph.trace_value(origin, member_);
    budget.consume((trace.steps.size() - (is_new_trace ? 0 : 1)) *
                   count_elements(graph.value(origin, member_)));

    const EvaluationStep& step =
        key ? find_adding_step(trace.steps, Value::object(key)) : trace.steps.back();
    if (is_builtin(step.object) || !skipped.insert(make_pair_key(step.object, key)).second)
      continue;
    findings.push_back(
        {object, step.object, key, key ? context_.find_element_span(step, key) : step.span});
  }
  return findings;
}

}  // namespace reliquary::analysis
