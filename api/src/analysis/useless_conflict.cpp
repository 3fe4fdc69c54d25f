#include <format>

#include "analysis/entry_search.hpp"
#include "analysis/inherited_findings.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {

void check_useless_conflict(const LintContext& context, Diagnostics& diagnostics) {
  constexpr MemberId entry_list = builtin::member::inventory_allowed_items;
  const Graph& graph = context.graph();
  EntrySearch entries{context};
  InheritedFindings findings{context, builtin::member::entry_conflicts};
  for (const ObjectId entry : context.get_descendants(builtin::inventory_item)) {
    if (findings.is_exhausted() || entries.is_exhausted()) return;
    const Value conflicts = graph.value(entry, builtin::member::entry_conflicts);
    if (count_elements(conflicts) == 0 || !context.is_referenced_in(entry, entry_list)) continue;
    for_each_object(conflicts, [&](ObjectId type) {
      findings.add(entry, type, context.any_referrer(entry, entry_list, [&](ObjectId inventory) {
        return context.is_open(inventory) || entries.may_admit(inventory, type);
      }));
    });
  }

  for (const InheritedFinding& finding : findings.collect()) {
    const Span location = finding.location;
    Diagnostic found =
        make_warning(graph, "useless-conflict", location,
                     std::format("no inventory that lists {} can hold {}",
                                 quote_name(graph, finding.declaring_object, location),
                                 quote_name(graph, finding.key, location)),
                     "a conflict applies only within one inventory");
    found.notes.push_back(
        {"to exclude an item in another inventory, reserve that slot with `occupies`, or test "
         "`count` in the `when` of both entries"});
    found.fix = make_removal_fix(graph, context.get_trees(), location);
    diagnostics.push_back(std::move(found));
  }
}

}  // namespace reliquary::analysis
