#include <format>
#include <ostream>
#include <reliquary/builtin.hpp>

#include "cli/commands.hpp"
#include "cli/formats.hpp"
#include "common/json.hpp"
#include "common/lookup.hpp"
#include "common/text.hpp"
#include "common/value_trace.hpp"

namespace reliquary::tools::cli {
namespace {

std::string_view get_origin_mod_name(const Graph& graph, const EvaluationStep& step) {
  return graph.mods()[graph.mod(get_step_origin(step)).index].name;
}

bool is_builtin_step(const Graph& graph, const EvaluationStep& step) {
  return graph.mod(get_step_origin(step)) == ModId{0};
}

std::string format_step_line(const Graph& graph, const EvaluationStep& step) {
  std::string text = format_step(graph, step);
  const bool is_assignment = step.op == Operator::assign || step.op == Operator::set;
  if (step.result.has_value() && !(is_assignment && step.result == step.operand)) {
    text += " -> " + graph.to_text(step.result);
  }
  const ObjectId origin = get_step_origin(step);
  if (is_builtin_step(graph, step)) return std::format("{}  by {}", text, graph.name(origin));
  const Location location = graph.locate(step.span);
  return std::format("{}  by {} of {} at {}:{}:{}", text, graph.short_name(origin),
                     get_origin_mod_name(graph, step), location.file, location.line,
                     location.column);
}

void write_steps(const Graph& graph, const ValueTrace& trace, std::ostream& out) {
  for (const EvaluationStep& step : trace.steps)
    out << "    " << escape_control_characters(format_step_line(graph, step)) << '\n';
}

// Returns the operations of `patch` on `member` of its target, and those of other patches on them.
ValueTrace trace_patch_changes(const Graph& graph, ObjectId patch, MemberId member) {
  ValueTrace trace = graph.trace_value(patch, member);
  std::erase_if(trace.steps,
                [&](const EvaluationStep& step) { return !graph.patch_target(step.object); });
  return trace;
}

void write_member(const Graph& graph, ObjectId object, MemberId member, bool why,
                  std::ostream& out) {
  const Value value = graph.value(object, member);
  const ValueTrace trace = why ? graph.trace_value(object, member) : ValueTrace{};
  const bool is_default = trace.steps.size() == 1 && is_builtin_step(graph, trace.steps[0]);
  out << escape_control_characters(
             std::format("  {}: {}{}", graph.member_name(object, member),
                         value.has_value() ? graph.to_text(value) : "(no value)",
                         is_default ? "  (built-in default)" : ""))
      << '\n';
  if (!is_default) write_steps(graph, trace, out);
  if (const Value effective = get_effective_value(graph, object, member); effective != value) {
    out << std::format("    in effect: {}\n", graph.to_text(effective));
  }
}

void write_object_text(const Graph& graph, ObjectId object, bool why, std::ostream& out) {
  std::vector<std::string_view> parents;
  for (const ObjectId parent : graph.parents(object)) parents.push_back(graph.name(parent));
  const ObjectId target = graph.patch_target(object);
  std::string heading{graph.name(object)};
  if (!parents.empty()) heading += std::format(" is {}", join_text(parents, ", "));
  if (target) {
    heading += std::format(", and patches {}", graph.name(target));
  } else if (graph.is_abstract(object)) {
    heading += " (abstract)";
  }
  out << escape_control_characters(heading) << '\n';
  if (!target) {
    for (const MemberId member : graph.members(object))
      write_member(graph, object, member, why, out);
    return;
  }
  for (const MemberId member : graph.changed_members(object)) {
    out << std::format("  {}:\n", graph.field(member).name);
    write_steps(graph, trace_patch_changes(graph, object, member), out);
  }
}

std::string format_json_steps(const Graph& graph, const ValueTrace& trace) {
  std::vector<std::string> steps;
  for (const EvaluationStep& step : trace.steps) {
    const Location location = graph.locate(step.span);
    steps.push_back(std::format(
        R"({{"operator": "{}", "operand": {}, "value": {}, "object": {}, "patch": {}, "mod": {}, )"
        R"("file": {}, "line": {}, "column": {}}})",
        get_operator_name(step.op), to_json_value(graph, step.operand),
        to_json_value(graph, step.result), to_json_string(graph.name(step.object)),
        step.patch ? to_json_string(graph.name(step.patch)) : "null",
        to_json_string(get_origin_mod_name(graph, step)), to_json_string(location.file),
        location.line, location.column));
  }
  return std::format("[{}]", join_text(steps, ", "));
}

void write_object_json(const Graph& graph, ObjectId object, bool why, std::ostream& out) {
  const auto format_key = [](std::string_view name) {
    return "\n  " + to_json_string(name) + ": ";
  };
  const auto write_section = [&out](std::string_view name,
                                    const std::vector<std::string>& entries) {
    out << std::format(", \"{}\": {{{}\n}}", name, join_text(entries, ","));
  };
  std::vector<std::string> parents;
  std::vector<std::string> members;
  std::vector<std::string> traces;
  for (const ObjectId parent : graph.parents(object)) {
    parents.push_back(to_json_string(graph.name(parent)));
  }
  for (const MemberId member : graph.members(object)) {
    const Value value = graph.value(object, member);
    if (!value.has_value()) continue;
    const std::string prefix = format_key(graph.member_name(object, member));
    members.push_back(prefix + to_json_value(graph, value));
    if (why) traces.push_back(prefix + format_json_steps(graph, graph.trace_value(object, member)));
  }
  out << std::format(R"({{"name": {}, "parents": [{}])", to_json_string(graph.name(object)),
                     join_text(parents, ", "));
  write_section("members", members);
  if (why) write_section("history", traces);
  if (const ObjectId target = graph.patch_target(object)) {
    std::vector<std::string> changed;
    for (const MemberId member : graph.changed_members(object)) {
      changed.push_back(format_key(graph.field(member).name) +
                        format_json_steps(graph, trace_patch_changes(graph, object, member)));
    }
    out << R"(, "patches": )" << to_json_string(graph.name(target));
    write_section("changes", changed);
  }
  out << "}\n";
}

int report_failure(std::span<const Diagnostic> diagnostics, OutputFormat format, Console& console) {
  if (format == OutputFormat::text) return report_errors(diagnostics, console);
  write_json(console.out, diagnostics);
  return exit_failure;
}

}  // namespace

int run_show(const ShowOptions& options, Console& console) {
  const LoadResult loaded = load_mods(options.mods, console);
  if (!loaded) return report_failure(loaded.diagnostics(), options.format, console);
  Graph graph = loaded.graph();
  const Expected<ObjectId> object = find_object(graph, options.object);
  if (!object) return report_usage_error(object.error(), console);
  for (const std::string& name : options.apply) {
    const Expected<ObjectId> patch = find_object(graph, name);
    if (!patch) return report_usage_error("--apply: " + patch.error(), console);
    if (!graph.patch_target(*patch) && !graph.is_a(*patch, builtin::tech)) {
      return report_usage_error(std::format("--apply: `{}` is neither a patch nor a Tech", name),
                                console);
    }
    const PatchResult applied = graph.apply(*patch);
    if (!applied) return report_failure(applied.diagnostics, options.format, console);
    graph = applied.graph;
  }
  (options.format == OutputFormat::json ? write_object_json : write_object_text)(
      graph, *object, options.why, console.out);
  return exit_success;
}

}  // namespace reliquary::tools::cli
