#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "admission/simd.hpp"

// Sets of slot indexes in two sizes with one interface, so that each rule is written once for both.
namespace reliquary::admission {

// For inventories of up to `simd::lane_count` slots.
class SmallSlotMask {
 public:
  static constexpr std::uint32_t get_scan_extent(std::uint32_t /*slots*/) {
    return simd::lane_count;
  }

  void append(std::uint64_t word) { bits_ = static_cast<unsigned>(word); }
  void erase(std::uint32_t slot) { bits_ &= ~(1U << slot); }

  [[nodiscard]] bool any() const { return bits_ != 0; }
  [[nodiscard]] bool has_multiple() const { return (bits_ & (bits_ - 1)) != 0; }
  [[nodiscard]] std::uint32_t size() const { return simd::bit_counts[bits_]; }
  // Returns an arbitrary readable slot if the mask is empty.
  [[nodiscard]] std::uint32_t get_first() const { return std::countr_zero(bits_ | 0x100) % 8U; }
  [[nodiscard]] std::uint32_t get_last() const { return 31 ^ std::countl_zero(bits_ | 1); }
  [[nodiscard]] SmallSlotMask or_else(const SmallSlotMask& other) const {
    SmallSlotMask result;
    result.bits_ = bits_ | (other.bits_ & (0U - unsigned{bits_ == 0}));
    return result;
  }

 private:
  unsigned bits_ = 0;
};

class LargeSlotMask {
 public:
  static constexpr std::uint32_t max_slots = 4096;
  static constexpr std::uint32_t get_scan_extent(std::uint32_t slots) { return slots; }

  LargeSlotMask() { words_[0] = 0; }

  void append(std::uint64_t word) {
    words_[word_count_++] = word;
    if (word != 0) size_ += static_cast<std::uint32_t>(std::popcount(word));
  }
  void erase(std::uint32_t slot) {
    size_ -= static_cast<std::uint32_t>(words_[slot / 64] >> slot % 64 & 1);
    words_[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
  }

  [[nodiscard]] bool any() const { return size_ > 0; }
  [[nodiscard]] bool has_multiple() const { return size_ > 1; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint32_t get_first() const {
    for (std::uint32_t i = 0; i < word_count_; ++i) {
      if (words_[i] != 0) return i * 64 + std::countr_zero(words_[i]);
    }
    return 0;
  }
  [[nodiscard]] std::uint32_t get_last() const {
    for (std::uint32_t i = word_count_; i-- > 0;) {
      if (words_[i] != 0) return i * 64 + 63 - std::countl_zero(words_[i]);
    }
    return 0;
  }
  [[nodiscard]] const LargeSlotMask& or_else(const LargeSlotMask& other) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): as std::max does, to avoid a copy
    return any() ? *this : other;
  }

 private:
  std::uint32_t word_count_ = 0;
  std::uint32_t size_ = 0;
  std::array<std::uint64_t, max_slots / 64> words_;  // only the first `word_count_` are set
};

}  // namespace reliquary::admission
