#include "state/evaluator.hpp"

#include "state/abilities.hpp"
#include "state/amounts.hpp"
#include "state/boni.hpp"
#include "state/saturate.hpp"
#include "state/stats.hpp"

namespace reliquary::state {
namespace {

using Kind = FormulaTerm::Kind;

// Bounds the time that a cycle can take.
constexpr int max_cycle_count = 1024;

Number to_number(bool condition) { return Number::from_integer(condition ? 1 : 0); }

Number get_base_value(const CompiledType& type, ObjectId stat) {
  const std::uint32_t found = type.stat_indexes[stat];
  return Number::from_millionths(found != 0 ? type.stats[found - 1].base : 0);
}

// Reads a term of an item without an entity, or one that depends on the type alone.
Number read_type_term(const FormulaTerm& term, const CompiledType& type, const Rules& rules) {
  switch (term.kind) {
    case Kind::stat:
    case Kind::base:
    case Kind::amount:
      return get_base_value(type, term.object);
    case Kind::is:
      return to_number(rules.graph().is_a(type.object, term.object));
    case Kind::value:
      return type.value;
    case Kind::unique:
      return to_number(type.unique);
    case Kind::durability:
    case Kind::max_durability:
      return Number::from_integer(type.durability.value_or(0));
    default:
      return {};
  }
}

}  // namespace

Entity find_carrier(const State& state, const FormulaContext& context) {
  if (!state.exists(context.self)) return {};
  const EntityIndex carrier = state.cold[context.self.index].carrier;
  return carrier != no_entity ? state.get_handle(carrier) : context.former_carrier;
}

std::int64_t Evaluator::evaluate_formula(const rules::Expression& expression,
                                         const FormulaContext& context) {
  const Number value = expression.formula->evaluate(
      [&](const FormulaTerm& term) { return read_term(term, context); });
  return (expression.field != nullptr ? clamp_to_range(value, *expression.field) : value)
      .millionths;
}

Number Evaluator::read_term(const FormulaTerm& term, const FormulaContext& context) {
  using Subject = FormulaTerm::Subject;
  const Entity subject = term.subject == Subject::self      ? context.self
                         : term.subject == Subject::carrier ? find_carrier(state, context)
                         : term.subject == Subject::target  ? context.target
                                                            : context.item.entity;
  if (state.exists(subject)) return read_entity_term(term, subject.index);
  if (term.subject != Subject::item || context.item.item == no_item) return {};
  const Rules& rules = *state.players[context.player].rules;
  return read_type_term(term, rules.get_compiled_item(context.item.item), rules);
}

Number Evaluator::read_entity_term(const FormulaTerm& term, EntityIndex entity) {
  const CompiledType& type = state.get_type(entity);
  switch (term.kind) {
    case Kind::stat:
    case Kind::amount: {
      const std::uint32_t found = type.stat_indexes[term.object];
      if (found == 0) return {};
      const std::int64_t value = get_stat(entity, found - 1);
      return Number::from_millionths(
          term.kind == Kind::stat
              ? value
              : compute_pool_amount(state, entity, type.stats[found - 1].type, value));
    }
    case Kind::count:
    case Kind::total:
      return sum_held_items(term, entity);
    case Kind::stacks:
      return Number::from_integer(count_stacks(entity, term.object));
    case Kind::has:
      return to_number(find_active_abilities({state, entity}, term.object).bits != 0);
    case Kind::durability: {
      const auto* durability = state.find_component<components::Durability>(entity);
      return Number::from_integer(durability != nullptr ? durability->remaining : 0);
    }
    case Kind::resource:
      return state.players[state.hot[entity].owner].totals.get_resource(
          state.catalog->get_type(term.object), state.time_ms);
    default:
      return read_type_term(term, type, state.get_rules(entity));
  }
}

Number Evaluator::sum_held_items(const FormulaTerm& term, EntityIndex holder) {
  const HolderView<> view{state, holder};
  const Rules& rules = state.get_rules(holder);
  Number sum;
  view.for_each_stack([&](const Stack& stack) {
    const Number count = Number::from_integer(stack.get_count());
    if (term.kind == Kind::count) {
      if (rules.graph().is_a(rules.items()[stack.item].object, term.object)) sum += count;
    } else if (!term.inventory || view.get_inventory(stack.inventory).rules->is_a(term.inventory)) {
      sum += stack.get_entity() != no_entity
                 ? read_entity_term({.kind = Kind::stat, .object = term.object}, stack.get_entity())
                 : count * get_base_value(rules.get_compiled_item(stack.item), term.object);
    }
  });
  return sum;
}

std::int64_t Evaluator::count_stacks(EntityIndex entity, ObjectId bonus) {
  const Key key{entity, bonus.index};
  if (const auto found = stack_counts_.find(key); found != stack_counts_.end()) {
    cycle_count_ += int{found->second.met_cycle};
    return found->second.count;
  }
  const int cycle_count_before = cycle_count_;
  std::int64_t count = 0;
  for (const BonusStacks stacks : collect_boni_of_type(*this, entity, bonus)) {
    count = saturating_add(count, stacks.count);
  }
  stack_counts_[key] = {count, cycle_count_ != cycle_count_before};
  return count;
}

std::int64_t Evaluator::get_stat(EntityIndex entity, std::uint32_t stat_index) {
  const Key key{entity, stat_index};
  if (cycle_count_ > max_cycle_count || std::ranges::contains(open_stats_, key)) [[unlikely]] {
    ++cycle_count_;
    const rules::CompiledStat& stat = state.get_type(entity).stats[stat_index];
    return std::clamp(stat.base, stat.min, stat.max);
  }
  if (const std::int64_t cached = find_cached_stat(state, entity, stat_index); cached != uncached) {
    return cached;
  }
  const int cycle_count_before = cycle_count_;
  open_stats_.push_back(key);
  const std::int64_t value = compute_stat(*this, entity, stat_index);
  open_stats_.pop_back();
  // A value from a cycle depends on where the evaluation began.
  if (cycle_count_ == cycle_count_before) cache_stat(state, entity, stat_index, value);
  return value;
}

}  // namespace reliquary::state
