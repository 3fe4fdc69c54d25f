#include "tooltip/abilities.hpp"

#include <array>

#include "tooltip/effects.hpp"

namespace reliquary::tooltip {
namespace {

Phrase describe_signal(const Context& context, ObjectId trigger, ObjectId signal) {
  const auto describe_filter = [&](MemberId member, ObjectId any_type, const char* any_noun) {
    return context.get_object(trigger, member) == any_type
               ? any_noun
               : context.describe_reference(trigger, member);
  };
  const Phrase item = describe_filter(member::trigger_item, builtin::item, "an item");
  const Phrase pool = describe_filter(member::trigger_pool, builtin::pool, "a pool");
  const Phrase start = "when " + context.self.noun;
  switch (signal.index) {
    case builtin::spawned.index:
      return start + " is created";
    case builtin::destroyed.index:
      return start + " is destroyed";
    case builtin::item_added.index:
      return start + " receives " + item;
    case builtin::item_removed.index:
      return start + " loses " + item;
    case builtin::item_used.index:
      return start + " uses " + item;
    case builtin::pool_changed.index:
      return "when " + pool + " of " + context.self.noun + " changes";
    case builtin::pool_emptied.index:
      return start + " runs out of " + pool;
    default:
      return "on " + make_name(*context.graph, signal) + context.self.mention(" of ");
  }
}

}  // namespace

Phrase describe_trigger(Context context, ObjectId trigger) {
  const ObjectId signal = context.get_object(trigger, member::trigger_event);
  const bool has_target = signal && (!builtin::is_builtin(signal) || signal == builtin::signal ||
                                     signal == builtin::item_used);
  context.target = has_target ? Subject{"the target"} : context.self;
  context.item.reset();
  const Phrase occasion =
      signal
          ? describe_signal(context, trigger, signal)
          : "every " + make_number(context.get_value(trigger, member::trigger_every).as_number()) +
                " s";
  const Phrase effects = describe_effects(context, trigger, member::trigger_effects);
  return occasion + context.describe_condition(trigger, member::trigger_when) + ": " +
         (effects.empty() ? "nothing" : effects);
}

Phrase describe_exchange(const Context& context, ObjectId exchange) {
  const Phrase costs =
      join_phrases(std::array{context.describe_amounts(exchange, member::exchange_takes),
                              context.describe_amounts(exchange, member::exchange_price)},
                   ", ");
  const Phrase gains = context.describe_amounts(exchange, member::exchange_gives);
  return (costs.empty() ? "nothing" : costs) + (gains.empty() ? "" : " for " + gains) +
         context.describe_condition(exchange, member::exchange_when);
}

Phrase describe_use_cost(const Context& context, ObjectId use, ObjectId item) {
  Phrase consumption;
  if (const std::int64_t count = context.get_value(use, member::use_consumes).as_int(); count > 1) {
    const bool has_durability = !context.get_value(item, member::item_durability).is_null();
    consumption =
        make_count(count) + " " + (has_durability ? "durability" : make_name(*context.graph, item));
  }
  const Phrase costs =
      join_phrases(std::array{context.describe_amounts(use, member::use_cost),
                              context.describe_amounts(use, member::use_price), consumption},
                   ", ");
  return join_phrases(std::array{costs.empty() ? costs : "costs " + costs,
                                 describe_cooldown(context, use, member::use_cooldown)},
                      ", ");
}

Phrase describe_cooldown(const Context& context, ObjectId ability, MemberId member) {
  const ObjectId cooldown = context.get_object(ability, member);
  if (!cooldown) return {};
  const std::int64_t charges = context.get_value(cooldown, member::cooldown_charges).as_int();
  return context.describe_amount(context.get_value(cooldown, member::cooldown_seconds),
                                 member::cooldown_seconds) +
         " s cooldown" + (charges > 1 ? " with " + make_count(charges) + " charges" : "");
}

}  // namespace reliquary::tooltip
