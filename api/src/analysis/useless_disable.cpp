#include <format>

#include "analysis/holder_search.hpp"
#include "analysis/inherited_findings.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {

void check_useless_disable(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  for (const InheritedFinding& finding :
       find_unavailable_abilities(context, builtin::member::entry_disable_abilities)) {
    const Span location = finding.location;
    Diagnostic found =
        make_warning(graph, "useless-disable", location,
                     std::format("no holder of {} can have the ability {}",
                                 quote_name(graph, finding.declaring_object, location),
                                 quote_name(graph, finding.key, location)),
                     "there is nothing to disable");
    found.fix = make_removal_fix(graph, context.get_trees(), location);
    diagnostics.push_back(std::move(found));
  }
}

}  // namespace reliquary::analysis
