#include <format>

#include "analysis/holder_search.hpp"
#include "analysis/inherited_findings.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {

void check_impossible_occupies(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  for (const InheritedFinding& finding :
       find_unavailable_abilities(context, builtin::member::entry_occupies)) {
    const Span location = finding.location;
    diagnostics.push_back(make_warning(
        graph, "impossible-occupies", location,
        std::format("{} admits nothing: it reserves slots in {}, which none of its holders has",
                    quote_name(graph, finding.object, location),
                    quote_name(graph, finding.key, location)),
        "add this inventory to the holder's `abilities`, or name one that it has"));
  }
}

}  // namespace reliquary::analysis
