#pragma once

#include <span>
#include <vector>

#include "bench/workload/rules.hpp"
#include "packed_inventory.hpp"
#include "packed_rules.hpp"

namespace reliquary::bench {

// The lower bound: one flat array, written for exactly these rules.
class Arrays {
 public:
  Arrays(const Rules& rules, std::span<const Unit> units)
      : rules_{rules}, units_(units.begin(), units.end()) {}

  int transfer(const UnitOrder& order) {
    return rules_.transfer(units_[order.giver], units_[order.receiver], order.item, order.count);
  }

  [[nodiscard]] int count_items(UnitId unit, int item) const {
    return static_cast<int>(units_[unit].count_items(item));
  }
  [[nodiscard]] Millionths get_stat(UnitId unit, int stat) const {
    return rules_.get_stat(units_[unit], stat);
  }
  [[nodiscard]] bool has_ability(UnitId unit, int ability) const {
    return rules_.has_ability(units_[unit], ability);
  }

 private:
  PackedRules rules_;
  std::vector<PackedInventory> units_;
};

}  // namespace reliquary::bench
