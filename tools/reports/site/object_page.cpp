#include <algorithm>

#include "common/value_trace.hpp"
#include "reports/objects.hpp"
#include "reports/site/pages.hpp"

namespace reliquary::tools::reports::site {
namespace {

constexpr std::size_t max_trace_elements = 20;

Html render_paragraph(std::string_view text) {
  return text.empty() ? Html{} : Html::fill("<p class=\"prose\">{}</p>\n", text);
}

template <class Term>
Html render_definition(const Term& term, const Html& detail) {
  return detail.empty() ? detail : Html::fill("<dt>{}</dt><dd>{}</dd>\n", term, detail);
}

Html render_heading(const SiteIndex& index, ObjectId object) {
  const Graph& graph = index.get_graph();
  const ModId mod = graph.mod(object);
  const auto render_link = [&](ObjectId other) {
    return other ? index.render_link(other) : Html{};
  };
  Html definitions =
      render_definition("Full name", Html::fill("<code>{}</code>", graph.name(object)));
  definitions += render_definition(
      "Mod",
      Html::fill(R"(<a href="../{}">{}</a>)", index.get_url(mod), graph.mods()[mod.index].name));
  definitions += render_definition("Is", index.render_links(graph.parents(object)));
  definitions += render_definition("Patches", render_link(graph.patch_target(object)));
  definitions += render_definition("Part of", render_link(graph.get_enclosing_object(object)));
  definitions += render_definition("Declared", index.render_location(graph.span(object)));
  const bool is_base = graph.is_abstract(object) && !graph.patch_target(object);
  return Html::fill(
      "<h1>{}<span><bdi>{}</bdi> <small class=\"line\">{}{}</small></span></h1>\n"
      "{}{}<dl>\n{}</dl>\n",
      index.render_icon(object), index.get_title(object), is_base ? "abstract " : "",
      graph.short_name(index.get_builtin_type(object)),
      render_paragraph(graph.value(object, builtin::member::entity_description).as_text()),
      render_paragraph(graph.doc(object)), definitions);
}

Html render_operation(const SiteIndex& index, const EvaluationStep& step) {
  const Html operand = index.render_value(step.operand, max_trace_elements);
  if (step.operand == step.result && (step.op == Operator::assign || step.op == Operator::set)) {
    return Html::fill("<code>{}</code> {}", get_operator_name(step.op), operand);
  }
  return Html::fill("<code>{}</code> {} → {}", get_operator_name(step.op), operand,
                    index.render_value(step.result, max_trace_elements));
}

Html render_trace(const SiteIndex& index, std::span<const EvaluationStep> steps) {
  if (steps.empty()) return {};
  // A built-in default that is replaced at once had no part in the value.
  if (steps.size() > 1 && builtin::is_builtin(steps[0].object) && !steps[0].patch &&
      steps[1].op == Operator::assign) {
    steps = steps.subspan(1);
  }
  const auto render_origin = [&](const EvaluationStep& step) {
    return Html::fill("{} <small>{}</small>", index.render_link(get_step_origin(step)),
                      index.render_location(step.span));
  };
  if (steps.size() == 1) return render_origin(steps[0]);
  Html list;
  for (const EvaluationStep& step : steps) {
    list += Html::fill("<li>{}<br><small>by</small> {}</li>", render_operation(index, step),
                       render_origin(step));
  }
  return Html::fill("<details><summary>{} <small>{} steps</small></summary><ol>{}</ol></details>",
                    index.get_graph().short_name(get_step_origin(steps.back())), steps.size(),
                    list);
}

// Built-in defaults go in a collapsed table of their own.
Html render_value_tables(const SiteIndex& index, ObjectId object) {
  const Graph& graph = index.get_graph();
  Table explicit_values{{"Member", "Value", "Set by"}};
  Table default_values = explicit_values;
  for (const MemberId member : graph.members(object)) {
    const Field& field = graph.field(member);
    const ValueTrace trace = graph.trace_value(object, member);
    const bool is_default = trace.steps.size() == 1 && builtin::is_builtin(trace.steps[0].object) &&
                            !trace.steps[0].patch && !builtin::is_builtin(object);
    const bool declares = field.owner == object && !field.doc.empty();
    (is_default ? default_values : explicit_values)
        .add_row({Html::fill("<code title=\"{}\">{}</code> <small>{}</small>{}", field.doc,
                             graph.member_name(object, member), graph.to_text(field.type),
                             declares ? Html::fill(R"( <small class="line">{}</small>)", field.doc)
                                      : Html{}),
                  index.render_value(get_effective_value(graph, object, member)),
                  render_trace(index, trace.steps)});
  }
  Html tables = explicit_values.render();
  if (const Html rest = default_values.render(); !rest.empty()) {
    tables += Html::fill("<details><summary>Built-in defaults</summary>\n{}</details>\n", rest);
  }
  return tables;
}

void add_patch_rows(const SiteIndex& index, const Graph& graph, ObjectId patch, Table& table) {
  const ObjectId target = graph.patch_target(patch);
  if (!target) return;
  for (const MemberId member : graph.changed_members(patch)) {
    const ValueTrace trace = graph.trace_value(target, member);
    for (const EvaluationStep& step : trace.steps) {
      if (step.patch != patch) continue;
      table.add_row({index.render_link(target),
                     Html::fill("<code>{}</code>", graph.field(member).name),
                     render_operation(index, step)});
    }
  }
}

// Lists the changes of a Tech or a patch. A deferred patch is applied to a copy of the graph.
Html render_change_table(const SiteIndex& index, ObjectId object) {
  const Graph& graph = index.get_graph();
  Table table{{"Object", "Member", "Change"}};
  if (graph.patch_target(object)) {
    add_patch_rows(index, graph, object, table);
    if (table.render().empty()) add_patch_rows(index, graph.apply(object).graph, object, table);
  } else if (is_concrete(graph, object, builtin::tech)) {
    const PatchResult researched = graph.apply(object);
    for (const ObjectId patch :
         list_referenced_objects(graph, object, builtin::member::tech_patches)) {
      add_patch_rows(index, researched.graph, patch, table);
    }
  }
  return table.render();
}

Html render_relations(const SiteIndex& index, ObjectId object) {
  std::map<MemberId, std::vector<ObjectId>> users;
  for (const auto& [user, member] : index.get_uses(object)) users[member].push_back(user);
  Html definitions = render_definition("Parent of", index.render_links(index.get_children(object)));
  for (const auto& [member, objects] : users) {
    definitions +=
        render_definition(Html::fill("<code>{}</code> of", index.get_graph().field(member).name),
                          index.render_links(objects));
  }
  return definitions.empty() ? definitions : Html::fill("<dl>\n{}</dl>\n", definitions);
}

}  // namespace

std::string render_object_page(const SiteIndex& index, ObjectId object) {
  Html body = render_heading(index, object);
  if (is_concrete(index.get_graph(), object, builtin::item)) {
    body += render_section("In each holder", render_holder_table(index, object));
  }
  body += render_section("Changes", render_change_table(index, object));
  body += render_section("Values", render_value_tables(index, object));
  body += render_section("Used by", render_relations(index, object));
  return render_page(index.get_graph().name(object), "../", body);
}

}  // namespace reliquary::tools::reports::site
