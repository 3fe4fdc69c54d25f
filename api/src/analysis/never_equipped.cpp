#include <format>
#include <reliquary/formula.hpp>

#include "analysis/entry_search.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

// Returns a member of `item` that takes effect only through an entry that equips, or an invalid id.
MemberId find_equipment_member(const Graph& graph, ObjectId item) {
  for (const MemberId list :
       {member::item_equip_stats, member::item_equip_boni, member::item_equip_abilities}) {
    if (count_elements(graph.value(item, list)) > 0) return list;
  }
  const auto reaches_carrier = [&](Value bonus) {
    return graph.is_a(get_bonus_scope(graph, bonus.as_object()), builtin::carrier);
  };
  return any_scalar(graph.value(item, member::game_entity_boni), reaches_carrier)
             ? member::game_entity_boni
             : MemberId{};
}

Diagnostic make_never_equipped_warning(const LintContext& context, EntrySearch& entries,
                                       ObjectId item) {
  const Graph& graph = context.graph();
  const Span location = graph.span(item);
  const MemberId list = find_equipment_member(graph, item);
  Diagnostic found =
      make_warning(graph, "never-equipped", location,
                   std::format("no entry equips {}, so its `{}` never {}",
                               quote_name(graph, item, location), graph.field(list).name,
                               list == member::game_entity_boni ? "reach a carrier" : "apply"),
                   "admit it through an entry with `equips: true`");
  const bool is_admitted = entries.any_admitting(item, [&](ObjectId entry, ObjectId inventory) {
    found.label = std::format("add `equips: true` to {}", quote_name(graph, entry, location));
    found.notes.push_back(
        {std::format("{} admits it through this entry", quote_name(graph, inventory, location)),
         graph.locate(graph.span(entry))});
    return true;
  });
  if (!is_admitted) found.notes.push_back({"no inventory admits it"});
  return found;
}

}  // namespace

void check_never_equipped(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  // A mod without inventories is a library for others.
  if (context.get_descendants(builtin::inventory).empty()) return;
  Budget budget{graph};
  EntrySearch entries{context};
  std::vector<ObjectId> unequipped;
  std::vector<bool> is_valid(graph.object_count());
  context.any_instance(builtin::item, [&](ObjectId item) {
    budget.consume(count_elements(graph.value(item, member::game_entity_boni)));
    if (budget.is_exhausted()) return true;
    if (!find_equipment_member(graph, item)) return false;
    if (context.is_open(item) ||
        entries.any_equipping(item, [](ObjectId, ObjectId) { return true; })) {
      for (const ObjectId base : graph.linearization(item)) is_valid[base.index] = true;
    } else if (context.is_subject(item)) {
      unequipped.push_back(item);
    }
    return false;
  });
  if (budget.is_exhausted()) return;
  std::erase_if(unequipped, [&](ObjectId item) -> bool { return is_valid[item.index]; });
  for (const ObjectId item : unequipped) {
    const auto is_reported = [&](ObjectId parent) {
      return std::ranges::binary_search(unequipped, parent);
    };
    if (std::ranges::none_of(graph.parents(item), is_reported))
      diagnostics.push_back(make_never_equipped_warning(context, entries, item));
  }
}

}  // namespace reliquary::analysis
