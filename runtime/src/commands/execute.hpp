#pragma once

#include <reliquary/commands.hpp>

#include "commands/cascade.hpp"

// g++ estimates that code behind many early returns is cold, and optimizes it for size.
#ifdef __GNUC__
#define RELIQUARY_HOT [[gnu::hot]]
#else
#define RELIQUARY_HOT
#endif

// Each command tests its reasons in the documented order, and changes nothing before the last test.
namespace reliquary::commands {

// A dry run returns where the command would begin to change the state.
enum class Mode : std::uint8_t { dry_run, apply };

// Each command's file defines `run_command` for it, and instantiates this; see checks.hpp.
template <class AnyCommand>
RELIQUARY_HOT Result execute(state::State& state, const AnyCommand& command, Mode mode);

// Applies a command of the game, as opposed to one that an effect runs, and then its triggers.
template <class AnyCommand>
RELIQUARY_INLINE Result apply_top_level(state::State& state, const AnyCommand& command) {
  state.extra_pile_budget = state::limits::max_extra_piles;
  if (!state.features.has(rules::Features::triggers)) [[likely]] {
    return execute(state, command, Mode::apply);
  }
  begin_cascade(state);
  const Result result = execute(state, command, Mode::apply);
  finish_cascade(state);
  return result;
}

// SetLink without its vector. It raises no signal.
Result run_set_link(state::State& state, Entity entity, TypeId link,
                    std::span<const Entity> members, Mode mode);

Result reload_rules(state::State& state, const Graph& graph);

}  // namespace reliquary::commands
