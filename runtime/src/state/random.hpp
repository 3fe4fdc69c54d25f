#pragma once

#include <bit>
#include <cstdint>
#include <reliquary/assert.hpp>

namespace reliquary::state {

// SplitMix64. The distributions of <random> differ between standard libraries, so they cannot serve
// a simulation that must be the same on every machine.
struct RandomGenerator {
  std::int64_t state = 0;

  std::uint64_t draw_bits() {
    std::uint64_t bits = std::bit_cast<std::uint64_t>(state) + 0x9e37'79b9'7f4a'7c15;
    state = std::bit_cast<std::int64_t>(bits);
    bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
    bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
    return bits ^ bits >> 31;
  }

  // Returns a uniform integer from 0 to below `bound`.
  std::uint64_t draw_below(std::uint64_t bound) {
    RELIQUARY_ASSERT(bound > 0);
    const std::uint64_t biased_count = (0 - bound) % bound;
    std::uint64_t bits = draw_bits();
    while (bits < biased_count) bits = draw_bits();
    return bits % bound;
  }
};

}  // namespace reliquary::state
