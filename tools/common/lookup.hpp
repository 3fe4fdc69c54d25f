#pragma once

#include <reliquary/graph.hpp>
#include <string_view>

// Resolves the object names that users type.
namespace reliquary::tools {

// Returns the name without mod and path: `Monk.Hands` for `relics.units.Monk.Hands` from
// `units.nyan`.
std::string_view get_local_name(const Graph& graph, ObjectId object);

// Resolves `name` in the top-level scope of `mod`, or else as a local name that is unique there.
Expected<ObjectId> find_in_mod(const Graph& graph, std::string_view name, ModId mod,
                               ObjectId expected_type = {});

// Resolves a command-line `name`: a full name, or a name in the scope of a requested mod.
Expected<ObjectId> find_object(const Graph& graph, std::string_view name,
                               ObjectId expected_type = {});

}  // namespace reliquary::tools
