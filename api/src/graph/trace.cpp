#include <ranges>

#include "graph/operators.hpp"

namespace reliquary {

ValueTrace Graph::trace_value(ObjectId object, MemberId member) const {
  const graph::GraphCatalog& catalog = *data_->catalog;
  const auto arena = std::make_shared<graph::GraphArena>();
  ValueTrace trace{.steps = {}, .storage = arena};
  Value current;
  for (const auto& owner : std::views::reverse(linearization(object))) {
    for (const graph::Operation& operation : (*data_)[owner].operations) {
      if (operation.member != member) continue;
      // Each version of the operation, from the latest back to the declared one.
      const Value before = current;
      const auto first = std::ssize(trace.steps);
      for (const graph::Operation* version = &operation;;
           version = &version->modification->before) {
        const graph::Operation& cause =
            version->modification ? version->modification->change : *version;
        EvaluationStep& step = trace.steps.emplace_back(
            EvaluationStep{cause.op, cause.operand, Value{}, owner,
                           cause.declaring_object == owner ? ObjectId{} : cause.declaring_object,
                           catalog.span(cause), catalog.operand_span(cause),
                           version->modification != nullptr, version->op, version->operand});
        if (!catalog[owner].is_patch && (before.has_value() || graph::is_assignment(version->op))) {
          if (const auto result = graph::apply_operation(*this, *arena, before, *version))
            step.result = *result;
        }
        if (!version->modification) break;
      }
      std::reverse(trace.steps.begin() + first, trace.steps.end());
      current = trace.steps.back().result;
    }
  }
  return trace;
}

}  // namespace reliquary
