#pragma once

#include "rules/compiled_type.hpp"

// The stages that fill a CompiledType, in the order in which they run.
namespace reliquary::rules {

class Rules;

// Compiles the abilities and inventories, and the masks of each entry.
void compile_abilities(CompiledType& compiled, GraphReader& reader, const Rules& rules,
                       std::span<const ObjectId> orphaned_inventories);

// Compiles the abilities that permit orders.
void compile_orders(CompiledType& compiled, GraphReader& reader);

[[nodiscard]] TriggerRules compile_trigger(GraphReader& reader, ObjectId object,
                                           std::uint32_t ability);

// For `orphaned_inventories` see `Rules::get_extended_type`.
[[nodiscard]] CompiledType compile_type(const Rules& rules, TypeId type,
                                        std::span<const ObjectId> orphaned_inventories = {});

}  // namespace reliquary::rules
