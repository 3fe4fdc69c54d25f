#pragma once

#include <cstdint>

// docs/runtime.md states these limits.
namespace reliquary::state::limits {

inline constexpr std::int64_t max_entities = 1 << 24;
inline constexpr std::int64_t max_new_entities = 65'536;  // per command
inline constexpr std::uint32_t max_container_depth = 32;
inline constexpr std::int64_t max_time_ms = std::int64_t{1} << 62;
// The sum of `CompiledType::get_arena_bytes` over all entities. A few bytes of a save can stand for
// thousands of slots, so opening needs this limit, and a world obeys it so that its saves open.
inline constexpr std::int64_t max_arena_bytes = std::int64_t{3} << 30;

// Destroy and spill cannot fail, so the piles they create are bounded. Each stack may create
// `max_piles_per_stack` piles, and one command `max_extra_piles` more. The last pile takes the
// remaining count, which may exceed `stack_size`.
inline constexpr std::int64_t max_piles_per_stack = 16;
inline constexpr std::int64_t max_extra_piles = 1 << 18;

// Effects and triggers cannot fail either; past these limits the rest of them is dropped.
inline constexpr std::int64_t max_caused_firings = 1000;  // for each firing that no other caused
inline constexpr int max_effect_depth = 32;
// The work of one command or instant, counted in effects, waiting firings and events.
inline constexpr std::int64_t base_work_budget = 1 << 20;
inline constexpr std::int64_t work_budget_per_entity = 16;
inline constexpr std::int64_t work_budget_per_periodic_firing = 64;

// An advance stops between two instants once it has exceeded any of these.
inline constexpr std::int64_t max_firings_per_advance = 1 << 24;
inline constexpr std::int64_t max_work_per_advance = 1 << 27;
inline constexpr std::size_t max_events_per_advance = 4'000'000;

}  // namespace reliquary::state::limits
