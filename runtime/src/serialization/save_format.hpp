#pragma once

#include <xxhash.h>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

// The envelope that all save formats share. docs/saves.md describes the formats.
namespace reliquary::serialization::save_format {

inline constexpr std::string_view signature = "reliquary save";
inline constexpr std::int64_t version = 2;
// By `rules::ItemStorage`.
inline constexpr auto storage_names = std::to_array<std::string_view>({"", "counted", "unique"});
// The first column of each section whose records belong to an entity.
inline constexpr std::string_view entity_column = "entity";

inline constexpr std::size_t checksum_size = 9;
inline constexpr std::size_t max_file_size = std::size_t{1} << 30;

inline std::uint64_t compute_checksum(std::span<const std::uint8_t> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace reliquary::serialization::save_format
