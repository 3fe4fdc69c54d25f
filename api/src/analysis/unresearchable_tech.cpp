#include <format>
#include <reliquary/lint.hpp>
#include <set>

#include "admission/item_list.hpp"
#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

using admission::find_item_with_changed_uniqueness;

std::vector<ObjectId> get_patches(const Graph& graph, ObjectId tech) {
  std::vector<ObjectId> patches;
  for_each_object(graph.value(tech, builtin::member::tech_patches),
                  [&](ObjectId patch) { patches.push_back(patch); });
  return patches;
}

// Returns the first patch of `tech` after which research would be refused.
ObjectId find_failing_patch(const Graph& graph, ObjectId tech) {
  const std::vector<ObjectId> patches = get_patches(graph, tech);
  Graph current = graph;
  for (const ObjectId patch : patches) {
    const PatchResult applied = current.apply(patch);
    if (!applied || find_item_with_changed_uniqueness(graph, applied)) return patch;
    current = applied.graph;
  }
  return patches.back();
}

// Returns the span of each statement of `patch`, from the member's name to the end of the operand.
std::vector<Span> get_statement_spans(const Graph& graph, ObjectId patch) {
  std::vector<Span> spans;
  for (const MemberId member : graph.changed_members(patch)) {
    const ValueTrace trace = graph.trace_value(patch, member);
    for (const EvaluationStep& step : trace.steps) {
      spans.push_back(
          {step.span.file, step.span.begin, std::max(step.span.end, step.operand_span.end)});
    }
  }
  return spans;
}

class TechErrorBuilder {
 public:
  TechErrorBuilder(const Graph& graph, ObjectId tech) : graph_{graph}, tech_{tech} {
    for (const ObjectId patch : get_patches(graph, tech)) {
      const std::vector<Span> more = get_statement_spans(graph, patch);
      statements_.append_range(more);
    }
    const ObjectId patch = find_failing_patch(graph, tech);
    const std::vector<Span> own = get_statement_spans(graph, patch);
    cause_span_ = own.size() == 1 ? own[0] : graph.span(patch);
  }

  [[nodiscard]] Diagnostic make_error(std::string_view reason, std::string label) const {
    return {Severity::error, "unresearchable-tech",
            std::format("{} can never be researched: {}", quote_name(graph_, tech_, cause_span_),
                        reason),
            graph_.locate(cause_span_), std::move(label)};
  }

  [[nodiscard]] Diagnostic make_error(const Diagnostic& cause) const {
    Diagnostic found = make_error(cause.message, "the rules would not load after this");
    if (is_in_a_patch(cause.location)) {
      found.location = cause.location;
      found.label = cause.label;
    } else {
      found.notes.push_back(
          {cause.label.empty() ? "the error is here" : cause.label, cause.location});
    }
    found.notes.append_range(cause.notes);
    return found;
  }

 private:
  [[nodiscard]] bool is_in_a_patch(const Location& location) const {
    return std::any_of(statements_.begin(), statements_.end(), [&](Span span) {
      return location.begin >= span.begin && location.begin < span.end &&
             location.file == graph_.file(span.file).path;
    });
  }

  const Graph& graph_;
  ObjectId tech_;
  std::vector<Span> statements_;
  Span cause_span_;
};

// Bounds the quadratic cost of many Techs that each change many objects.
constexpr std::size_t max_reached = 20'000'000;

Diagnostic make_limit_warning(const Graph& graph, ObjectId tech) {
  const Span location = graph.span(tech);
  return make_warning(
      graph, "limit", location,
      std::format("{} and the Techs after it are not tried", quote_name(graph, tech, location)),
      "the patches before it reach more than the limit of 20 million descendants in all");
}

}  // namespace

void check_unresearchable_tech(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  std::size_t reached = 0;
  for (const ObjectId tech : context.get_descendants(builtin::tech)) {
    if (graph.is_abstract(tech)) continue;
    if (reached > max_reached) {
      if (!context.is_subject(tech)) continue;
      diagnostics.push_back(make_limit_warning(graph, tech));
      return;
    }
    const PatchResult applied = graph.apply(tech);
    for (const ObjectId patch : get_patches(graph, tech)) {
      if (const ObjectId target = graph.patch_target(patch))
        reached += context.get_descendants(target).size();
    }
    const ObjectId item = find_item_with_changed_uniqueness(graph, applied);
    if (applied && !item) continue;

    const TechErrorBuilder errors{graph, tech};
    if (item) {
      diagnostics.push_back(errors.make_error(
          std::format("it changes whether {} is unique", quote_name(graph, item, graph.span(tech))),
          "`unique`, a durability, a Pool or an Inventory makes an item unique"));
    }
    // One patch can invalidate every descendant of its target, so report one error for each line.
    std::set<std::pair<std::string, std::uint32_t>> lines;
    for (const Diagnostic& cause : applied.diagnostics) {
      Diagnostic found = errors.make_error(cause);
      if (lines.emplace(found.location.file, found.location.line).second) {
        diagnostics.push_back(std::move(found));
      }
    }
  }
}

}  // namespace reliquary::analysis

std::optional<reliquary::Graph> reliquary::try_apply_tech(const Graph& graph, ObjectId tech) {
  PatchResult applied = graph.apply(tech);
  if (!applied || admission::find_item_with_changed_uniqueness(graph, applied)) return {};
  return std::move(applied.graph);
}
