#pragma once

#include <algorithm>
#include <optional>

#include "state/state.hpp"

// Pools, stockpiles and durability. Amounts of the first two are in millionths.
namespace reliquary::state {

struct PoolLevel {
  std::int64_t amount;
  std::int64_t maximum;

  // Returns the part of `change` that would apply. A maximum of 0 reads as one millionth; such a
  // pool gains nothing, since any gain would make it full for when its maximum returns.
  [[nodiscard]] std::int64_t clamp_change(std::int64_t change) const {
    return std::clamp(change, -amount, maximum > 1 ? maximum - amount : 0);
  }
};

// Returns the amount in `pool` if its maximum is `maximum`.
[[nodiscard]] std::int64_t compute_pool_amount(const State& state, EntityIndex index, TypeId pool,
                                               std::int64_t maximum);
// Returns nullopt if the entity has no such pool.
[[nodiscard]] std::optional<PoolLevel> get_pool_level(State& state, EntityIndex index, TypeId pool);

// Does nothing if the entity has no such pool.
void change_pool(State& state, Entity entity, TypeId pool, std::int64_t change);

// Returns whether `change_resource` would change the exact stockpile.
[[nodiscard]] bool would_change_resource(const State& state, std::uint8_t player, TypeId resource,
                                         std::int64_t change);
void change_resource(State& state, std::uint8_t player, TypeId resource, std::int64_t change);

// Subtracts `amount` from the durability of an item that has one, and destroys the item at 0.
void wear_item(State& state, Entity item, std::int64_t amount);

}  // namespace reliquary::state
