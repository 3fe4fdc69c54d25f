// Commands that tell the world what it cannot know by itself: teams, links, signals, spells and the
// random seed.

#include "commands/cascade.hpp"
#include "commands/checks.hpp"
#include "state/links.hpp"

namespace reliquary::commands {

static Result run_command(State& state, const SetTeam& command, Mode mode) {
  if (!is_valid_player(command.player) || !is_valid_player(PlayerId{command.team})) {
    return make_invalid(Flaw::player);
  }
  const auto player = static_cast<std::uint8_t>(command.player.index);
  const std::uint8_t previous_team = state.teams[player];
  if (mode == Mode::dry_run || previous_team == command.team) return make_success();

  state.teams[player] = static_cast<std::uint8_t>(command.team);
  state.add_event({.kind = EventKind::team_changed, .player = player});
  if (state.team_sources.empty()) return make_success();
  run_transaction(state, [&] {
    for_each_player(state, [&](std::uint8_t other) {
      const bool is_related =
          state.teams[other] == previous_team || state.teams[other] == command.team;
      if (other == player || (is_related && state.team_sources.contains(player))) {
        mark_player_changed(state, other);
      }
    });
  });
  return make_success();
}

Result run_set_link(State& state, Entity entity, TypeId link, std::span<const Entity> members,
                    Mode mode) {
  if (!state.exists(entity) ||
      !std::ranges::all_of(members, [&](Entity member) { return state.exists(member); })) {
    return make_invalid(Flaw::stale_handle);
  }
  if (!state.get_info(link).is(Role::link)) return make_invalid(Flaw::type, link);
  if (mode == Mode::apply) {
    set_link_members(state, entity, state.catalog->canonicalize(link), members);
  }
  return make_success();
}

static Result run_command(State& state, const SetLink& command, Mode mode) {
  return run_set_link(state, command.entity, command.link, command.members, mode);
}

static Result run_command(State& state, const SendSignal& command, Mode mode) {
  const Entity target = command.target ? command.target : command.entity;
  if (!state.exists(command.entity) || !state.exists(target)) {
    return make_invalid(Flaw::stale_handle);
  }
  const rules::TypeInfo& info = state.get_info(command.signal);
  if (!info.is(Role::signal)) return make_invalid(Flaw::type, command.signal);
  if (builtin::is_builtin(info.object)) return make_invalid(Flaw::does_not_apply, command.signal);
  if (mode == Mode::dry_run) return make_success();
  state.add_event({.kind = EventKind::signal_sent,
                   .type = state.catalog->get_type(info.object),
                   .entity = command.entity,
                   .target_entity = target});
  return make_success();
}

static Result run_command(State& state, const ApplyEffect& command, Mode mode) {
  const Entity target = command.target ? command.target : command.entity;
  if (!state.exists(command.entity) || !state.exists(target)) {
    return make_invalid(Flaw::stale_handle);
  }
  const rules::TypeInfo& info = state.get_info(command.effect);
  if (!info.is(Role::effect)) return make_invalid(Flaw::type, command.effect);
  if (mode == Mode::dry_run) return make_success();

  const rules::EffectIndex effect = state.catalog->get_effect_index(info.object);
  begin_cascade(state);
  run_effects(state, {&effect, 1}, {command.entity, state.hot[command.entity.index].owner, target});
  return make_success();
}

static Result run_command(State& state, const SetSeed& command, Mode mode) {
  if (mode == Mode::apply) state.random = {command.seed};
  return make_success();
}

template Result execute(State&, const SetTeam&, Mode);
template Result execute(State&, const SetLink&, Mode);
template Result execute(State&, const SendSignal&, Mode);
template Result execute(State&, const ApplyEffect&, Mode);
template Result execute(State&, const SetSeed&, Mode);

}  // namespace reliquary::commands
