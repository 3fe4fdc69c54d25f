#pragma once

#include <cstddef>

// The limits on members of built-in objects are their `max` in engine.yaml.
namespace reliquary::graph::limits {

inline constexpr std::size_t max_name_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_short_text = 1024;  // a field's name, or text quoted in a message
inline constexpr std::size_t max_item_types = 65'535;
inline constexpr std::size_t max_ancestors = 256;
inline constexpr std::size_t max_patch_chain = 256;
inline constexpr std::size_t max_value_elements = 65'536;
inline constexpr std::size_t max_total_elements = 64'000'000;
inline constexpr std::size_t max_inventories = 64;
inline constexpr std::size_t max_starting_entities = 65'536;
inline constexpr std::size_t max_formula_chain = 64;
inline constexpr std::size_t max_effect_depth = 64;
inline constexpr std::size_t max_nested_effects = 65'536;
inline constexpr std::size_t max_errors = 100'000;

}  // namespace reliquary::graph::limits
