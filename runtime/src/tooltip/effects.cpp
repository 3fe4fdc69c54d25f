#include "tooltip/effects.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "tooltip/boni.hpp"

namespace reliquary::tooltip {
namespace {

// Nested lists can expand to 65,536 effects.
constexpr int max_described_effects = 64;

// No member marks a pool as health, so its conventional names do.
bool is_health(const Graph& graph, ObjectId pool) {
  constexpr auto names = std::to_array<std::string_view>({"Health", "HitPoints", "HP", "Life"});
  return std::ranges::contains(names, graph.name(pool).substr(graph.name(pool).rfind('.') + 1));
}

// In each private function, `context.target` is the recipient.
class EffectWriter {
 public:
  Phrase describe_list(const Context& context, Value effects, const char* separator) {
    return make_list(effects.as_set(), separator,
                     [&](Value effect) { return describe_effect(context, effect.as_object()); });
  }

 private:
  Phrase describe_effect(const Context& outer_context, ObjectId effect) {
    if (++effect_count_ > max_described_effects) {
      return effect_count_ == max_described_effects + 1 ? "…" : "";
    }
    Context context = outer_context;
    context.target = get_scope_subject(
        outer_context, outer_context.get_object(effect, member::effect_scope), "entity");
    // An effect that inherits from several built-in ones runs the action of each.
    std::vector<Phrase> actions;
    for (const ObjectId ancestor : context.graph->linearization(effect)) {
      if (!builtin::is_builtin(ancestor)) continue;
      if (Phrase action = describe_action(context, effect, ancestor); !action.empty()) {
        actions.push_back(std::move(action));
      }
    }
    if (actions.empty()) {
      actions.push_back(make_name(*context.graph, effect) + context.target.mention(" on "));
    }
    return join_phrases(actions, " and ") + context.describe_condition(effect, member::effect_when);
  }

  // Returns an empty phrase if the built-in object `type` has no action.
  Phrase describe_action(const Context& context, ObjectId effect, ObjectId type) {
    const Subject& recipient = context.target;
    const auto describe_change = [&](MemberId member) {
      return context.describe_amount(context.get_value(effect, member), member, true);
    };
    const auto describe_reference = [&](MemberId member) {
      return context.describe_reference(effect, member);
    };
    const auto describe_items = [&](MemberId member) {
      const Phrase items = context.describe_amounts(effect, member);
      return items.empty() ? "nothing" : items;
    };
    switch (type.index) {
      case builtin::change_pool.index:
        if (const auto amount = context.evaluate(
                context.get_value(effect, member::change_pool_amount), member::change_pool_amount);
            amount && *amount < Number{} &&
            is_health(*context.graph, context.get_object(effect, member::change_pool_pool))) {
          return make_number(-*amount) + " damage to " + recipient.noun;
        }
        return describe_change(member::change_pool_amount) + " " +
               describe_reference(member::change_pool_pool) + recipient.mention(" to ");
      case builtin::change_resource.index:
        return describe_change(member::change_resource_amount) + " " +
               describe_reference(member::change_resource_resource) +
               recipient.mention(" to the owner of ");
      case builtin::grant_bonus.index:
        return describe_grant(context, effect);
      case builtin::revoke_bonus.index:
        return "removes " + describe_reference(member::revoke_bonus_bonus) +
               recipient.mention(" from ");
      case builtin::change_durability.index:
        return describe_change(member::change_durability_amount) + " durability" +
               recipient.mention(" to ");
      case builtin::give_items.index:
        if (context.get_value(effect, member::give_items_on_ground).as_bool()) {
          return "drops " + describe_items(member::give_items_items) +
                 recipient.mention(" beside ");
        }
        return "gives " + describe_items(member::give_items_items) + recipient.mention(" to ");
      case builtin::take_items.index:
        return "takes " + describe_items(member::take_items_items) + recipient.mention(" from ");
      case builtin::drop_items.index:
        return "makes " + recipient.noun + " drop each " +
               describe_reference(member::drop_items_item);
      case builtin::apply_exchange.index:
        return "makes the exchange " + describe_reference(member::apply_exchange_exchange) +
               recipient.mention(" for ");
      case builtin::transform_entity.index:
        return "turns " + recipient.noun + " into " +
               describe_reference(member::transform_entity_into);
      case builtin::destroy_entity.index:
        return "destroys " + recipient.noun;
      case builtin::effect_list.index:
        return describe_nested_list(context, effect);
      case builtin::random_effect.index:
        return describe_random_choice(context, effect);
      default:
        return {};
    }
  }

  static Phrase describe_grant(const Context& context, ObjectId effect) {
    const Context source{.graph = context.graph,
                         .world = context.world,
                         .self = context.target,
                         .carrier{"its carrier"}};
    const ObjectId bonus = context.get_object(effect, member::grant_bonus);
    const Value seconds = context.get_value(effect, member::grant_seconds);
    const Phrase duration =
        seconds.is_null()
            ? Phrase{}
            : " for " + context.describe_amount(seconds, member::grant_seconds) + " s";
    const Phrase change = describe_bonus(source, bonus, false);
    if (!has_self_scope(*context.graph, bonus)) {
      return "grants " + context.target.noun + " " + change + duration;
    }
    return change + context.target.mention(" on ") + (duration.empty() ? " permanently" : duration);
  }

  Phrase describe_nested_list(const Context& context, ObjectId effect) {
    const Value effects = context.get_value(effect, member::effect_list_effects);
    if (effects.as_set().empty()) return "nothing";
    const Phrase list = describe_list(context, effects, " and ");
    // A condition applies to the whole list.
    const bool needs_parentheses = effects.as_set().size() > 1 &&
                                   !context.describe_condition(effect, member::effect_when).empty();
    return needs_parentheses ? "(" + list + ")" : list;
  }

  Phrase describe_random_choice(const Context& context, ObjectId effect) {
    constexpr MemberId member = member::random_effect_weights;
    const std::span<const MapEntry> weights = context.get_value(effect, member).as_map();
    std::optional<Number> total = Number{};
    for (const MapEntry& entry : weights) {
      const std::optional<Number> weight = context.evaluate(entry.value, member);
      total = total && weight ? std::optional{*total + *weight} : std::nullopt;
    }
    if (total == Number{}) return "nothing";
    return "at random " + make_list(weights, " or ", [&](const MapEntry& entry) {
             const std::optional<Number> weight = context.evaluate(entry.value, member);
             if (weight == Number{}) return Phrase{};
             const Phrase choice = describe_effect(context, entry.key.as_object());
             if (choice.empty()) return Phrase{};
             if (!total || !weight) {
               return choice + " (weight " + context.describe_amount(entry.value, member) + ")";
             }
             // Dividing by 100 first rounds the percentage to two decimal places.
             const Number percentage =
                 *weight / *total / Number::from_integer(100) * Number::from_integer(10'000);
             return choice + " (" + make_number(percentage) + "%)";
           });
  }

  int effect_count_ = 0;
};

}  // namespace

Phrase describe_effects(const Context& context, ObjectId ability, MemberId member) {
  return EffectWriter{}.describe_list(context, context.get_value(ability, member), ", ");
}

}  // namespace reliquary::tooltip
