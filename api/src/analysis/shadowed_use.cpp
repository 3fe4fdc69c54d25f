#include <format>
#include <map>
#include <set>

#include "analysis/budget.hpp"
#include "analysis/holder_index.hpp"
#include "analysis/inherited_findings.hpp"
#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

Diagnostic make_hidden_use_warning(const Graph& graph, Span location, ObjectId use, ObjectId winner,
                                   Span winner_location) {
  const std::string winner_name = quote_name(graph, winner, location);
  Diagnostic found = make_warning(
      graph, "shadowed-use", location,
      std::format("{} is hidden by {}: both use {}", quote_name(graph, use, location), winner_name,
                  quote_name(graph, graph.value(use, member::use_item).as_object(), location)),
      "only an order that names this ability runs it; merge their `effects`, or change `item`");
  found.notes.push_back(
      {std::format("any other order runs {}", winner_name), graph.locate(winner_location)});
  return found;
}

// Compares the UseItems in one list member of all objects.
class UseCheck {
 public:
  UseCheck(const LintContext& context, MemberId list)
      : context_{context}, graph_{context.graph()}, list_{list}, budget_{graph_, 4} {}

  void add(ObjectId object) {
    const Value abilities = graph_.value(object, list_);
    if (count_elements(abilities) == 0 || budget_.is_exhausted() ||
        find_origin(graph_, object, list_) != object) {
      return;
    }
    budget_.consume(count_elements(abilities));
    const std::map<ObjectId, ObjectId> winners = find_winners(abilities);
    bool has_hidden_use = false;
    for_each_object(abilities, [&](ObjectId use) {
      const ObjectId item = get_item(use);
      if (item && winners.at(item) != use) has_hidden_use = true;
    });
    if (has_hidden_use && !context_.may_change(object, list_)) objects_.push_back(object);
  }

  void report(Diagnostics& diagnostics) {
    for (const ObjectId object : objects_) {
      const ValueTrace trace = graph_.trace_value(object, list_);
      budget_.consume(trace.steps.size() * count_elements(graph_.value(object, list_)));
      if (budget_.is_exhausted()) return;
      // Overriding an inherited UseItem by adding another is idiomatic, so compare within a step.
      for (const EvaluationStep& step : trace.steps) {
        if (step.object == object && !is_removal(step)) report_step(step, diagnostics);
      }
    }
  }

 private:
  [[nodiscard]] ObjectId get_item(ObjectId ability) const {
    return graph_.value(ability, member::use_item).as_object();
  }

  // Returns the UseItem that an order takes for each `item`. Own abilities are in listed order, and
  // those that items enable in the order of their names.
  [[nodiscard]] std::map<ObjectId, ObjectId> find_winners(Value abilities) const {
    std::map<ObjectId, ObjectId> winners;
    for_each_object(abilities, [&](ObjectId use) {
      if (!get_item(use)) return;
      ObjectId& winner = winners[get_item(use)];
      if (!winner || list_ == member::game_entity_abilities ||
          graph_.name(use) > graph_.name(winner)) {
        winner = use;
      }
    });
    return winners;
  }

  // Returns the UseItems that win in `object` or a descendant, which may have removed others.
  std::set<ObjectId> find_effective_uses(ObjectId object) {
    std::set<ObjectId> effective;
    context_.any_instance(object, [&](ObjectId descendant) {
      const Value abilities = graph_.value(descendant, list_);
      if (descendant == object || find_origin(graph_, descendant, list_) != object) {
        budget_.consume(count_elements(abilities));
        for (const auto& [item, winner] : find_winners(abilities)) effective.insert(winner);
      }
      return budget_.is_exhausted_by_step();
    });
    return effective;
  }

  [[nodiscard]] bool may_be_disabled(ObjectId use, ObjectId fallback) const {
    return std::ranges::any_of(graph_.linearization(use), [&](ObjectId type) {
      return !graph_.is_a(fallback, type) &&
             context_.is_referenced_in(type, member::entry_disable_abilities);
    });
  }

  void report_step(const EvaluationStep& step, Diagnostics& diagnostics) {
    const std::map<ObjectId, ObjectId> winners = find_winners(step.operand);
    const std::set<ObjectId> effective = find_effective_uses(step.object);
    if (budget_.is_exhausted()) return;
    for_each_object(step.operand, [&](ObjectId use) {
      const ObjectId item = get_item(use);
      if (!item) return;
      const ObjectId winner = winners.at(item);
      if (winner == use || effective.contains(use) || may_be_disabled(winner, use) ||
          context_.may_change(use, member::use_item) ||
          context_.may_change(winner, member::use_item)) {
        return;
      }
      diagnostics.push_back(make_hidden_use_warning(graph_, context_.find_element_span(step, use),
                                                    use, winner,
                                                    context_.find_element_span(step, winner)));
    });
  }

