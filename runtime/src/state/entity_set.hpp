#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "admission/slots.hpp"

namespace reliquary::state {

// A set of entity indexes, as a bitmap with a second bitmap of its nonzero words. Iteration costs
// one step per element, and one per 4,096 indexes.
class EntitySet {
 public:
  using EntityIndex = admission::EntityIndex;

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] bool contains(EntityIndex index) const {
    return index / 64 < words_.size() && (words_[index / 64] & get_bit(index)) != 0;
  }

  // `index` must not be in the set.
  void insert(EntityIndex index) {
    const std::uint32_t word = index / 64;
    if (word >= words_.size()) [[unlikely]] {
      words_.resize(word + 1);
      nonzero_words_.resize(word / 64 + 1);
    }
    words_[word] |= get_bit(index);
    nonzero_words_[word / 64] |= get_bit(word);
    ++size_;
  }

  // `index` must be in the set.
  void erase(EntityIndex index) {
    const std::uint32_t word = index / 64;
    words_[word] &= ~get_bit(index);
    if (words_[word] == 0) nonzero_words_[word / 64] &= ~get_bit(word);
    --size_;
  }

  // Calls `visit(index)` in ascending order. `visit` must not change the set.
  void for_each(auto visit) const {
    for (std::uint32_t group = 0; group < nonzero_words_.size(); ++group) {
      for_each_bit(nonzero_words_[group], group,
                   [&](std::uint32_t word) { for_each_bit(words_[word], word, visit); });
    }
  }

 private:
  static std::uint64_t get_bit(std::uint32_t index) { return std::uint64_t{1} << index % 64; }
  static void for_each_bit(std::uint64_t bits, std::uint32_t word, auto&& visit) {
    for (; bits != 0; bits &= bits - 1) {
      visit(word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
  }

  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> nonzero_words_;
  std::int64_t size_ = 0;
};

}  // namespace reliquary::state
