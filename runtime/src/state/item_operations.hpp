#pragma once

#include <span>

#include "state/edit.hpp"
#include "state/slot_operations.hpp"

// Creating, moving and destroying items, with their events. Nothing here can fail: the commands
// have validated it.
namespace reliquary::state {

// Without an inventory, the entity is a pile. Without an entity, items are created or destroyed.
struct MoveEndpoint {
  Entity entity{};
  TypeId inventory{};
};

RELIQUARY_INLINE void report_move(State& state, Cause cause, TypeId item, const ItemBatch& batch,
                                  MoveEndpoint source, MoveEndpoint target) {
  state.add_event({.kind = EventKind::moved,
                   .cause = cause,
                   .type = item,
                   .entity = source.entity,
                   .target_entity = target.entity,
                   .source_inventory = source.inventory,
                   .target_inventory = target.inventory,
                   .count = batch.count,
                   .item = state.get_handle(batch.entity)});
}

inline MoveEndpoint get_endpoint(const State& state, Entity holder, const ItemBatch& batch) {
  return {holder, state.get_type(holder.index).inventories[batch.inventory].type};
}

// Creates an entity on the ground, with its `starts_with`.
EntityIndex spawn_entity(State& state, const CompiledType& type, std::uint8_t owner,
                         std::int64_t count, Cause cause);

// Adds admitted items that come from `source`.
void insert_items(EntityEdit& holder, InventoryMask inventories, ItemIndex item,
                  const ItemBatch& batch, MoveEndpoint source, Cause cause);
// Adds new, admitted items. Returns the first one if they are unique.
Entity create_items(EntityEdit& holder, InventoryMask inventories, ItemIndex item,
                    std::int64_t count, Cause cause);
void destroy_items(EntityEdit& holder, const Selection& selection, std::int64_t count, Cause cause);
// Moves items to the ground, as full piles first. Returns the first pile.
Entity drop_items(EntityEdit& holder, const Selection& selection, std::int64_t count, Cause cause);

// Puts a stack that has left `source` on the ground, within `limits::max_piles_per_stack`.
void spill_stack(State& state, MoveEndpoint source, TypeId item, const ItemBatch& batch,
                 Cause cause);

// Subtracts `count` from a pile, and destroys it at 0. The caller reports where the items went.
void shrink_pile(State& state, EntityIndex pile, std::int64_t count, Cause cause);
void destroy_from_pile(State& state, EntityIndex pile, std::int64_t count, Cause cause);

// Destroys an entity that is in no slot. With an active Destroyed trigger it only becomes dying,
// and the command's cascade calls `finish_destruction` once the triggers have run.
void destroy_entity(State& state, EntityIndex index, Cause cause);
// Releases the entity. Its items spill, unless they have `dies_with_holder`.
void finish_destruction(State& state, EntityIndex index, Cause cause);

}  // namespace reliquary::state
