#include <format>
#include <set>
#include <string_view>

#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"
#include "graph/members.hpp"

namespace reliquary::analysis {
namespace {

// Returns the built-in member of `object` with the name or alias `name`, or an invalid id.
MemberId find_builtin_member(const Graph& graph, ObjectId object, std::string_view name) {
  for (const ObjectId ancestor : graph.linearization(object)) {
    if (!is_builtin(ancestor)) continue;
    if (const MemberId member = graph::find_declared_member(*graph.data().catalog, ancestor, name,
                                                            graph::hash_text(name))) {
      return member;
    }
  }
  return {};
}

// Reports the field, or else the first descendant of its owner that also inherits the built-in
// member.
void check_field_name(const LintContext& context, const Field& field, std::string_view name,
                      Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  const auto report_if_hiding = [&](ObjectId object, Span location) {
    const MemberId hidden = find_builtin_member(graph, object, name);
    if (!hidden) return false;
    if (!context.is_requested(location)) return object == field.owner;
    const std::string qualified =
        std::format("{}.{}", graph.short_name(graph.field(hidden).owner), name);
    diagnostics.push_back(make_warning(
        graph, "hidden-member", location,
        std::format("the field `{}` of {} hides the built-in `{}`", name,
                    quote_name(graph, field.owner, location), qualified),
        std::format(
            "the runtime reads only `{}`; rename the field, or remove it to set that member",
            qualified)));
    return true;
  };
  if (report_if_hiding(field.owner, field.span)) return;
  for (const ObjectId descendant : context.get_descendants(field.owner)) {
    if (report_if_hiding(descendant, graph.span(descendant))) return;
  }
}

}  // namespace

void check_hidden_member(const LintContext& context, Diagnostics& diagnostics) {
  const graph::GraphCatalog& catalog = *context.graph().data().catalog;
  // The names of built-in members come first.
  std::set<std::string_view> builtin_names;
  for (const auto& [name, member] : catalog.member_names) {
    if (is_builtin(member)) {
      builtin_names.insert(name);
    } else if (builtin_names.contains(name)) {
      check_field_name(context, catalog[member].field, name, diagnostics);
    }
  }
}

}  // namespace reliquary::analysis
