#include <format>

#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

bool moves_items(const Graph& graph, ObjectId ability) {
  return graph.is_a(ability, builtin::pickup_item) || graph.is_a(ability, builtin::drop_item) ||
         graph.is_a(ability, builtin::transfer_item);
}

bool has_room(const LintContext& context, ObjectId ability) {
  if (context.is_open(ability)) return true;
  return context.graph().is_a(ability, builtin::inventory) &&
         (context.graph().value(ability, member::inventory_slots).as_int() > 0 ||
          context.may_change(ability, member::inventory_slots)) &&
         context.any_referenced(ability, member::inventory_allowed_items,
                                [](ObjectId) { return true; });
}

// Finds an ability of an entity that moves items although the entity can never hold one. An item
// can enable an inventory only from within another, so only the entity's own inventories matter.
class UnusableAbilityFinder {
 public:
  explicit UnusableAbilityFinder(const LintContext& context)
      : context_{context}, by_origin_(context.graph().object_count()) {}

  ObjectId operator()(ObjectId entity) {
    const ObjectId from = find_origin(context_.graph(), entity, member::game_entity_abilities);
    std::optional<ObjectId>& mover = by_origin_[from.index];
    if (!mover) mover = find_in_abilities(from);
    const auto is_usable_inventory = [&](ObjectId ability) { return has_room(context_, ability); };
    if (!*mover || context_.is_open(entity) ||
        context_.any_added(entity, member::game_entity_abilities, is_usable_inventory)) {
      return {};
    }
    return *mover;
  }

 private:
  [[nodiscard]] ObjectId find_in_abilities(ObjectId entity) const {
    const auto list = context_.graph().value(entity, member::game_entity_abilities).as_set();
    const auto moves = [&](Value ability) {
      return moves_items(context_.graph(), ability.as_object());
    };
    const auto is_usable_inventory = [&](Value ability) {
      return has_room(context_, ability.as_object());
    };
    const auto mover = std::ranges::find_if(list, moves);
    return mover == list.end() || std::ranges::any_of(list, is_usable_inventory)
               ? ObjectId{}
               : mover->as_object();
  }

  const LintContext& context_;
  std::vector<std::optional<ObjectId>> by_origin_;
};

Diagnostic make_diagnostic(const LintContext& context, ObjectId entity, ObjectId mover) {
  const Graph& graph = context.graph();
  const ValueTrace trace = graph.trace_value(entity, member::game_entity_abilities);
  const EvaluationStep& step = find_adding_step(trace.steps, Value::object(mover));
  const Span listed = context.find_element_span(step, mover);
  const bool own = step.object == entity;
  const Span location = own ? listed : graph.span(entity);
  Diagnostic found = make_warning(
      graph, "no-inventory", location,
      std::format("{} has {} but can never hold an item", quote_name(graph, entity, location),
                  quote_name(graph, mover, location)),
      "add an Inventory to its `abilities`");
  if (own) {
    found.fix = make_removal_fix(graph, context.get_trees(), location);
  } else {
    found.notes.push_back({"it inherits the ability from here", graph.locate(listed)});
  }
  for_each_object(graph.value(entity, member::game_entity_abilities), [&](ObjectId ability) {
    if (!graph.is_a(ability, builtin::inventory)) return;
    found.label =
        std::format("{} needs slots and allowed items", quote_name(graph, ability, location));
  });
  return found;
}

}  // namespace

void check_no_inventory(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  UnusableAbilityFinder find_unusable{context};
  // A type with a descendant that uses the ability is treated as a base, even if it is not
  // abstract.
  const auto uses_ability = [&](ObjectId descendant) {
    return !graph.is_abstract(descendant) && !find_unusable(descendant);
  };
  std::vector<bool> is_invalid(graph.object_count());
  for (const ObjectId entity : context.get_descendants(builtin::game_entity)) {
    is_invalid[entity.index] = context.is_subject(entity) && find_unusable(entity) &&
                               std::ranges::none_of(context.get_descendants(entity), uses_ability);
  }
  const auto is_error = [&](ObjectId entity) -> bool { return is_invalid[entity.index]; };
  for (const ObjectId entity : context.get_descendants(builtin::game_entity)) {
    if (is_error(entity) && std::ranges::none_of(graph.parents(entity), is_error)) {
      diagnostics.push_back(make_diagnostic(context, entity, find_unusable(entity)));
    }
  }
}

}  // namespace reliquary::analysis
