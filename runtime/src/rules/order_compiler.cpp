#include <limits>

#include "rules/type_compiler.hpp"

namespace reliquary::rules {
namespace {

void add_permission(OrderPermission& permission, std::uint32_t ability, ObjectId item) {
  if (item == builtin::item && ability < 64) {
    set_bit(&permission.any_item_mask, ability);
  } else {
    permission.entries.push_back({ability, item});
  }
}

CooldownRules compile_cooldown(GraphReader& reader, ObjectId ability, MemberId member) {
  const ObjectId cooldown = reader.read_value(ability, member).as_object();
  if (!cooldown) return {};
  return {reader.catalog().get_type(cooldown),
          reader.read_value(cooldown, member::cooldown_charges).as_int(),
          reader.read_expression(cooldown, member::cooldown_seconds)};
}

ExpressionMap<TypeId> read_amounts(GraphReader& reader, ObjectId object, MemberId member) {
  return read_expression_map(reader, object, member,
                             [&](ObjectId key) { return reader.catalog().get_type(key); });
}

UseRules compile_use(GraphReader& reader, ObjectId object, std::uint32_t ability) {
  return {.ability = ability,
          .item = reader.read_value(object, member::use_item).as_object(),
          .consumes = reader.read_value(object, member::use_consumes).as_int(),
          .always = reader.read_value(object, member::use_always).as_bool(),
          .when = reader.read_expression(object, member::use_when),
          .cooldown = compile_cooldown(reader, object, member::use_cooldown),
          .cost = read_amounts(reader, object, member::use_cost),
          .price = read_amounts(reader, object, member::use_price),
          .effects = read_effects(reader, object, member::use_effects)};
}

std::vector<TakenItems> compile_takes(GraphReader& reader, ObjectId exchange) {
  std::vector<TakenItems> takes;
  for (const auto& [key, count] : reader.read_value(exchange, member::exchange_takes).as_map()) {
    const ObjectId type = key.as_object();
    if (count.as_int() <= 0) continue;
    takes.push_back({type, reader.get_info(type).item, count.as_int(), takes.empty()});
  }
  // A general key must not take the item that a more specific one needs.
  std::ranges::stable_sort(takes, std::greater{}, [&](const TakenItems& entry) {
    return entry.item != no_item ? std::numeric_limits<std::size_t>::max()
                                 : reader.read_ancestors(entry.type).size();
  });
  return takes;
}

ExchangeRules compile_exchange(GraphReader& reader, ObjectId object, std::uint32_t ability) {
  return {.ability = ability,
          .takes = compile_takes(reader, object),
          .gives = read_item_counts(reader, object, member::exchange_gives),
          .price = read_amounts(reader, object, member::exchange_price),
          .limit = get_int_or(reader.read_value(object, member::exchange_limit),
                              std::numeric_limits<std::int64_t>::max()),
          .when = reader.read_expression(object, member::exchange_when),
          .cooldown = compile_cooldown(reader, object, member::exchange_cooldown)};
}

}  // namespace

TriggerRules compile_trigger(GraphReader& reader, ObjectId object, std::uint32_t ability) {
  return {.ability = ability,
          .type = reader.catalog().get_type(object),
          .signal = reader.read_value(object, member::trigger_event).as_object(),
          .period_ms = to_milliseconds(reader.read_millionths(object, member::trigger_every)),
          .item = reader.read_value(object, member::trigger_item).as_object(),
          .pool = reader.read_value(object, member::trigger_pool).as_object(),
          .when = reader.read_expression(object, member::trigger_when),
          .cooldown = compile_cooldown(reader, object, member::trigger_cooldown),
          .effects = read_effects(reader, object, member::trigger_effects)};
}

void compile_orders(CompiledType& compiled, GraphReader& reader) {
  std::vector<std::pair<ObjectId, std::uint32_t>> exchange_indexes;
  for (std::uint32_t ability = 0; ability < compiled.abilities.size(); ++ability) {
    const ObjectId object = reader.catalog()[compiled.abilities[ability]].object;
    const auto permit = [&](OrderPermission& permission, ObjectId type, MemberId item) {
      if (!reader.is_a(object, type)) return;
      add_permission(permission, ability, reader.read_value(object, item).as_object());
    };
    permit(compiled.pickup, builtin::pickup_item, member::pickup_item);
    permit(compiled.drop, builtin::drop_item, member::drop_item);
    permit(compiled.transfer, builtin::transfer_item, member::transfer_item);
    if (reader.is_a(object, builtin::use_item)) {
      compiled.uses.push_back(compile_use(reader, object, ability));
    }
    if (reader.is_a(object, builtin::exchange)) {
      compiled.exchanges.push_back(compile_exchange(reader, object, ability));
      exchange_indexes.emplace_back(object, static_cast<std::uint32_t>(compiled.exchanges.size()));
    }
    if (reader.is_a(object, builtin::trigger)) {
      TriggerRules trigger = compile_trigger(reader, object, ability);
      (trigger.signal ? compiled.signal_triggers : compiled.periodic_triggers)
          .push_back(std::move(trigger));
    }
  }
  compiled.exchange_indexes = ObjectMap{exchange_indexes};
}

}  // namespace reliquary::rules
