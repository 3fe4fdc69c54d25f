#include <format>
#include <reliquary/items.hpp>
#include <unordered_map>

#include "analysis/inherited_findings.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {

void check_useless_stacking(const LintContext& context, Diagnostics& diagnostics) {
  namespace member = builtin::member;
  const Graph& graph = context.graph();
  std::unordered_map<ObjectId, bool> may_stack_by_type;
  const auto may_stack = [&](ObjectId type) {
    auto [known, is_new] = may_stack_by_type.try_emplace(type);
    if (is_new) {
      // `Item` itself also stands for the items that other mods add.
      known->second = type == builtin::item || context.any_instance(type, [&](ObjectId item) {
        return !admission::is_unique(graph, item);
      });
    }
    return known->second;
  };
  InheritedFindings findings{context, member::entry_items_per_slot};
  for (const ObjectId entry : context.get_descendants(builtin::inventory_item)) {
    if (graph.value(entry, member::entry_items_per_slot).as_int() <= 1) continue;
    if (graph.is_abstract(entry) && !context.is_open(entry)) continue;
    findings.add(
        entry, {},
        context.is_open(entry) || context.any_referenced(entry, member::entry_item, may_stack));
  }

  for (const InheritedFinding& finding : findings.collect()) {
    const ObjectId item = graph.value(finding.object, member::entry_item).as_object();
    Diagnostic found =
        make_warning(graph, "useless-stacking", finding.location,
                     std::format("`items_per_slot` has no effect, because every {} is unique",
                                 quote_name(graph, item, finding.location)),
                     "a unique item takes a slot of its own; remove this, or add slots");
    found.notes.push_back(
        {"an item is unique if it says so, is a Unit or Building, or has a `durability`, a Pool or "
         "an Inventory",
         graph.locate(graph.span(item))});
    diagnostics.push_back(std::move(found));
  }
}

}  // namespace reliquary::analysis
