#pragma once

#include <reliquary/export.h>

#include <reliquary/graph.hpp>

/// Queries of the admission rule, for tools that have a graph but no world.
namespace reliquary::admission {

/// Returns whether each copy of the item type `item` is an entity: it sets `unique`, has a
/// durability, a Pool or an Inventory, or is also a Unit or a Building.
[[nodiscard]] RELIQUARY_API bool is_unique(const Graph& graph, ObjectId item);

/// Returns the entry in the `allowed_items` of `inventory` that admits the item type `item`, or an
/// invalid id if none does.
[[nodiscard]] RELIQUARY_API ObjectId find_entry(const Graph& graph, ObjectId inventory,
                                                ObjectId item);

}  // namespace reliquary::admission
