#pragma once

#include <cstdint>
#include <string>

namespace reliquary::test {

struct RandomModOptions {
  std::uint64_t seed = 1;
  // Revisions of one seed are edits of each other, for reloading. Each rewrites about a quarter of
  // the objects and reorders all. Odd ones rename two objects by alias and add the item Novelty, so
  // reloading an even one is refused while a Novelty exists.
  int revision = 0;
  // Adds an item with a `stack_size` of one billion.
  bool has_huge_stacks = false;
};

// Returns the only file of a small valid mod. If `seed` is a multiple of 5, it uses every
// feature of the runtime; if it is one more, only plain inventories and boni; otherwise a subset.
std::string generate_random_mod(const RandomModOptions& options);

}  // namespace reliquary::test