  const LintContext& context_;
  const Graph& graph_;
  MemberId list_;
  Budget budget_;
  std::vector<ObjectId> objects_;  // those whose own list has two UseItems for one item
};

// Compares an entity's own UseItems with those that holding their item enables, which come later.
class EnabledUseCheck {
 public:
  explicit EnabledUseCheck(const LintContext& context)
      : context_{context}, graph_{context.graph()}, budget_{graph_}, holders_{context} {}

  void report(Diagnostics& diagnostics) {
    InheritedFindings findings{context_, member::game_entity_abilities};
    std::map<std::pair<ObjectId, ObjectId>, ObjectId> winners;  // by entity and hidden UseItem
    const bool is_incomplete = context_.any_instance(builtin::game_entity, [&](ObjectId entity) {
      const Value abilities = graph_.value(entity, member::game_entity_abilities);
      budget_.consume(count_elements(abilities));
      for_each_object(abilities, [&](ObjectId use) {
        if (!graph_.is_a(use, builtin::use_item)) return;
        const ObjectId winner = find_winner(entity, use);
        if (winner) winners[{entity, use}] = winner;
        findings.add(entity, use, !winner);
      });
      return budget_.is_exhausted() || holders_.is_exhausted();
    });
    if (is_incomplete) return;
    for (const InheritedFinding& finding : findings.collect()) {
      const ObjectId winner = winners.at({finding.object, finding.key});
      diagnostics.push_back(make_hidden_use_warning(graph_, finding.location, finding.key, winner,
                                                    graph_.span(winner)));
    }
  }

 private:
  // Returns a UseItem that hides `use`, if `entity` gains one in every way to hold the item.
  ObjectId find_winner(ObjectId entity, ObjectId use) {
    const ObjectId type = graph_.value(use, member::use_item).as_object();
    const bool has_rival = context_.any_referrer(type, member::use_item, [&](ObjectId other) {
      return budget_.is_exhausted_by_step() || (other != use && context_.is_item_enabled(other));
    });
    if (!has_rival || budget_.is_exhausted() || context_.is_open(entity)) return {};
    ObjectId winner;
    for (const ObjectId inventory : holders_.get_inventories(entity)) {
      const bool is_reachable = context_.any_instance(type, [&](ObjectId item) {
        return holders_.get_entries().any_entry(inventory, item, [&](ObjectId entry) {
          winner = find_enabled_rival(entry, item, use);
          return !winner;
        });
      });
      if (is_reachable) return {};
    }
    return winner;
  }

  // Returns an invalid id if `entry` disables `use`, because that shows the intent to replace it.
  ObjectId find_enabled_rival(ObjectId entry, ObjectId item, ObjectId use) {
    ObjectId rival;
    const auto is_rival = [&](Value other) {
      if (other.as_object() != use &&
          graph_.value(other.as_object(), member::use_item) == graph_.value(use, member::use_item))
        rival = other.as_object();
      return budget_.is_exhausted_by_step() || static_cast<bool>(rival);
    };
    if (context_.any_referenced(entry, member::entry_disable_abilities, [&](ObjectId type) {
          return budget_.is_exhausted_by_step() || graph_.is_a(use, type);
        })) {
      return {};
    }
    if (!any_scalar(graph_.value(entry, member::entry_enable_abilities), is_rival) &&
        graph_.value(entry, member::entry_equips).as_bool()) {
      any_scalar(graph_.value(item, member::item_equip_abilities), is_rival);
    }
    return rival;
  }

  const LintContext& context_;
  const Graph& graph_;
  Budget budget_;
  HolderIndex holders_;
};

}  // namespace

void check_shadowed_use(const LintContext& context, Diagnostics& diagnostics) {
  if (context.get_descendants(builtin::use_item).size() < 2) return;
  for (const MemberId list : {member::game_entity_abilities, member::entry_enable_abilities,
                              member::item_equip_abilities}) {
    UseCheck check{context, list};
    for (const ObjectId object : context.get_descendants(context.graph().field(list).owner))
      check.add(object);
    check.report(diagnostics);
  }
  EnabledUseCheck{context}.report(diagnostics);
}

}  // namespace reliquary::analysis
