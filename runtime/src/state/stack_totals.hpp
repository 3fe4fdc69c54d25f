#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rules/catalog.hpp"

namespace reliquary::state {

struct BonusStacks {
  rules::BonusIndex bonus;
  std::int64_t count;

  bool operator==(const BonusStacks&) const = default;
};

// Exact sums of bonus stacks, which are read saturated.
class StackTotals {
 public:
  // Sorted by bonus, without zeros.
  [[nodiscard]] std::span<const BonusStacks> get_stacks() const { return stacks_; }
  // `stacks.count` may be negative, but no sum becomes so.
  void add_stacks(BonusStacks stacks);

  bool operator==(const StackTotals&) const = default;

 private:
  // A sum in two words: `high * 2^64 + low`.
  struct ExactSum {
    std::uint64_t low = 0;
    std::int64_t high = 0;

    bool operator==(const ExactSum&) const = default;
  };

  std::vector<BonusStacks> stacks_;
  std::vector<ExactSum> sums_;
};

}  // namespace reliquary::state
