#include "evaluator.hpp"

#include <ranges>
#include <utility>

namespace reliquary::model {
namespace {

using TermKind = FormulaTerm::Kind;

// Half away from zero.
BigInteger divide_rounded(const BigInteger& numerator, std::int64_t denominator) {
  const BigInteger magnitude = (abs(numerator) * 2 + denominator) / (denominator * 2);
  return numerator < 0 ? BigInteger{-magnitude} : magnitude;
}

bool outranks(const Rules& rules, ObjectId other, ObjectId bonus) {
  const ObjectId group = rules.get_object(bonus, member::bonus_group);
  if (!group || rules.get_object(other, member::bonus_group) != group) return false;
  const std::int64_t rank_difference =
      rules.get_amount(other, member::bonus_rank) - rules.get_amount(bonus, member::bonus_rank);
  return rank_difference > 0 ||
         (rank_difference == 0 && rules.graph().name(other) < rules.graph().name(bonus));
}

std::optional<std::int64_t> find_amount(const std::vector<Amount>& amounts, ObjectId object) {
  const auto found = std::ranges::find(amounts, object, &Amount::object);
  return found == amounts.end() ? std::nullopt : std::optional{found->amount};
}

Number to_number(std::optional<std::int64_t> millionths) {
  return Number::from_millionths(millionths.value_or(0));
}

Number get_base_value(const Rules& rules, ObjectId type, ObjectId stat) {
  return to_number(find_amount(rules.get_map(type, member::game_entity_stats), stat));
}

// Reads a term that depends only on the type, or any term of an item that is not an entity.
Number read_type_term(const FormulaTerm& term, const Rules& rules, ObjectId type) {
  switch (term.kind) {
    case TermKind::stat:
    case TermKind::base:
    case TermKind::amount:
      return get_base_value(rules, type, term.object);
    case TermKind::is:
      return Number::from_integer(rules.is_a(type, term.object) ? 1 : 0);
    case TermKind::value:
      return Number::from_integer(rules.get_amount(type, member::item_value));
    case TermKind::unique:
      return Number::from_integer(rules.is_unique(type) ? 1 : 0);
    case TermKind::durability:
    case TermKind::max_durability:
      return Number::from_integer(rules.get_amount(type, member::item_durability));
    default:
      return {};
  }
}

}  // namespace

std::int64_t Evaluator::evaluate_value(Value value, MemberId member, const Context& context) {
  const Number result =
      evaluate_formula(value, [&](const FormulaTerm& term) { return read_term(term, context); });
  return clamp_to_range(result, state_.base_rules.graph().field(member)).millionths;
}

std::int64_t Evaluator::evaluate_member(ObjectId object, MemberId member, const Context& context) {
  const Graph& graph = state_.get_player_rules(context.player).graph();
  return evaluate_value(graph.value(object, member), member, context);
}

std::vector<Amount> Evaluator::evaluate_map(ObjectId object, MemberId member,
                                            const Context& context) {
  std::vector<Amount> amounts;
  for (const auto& [key, value] :
       state_.get_player_rules(context.player).get_entries(object, member)) {
    amounts.push_back({key.as_object(), evaluate_value(value, member, context)});
  }
  return amounts;
}

Key Evaluator::find_carrier(const Context& context) const {
  if (!state_.entities.contains(context.self)) return 0;
  const std::optional<Location> location = state_.find_location(context.self);
  return location ? location->holder : context.former_carrier;
}

Number Evaluator::read_term(const FormulaTerm& term, const Context& context) {
  using Subject = FormulaTerm::Subject;
  const Key key = term.subject == Subject::self      ? context.self
                  : term.subject == Subject::carrier ? find_carrier(context)
                  : term.subject == Subject::target  ? context.target
                                                     : context.item_key;
  if (state_.entities.contains(key)) return read_entity_term(term, key);
  if (term.subject != Subject::item || !context.item) return {};
  return read_type_term(term, state_.get_player_rules(context.player), context.item);
}

Number Evaluator::read_entity_term(const FormulaTerm& term, Key key) {
  const ModelEntity& entity = state_.entities.at(key);
  const Rules& rules = get_rules(key);
  const auto matches = [&](ObjectId object) { return rules.is_a(object, term.object); };
  Number sum;
  switch (term.kind) {
    case TermKind::stat:
      return to_number(get_stat(key, term.object));
    case TermKind::amount:
      return to_number(get_pool_amount(key, term.object));
    case TermKind::count:
      for (const HeldStack& stack : state_.get_held_stacks(entity)) {
        if (matches(stack.item)) sum += Number::from_integer(stack.count);
      }
      return sum;
    case TermKind::total:
      for (const HeldStack& stack : state_.get_ordered_stacks(entity)) {
        if (term.inventory && !rules.is_a(stack.inventory, term.inventory)) continue;
        sum += stack.unique != 0 ? to_number(get_stat(stack.unique, term.object))
                                 : Number::from_integer(stack.count) *
                                       get_base_value(rules, stack.item, term.object);
      }
      return sum;
    case TermKind::stacks:
      for (const auto& [bonus, stacks] : get_received_stacks(key)) {
        if (matches(bonus)) sum += Number::from_integer(count_effective_stacks(key, bonus));
      }
      return sum;
    case TermKind::has:
      return Number::from_integer(std::ranges::any_of(state_.get_abilities(entity), matches) ? 1
                                                                                             : 0);
    case TermKind::durability:
      return Number::from_integer(entity.durability.value_or(0));
    case TermKind::resource:
      return to_number(state_.get_stockpile(entity.owner, term.object));
    default:
      return read_type_term(term, rules, entity.type);
  }
}

std::vector<Key> Evaluator::find_recipients(ObjectId scope, const Context& context) {
  const Rules& rules = state_.get_player_rules(context.player);
  const auto is_scope = [&](ObjectId kind) { return rules.is_a(scope, kind); };
  const auto self = state_.entities.find(context.self);
  std::vector<Key> keys;
  if (is_scope(builtin::self)) {
    keys = {context.self};
  } else if (is_scope(builtin::target)) {
    keys = {context.target};
  } else if (is_scope(builtin::used_item)) {
    keys = {context.item_key};
  } else if (is_scope(builtin::carrier)) {
    keys = {find_carrier(context)};
  } else if (is_scope(builtin::contents)) {
    if (self == state_.entities.end()) return {};
    for (const auto& [inventory, slots] : self->second.contents) {
      if (!rules.is_a(inventory, rules.get_object(scope, member::contents_inventory))) continue;
      for (const Stack& stack : slots) keys.push_back(stack.unique);
    }
  } else if (is_scope(builtin::link)) {
    if (self == state_.entities.end() || !self->second.links.contains(scope)) return {};
    keys.assign_range(self->second.links.at(scope));
  } else {
    for (const auto& [key, entity] : state_.entities) {
      const bool is_allied = state_.get_team(entity.owner) == state_.get_team(context.player);
      if (is_scope(builtin::owned)    ? entity.owner == context.player
          : is_scope(builtin::allied) ? is_allied
                                      : !is_allied && entity.owner != 0) {
        keys.push_back(key);
      }
    }
  }
  std::erase_if(keys, [&](Key key) { return !state_.entities.contains(key); });
  return state_.sort_by_handle(keys);
}

// Returns the stacks whose source is the entity, whatever their scope.
Counts Evaluator::count_source_stacks(Key key) const {
  const ModelEntity& entity = state_.entities.at(key);
  const Rules& rules = get_rules(key);
  const std::vector<HeldStack> held = state_.get_held_stacks(entity);
  Counts stacks = entity.grants;
  for (const ObjectId bonus : rules.get_set(entity.type, member::game_entity_boni)) ++stacks[bonus];
  for (const auto& [effect, timer] : entity.timers) ++stacks[timer.bonus];
  for (const HeldStack& stack : held) {
    Objects boni = rules.get_set(stack.entry, member::entry_boni);
    if (rules.get_bool(stack.entry, member::entry_equips)) {
      boni.append_range(rules.get_set(stack.item, member::item_equip_boni));
    }
    for (const ObjectId bonus : boni) stacks[bonus] += stack.count;
  }
  std::erase_if(stacks, [&](const auto& bonus) {
    for (const ObjectId required : rules.get_set(bonus.first, member::bonus_requires)) {
      const auto is_required = [&](const HeldStack& stack) {
        return rules.is_a(stack.entry, required);
      };
      if (std::ranges::none_of(held, is_required)) return true;
    }
    return bonus.second == 0;
  });
  return stacks;
}

std::vector<Key> Evaluator::find_bonus_recipients(Key source, ObjectId bonus) {
  const Rules& rules = get_rules(source);
  const ObjectId scope = get_bonus_scope(rules.graph(), bonus);
  if (rules.is_a(scope, builtin::self)) return {source};
  const ModelEntity& entity = state_.entities.at(source);
  if (entity.is_dying) return {};
  const std::optional<Location> location = state_.find_location(source);
  if (location && !rules.is_a(scope, builtin::contents)) {
    const Rules& carrier_rules = get_rules(location->holder);
    const ObjectId entry = carrier_rules.find_entry(location->inventory, entity.type);
    if (!rules.is_a(scope, builtin::carrier) ||
        !carrier_rules.get_bool(entry, member::entry_equips)) {
      return {};
    }
  }
  return find_recipients(scope, make_context(source));
}

// Returns the stacks that land on the entity, before `when`, `max_stacks` and `group`.
const Counts& Evaluator::get_received_stacks(Key key) {
  if (!received_stacks_) {
    received_stacks_.emplace();
    for (const Key source : state_.entities | std::views::keys) {
      for (const auto& [bonus, stacks] : count_source_stacks(source)) {
        for (const Key recipient : find_bonus_recipients(source, bonus)) {
          const Rules& rules = get_rules(recipient);
          const Objects types = rules.get_set(bonus, member::bonus_player_wide);
          if (types.empty() || rules.is_any_of(state_.entities.at(recipient).type, types)) {
            (*received_stacks_)[recipient][bonus] += stacks;
          }
        }
      }
    }
  }
  return (*received_stacks_)[key];
}

std::int64_t Evaluator::count_effective_stacks(Key key, ObjectId bonus) {
  const Rules& rules = get_rules(key);
  const auto is_enabled = [&](ObjectId each) {
    return evaluate_member(each, member::bonus_when, make_context(key)) != 0;
  };
  if (!is_enabled(bonus)) return 0;
  const Counts& received = get_received_stacks(key);
  for (const auto& [other, stacks] : received) {
    if (outranks(rules, other, bonus) && is_enabled(other)) return 0;
  }
  if (!rules.has_value(bonus, member::bonus_max_stacks)) return received.at(bonus);
  return std::min(received.at(bonus), rules.get_amount(bonus, member::bonus_max_stacks));
}

Counts Evaluator::get_boni(Key key) {
  Counts boni;
  for (const ObjectId bonus : get_keys(get_received_stacks(key))) {
    if (const std::int64_t stacks = count_effective_stacks(key, bonus)) boni[bonus] = stacks;
  }
  return boni;
}

std::optional<std::int64_t> Evaluator::get_stat(Key key, ObjectId stat) {
  if (!stats_.contains({key, stat})) stats_[{key, stat}] = compute_stat(key, stat);
  return stats_.at({key, stat});
}

std::optional<std::int64_t> Evaluator::compute_stat(Key key, ObjectId stat) {
  const ModelEntity& entity = state_.entities.at(key);
  const Rules& rules = get_rules(key);
  const auto base = find_amount(rules.get_map(entity.type, member::game_entity_stats), stat);
  if (!base) return std::nullopt;

  BigInteger sum = *base;
  for (const HeldStack& stack : state_.get_held_stacks(entity)) {
    if (!rules.get_bool(stack.entry, member::entry_equips)) continue;
    const auto added = find_amount(rules.get_map(stack.item, member::item_equip_stats), stat);
    sum += BigInteger{added.value_or(0)} * stack.count;
  }
  std::vector<Amount> terms;
  for (const ObjectId bonus : rules.sort_by_name(get_keys(get_received_stacks(key)))) {
    if (rules.get_object(bonus, member::stat_bonus_stat) != stat) continue;
    if (const std::int64_t stacks = count_effective_stacks(key, bonus)) {
      terms.push_back({bonus, stacks});
    }
  }
  const auto evaluate = [&](ObjectId bonus, MemberId member) {
    return evaluate_member(bonus, member, make_context(key));
  };
  BigInteger percent = 100 * Number::scale;
  for (const auto& [bonus, stacks] : terms) {
    sum += BigInteger{evaluate(bonus, member::stat_bonus_add)} * stacks;
    percent += BigInteger{evaluate(bonus, member::stat_bonus_percent)} * stacks;
  }
  BigInteger exact = divide_rounded(sum * std::max<BigInteger>(percent, 0), 100 * Number::scale);
  for (const auto& [bonus, stacks] : terms) {
    const std::int64_t multiplier = evaluate(bonus, member::stat_bonus_multiply);
    for (std::int64_t i = 0; i < std::min<std::int64_t>(stacks, 1000); ++i) {
      const BigInteger previous =
          std::exchange(exact, divide_rounded(exact * multiplier, Number::scale));
      if (exact == previous) break;
    }
  }

  std::int64_t value = saturate(exact);
  for (const auto& [bonus, stacks] : terms) {
    if (!rules.has_value(bonus, member::stat_bonus_at_least)) continue;
    value = std::max(value, evaluate(bonus, member::stat_bonus_at_least));
  }
  for (const auto& [bonus, stacks] : terms) {
    if (!rules.has_value(bonus, member::stat_bonus_at_most)) continue;
    value = std::min(value, evaluate(bonus, member::stat_bonus_at_most));
  }
  if (rules.has_value(stat, member::stat_min)) {
    value = std::max(value, rules.get_amount(stat, member::stat_min));
  }
  if (rules.has_value(stat, member::stat_max)) {
    value = std::min(value, rules.get_amount(stat, member::stat_max));
  }
  return rules.is_a(stat, builtin::pool) ? std::max<std::int64_t>(value, 1) : value;
}

std::optional<std::int64_t> Evaluator::get_pool_amount(Key key, ObjectId pool) {
  if (!state_.base_rules.is_a(pool, builtin::pool)) return std::nullopt;
  const std::optional<std::int64_t> maximum = get_stat(key, pool);
  const auto& pools = state_.entities.at(key).pools;
  if (!maximum || !pools.contains(pool)) return maximum;
  const Fraction& fraction = pools.at(pool);
  return saturate((BigInteger{*maximum} * fraction.amount + fraction.maximum - 1) /
                  fraction.maximum);
}

std::int64_t Evaluator::clamp_pool_change(Key key, ObjectId pool, std::int64_t amount) {
  const std::optional<std::int64_t> current = get_pool_amount(key, pool);
  if (!current) return 0;
  // A maximum of 0 reads as one millionth, and such a pool gains nothing.
  const std::int64_t maximum = *get_stat(key, pool);
  return std::clamp(amount, -*current, maximum == 1 ? 0 : maximum - *current);
}

std::map<ObjectId, BigInteger> Evaluator::compute_income(std::uint32_t player) {
  const Rules& rules = state_.get_player_rules(player);
  std::map<ObjectId, BigInteger> rates;
  for (const auto& [key, entity] : state_.entities) {
    if (entity.owner != player || state_.find_location(key)) continue;
    for (const ObjectId bonus : get_keys(get_received_stacks(key))) {
      const ObjectId resource = rules.get_object(bonus, member::resource_bonus_resource);
      if (!resource) continue;
      rates[resource] +=
          BigInteger{evaluate_member(bonus, member::resource_bonus_per_second, make_context(key))} *
          count_effective_stacks(key, bonus);
    }
  }
  return rates;
}

}  // namespace reliquary::model
