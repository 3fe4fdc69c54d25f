#pragma once

#include "state/state.hpp"

// An entity's handle and storage, regardless of what it holds.
namespace reliquary::state {

void reserve_entities(State& state, std::size_t count);

// Allocates the storage of `type`, with empty slots, no active ability and no cached stat. The
// owner must not change while a type is attached.
void attach_type(State& state, EntityIndex index, const CompiledType& type);
void detach_type(State& state, EntityIndex index);

// Creates an entity on the ground with its own abilities and no items. A pile has the count 0.
EntityIndex create_entity(State& state, const CompiledType& type, std::uint8_t owner, Cause cause);
// Frees the handle. The entity's items must have been dropped or destroyed.
void release_entity(State& state, EntityIndex index, Cause cause);

// Records that `item` is now inside `carrier`, or with `no_entity` on the ground.
void set_carrier(State& state, EntityIndex item, EntityIndex carrier);

}  // namespace reliquary::state
