#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "rules.hpp"

namespace reliquary::bench {

struct Workload {
  Rules rules;
  std::vector<Unit> units;
  std::vector<UnitOrder> orders;

  // The expected results of running every order.
  std::uint64_t total_moved = 0;
  std::uint64_t sum_of_reads = 0;
  std::uint64_t end_checksum = 0;
};

Workload make_workload(std::uint64_t seed, int unit_count, std::size_t order_count = 1'000'000);

// Returns `rules` as a mod file. Its units start empty.
std::string format_mod(const Rules& rules);

inline std::string format_item_name(int item) { return "Item" + std::to_string(item); }
inline std::string format_unit_type_name(int unit_type) {
  return "Kind" + std::to_string(unit_type);
}
inline std::string format_stat_name(int stat) { return "Stat" + std::to_string(stat); }
inline std::string format_ability_name(int ability) { return "Ability" + std::to_string(ability); }

}  // namespace reliquary::bench
