#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reliquary::bench {

struct Sample {
  double ns = 0;
  std::uint64_t checksum = 0;  // of the work done
};

// Runs the setup, measures the work once, and returns its time and checksum.
using Run = std::function<Sample()>;

struct Peer {
  std::string name;
  Run run;
};

template <class Work>
double measure_ns(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  std::forward<Work>(work)();
  return std::chrono::duration<double, std::nano>{std::chrono::steady_clock::now() - start}.count();
}

// Formats 1000 as "1k".
std::string format_size(std::size_t size);

struct Options {
  std::string prefix;
  std::uint64_t seed = 1;
  bool json = false;
};

// Runs the cases that `Options::prefix` selects, and prints a line for each case and peer.
class Bench {
 public:
  explicit Bench(Options options) : options_{std::move(options)} {}

  [[nodiscard]] std::uint64_t seed() const { return options_.seed; }
  // Call this before any costly setup.
  [[nodiscard]] bool is_selected(std::string_view name) const {
    return name.starts_with(options_.prefix);
  }
  [[nodiscard]] bool has_results() const { return !heading_.empty(); }

  // Interleaves `ours` and `peers` for `rounds` rounds and prints medians. Throws if two checksums
  // differ.
  void compare(const std::string& name, const Run& ours, const std::vector<Peer>& peers,
               int rounds = 5);
  // For the cases named "memory/…".
  void compare_bytes(const std::string& name, double ours, const std::string& peer,
                     double peer_value);

 private:
  struct UnitScale;
  void print_row(const UnitScale& unit, const std::string& name, double ours,
                 const std::string& peer, double peer_value);

  Options options_;
  std::string_view heading_;
};

// A file in cases/ adds its cases by defining a constant Suite. Suites run by ascending `priority`.
struct Suite {
  using Cases = void (*)(Bench&);
  Suite(int priority, Cases cases);
};

void run_suites(Bench& bench);

}  // namespace reliquary::bench
