#pragma once

namespace reliquary::support {

// Returns `dividend / divisor`, rounded half away from zero. `divisor` must be positive.
template <class Integer>
constexpr Integer divide_rounded(const Integer& dividend, const Integer& divisor) {
  const Integer half = divisor / 2;
  return (dividend + (dividend < 0 ? Integer{-half} : half)) / divisor;
}

}  // namespace reliquary::support
