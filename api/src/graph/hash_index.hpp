#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace reliquary::graph {

// An open-addressing table of fixed capacity that maps hashes to indices. The caller stores and
// compares the keys.
class HashIndex {
 public:
  static constexpr std::uint32_t none = 0xffff'ffff;

  explicit HashIndex(std::size_t capacity = 0) : slots_(std::bit_ceil(capacity * 2 + 1)) {}

  template <class Matches>
  [[nodiscard]] std::uint32_t find(std::uint64_t hash, Matches matches) const {
    return slots_[probe(compute_tag(hash), matches)].value;
  }

  // Returns the stored index that `matches`. If there is none, inserts `value` and returns `none`.
  template <class Matches>
  std::uint32_t insert(std::uint64_t hash, std::uint32_t value, Matches matches) {
    Slot& slot = slots_[probe(compute_tag(hash), matches)];
    if (slot.value != none) return slot.value;
    slot = {compute_tag(hash), value};
    return none;
  }

 private:
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t value = none;
  };

  static std::uint32_t compute_tag(std::uint64_t hash) {
    return static_cast<std::uint32_t>(((hash ^ (hash >> 29)) * 0x9e37'79b9'7f4a'7c15) >> 32);
  }

  template <class Matches>
  [[nodiscard]] std::size_t probe(std::uint32_t tag, Matches matches) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = tag & mask;
    while (slots_[index].value != none &&
           (slots_[index].tag != tag || !matches(slots_[index].value))) {
      index = (index + 1) & mask;
    }
    return index;
  }

  std::vector<Slot> slots_;
};

}  // namespace reliquary::graph
