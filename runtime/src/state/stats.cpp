#include "state/stats.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <span>

#include "state/boni.hpp"
#include "state/checked_integer.hpp"
#include "state/saturate.hpp"
#include "support/rounding.hpp"

namespace reliquary::state {
namespace {

using rules::CompiledStat, rules::LinearTerms;
using BigInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;

constexpr std::int64_t hundred_percent = 100 * Number::scale;
constexpr std::int64_t max_multiplications = 1000;
// Bounds the time that a hostile list of multipliers can take.
constexpr unsigned max_intermediate_bits = 16'384;

bool is_out_of_range(const CheckedInteger& value) { return value.overflowed; }
bool is_out_of_range(const BigInteger& value) {
  return value != 0 && msb(abs(value)) > max_intermediate_bits;
}

template <class Integer>
RELIQUARY_INLINE Integer apply_terms(std::int64_t base, LinearTerms summed,
                                     std::span<const EvaluatedTerm> terms) {
  Integer sum = Integer{base} + Integer{summed.add};
  Integer percent{hundred_percent + summed.percent};
  for (const EvaluatedTerm& term : terms) {
    sum = sum + Integer{term.add} * Integer{term.stacks};
    percent = percent + Integer{term.percent} * Integer{term.stacks};
  }
  // Multiplying instead of assigning preserves the overflow flag.
  if (percent < 0) percent = percent * Integer{0};

  Integer value = support::divide_rounded<Integer>(sum * percent, hundred_percent);
  for (const EvaluatedTerm& term : terms) {
    if (term.multiply == Number::scale) continue;
    for (std::int64_t i = std::min(term.stacks, max_multiplications); i > 0; --i) {
      if (term.multiply > Number::scale && is_out_of_range(value)) break;
      value = support::divide_rounded<Integer>(value * Integer{term.multiply}, Number::scale);
    }
  }
  return value;
}

RELIQUARY_NOINLINE std::int64_t apply_terms_exactly(std::int64_t base, LinearTerms summed,
                                                    std::span<const EvaluatedTerm> terms) {
  return saturate(apply_terms<BigInteger>(base, summed, terms));
}

template <class Layout>
RELIQUARY_INLINE LinearTerms sum_linear_terms(const HolderView<Layout>& holder,
                                              const CompiledStat& stat) {
  LinearTerms sum = stat.own;
  for (const auto [inventory, by_class] : stat.columns) {
    const admission::Slots slots = holder.get_slots(Layout::is_compact ? 0 : inventory);
    for (std::uint32_t slot = 0; slot < holder.get_loop_bound(slots); ++slot) {
      const LinearTerms& terms = by_class[slots.table->class_by_item[slots.items[slot]]];
      const std::int64_t count = admission::decode_count(slots.values[slot]);
      sum.add += terms.add * count;
      sum.percent += terms.percent * count;
    }
    if (Layout::is_compact) break;
  }
  return sum;
}

template <class Layout>
RELIQUARY_INLINE std::int64_t evaluate_stat(const HolderView<Layout>& holder,
                                            const CompiledStat& stat,
                                            std::span<const EvaluatedTerm> terms) {
  const LinearTerms summed = sum_linear_terms(holder, stat);
  const auto checked = apply_terms<CheckedInteger>(stat.base, summed, terms);
  std::int64_t value =
      checked.overflowed ? apply_terms_exactly(stat.base, summed, terms) : checked.value;
  for (const EvaluatedTerm& term : terms) value = std::max(value, term.at_least);
  for (const EvaluatedTerm& term : terms) value = std::min(value, term.at_most);
  return std::clamp(value, stat.min, stat.max);
}

RELIQUARY_INLINE bool may_have_unsummed_boni(const State& state, const EntityHot& hot) {
  return !hot.type->sums_all_boni || hot.has_granted_boni || state.features.has(Features::scopes) ||
         !state.players[hot.owner].owned_stacks.get_stacks().empty();
}

RELIQUARY_NOINLINE std::int64_t get_general_stat(State& state, EntityIndex entity,
                                                 std::uint32_t stat_index) {
  return Evaluator{state}.get_stat(entity, stat_index);
}

}  // namespace

EvaluatedTerm evaluate_term(Evaluator& evaluator, EntityIndex entity, BonusStacks stacks) {
  const BonusRules& bonus = evaluator.state.get_rules(entity).get_bonus(stacks.bonus);
  const FormulaContext context = make_context(evaluator.state, entity);
  EvaluatedTerm term{stacks.count, evaluator.evaluate(bonus.add, context),
                     evaluator.evaluate(bonus.percent, context),
                     evaluator.evaluate(bonus.multiply, context)};
  if (bonus.at_least) term.at_least = evaluator.evaluate(*bonus.at_least, context);
  if (bonus.at_most) term.at_most = evaluator.evaluate(*bonus.at_most, context);
  return term;
}

std::int64_t compute_stat(Evaluator& evaluator, EntityIndex entity, std::uint32_t stat_index) {
  const HolderView<> holder{evaluator.state, entity};
  const CompiledStat& stat = holder.type->stats[stat_index];
  boost::container::small_vector<EvaluatedTerm, 8> terms;
  if (may_have_unsummed_boni(evaluator.state, *holder.hot)) {
    for (const BonusStacks stacks : collect_unsummed_boni(evaluator, entity, stat.object)) {
      terms.push_back(evaluate_term(evaluator, entity, stacks));
    }
  }
  if (!holder.type->sums_all_boni) {
    holder.for_each_stack([&](const Stack& stack) {
      for (const rules::EquipmentStat& equipment : holder.get_entry(stack).equipment_stats) {
        if (equipment.is_summed || equipment.stat != stat.object) continue;
        terms.push_back({stack.get_count(), equipment.add});
      }
    });
  }
  return evaluate_stat(holder, stat, {terms.data(), terms.size()});
}

std::int64_t compute_and_cache_stat(State& state, EntityIndex entity, std::uint32_t stat_index) {
  const EntityHot& hot = state.hot[entity];
  if (!hot.type->is_compact || may_have_unsummed_boni(state, hot)) [[unlikely]] {
    return get_general_stat(state, entity, stat_index);
  }
  const std::int64_t value =
      evaluate_stat(HolderView<CompactLayout>{state, entity}, hot.type->stats[stat_index], {});
  cache_stat(state, entity, stat_index, value);
  return value;
}

}  // namespace reliquary::state
