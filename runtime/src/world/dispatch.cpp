// Applying commands, and reading their events.

#include <new>

#include "commands/execute.hpp"
#include "world/world_data.hpp"

namespace reliquary {
namespace {

using commands::Mode;

template <class AnyCommand>
RELIQUARY_INLINE Result apply_command(detail::WorldData& data, const AnyCommand& command) {
  const Result result = commands::apply_top_level(data.state, command);
  if (std::same_as<AnyCommand, Research> && result) data.retained_rules.clear();
  return result;
}

// g++ drops calls to a function that only prefetches, unless it is inlined first.
RELIQUARY_INLINE void prefetch_entity([[maybe_unused]] const state::State& state,
                                      [[maybe_unused]] Entity entity) {
#ifdef __GNUC__
  if (entity.index < state.hot.size()) __builtin_prefetch(&state.hot[entity.index], 1);
#endif
}

RELIQUARY_INLINE void prefetch_entities(const state::State& state, const Command& command) {
  if (const auto* transfer = std::get_if<Transfer>(&command)) {
    prefetch_entity(state, transfer->giver);
    prefetch_entity(state, transfer->receiver);
  } else if (const auto* pickup = std::get_if<Pickup>(&command)) {
    prefetch_entity(state, pickup->holder);
    prefetch_entity(state, pickup->pile);
  } else if (const auto* swap = std::get_if<Swap>(&command)) {
    prefetch_entity(state, swap->first);
    prefetch_entity(state, swap->second);
  } else if (const auto* drop = std::get_if<Drop>(&command)) {
    prefetch_entity(state, drop->holder);
  } else if (const auto* use = std::get_if<Use>(&command)) {
    prefetch_entity(state, use->user);
  }
}

}  // namespace

Result World::apply(const Command& command) {
  return std::visit([&](const auto& each) { return apply_command(*data_, each); }, command);
}

void World::apply(std::span<const Command> commands, std::span<Result> results) {
  constexpr std::size_t lookahead = 16;
  for (std::size_t i = 0; i < std::min(lookahead, commands.size()); ++i) {
    prefetch_entities(data_->state, commands[i]);
  }
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (i + lookahead < commands.size()) prefetch_entities(data_->state, commands[i + lookahead]);
    if (i < results.size()) {
      // Constructed in place: copying a result that was just written would stall store forwarding.
      new (&results[i]) Result{apply(commands[i])};
    } else {
      static_cast<void>(apply(commands[i]));
    }
  }
}

Result World::ask(const Command& command) const {
  return std::visit(
      [&](const auto& each) { return commands::execute(data_->state, each, Mode::dry_run); },
      command);
}

Result World::apply(const Pickup& order) { return apply_command(*data_, order); }
Result World::apply(const Drop& order) { return apply_command(*data_, order); }
Result World::apply(const Transfer& order) { return apply_command(*data_, order); }

Result World::ask(const Transfer& order) const {
  return commands::execute(data_->state, order, Mode::dry_run);
}

Result World::set_link(Entity entity, TypeId link, std::span<const Entity> members) {
  return commands::run_set_link(data_->state, entity, link, members, Mode::apply);
}

Result World::reload(const Graph& graph) {
  // `graph` may refer to retained rules.
  const Result result = commands::reload_rules(data_->state, graph);
  if (result) data_->retained_rules.clear();
  return result;
}

Result World::set_user_value(Entity entity, std::uint64_t value) {
  if (!exists(entity)) return {.reason = Reason::invalid, .flaw = Flaw::stale_handle};
  data_->state.cold[entity.index].user_value = value;
  data_->state.has_user_values = true;
  return {.done = true};
}

std::span<const Event> World::events() const { return data_->state.events.view_events(); }
void World::clear_events() { data_->state.events.clear_viewed_events(); }

}  // namespace reliquary
