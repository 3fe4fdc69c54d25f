#pragma once

#include <cstddef>
#include <cstdint>
#include <reliquary/events.hpp>
#include <vector>

#include "rules/compiled_type.hpp"
#include "state/formula_context.hpp"

namespace reliquary::state {

// A trigger that waits to fire or, without `trigger`, a dying entity that waits for its release.
struct PendingFiring {
  const rules::TriggerRules* trigger;
  FormulaContext context;
  std::size_t root = 0;  // in `Cascade::root_budgets`
  bool is_root = false;
  Cause cause = Cause::none;  // of the destruction
};

// The effects and triggers that one command, or one instant of an advance, sets off. It is empty
// between commands, and kept only for its memory.
struct Cascade {
  static constexpr auto no_root = static_cast<std::size_t>(-1);

  std::vector<PendingFiring> queue;
  // For each firing that no other caused, how many more it may lead to.
  std::vector<std::int64_t> root_budgets;
  // A stack: each running effect's recipients follow those of the effect that lists it.
  std::vector<Entity> recipients;
  std::size_t scanned_event_count = 0;
  std::int64_t work_budget = 0;
  std::int64_t consumed_work = 0;  // since the advance began
  std::int64_t firing_count = 0;   // likewise; it includes those that `when` or a cooldown stops
  bool has_reported_overrun = false;

  // Of the running firing.
  std::size_t root = no_root;
  TypeId trigger{};
};

}  // namespace reliquary::state
