#include <format>

#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {

void check_unused_entry(const LintContext& context, Diagnostics& diagnostics) {
  constexpr MemberId list = builtin::member::inventory_allowed_items;
  const Graph& graph = context.graph();

  // An entry that a patch removes is no mistake of the mod that listed it.
  std::vector<bool> was_listed(graph.object_count());
  for (const PatchedMember& patched_member : context.get_patched_members()) {
    if (patched_member.member != list) continue;
    for (const EvaluationStep& step : patched_member.trace.steps) {
      for_each_object(step.operand, [&](ObjectId entry) { was_listed[entry.index] = true; });
    }
  }

  for (const ObjectId entry : context.get_descendants(builtin::inventory_item)) {
    if (!context.is_subject(entry) || was_listed[entry.index] ||
        !context.get_descendants(entry).empty() || context.is_open(entry) ||
        context.is_referenced_in(entry, list) || context.is_used_by_game(entry)) {
      continue;
    }

    const Span location = graph.span(entry);
    diagnostics.push_back(
        make_warning(graph, "unused-entry", location,
                     std::format("{} is in no inventory", quote_name(graph, entry, location)),
                     "add it to the `allowed_items` of an Inventory"));
  }
}

}  // namespace reliquary::analysis
