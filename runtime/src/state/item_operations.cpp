#include "state/item_operations.hpp"

#include <algorithm>

#include "state/entities.hpp"
#include "state/spawn_cost.hpp"

namespace reliquary::state {
namespace {

constexpr std::uint8_t neutral_player = 0;

EntityIndex create_with_contents(State& state, const CompiledType& type, std::uint8_t owner,
                                 Cause cause) {
  const Entity entity = state.get_handle(create_entity(state, type, owner, cause));
  for_each_starting_item(type, [&](std::uint32_t inventory, ItemIndex item, std::int64_t count) {
    edit_entity(state, entity, [&](EntityEdit& edit) {
      create_items(edit, InventoryMask{1} << inventory, item, count, Cause::starts_with);
    });
  });
  return entity.index;
}

void add_to_pile(State& state, Entity pile, std::int64_t count, MoveEndpoint source, Cause cause) {
  EntityHot& hot = state.hot[pile.index];
  hot.set_pile_count(hot.get_pile_count() + count);
  report_move(state, cause, hot.type->id, {0, count}, source, {pile});
}

Entity drop_unique_item(State& state, MoveEndpoint source, EntityIndex item, Cause cause) {
  const Entity entity = state.get_handle(item);
  set_carrier(state, item, no_entity);
  report_move(state, cause, state.get_type(item).id, {0, 1, item}, source, {entity});
  return entity;
}

// Returns how many of `requested_count` piles of `type` may be created, which is at least 1.
std::int64_t reserve_piles(State& state, const CompiledType& type, std::int64_t requested_count) {
  const std::int64_t extra_count = std::clamp<std::int64_t>(
      requested_count - limits::max_piles_per_stack, 0, state.extra_pile_budget);
  state.extra_pile_budget -= extra_count;
  const std::int64_t count = std::min(requested_count, limits::max_piles_per_stack + extra_count);
  if (!can_grow_arenas(state, count * type.get_arena_bytes())) return 1;
  return std::clamp<std::int64_t>(limits::max_entities - state.get_entity_count(), 1, count);
}

}  // namespace

EntityIndex spawn_entity(State& state, const CompiledType& type, std::uint8_t owner,
                         std::int64_t count, Cause cause) {
  EntityIndex index = no_entity;
  run_transaction(state, [&] {
    index = create_with_contents(state, type, owner, cause);
    const Entity entity = state.get_handle(index);
    if (type.is_counted()) add_to_pile(state, entity, count, {}, cause);
    if (type.unique) report_move(state, cause, type.id, {0, 1, index}, {}, {entity});
  });
  return index;
}

void insert_items(EntityEdit& holder, InventoryMask inventories, ItemIndex item,
                  const ItemBatch& batch, MoveEndpoint source, Cause cause) {
  State& state = holder.state;
  ItemBatches batches;
  holder.dirty |= add_items(holder.get_holder(), inventories, item, batch, batches);
  if (batch.entity != no_entity) set_carrier(state, batch.entity, holder.entity.index);
  for (const ItemBatch& added : batches) {
    report_move(state, cause, state.catalog->get_item_type(item), added, source,
                get_endpoint(state, holder.entity, added));
  }
}

Entity create_items(EntityEdit& holder, InventoryMask inventories, ItemIndex item,
                    std::int64_t count, Cause cause) {
  State& state = holder.state;
  const Rules& rules = state.get_rules(holder.entity.index);
  if (!rules.items()[item].unique) {
    insert_items(holder, inventories, item, {0, count}, {}, cause);
    return {};
  }
  Entity first;
  for (std::int64_t i = 0; i < count; ++i) {
    const EntityIndex created = create_with_contents(state, rules.get_compiled_item(item),
                                                     state.hot[holder.entity.index].owner, cause);
    insert_items(holder, inventories, item, {0, 1, created}, {}, cause);
    if (!first) first = state.get_handle(created);
  }
  return first;
}

void destroy_items(EntityEdit& holder, const Selection& selection, std::int64_t count,
                   Cause cause) {
  State& state = holder.state;
  ItemBatches batches;
  holder.dirty |= remove_items(holder.get_holder(), selection, count, batches);
  for (const ItemBatch& batch : batches) {
    report_move(state, cause, state.catalog->get_item_type(selection.item), batch,
                get_endpoint(state, holder.entity, batch), {});
    if (batch.entity != no_entity) destroy_entity(state, batch.entity, cause);
  }
}

Entity drop_items(EntityEdit& holder, const Selection& selection, std::int64_t count, Cause cause) {
  State& state = holder.state;
  ItemBatches batches;
  holder.dirty |= remove_items(holder.get_holder(), selection, count, batches);

  const CompiledType& type = state.players[neutral_player].rules->get_compiled_item(selection.item);
  Entity first;
  Entity pile;
  std::int64_t pile_room = 0;
  for (const ItemBatch& batch : batches) {
    const MoveEndpoint source = get_endpoint(state, holder.entity, batch);
    if (type.unique) pile = drop_unique_item(state, source, batch.entity, cause);
    for (std::int64_t remaining = type.unique ? 0 : batch.count; remaining > 0;) {
      if (pile_room == 0) {
        pile = state.get_handle(create_entity(state, type, neutral_player, cause));
        pile_room = type.stack_size;
      }
      const std::int64_t portion = std::min(remaining, pile_room);
      add_to_pile(state, pile, portion, source, cause);
      pile_room -= portion;
      remaining -= portion;
      if (!first) first = pile;
    }
    if (!first) first = pile;
  }
  return first;
}

void spill_stack(State& state, MoveEndpoint source, TypeId item, const ItemBatch& batch,
                 Cause cause) {
  if (batch.entity != no_entity) {
    drop_unique_item(state, source, batch.entity, cause);
    return;
  }
  const CompiledType& type = state.players[neutral_player].rules->get_compiled_type(item);
  std::int64_t remaining = batch.count;
  for (std::int64_t pile_count = reserve_piles(state, type, (remaining - 1) / type.stack_size + 1);
       pile_count > 0; --pile_count) {
    const std::int64_t portion = pile_count == 1 ? remaining : type.stack_size;
    const EntityIndex pile = create_entity(state, type, neutral_player, cause);
    add_to_pile(state, state.get_handle(pile), portion, source, cause);
    remaining -= portion;
  }
}

void shrink_pile(State& state, EntityIndex pile, std::int64_t count, Cause cause) {
  EntityHot& hot = state.hot[pile];
  RELIQUARY_ASSERT(count > 0 && count <= hot.get_pile_count());
  if (count == hot.get_pile_count()) {
    destroy_entity(state, pile, cause);
  } else {
    hot.set_pile_count(hot.get_pile_count() - count);
  }
}

void destroy_from_pile(State& state, EntityIndex pile, std::int64_t count, Cause cause) {
  const CompiledType& type = state.get_type(pile);
  report_move(state, cause, type.id, {0, count, type.unique ? pile : no_entity},
              {state.get_handle(pile)}, {});
  shrink_pile(state, pile, count, cause);
}

void destroy_entity(State& state, EntityIndex index, Cause cause) {
  const HolderView<> holder{state, index};
  const auto is_destroyed_trigger = [&](const rules::TriggerRules& trigger) {
    return rules::test_bit(holder.abilities, trigger.ability) &&
           state.get_rules(index).graph().is_a(builtin::destroyed, trigger.signal);
  };
  // The items of a pile that is picked up or merged live on.
  if (cause == Cause::pickup || cause == Cause::merge ||
      std::ranges::none_of(holder.type->signal_triggers, is_destroyed_trigger)) {
    return finish_destruction(state, index, cause);
  }
  const EntityIndex carrier = state.cold[index].carrier;
  edit_entity(state, state.get_handle(index), [&](EntityEdit& edit) {
    state.cold[index].carrier = no_entity;
    holder.hot->is_carried = false;
    holder.hot->is_dying = true;
    edit.dirty |= {DirtyFlags::contribution | DirtyFlags::position};
  });
  state.add_event({.kind = EventKind::entity_dying,
                   .cause = cause,
                   .type = holder.type->id,
                   .entity = state.get_handle(index),
                   .target_entity = state.get_handle(carrier)});
}

void finish_destruction(State& state, EntityIndex index, Cause cause) {
  const CompiledType& type = state.get_type(index);
  boost::container::small_vector<Stack, 16> stacks;
  HolderView<>{state, index}.for_each_stack([&](const Stack& stack) { stacks.push_back(stack); });
  run_transaction(state, [&] {
    for (const Stack& stack : stacks) {
      const rules::CompiledInventory& inventory = type.inventories[stack.inventory];
      const MoveEndpoint source{state.get_handle(index), inventory.type};
      const TypeId item = state.catalog->get_item_type(stack.item);
      const ItemBatch batch{stack.inventory, stack.get_count(), stack.get_entity()};
      if (!inventory.rules->entries[stack.item_class].dies_with_holder) {
        spill_stack(state, source, item, batch, Cause::destroy);
        continue;
      }
      report_move(state, Cause::destroy, item, batch, source, {});
      if (batch.entity != no_entity) destroy_entity(state, batch.entity, Cause::destroy);
    }
    release_entity(state, index, cause);
  });
}

}  // namespace reliquary::state
