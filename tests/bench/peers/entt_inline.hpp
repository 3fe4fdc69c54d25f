#pragma once

#include <entt/entity/registry.hpp>
#include <span>

#include "bench/workload/rules.hpp"
#include "packed_inventory.hpp"
#include "packed_rules.hpp"

namespace reliquary::bench {

// EnTT at its fastest: PackedInventory as the only component, reached through its storage.
class EnttInline {
 public:
  EnttInline(const Rules& rules, std::span<const Unit> units) : rules_{rules} {
    registry_.storage<entt::entity>().reserve(units.size());
    inventories_.reserve(units.size());
    for (const Unit& unit : units) inventories_.emplace(registry_.create(), unit);
  }

  int transfer(const UnitOrder& order) {
    return rules_.transfer(get_inventory(order.giver), get_inventory(order.receiver), order.item,
                           order.count);
  }

  [[nodiscard]] int count_items(UnitId unit, int item) const {
    return static_cast<int>(get_inventory(unit).count_items(item));
  }
  [[nodiscard]] Millionths get_stat(UnitId unit, int stat) const {
    return rules_.get_stat(get_inventory(unit), stat);
  }
  [[nodiscard]] bool has_ability(UnitId unit, int ability) const {
    return rules_.has_ability(get_inventory(unit), ability);
  }

 private:
  // A new registry numbers its entities from 0, so a unit's id is its entity.
  [[nodiscard]] PackedInventory& get_inventory(UnitId unit) const {
    return inventories_.get(entt::entity{unit});
  }

  PackedRules rules_;
  entt::registry registry_;
  entt::storage_for_t<PackedInventory>& inventories_ = registry_.storage<PackedInventory>();
};

}  // namespace reliquary::bench
