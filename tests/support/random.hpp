#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace reliquary::test {

constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// splitmix64: unlike the standard distributions, the same on every compiler. Compilers also differ
// in the order in which they evaluate arguments and operands, so draw once in a statement, or in
// a braced list, or in a chain of `<<`.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_{seed} {}

  std::uint64_t next() { return mix_bits(state_ += 0x9e3779b97f4a7c15); }
  int next_below(int bound) { return static_cast<int>(next() % static_cast<std::uint64_t>(bound)); }
  int next_between(int min, int max) { return min + next_below(max - min + 1); }
  bool next_one_in(int odds) { return next_below(odds) == 0; }

  // Returns a default value if `list` is empty.
  template <class List>
  typename List::value_type pick_from(const List& list) {
    if (std::empty(list)) return {};
    return std::data(list)[next() % std::size(list)];
  }
  template <class T>
  T pick_from(std::initializer_list<T> list) {
    return list.begin()[next() % list.size()];
  }

 private:
  std::uint64_t state_;
};

}  // namespace reliquary::test
