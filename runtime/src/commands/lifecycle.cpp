// Creating, converting, transforming and destroying an entity.

#include "commands/checks.hpp"
#include "state/migration.hpp"
#include "state/spawn_cost.hpp"

namespace reliquary::commands {
namespace {

bool can_change_type(const State& state, EntityIndex index, const CompiledType& type) {
  return can_grow_arenas(state, type.get_arena_bytes() - state.get_type(index).get_arena_bytes());
}

// Writes the new type of the carried `item` to its slot, and repairs each container around it from
// the inside out, since its weight may have changed.
void update_carriers(State& state, EntityIndex item) {
  boost::container::small_vector<EntityIndex, 8> carriers;
  for (EntityIndex inner = item; state.hot[inner].is_carried; inner = carriers.back()) {
    carriers.push_back(state.cold[inner].carrier);
  }
  const EntityHot& carrier = state.hot[carriers.front()];
  state::StackRecords stacks = read_stacks(state, carriers.front());
  for (state::StackRecord& stack : stacks) {
    if (stack.item_entity == item) stack.item = state.get_type(item).id;
  }
  migrate_entity(state, carriers.front(), *carrier.type, carrier.owner, std::move(stacks));
  for (const EntityIndex outer : carriers | std::views::drop(1)) repair_inventories(state, outer);
}

}  // namespace

static Result run_command(State& state, const Spawn& command, Mode mode) {
  if (!state.get_info(command.type).is(Role::entity)) return make_invalid(Flaw::type, command.type);
  if (!is_valid_player(command.player)) return make_invalid(Flaw::player);
  const Rules& rules = *state.players[command.player.index].rules;
  const CompiledType& type = rules.get_compiled_type(command.type);
  if (command.count < 1 || command.count > type.stack_size) return make_invalid(Flaw::count);
  state::SpawnCost cost;
  cost.add(rules, type, 1);
  if (!is_within_limits(state, cost)) return make_refusal(Reason::limit, type.id);
  if (mode == Mode::dry_run) return make_success();

  const auto owner = static_cast<std::uint8_t>(command.player.index);
  return {
      .done = true,
      .entity = state.get_handle(spawn_entity(state, type, owner, command.count, Cause::spawn))};
}

static Result run_command(State& state, const Destroy& command, Mode mode) {
  if (!state.exists(command.entity)) return make_invalid(Flaw::stale_handle);
  if (mode == Mode::apply) destroy_anywhere(state, command.entity.index, Cause::destroy);
  return make_success();
}

static Result run_command(State& state, const Convert& command, Mode mode) {
  if (!state.exists(command.entity)) return make_invalid(Flaw::stale_handle);
  if (!is_valid_player(command.player)) return make_invalid(Flaw::player);
  const EntityIndex index = command.entity.index;
  const auto owner = static_cast<std::uint8_t>(command.player.index);
  if (owner == state.hot[index].owner) return make_success();
  const CompiledType& type =
      state.players[owner].rules->get_compiled_type(state.get_type(index).id);
  if (!can_change_type(state, index, type)) return make_refusal(Reason::limit, type.id);
  if (mode == Mode::dry_run) return make_success();

  Event event = state.complete_event(
      {.kind = EventKind::converted, .type = type.id, .entity = command.entity});
  event.previous_player = std::exchange(event.player, owner);
  state.events.add(event);
  migrate_entity(state, index, type, owner);
  return make_success();
}

static Result run_command(State& state, const Transform& command, Mode mode) {
  if (!state.exists(command.entity)) return make_invalid(Flaw::stale_handle);
  if (!state.get_info(command.type).is(Role::entity)) return make_invalid(Flaw::type, command.type);
  const EntityIndex index = command.entity.index;
  const CompiledType& before = state.get_type(index);
  const CompiledType& after = state.get_rules(index).get_compiled_type(command.type);
  if (state.hot[index].is_dying || before.is_counted() || after.is_counted() ||
      before.unique != after.unique) {
    return make_invalid(Flaw::does_not_apply, command.type);
  }
  if (!can_change_type(state, index, after)) return make_refusal(Reason::limit, after.id);
  if (mode == Mode::dry_run) return make_success();

  Event event = state.complete_event(
      {.kind = EventKind::transformed, .type = after.id, .entity = command.entity});
  event.previous_type = std::exchange(event.entity_type, after.id);
  state.events.add(event);
  run_transaction(state, [&] {
    state.erase_component<components::Durability>(index);
    migrate_entity(state, index, after, state.hot[index].owner);
    if (state.hot[index].is_carried) update_carriers(state, index);
  });
  return make_success();
}

template Result execute(State&, const Spawn&, Mode);
template Result execute(State&, const Destroy&, Mode);
template Result execute(State&, const Convert&, Mode);
template Result execute(State&, const Transform&, Mode);

}  // namespace reliquary::commands
