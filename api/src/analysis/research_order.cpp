#include <cmath>
#include <cstdint>
#include <format>
#include <map>
#include <optional>
#include <ranges>
#include <reliquary/formula.hpp>
#include <reliquary/lint.hpp>
#include <set>

#include "analysis/budget.hpp"
#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"
#include "graph/text.hpp"

namespace reliquary::analysis {
namespace {

// Steps of one class commute, apart from rounding; those of the class `other` may not.
enum class StepClass : std::uint8_t { additive, multiplicative, removal, other };

StepClass classify_step(const Field& field, const EvaluationStep& step) {
  if (is_removal(step)) return StepClass::removal;
  const ScalarType::Kind kind = field.type.element.kind;
  if (step.op == Operator::add || step.op == Operator::subtract) {
    const bool is_text =
        kind == ScalarType::Kind::text && field.type.shape != MemberType::Shape::set;
    return is_text ? StepClass::other : StepClass::additive;
  }
  // An int is truncated after each step.
  return (step.op == Operator::multiply || step.op == Operator::divide) &&
                 kind != ScalarType::Kind::integer
             ? StepClass::multiplicative
             : StepClass::other;
}

// The changes of one Tech to one member of one object.
struct TechChange {
  ObjectId tech;
  StepClass step_class;
  Span span;
};

// Ignores rounding, and the order of a collection. Formulas are compared at one sample point.
bool is_same_result(Value left, Value right) {
  if (is_collection(left) && is_collection(right)) {
    if (count_elements(left) != count_elements(right)) return false;
    const SortedKeys others{right};
    return std::ranges::all_of(left.as_set(), [&](Value key) { return others.contains(key); }) &&
           std::ranges::all_of(left.as_map(), [&](const MapEntry& entry) {
             return is_same_result(entry.value, others[entry.key]);
           });
  }
  const auto is_real = [](Value value) {
    return value.kind() == Value::Kind::number || value.kind() == Value::Kind::formula;
  };
  if (!is_real(left) || !is_real(right)) return left == right;
  const auto sample = [](Value value) {
    return static_cast<double>(evaluate_formula(value, [](const FormulaTerm& term) {
                                 return Number::from_integer(100 + term.object.index % 97);
                               }).millionths);
  };
  constexpr double tolerance_in_millionths = 10;
  return std::abs(sample(left) - sample(right)) <= tolerance_in_millionths;
}

class OrderCheck {
 public:
  explicit OrderCheck(const LintContext& context)
      : context_{context},
        graph_{context.graph()},
        budget_{graph_},
        links_{graph_, [](const MemberType& type) {
                 return contains_kind(type, ScalarType::Kind::object);
               }} {}

  // Reports each Tech once, against the first earlier one with which it does not commute.
  void check(ObjectId target, MemberId member, std::span<const TechChange> changes,
             Diagnostics& diagnostics) {
    std::map<StepClass, std::vector<const TechChange*>> earlier_by_class;
    for (const TechChange& later : changes) {
      for (const auto& [step_class, earlier_changes] : earlier_by_class) {
        if (step_class == later.step_class && step_class != StepClass::other) continue;
        for (const TechChange* earlier : earlier_changes) {
          if (budget_.is_exhausted_by_step()) return;
          if (reported_.contains(later.tech)) break;
          compare(target, member, *earlier, later, diagnostics);
        }
      }
      earlier_by_class[later.step_class].push_back(&later);
    }
  }

 private:
  std::optional<Graph> research(ObjectId first, ObjectId second) {
    std::optional<Graph> graph = graph_;
    for (const ObjectId tech : {first, second}) {
      budget_.consume(context_.estimate_research_steps(tech));
      if (!graph || budget_.is_exhausted()) return {};
      graph = try_apply_tech(*graph, tech);
    }
    return graph;
  }

  // Returns whether the game's own fields lead from `tech` to `other`, as prerequisites do.
  bool is_linked(ObjectId tech, ObjectId other) {
    std::set<ObjectId> visited{tech};
    std::vector<ObjectId> stack{tech};
    while (!stack.empty() && !visited.contains(other) && !budget_.is_exhausted()) {
      const ObjectId next = stack.back();
      stack.pop_back();
      links_.for_each(graph_, next, [&](MemberId member) {
        if (is_builtin(member)) return;
        for_each_object(graph_.value(next, member), [&](ObjectId linked) {
          if (!budget_.is_exhausted_by_step() && visited.insert(linked).second)
            stack.push_back(linked);
        });
      });
    }
    return visited.contains(other);
  }

  void compare(ObjectId target, MemberId member, const TechChange& earlier, const TechChange& later,
               Diagnostics& diagnostics) {
    const bool is_at_later = context_.is_requested(later.span);
    if ((!is_at_later && !context_.is_requested(earlier.span)) ||
        is_linked(later.tech, earlier.tech) || is_linked(earlier.tech, later.tech)) {
      return;
    }
    const std::optional<Graph> forward = research(earlier.tech, later.tech);
    const std::optional<Graph> backward = research(later.tech, earlier.tech);
    if (!forward || !backward) return;
    budget_.consume(count_elements(forward->value(target, member)));
    if (is_same_result(forward->value(target, member), backward->value(target, member))) return;

    reported_.insert(later.tech);
    const Span location = is_at_later ? later.span : earlier.span;
    const std::string first = quote_name(graph_, earlier.tech, location);
    const std::string second = quote_name(graph_, later.tech, location);
    Diagnostic found = make_warning(
        graph_, "research-order", location,
        std::format("`{}` of {} depends on the order in which {} and {} are researched",
                    graph_.member_name(target, member), quote_name(graph_, target, location), first,
                    second),
        "use the same kind of operator in both, or let them change different members");
    const auto format_value = [&](const Graph& graph) {
      return graph::quote_code(graph.to_text(graph.value(target, member)));
    };
    found.notes.push_back({std::format("{} first gives {}, and {} first gives {}", first,
                                       format_value(*forward), second, format_value(*backward))});
    found.notes.push_back(
        {"the other Tech changes it here", graph_.locate(is_at_later ? earlier.span : later.span)});
    diagnostics.push_back(std::move(found));
  }

  const LintContext& context_;
  const Graph& graph_;
  Budget budget_;
  MemberFilter links_;
  std::set<ObjectId> reported_;
};

}  // namespace

void check_research_order(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  if (context.get_descendants(builtin::tech).size() < 2) return;
  // Patches on different objects apply in the order of inheritance, whatever the order of research.
  std::map<std::pair<ObjectId, MemberId>, std::map<ObjectId, TechChange>> by_member;
  Budget budget{graph};
  for (const DeferredChange& change : context.get_deferred_changes()) {
    context.any_referrer(change.patch, builtin::member::tech_patches, [&](ObjectId tech) {
      if (graph.is_abstract(tech)) return budget.is_exhausted_by_step();
      for (const EvaluationStep& step : change.trace.steps) {
        if (step.modifies_previous) continue;
        const StepClass step_class = classify_step(graph.field(change.member), step);
        TechChange& known = by_member[{change.target, change.member}]
                                .try_emplace(tech, tech, step_class, step.span)
                                .first->second;
        if (known.step_class != step_class) known.step_class = StepClass::other;
      }
      return budget.is_exhausted_by_step();
    });
  }
  OrderCheck check{context};
  for (const auto& [key, by_tech] : by_member) {
    const std::vector<TechChange> changes{std::from_range, std::views::values(by_tech)};
    check.check(key.first, key.second, changes, diagnostics);
  }
}

}  // namespace reliquary::analysis
