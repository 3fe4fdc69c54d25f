#include <utility>

#include "command_runner.hpp"

namespace reliquary::model {

Outcome CommandRunner::execute(const ApplyEffect& command) {
  const Key self = resolve_entity(command.entity);
  const Key target = command.target ? resolve_entity(command.target) : self;
  run_effects({resolve_type(command.effect, builtin::effect)},
              {self, get_entity(self).owner, target});
  return {};
}

Outcome CommandRunner::try_command(const std::function<Outcome()>& command) {
  const State before = state_;
  try {
    const Outcome outcome = command();
    state_.update_trigger_times();
    return outcome;
  } catch (const Refusal&) {
    state_ = before;
    return {};
  }
}

void CommandRunner::run_effects(const Objects& effects, const Context& context) {
  for (const ObjectId effect : effects) {
    const ObjectId scope =
        state_.get_player_rules(context.player).get_object(effect, member::effect_scope);
    Context effect_context = context;
    for (const Key recipient : Evaluator{state_}.find_recipients(scope, context)) {
      effect_context.target = recipient;
      if (!state_.entities.contains(recipient) ||
          evaluate_member(effect, member::effect_when, effect_context) == 0) {
        continue;
      }
      run_effect_action(effect, effect_context);
      finish_step();
    }
  }
}

void CommandRunner::run_effect_action(ObjectId effect, const Context& context) {
  const Rules rules = state_.get_player_rules(context.player);
  const Key key = context.target;
  const Entity handle = get_entity(key).handle;
  const auto is_a = [&](ObjectId kind) { return rules.is_a(effect, kind); };
  const auto get_object = [&](MemberId member) { return rules.get_object(effect, member); };
  const auto evaluate = [&](MemberId member) { return evaluate_member(effect, member, context); };
  const auto try_execute = [&](const auto& command) {
    try_command([&] { return execute(command); });
  };
  // Each count is evaluated after the items of the earlier keys have changed.
  const auto for_each_count = [&](MemberId member, auto visit) {
    for (const auto& [item, formula] : rules.get_entries(effect, member)) {
      visit(item.as_object(),
            Evaluator{state_}.evaluate_value(formula, member, context) / Number::scale);
      state_.update_trigger_times();
    }
  };

  if (is_a(builtin::change_pool)) {
    change_pool(key, get_object(member::change_pool_pool), evaluate(member::change_pool_amount));
  } else if (is_a(builtin::change_resource)) {
    state_.change_resource(get_entity(key).owner, get_object(member::change_resource_resource),
                           evaluate(member::change_resource_amount));
  } else if (is_a(builtin::grant_bonus) && rules.has_value(effect, member::grant_seconds)) {
    const std::int64_t duration_ms = to_milliseconds(evaluate(member::grant_seconds));
    get_entity(key).timers[effect] = {get_object(member::grant_bonus),
                                      state_.time_ms + duration_ms};
  } else if (is_a(builtin::grant_bonus)) {
    try_execute(Grant{handle, world_.type(get_object(member::grant_bonus))});
  } else if (is_a(builtin::revoke_bonus)) {
    const ObjectId type = get_object(member::revoke_bonus_bonus);
    std::erase_if(get_entity(key).grants,
                  [&](const auto& grant) { return rules.is_a(grant.first, type); });
    std::erase_if(get_entity(key).timers,
                  [&](const auto& timer) { return rules.is_a(timer.second.bonus, type); });
  } else if (is_a(builtin::change_durability)) {
    try_execute(
        ChangeDurability{handle, -evaluate(member::change_durability_amount) / Number::scale});
  } else if (is_a(builtin::give_items)) {
    for_each_count(member::give_items_items, [&](ObjectId item, std::int64_t count) {
      give_items(key, item, count, rules.get_bool(effect, member::give_items_on_ground));
    });
  } else if (is_a(builtin::take_items)) {
    for_each_count(member::take_items_items, [&](ObjectId item, std::int64_t count) {
      const Source source{.holder = key,
                          .inventories = get_inventories(key, {}),
                          .item = item,
                          .includes_descendants = true,
                          .respects_locks = false};
      destroy_items(source, std::min(count, count_held(source)));
      state_.repair_inventories(key);
    });
  } else if (is_a(builtin::drop_items)) {
    drop_items(key, get_object(member::drop_items_item));
  } else if (is_a(builtin::apply_exchange)) {
    for (const ObjectId offer : state_.get_abilities(get_entity(key))) {
      if (!rules.is_a(offer, get_object(member::apply_exchange_exchange))) continue;
      try_command([&] { return execute(Exchange{handle, handle, world_.type(offer)}, false); });
    }
  } else if (is_a(builtin::transform_entity)) {
    try_execute(Transform{handle, world_.type(get_object(member::transform_entity_into))});
  } else if (is_a(builtin::destroy_entity)) {
    state_.destroy_entity(key);
  } else if (is_a(builtin::effect_list)) {
    run_effects(rules.get_set(effect, member::effect_list_effects), context);
  } else if (is_a(builtin::random_effect)) {
    run_random_effect(effect, context);
  } else {
    notifications_.push_back(
        {.kind = EventKind::effect, .type = world_.type(effect), .target_entity = handle});
  }
}

void CommandRunner::give_items(Key recipient, ObjectId item, std::int64_t count, bool on_ground) {
  if (!on_ground) {
    const Give command{get_entity(recipient).handle, world_.type(item), count};
    count -= try_command([&] { return execute(command); }).moved;
  }
  if (!state_.base_rules.is_unique(item)) return state_.spill_stack(0, {item, count});
  for (std::int64_t i = 0; i < count; ++i) state_.create_entity(item, 0, 1);
}

void CommandRunner::drop_items(Key holder, ObjectId type) {
  state_.record_abilities(holder);
  for (const ObjectId inventory : get_inventories(holder, {})) {
    for (Stack& stack : get_entity(holder).contents[inventory]) {
      if (state_.base_rules.is_a(stack.item, type)) {
        state_.spill_stack(holder, std::exchange(stack, {}));
      }
    }
  }
  state_.repair_inventories(holder);
}

void CommandRunner::run_random_effect(ObjectId effect, const Context& context) {
  std::vector<Amount> weights =
      Evaluator{state_}.evaluate_map(effect, member::random_effect_weights, context);
  std::uint64_t total = 0;
  for (Amount& weight : weights) {
    weight.amount = std::min(weight.amount, std::int64_t{1} << 47);
    total += static_cast<std::uint64_t>(weight.amount);
  }
  if (total == 0) return;
  // Rejecting the first 2^64 mod `total` values makes the remainder uniform.
  std::uint64_t bits = state_.random.next();
  while (bits < (BigInteger{1} << 64) % total) bits = state_.random.next();
  auto remaining = static_cast<std::int64_t>(bits % total);
  for (const auto& [choice, weight] : weights) {
    remaining -= weight;
    if (remaining < 0) return run_effects({choice}, context);
  }
}

bool CommandRunner::would_have_effect(ObjectId effect, const Context& context) const {
  const Rules& rules = state_.get_player_rules(context.player);
  Evaluator evaluator{state_};
  const bool changes_pool = rules.is_a(effect, builtin::change_pool);
  const bool changes_resource = rules.is_a(effect, builtin::change_resource);
  const std::vector<Key> recipients =
      evaluator.find_recipients(rules.get_object(effect, member::effect_scope), context);
  if (recipients.empty()) return !changes_pool && !changes_resource;
  return std::ranges::any_of(recipients, [&](Key key) {
    Context effect_context = context;
    effect_context.target = key;
    const auto evaluate = [&](MemberId member) {
      return evaluator.evaluate_member(effect, member, effect_context);
    };
    if (evaluate(member::effect_when) == 0) return false;
    if (changes_pool) {
      return evaluator.clamp_pool_change(key, rules.get_object(effect, member::change_pool_pool),
                                         evaluate(member::change_pool_amount)) != 0;
    }
    if (!changes_resource) return true;
    State changed = state_;
    const std::uint32_t owner = get_entity(key).owner;
    const ObjectId resource = rules.get_object(effect, member::change_resource_resource);
    const BigInteger before = changed.get_player(owner).billionths[resource];
    changed.change_resource(owner, resource, evaluate(member::change_resource_amount));
    return changed.get_player(owner).billionths[resource] != before;
  });
}

}  // namespace reliquary::model
