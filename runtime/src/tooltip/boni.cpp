#include "tooltip/boni.hpp"

#include <reliquary/formula.hpp>

namespace reliquary::tooltip {
namespace {

Phrase describe_stat_change(const Context& context, ObjectId bonus) {
  const auto describe = [&](MemberId member, bool is_signed) {
    return context.describe_amount(context.get_value(bonus, member), member, is_signed);
  };
  const auto is_set = [&](MemberId member, std::int64_t neutral_value) {
    return !is_constant(context.get_value(bonus, member), Number::from_integer(neutral_value));
  };
  Phrase result;
  if (is_set(member::stat_bonus_add, 0)) result += describe(member::stat_bonus_add, true) + " ";
  if (is_set(member::stat_bonus_percent, 0)) {
    result += describe(member::stat_bonus_percent, true) + "% ";
  }
  if (is_set(member::stat_bonus_multiply, 1)) {
    result += "×" + describe(member::stat_bonus_multiply, false) + " ";
  }
  Phrase bounds;
  if (!context.get_value(bonus, member::stat_bonus_at_least).is_null()) {
    bounds += " at least " + describe(member::stat_bonus_at_least, false);
  }
  if (!context.get_value(bonus, member::stat_bonus_at_most).is_null()) {
    bounds += (bounds.empty() ? " at most " : " and at most ") +
              describe(member::stat_bonus_at_most, false);
  }
  if (result.empty() && bounds.empty()) return {};
  const char* separator = result.empty() || bounds.empty() ? "" : ",";
  return result + context.describe_reference(bonus, member::stat_bonus_stat) + separator + bounds;
}

}  // namespace

Subject get_scope_subject(const Context& context, ObjectId scope, const Phrase& noun) {
  if (context.is_a(scope, builtin::self)) return context.self;
  if (context.is_a(scope, builtin::target)) return context.target;
  if (context.is_a(scope, builtin::carrier)) return context.carrier;
  if (context.is_a(scope, builtin::used_item)) {
    return {"the item", false, context.item.value_or(ItemRef{}).entity};
  }
  if (context.is_a(scope, builtin::owned)) return {"each " + noun + " of the player"};
  if (context.is_a(scope, builtin::allied)) return {"each allied " + noun};
  if (context.is_a(scope, builtin::hostile)) return {"each hostile " + noun};
  if (context.is_a(scope, builtin::link)) {
    return {"each " + noun + " in " + make_name(*context.graph, scope)};
  }
  const ObjectId inventory = context.get_object(scope, member::contents_inventory);
  if (inventory == builtin::inventory) return {"each carried " + noun};
  return {"each " + noun + " in " + make_name(*context.graph, inventory)};
}

bool has_self_scope(const Graph& graph, ObjectId bonus) {
  return graph.is_a(get_bonus_scope(graph, bonus), builtin::self);
}

Phrase describe_bonus(const Context& context, ObjectId bonus, bool has_landed) {
  const Graph& graph = *context.graph;
  const ObjectId scope = has_landed ? builtin::self : get_bonus_scope(graph, bonus);
  const Phrase types =
      make_name_list(graph, list_objects(graph, bonus, member::bonus_player_wide), " or ");
  const Subject recipient = get_scope_subject(context, scope, types.empty() ? "entity" : types);
  const Context landed{context.graph, context.world, recipient};

  std::vector<Phrase> changes;
  if (graph.is_a(bonus, builtin::stat_bonus)) {
    changes.push_back(describe_stat_change(landed, bonus));
  }
  if (graph.is_a(bonus, builtin::resource_bonus)) {
    constexpr MemberId rate = member::resource_bonus_per_second;
    changes.push_back(landed.describe_amount(graph.value(bonus, rate), rate, true) + " " +
                      landed.describe_reference(bonus, member::resource_bonus_resource) +
                      " a second");
  }
  Phrase result = join_phrases(changes, " and ");
  if (result.empty()) result = make_name(graph, bonus);
  const bool is_self = graph.is_a(scope, builtin::self);
  if (!is_self) result += " for " + recipient.noun;
  if (!types.empty() && (is_self || graph.is_a(scope, builtin::carrier))) {
    result += " (" + types + " only)";
  }
  return result + landed.describe_condition(bonus, member::bonus_when);
}

}  // namespace reliquary::tooltip
