#pragma once

#include <reliquary/formula.hpp>

#include "state.hpp"

namespace reliquary::model {

// Computes scopes, boni, stats and formulas from scratch. It memoizes, so construct a new one after
// each change to the state. Amounts are in millionths.
class Evaluator {
 public:
  explicit Evaluator(const State& state) : state_{state} {}

  // Evaluates a formula member of `object`, under the rules of `context.player`.
  std::int64_t evaluate_member(ObjectId object, MemberId member, const Context& context);
  // The same for each value of a map.
  std::vector<Amount> evaluate_map(ObjectId object, MemberId member, const Context& context);
  // `value` is that of `member`, or one of its map's values.
  std::int64_t evaluate_value(Value value, MemberId member, const Context& context);

  // Returns the existing entities of `scope`, sorted by handle.
  std::vector<Key> find_recipients(ObjectId scope, const Context& context);

  // Returns the effective stacks.
  Counts get_boni(Key key);
  std::optional<std::int64_t> get_stat(Key key, ObjectId stat);
  std::optional<std::int64_t> get_pool_amount(Key key, ObjectId pool);
  // Returns the part of `amount` that a change would add to the pool.
  std::int64_t clamp_pool_change(Key key, ObjectId pool, std::int64_t amount);
  std::map<ObjectId, BigInteger> compute_income(std::uint32_t player);

  [[nodiscard]] Context make_context(Key key) const { return {key, state_.entities.at(key).owner}; }

 private:
  [[nodiscard]] const Rules& get_rules(Key key) const {
    return state_.get_rules(state_.entities.at(key));
  }
  [[nodiscard]] Key find_carrier(const Context& context) const;
  [[nodiscard]] Counts count_source_stacks(Key key) const;
  std::vector<Key> find_bonus_recipients(Key source, ObjectId bonus);
  const Counts& get_received_stacks(Key key);
  std::int64_t count_effective_stacks(Key key, ObjectId bonus);
  std::optional<std::int64_t> compute_stat(Key key, ObjectId stat);
  Number read_term(const FormulaTerm& term, const Context& context);
  Number read_entity_term(const FormulaTerm& term, Key key);

  const State& state_;
  std::optional<std::map<Key, Counts>> received_stacks_;
  std::map<std::pair<Key, ObjectId>, std::optional<std::int64_t>> stats_;
};

}  // namespace reliquary::model
