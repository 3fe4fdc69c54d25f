#pragma once

#include "commands/checks.hpp"
#include "state/amounts.hpp"

namespace reliquary::commands {

// The `cost` that `context.self` pays from its pools, and the `price` that its owner pays. Both are
// evaluated on construction.
class Payment {
 public:
  using Amounts = std::span<const std::pair<TypeId, rules::Expression>>;

  Payment(State& state, const FormulaContext& context, Amounts cost, Amounts price)
      : state_{state}, payer_{context.self}, player_{state.hot[context.self.index].owner} {
    for (const auto& [pool, amount] : cost) {
      cost_.emplace_back(pool, evaluate_expression(state, amount, context));
    }
    for (const auto& [resource, amount] : price) {
      price_.emplace_back(resource,
                          std::max(-state::max_int64, evaluate_expression(state, amount, context)));
    }
  }

  Result check_affordable() const {
    for (const auto& [pool, amount] : cost_) {
      const auto level = get_pool_level(state_, payer_.index, pool);
      if ((level ? level->amount : 0) < amount) return make_refusal(Reason::cannot_afford, pool);
    }
    for (const auto& [resource, amount] : price_) {
      if (state_.players[player_].totals.get_resource(resource, state_.time_ms).millionths <
          amount) {
        return make_refusal(Reason::cannot_afford, resource);
      }
    }
    return make_success();
  }

  void pay() const {
    for (const auto& [pool, amount] : cost_) change_pool(state_, payer_, pool, -amount);
    for (const auto& [resource, amount] : price_)
      change_resource(state_, player_, resource, -amount);
  }

 private:
  using AmountList = boost::container::small_vector<std::pair<TypeId, std::int64_t>, 8>;

  State& state_;
  Entity payer_;
  std::uint8_t player_;
  AmountList cost_;
  AmountList price_;
};

}  // namespace reliquary::commands
