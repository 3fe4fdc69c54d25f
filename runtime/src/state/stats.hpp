#pragma once

#include <cstdint>
#include <limits>

#include "state/evaluator.hpp"

namespace reliquary::state {

// No stat has this value, because stats saturate above it.
inline constexpr std::int64_t uncached = std::numeric_limits<std::int64_t>::min();

// Returns the index of `stat` in the entity's type plus 1, or 0 if the entity lacks the stat.
inline std::uint32_t find_stat_index(const State& state, EntityIndex entity, TypeId stat) {
  return state.get_type(entity).stat_indexes.find_likely(state.get_info(stat).object);
}

inline std::int64_t* get_stat_cache(State& state, EntityIndex entity, const CompiledType& type) {
  EntityCold& cold = state.cold[entity];
  return type.stat_count <= rules::inline_stat_count ? cold.inline_stats.data()
                                                     : state.stat_values.at(cold.stat_offset);
}

// Returns the cached value, or `uncached`.
inline std::int64_t find_cached_stat(State& state, EntityIndex entity, std::uint32_t stat_index) {
  const EntityHot& hot = state.hot[entity];
  const bool is_valid = (hot.valid_stat_mask >> stat_index % 16 & 1) != 0 &&
                        hot.epoch == state.players[hot.owner].epoch;
  return is_valid ? get_stat_cache(state, entity, *hot.type)[stat_index] : uncached;
}

RELIQUARY_INLINE void cache_stat(State& state, EntityIndex entity, std::uint32_t stat_index,
                                 std::int64_t value) {
  EntityHot& hot = state.hot[entity];
  const std::uint32_t epoch = state.players[hot.owner].epoch;
  const unsigned valid_mask = std::exchange(hot.epoch, epoch) == epoch ? hot.valid_stat_mask : 0;
  const unsigned bit = 1U << stat_index % 16;
  hot.valid_stat_mask = static_cast<std::uint16_t>(valid_mask | bit);
  std::int64_t* cache = get_stat_cache(state, entity, *hot.type);
  if (hot.type->stat_count > 16 && (valid_mask & bit) == 0) [[unlikely]] {
    // Stats whose indexes are equal modulo 16 share the bit.
    for (std::uint32_t i = stat_index % 16; i < hot.type->stat_count; i += 16) cache[i] = uncached;
  }
  cache[stat_index] = value;
}

// The numbers of one stack of a StatBonus, or of one item's equipment.
struct EvaluatedTerm {
  std::int64_t stacks = 0;
  std::int64_t add = 0;
  std::int64_t percent = 0;
  std::int64_t multiply = Number::scale;
  std::int64_t at_least = std::numeric_limits<std::int64_t>::min();
  std::int64_t at_most = std::numeric_limits<std::int64_t>::max();
};

[[nodiscard]] EvaluatedTerm evaluate_term(Evaluator& evaluator, EntityIndex entity,
                                          BonusStacks stacks);

// Computes a stat from the current state, without reading or writing its own cache.
[[nodiscard]] std::int64_t compute_stat(Evaluator& evaluator, EntityIndex entity,
                                        std::uint32_t stat_index);
[[nodiscard]] std::int64_t compute_and_cache_stat(State& state, EntityIndex entity,
                                                  std::uint32_t stat_index);

// Returns the value in millionths.
inline std::int64_t get_stat_value(State& state, EntityIndex entity, std::uint32_t stat_index) {
  const std::int64_t cached = find_cached_stat(state, entity, stat_index);
  return cached != uncached ? cached : compute_and_cache_stat(state, entity, stat_index);
}

}  // namespace reliquary::state
