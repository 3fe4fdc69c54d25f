// Commands that change one number: grants, durability, pools and stockpiles.

#include "commands/checks.hpp"
#include "state/amounts.hpp"
#include "state/grants.hpp"

namespace reliquary::commands {

namespace {

std::int64_t get_granted_stacks(const State& state, Entity entity, TypeId bonus) {
  const auto* granted = state.find_component<components::GrantedBonus>(entity.index, bonus);
  return granted != nullptr ? granted->stacks : 0;
}

// Returns the result of adding only `applied` of `requested`. `shortfall` explains a difference.
Result make_amount_result(Number requested, Number applied, bool exact, Reason shortfall,
                          TypeId subject) {
  if (applied == requested) return {.done = true, .amount = applied};
  return {.done = !exact,
          .reason = shortfall,
          .subject = subject,
          .amount = exact ? Number{} : applied};
}

}  // namespace

static Result run_command(State& state, const Grant& command, Mode mode) {
  if (!state.exists(command.entity)) return make_invalid(Flaw::stale_handle);
  if (command.count < 1) return make_invalid(Flaw::count);
  if (!state.get_info(command.bonus).is(Role::bonus)) {
    return make_invalid(Flaw::type, command.bonus);
  }
  const TypeId bonus = state.catalog->canonicalize(command.bonus);
  if (command.count > components::max_counter - get_granted_stacks(state, command.entity, bonus)) {
    return make_refusal(Reason::limit, bonus);
  }
  if (mode == Mode::apply) change_granted_stacks(state, command.entity, bonus, command.count);
  return {.done = true, .moved = command.count};
}

static Result run_command(State& state, const Revoke& command, Mode mode) {
  if (!state.exists(command.entity)) return make_invalid(Flaw::stale_handle);
  if (!is_valid_count(command.count)) return make_invalid(Flaw::count);
  if (!state.get_info(command.bonus).is(Role::bonus)) {
    return make_invalid(Flaw::type, command.bonus);
  }
  const TypeId bonus = state.catalog->canonicalize(command.bonus);
  Result result =
      compute_move_count(state, no_item, command.count, command.exact,
                         {get_granted_stacks(state, command.entity, bonus)}, unlimited_space);
  if (!result.complete()) result.subject = bonus;
  if (result && mode == Mode::apply) {
    change_granted_stacks(state, command.entity, bonus, -result.moved);
  }
  return result;
}

static Result run_command(State& state, const ChangeDurability& command, Mode mode) {
  if (!state.exists(command.item)) return make_invalid(Flaw::stale_handle);
  if (!state.get_type(command.item.index).durability) {
    return make_invalid(Flaw::does_not_apply, get_type_id(state, command.item));
  }
  if (mode == Mode::apply) wear_item(state, command.item, command.amount);
  return make_success();
}

static Result run_command(State& state, const ChangePool& command, Mode mode) {
  if (!state.exists(command.entity)) return make_invalid(Flaw::stale_handle);
  if (!state.get_info(command.pool).is(Role::pool)) return make_invalid(Flaw::type, command.pool);
  const TypeId pool = state.catalog->canonicalize(command.pool);
  const auto level = get_pool_level(state, command.entity.index, pool);
  if (!level) return make_invalid(Flaw::does_not_apply, command.pool);
  const Result result = make_amount_result(
      command.amount, Number::from_millionths(level->clamp_change(command.amount.millionths)),
      command.exact, command.amount < Number{} ? Reason::missing : Reason::full, pool);
  if (result && mode == Mode::apply) {
    change_pool(state, command.entity, pool, command.amount.millionths);
  }
  return result;
}

static Result run_command(State& state, const ChangeResource& command, Mode mode) {
  if (!is_valid_player(command.player)) return make_invalid(Flaw::player);
  if (!state.get_info(command.resource).is(Role::resource)) {
    return make_invalid(Flaw::type, command.resource);
  }
  const auto player = static_cast<std::uint8_t>(command.player.index);
  const TypeId resource = state.catalog->canonicalize(command.resource);
  const Number stock = state.players[player].totals.get_resource(resource, state.time_ms);
  const Result result = make_amount_result(command.amount, std::max(command.amount, -stock),
                                           command.exact, Reason::cannot_afford, resource);
  if (result && mode == Mode::apply) {
    change_resource(state, player, resource, command.amount.millionths);
  }
  return result;
}

template Result execute(State&, const Grant&, Mode);
template Result execute(State&, const Revoke&, Mode);
template Result execute(State&, const ChangeDurability&, Mode);
template Result execute(State&, const ChangePool&, Mode);
template Result execute(State&, const ChangeResource&, Mode);

}  // namespace reliquary::commands
