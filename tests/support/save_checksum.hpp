#pragma once

#include <xxhash.h>

#include <cstddef>
#include <cstdint>
#include <reliquary/world.hpp>
#include <string_view>

namespace reliquary::test {

inline constexpr std::size_t save_checksum_size = 9;

// Returns `body` followed by its checksum as a MessagePack uint64, which every save ends with.
inline Bytes append_save_checksum(std::string_view body) {
  Bytes save{body.begin(), body.end()};
  const std::uint64_t checksum = XXH3_64bits(save.data(), save.size());
  save.push_back(0xcf);
  for (int shift = 56; shift >= 0; shift -= 8) {
    save.push_back(static_cast<std::uint8_t>(checksum >> shift));
  }
  return save;
}

}  // namespace reliquary::test
