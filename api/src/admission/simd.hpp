#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "support/inlining.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define RELIQUARY_SSE2
#endif

// Compares eight slots at once, and returns one bit per slot. All eight must be readable.
namespace reliquary::admission::simd {

inline constexpr std::uint32_t lane_count = 8;

RELIQUARY_INLINE unsigned compare_equal(const std::uint16_t* values, std::uint32_t expected) {
#ifdef RELIQUARY_SSE2
  // With _mm_set1_epi16, g++ reloads two spilled bytes as four, which stalls.
  const __m128i equal = _mm_cmpeq_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(values)),
                                        _mm_set1_epi32(static_cast<int>(expected * 0x1'0001)));
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(equal, _mm_setzero_si128())));
#else
  unsigned bits = 0;
  for (unsigned i = 0; i < lane_count; ++i) bits |= unsigned{values[i] == expected} << i;
  return bits;
#endif
}

// For values and a limit below 2³¹.
RELIQUARY_INLINE unsigned compare_less(const std::uint32_t* values, std::uint32_t limit) {
#ifdef RELIQUARY_SSE2
  const auto* halves = reinterpret_cast<const __m128i*>(values);
  const __m128i limits = _mm_set1_epi32(static_cast<int>(limit));
  const __m128i below = _mm_packs_epi32(_mm_cmplt_epi32(_mm_loadu_si128(halves), limits),
                                        _mm_cmplt_epi32(_mm_loadu_si128(halves + 1), limits));
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(below, _mm_setzero_si128())));
#else
  unsigned bits = 0;
  for (unsigned i = 0; i < lane_count; ++i) bits |= unsigned{values[i] < limit} << i;
  return bits;
#endif
}

// Without a newer instruction set than the default, std::popcount is a library call.
inline constexpr auto bit_counts = [] {
  std::array<std::uint8_t, 1U << lane_count> counts{};
  for (unsigned i = 0; i < counts.size(); ++i) {
    counts[i] = static_cast<std::uint8_t>(std::popcount(i));
  }
  return counts;
}();

}  // namespace reliquary::admission::simd
