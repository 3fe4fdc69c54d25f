#include <format>
#include <map>
#include <set>

#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

constexpr MemberId list = builtin::member::inventory_allowed_items;

class ShadowCheck {
 public:
  explicit ShadowCheck(const LintContext& context)
      : context_{context}, graph_{context.graph()}, last_(graph_.object_count()) {}

  // Calls `visit` with each entry and the effective entry for its item, which is the last.
  template <class Visit>
  void for_each_with_effective(Value entries, Visit&& visit) {
    for_each_object(entries, [&](ObjectId entry) { last_[get_item(entry).index] = entry; });
    for_each_object(entries, [&](ObjectId entry) { visit(entry, last_[get_item(entry).index]); });
  }

  bool has_duplicate_item(Value entries) {
    bool repeats = false;
    for_each_with_effective(entries,
                            [&](ObjectId entry, ObjectId winner) { repeats |= entry != winner; });
    return repeats;
  }

  // Compares only within one operand, because overriding an inherited entry by adding another is
  // idiomatic.
  void check(const EvaluationStep& step) {
    if (is_removal(step)) return;
    for_each_with_effective(step.operand, [&](ObjectId entry, ObjectId winner) {
      if (entry != winner) candidates_.push_back({step, entry, winner});
    });
  }

  // A patch, a Tech or a descendant may remove the later entry, which makes the earlier one
  // effective.
  void report(Diagnostics& diagnostics) {
    if (candidates_.empty()) return;
    for (const Candidate& candidate : candidates_) effective_[candidate.step.object];
    for (const ObjectId inventory : context_.get_descendants(builtin::inventory))
      record_effective(inventory);
    std::set<ObjectId> changeable;
    for (const DeferredChange& change : context_.get_deferred_changes()) {
      for (const EvaluationStep& step : change.trace.steps) {
        if (change.member != list || step.op == Operator::add || has_duplicate_item(step.operand))
          continue;
        for_each_object(step.operand, [&](ObjectId entry) { changeable.insert(entry); });
      }
    }
    const auto may_change = [&](ObjectId entry) {
      return changeable.contains(entry) || context_.may_change(entry, builtin::member::entry_item);
    };
    for (const Candidate& candidate : candidates_) {
      if (!effective_[candidate.step.object].contains(candidate.entry) &&
          !may_change(candidate.entry) && !may_change(candidate.winner)) {
        diagnostics.push_back(make_diagnostic(candidate));
      }
    }
  }

 private:
  struct Candidate {
    EvaluationStep step;  // only its spans and object ids are still valid
    ObjectId entry;
    ObjectId winner;
  };

  [[nodiscard]] ObjectId get_item(ObjectId entry) const {
    return graph_.value(entry, builtin::member::entry_item).as_object();
  }

  void record_effective(ObjectId inventory) {
    if (find_origin(graph_, inventory, list) != inventory) return;
    for (const ObjectId base : graph_.linearization(inventory)) {
      const auto effective = effective_.find(base);
      if (effective == effective_.end()) continue;
      for_each_with_effective(graph_.value(inventory, list),
                              [&](ObjectId, ObjectId winner) { effective->second.insert(winner); });
    }
  }

  [[nodiscard]] Diagnostic make_diagnostic(const Candidate& candidate) const {
    const auto& [step, entry, winner] = candidate;
    const Span location = context_.find_element_span(step, entry);
    Diagnostic found =
        make_warning(graph_, "shadowed-entry", location,
                     std::format("{} never applies: a later entry of the list is for {} too",
                                 quote_name(graph_, entry, location),
                                 quote_name(graph_, get_item(entry), location)),
                     "merge the two, or remove one");
    found.notes.push_back({std::format("{} replaces it", quote_name(graph_, winner, location)),
                           graph_.locate(context_.find_element_span(step, winner))});
    found.fix = make_removal_fix(graph_, context_.get_trees(), location);
    return found;
  }

  const LintContext& context_;
  const Graph& graph_;
  std::vector<ObjectId> last_;  // by item, for the current list
  std::vector<Candidate> candidates_;
  std::map<ObjectId, std::set<ObjectId>>
      effective_;  // the effective entries of an object and its descendants
};

}  // namespace

void check_shadowed_entry(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  ShadowCheck shadows{context};
  for (const ObjectId inventory : context.get_descendants(builtin::inventory)) {
    const Value entries = graph.value(inventory, list);
    if (count_elements(entries) < 2 || find_origin(graph, inventory, list) != inventory ||
        !shadows.has_duplicate_item(entries)) {
      continue;
    }
    const ValueTrace trace = graph.trace_value(inventory, list);
    for (const EvaluationStep& step : trace.steps) {
      if (step.object == inventory) shadows.check(step);
    }
  }
  for (const DeferredChange& change : context.get_deferred_changes()) {
    if (change.member != list) continue;
    for (const EvaluationStep& step : change.trace.steps) shadows.check(step);
  }
  shadows.report(diagnostics);
}

}  // namespace reliquary::analysis
