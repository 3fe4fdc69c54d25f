#include "bench.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <format>
#include <map>
#include <print>
#include <stdexcept>

namespace reliquary::bench {

struct Bench::UnitScale {
  std::string_view key;
  std::string_view heading;
  std::array<std::string_view, 4> steps;  // each is 1000 times the previous one

  [[nodiscard]] std::string format_amount(double amount) const {
    std::size_t step = 0;
    for (; amount >= 1000 && step + 1 < steps.size(); ++step) amount /= 1000;
    return std::format("{:.{}f} {}", amount, amount < 100 ? 1 : 0, steps[step]);
  }
};

namespace {

double compute_median(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

std::multimap<int, Suite::Cases>& get_suites() {
  static std::multimap<int, Suite::Cases> suites_by_priority;
  return suites_by_priority;
}

}  // namespace

std::string format_size(std::size_t size) {
  if (size % 1'000'000 == 0) return std::format("{}m", size / 1'000'000);
  if (size % 1'000 == 0) return std::format("{}k", size / 1'000);
  return std::to_string(size);
}

void Bench::compare(const std::string& name, const Run& ours, const std::vector<Peer>& peers,
                    int rounds) {
  if (!is_selected(name)) return;
  std::vector<double> our_times;
  std::vector<std::vector<double>> peer_times(peers.size());
  for (int round = 0; round < rounds; ++round) {
    const Sample our_sample = ours();
    our_times.push_back(our_sample.ns);
    for (std::size_t i = 0; i < peers.size(); ++i) {
      const Sample peer_sample = peers[i].run();
      peer_times[i].push_back(peer_sample.ns);
      if (peer_sample.checksum != our_sample.checksum) {
        throw std::runtime_error{std::format("{}: our checksum is {}, but that of {} is {}", name,
                                             our_sample.checksum, peers[i].name,
                                             peer_sample.checksum)};
      }
    }
  }
  static constexpr UnitScale time{"ns", "times as fast", {"ns", "µs", "ms", "s"}};
  for (std::size_t i = 0; i < peers.size(); ++i) {
    print_row(time, name, compute_median(our_times), peers[i].name, compute_median(peer_times[i]));
  }
}

void Bench::compare_bytes(const std::string& name, double ours, const std::string& peer,
                          double peer_value) {
  static constexpr UnitScale memory{"bytes", "times as small", {"B", "kB", "MB", "GB"}};
  if (is_selected(name)) print_row(memory, name, ours, peer, peer_value);
}

void Bench::print_row(const UnitScale& unit, const std::string& name, double ours,
                      const std::string& peer, double peer_value) {
  constexpr std::string_view row = "| {:<26} | {:<24} | {:>9} | {:>9} | {:>14} |\n";
  if (options_.json) {
    std::print(R"({{"case": "{0}", "peer": "{1}", "ours_{2}": {3:.2f}, "peer_{2}": {4:.2f}}})"
               "\n",
               name, peer, unit.key, ours, peer_value);
  } else {
    if (heading_ != unit.heading) {
      if (has_results()) std::print("\n");
      std::print(row, "case", "peer", "ours", "peer's", unit.heading);
      std::print("|{0:-<28}|{0:-<26}|{0:-<10}:|{0:-<10}:|{0:-<15}:|\n", "");
    }
    std::print(row, name, peer, unit.format_amount(ours), unit.format_amount(peer_value),
               std::format("{:.2f}", peer_value / ours));
  }
  heading_ = unit.heading;
  std::fflush(stdout);
}

Suite::Suite(int priority, Cases cases) { get_suites().emplace(priority, cases); }

void run_suites(Bench& bench) {
  for (const auto& [priority, cases] : get_suites()) cases(bench);
}

}  // namespace reliquary::bench
