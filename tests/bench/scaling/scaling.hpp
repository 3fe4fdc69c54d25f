#pragma once

#include <memory>
#include <string>

#include "bench/bench.hpp"
#include "interfaces.hpp"

namespace reliquary::bench {

// Sets up a case for `size`. Its Run is repeatable, and returns the same checksum at every size.
using RunFactory = std::function<Run(std::size_t size)>;

// Measures `name/SIZE` at 1, 10 and 100 times `min_size`: against the C interface, against itself
// at the smallest size, and against a plain array if there is one.
void compare_sizes(Bench& bench, const std::string& name, std::size_t min_size,
                   const RunFactory& cpp, const RunFactory& c, const RunFactory& array = {});

// Creates a Fixture for each interface and size, and calls `work(fixture)` for each Sample.
template <template <class> class Fixture, class Work>
void compare_sizes(Bench& bench, const std::string& name, std::size_t min_size, Work work,
                   const RunFactory& array = {}) {
  const auto make_factory = [&]<class Interface>(Interface*) -> RunFactory {
    return [&bench, work](std::size_t size) -> Run {
      return [work, fixture = std::make_shared<Fixture<Interface>>(size, bench.seed())] {
        return work(*fixture);
      };
    };
  };
  compare_sizes(bench, name, min_size, make_factory(static_cast<CppWorld*>(nullptr)),
                make_factory(static_cast<CWorld*>(nullptr)), array);
}

// The part of a Result that cases use. Unlike a Result, it may be discarded.
struct Success {
  bool done;
  Entity entity;
};

inline Success require_success(const Result& result) {
  if (!result) throw std::runtime_error{"a command of a benchmark was refused"};
  return {result.done, result.entity};
}

// Measures the mean time of `step(index)`, whose results sum to the checksum. Events are fetched
// and cleared after every 256 steps.
template <class Interface, class Step>
Sample measure_steps(Interface& world, std::size_t step_count, Step step) {
  std::uint64_t sum = 0;
  const double ns = measure_ns([&] {
    for (std::size_t i = 0; i < step_count; ++i) {
      sum += static_cast<std::uint64_t>(step(i));
      if (i % 256 == 255 && !world.events().empty()) world.clear_events();
    }
  });
  world.clear_events();
  return {ns / static_cast<double>(step_count), sum};
}

}  // namespace reliquary::bench
