#include <format>

#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

// Returns a current name that resolves to the referenced object and is qualified like the written
// one, or else its full name. Returns an empty view if neither resolves to it.
std::string_view find_current_name(const Graph& graph, const Reference& reference) {
  const std::string_view full = graph.name(reference.object);
  const std::string_view local = graph.short_name(reference.object);
  const std::string_view prefix = full.substr(0, full.size() - local.size());
  const bool qualified = get_text(graph, reference.span).starts_with(prefix);
  for (const std::string_view name : {qualified ? full : local, full}) {
    if (graph.resolve_name_in_file(name, reference.span.file, reference.from) == reference.object)
      return name;
  }
  return {};
}

Diagnostic make_diagnostic(const Graph& graph, Span location, std::string_view name,
                           bool is_unambiguous) {
  Diagnostic found =
      make_warning(graph, "former-name", location,
                   std::format("`{}` is a former name of `{}`", get_text(graph, location), name),
                   std::format("write `{}`", name));
  found.fix = Fix{found.label, {{found.location, std::string{name}}}, is_unambiguous};
  return found;
}

// Returns `span` without enclosing quotes.
Span strip_quotes(const Graph& graph, Span span) {
  const std::string_view text = get_text(graph, span);
  if (text.starts_with('"') || text.starts_with('\''))
    return {span.file, span.begin + 1, span.end - 1};
  return span;
}

}  // namespace

void check_former_name(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  for (Reference reference : context.loaded().references()) {
    if (!reference.through_alias || !context.is_requested(reference.span)) continue;
    reference.span = strip_quotes(graph, reference.span);
    Span location = reference.span;
    if (!reference.member) {
      const std::string_view name = find_current_name(graph, reference);
      diagnostics.push_back(make_diagnostic(
          graph, location, name.empty() ? graph.name(reference.object) : name, !name.empty()));
    } else if (!is_builtin(reference.member)) {  // `items` is a synonym, not a former name
      location.begin += static_cast<std::uint32_t>(get_text(graph, location).rfind('.') + 1);
      const std::string_view name = graph.field(reference.member).name;
      if (get_text(graph, location) == name) continue;
      const ObjectId target = graph.get_final_patch_target(reference.from);
      const auto resolved = graph.find_member(target ? target : reference.from, name);
      const bool qualified = location.begin != reference.span.begin;
      diagnostics.push_back(make_diagnostic(
          graph, location, name, qualified || (resolved && *resolved == reference.member)));
    }
  }
}

}  // namespace reliquary::analysis
