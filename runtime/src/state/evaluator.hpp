#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>

#include "state/state.hpp"

namespace reliquary::state {

// Evaluates formulas on the current state, in millionths. It memoizes, so it must not outlive a
// change of the state.
class Evaluator {
 public:
  explicit Evaluator(State& world) : state{world} {}

  [[nodiscard]] std::int64_t evaluate(const rules::Expression& expression,
                                      const FormulaContext& context) {
    return expression.formula == nullptr ? expression.constant
                                         : evaluate_formula(expression, context);
  }
  [[nodiscard]] Number read_term(const FormulaTerm& term, const FormulaContext& context);
  // Returns the cached value, or computes and caches it.
  [[nodiscard]] std::int64_t get_stat(EntityIndex entity, std::uint32_t stat_index);

  State& state;

 private:
  using Key = std::pair<EntityIndex, std::uint32_t>;
  struct MemoizedStacks {
    std::int64_t count;
    bool met_cycle;
  };

  std::int64_t evaluate_formula(const rules::Expression& expression, const FormulaContext& context);
  Number read_entity_term(const FormulaTerm& term, EntityIndex entity);
  Number sum_held_items(const FormulaTerm& term, EntityIndex holder);
  std::int64_t count_stacks(EntityIndex entity, ObjectId bonus);

  // The loader refuses cycles within one player's rules. A carrier and its contents can still form
  // one if their owners have different Techs; the stat that closes it then reads as its base.
  boost::container::small_vector<Key, 8> open_stats_;
  int cycle_count_ = 0;
  boost::container::flat_map<Key, MemoizedStacks, std::less<>,
                             boost::container::small_vector<std::pair<Key, MemoizedStacks>, 8>>
      stack_counts_;
};

inline std::int64_t evaluate_expression(State& state, const rules::Expression& expression,
                                        const FormulaContext& context) {
  return expression.formula == nullptr ? expression.constant
                                       : Evaluator{state}.evaluate(expression, context);
}

// Returns the context of a formula whose only subject is `entity`.
inline FormulaContext make_context(const State& state, EntityIndex entity) {
  return {state.get_handle(entity), state.hot[entity].owner};
}

// Returns the carrier of `context.self`, or an empty handle.
[[nodiscard]] Entity find_carrier(const State& state, const FormulaContext& context);

}  // namespace reliquary::state
