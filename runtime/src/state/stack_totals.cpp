#include "state/stack_totals.hpp"

#include <algorithm>
#include <reliquary/assert.hpp>

#include "state/saturate.hpp"

namespace reliquary::state {

void StackTotals::add_stacks(BonusStacks stacks) {
  const auto index =
      std::ranges::lower_bound(stacks_, stacks.bonus, {}, &BonusStacks::bonus) - stacks_.begin();
  if (index == std::ssize(stacks_) || stacks_[index].bonus != stacks.bonus) {
    stacks_.insert(stacks_.begin() + index, stacks);
    sums_.emplace(sums_.begin() + index);
  }
  ExactSum& sum = sums_[index];
  const auto addend = static_cast<std::uint64_t>(stacks.count);
  sum.low += addend;
  sum.high += int{sum.low < addend} - int{stacks.count < 0};
  RELIQUARY_ASSERT(sum.high >= 0);
  stacks_[index].count = sum.high > 0 || sum.low > std::uint64_t{max_int64}
                             ? max_int64
                             : static_cast<std::int64_t>(sum.low);
  if (stacks_[index].count != 0) return;
  stacks_.erase(stacks_.begin() + index);
  sums_.erase(sums_.begin() + index);
}

}  // namespace reliquary::state
