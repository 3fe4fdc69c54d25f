#pragma once

#include "state/records.hpp"

// Moves an entity to another compiled type or owner, and repairs invalid inventories: those that
// are inactive but not empty, or hold what the rules do not admit there.
namespace reliquary::state {

// Each inventory's stacks are adjacent, in slot order.
[[nodiscard]] StackRecords read_stacks(State& state, EntityIndex index);

// Writes `stacks` into the entity's empty slots, then redistributes and spills until every
// inventory is valid. The entities among `stacks` must already be valid.
void restore_stacks(State& state, EntityIndex index, StackRecords&& stacks);

// Reduces durability and pile count to what the type allows. An oversized pile keeps its count,
// since otherwise the future would depend on how often it is migrated.
void clamp_to_type(State& state, EntityIndex index, bool is_oversized_pile);

// Gives the entity `type`, `owner` and `stacks`, and updates all that follows from them.
void migrate_entity(State& state, EntityIndex index, const CompiledType& type, std::uint8_t owner,
                    StackRecords&& stacks);
void migrate_entity(State& state, EntityIndex index, const CompiledType& type, std::uint8_t owner);

// Migrates the entity to its current type and owner if one of its inventories is invalid.
void repair_inventories(State& state, EntityIndex index);

}  // namespace reliquary::state
