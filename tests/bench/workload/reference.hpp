#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "rules.hpp"

namespace reliquary::bench {

// The reference model. The generator uses it, and each subject must match it. It is not measured.
class Reference {
 public:
  Reference(const Rules& rules, std::vector<Unit> units)
      : rules_{rules}, units_{std::move(units)} {}

  [[nodiscard]] const std::vector<Unit>& units() const { return units_; }

  [[nodiscard]] int count_free_capacity(UnitId unit, int item) const {
    const Entry& rule = get_entry(unit, item);
    if (rule.has_conflict() && count_items(unit, rule.conflicting_item) > 0) return 0;
    int total = 0;
    for (const Stack& stack : units_[unit].slots) {
      if (stack.count == 0 || stack.item == item) total += rule.items_per_slot - stack.count;
    }
    return total;
  }

  int give(UnitId unit, int item, int requested_count) {
    const int given = std::min(requested_count, count_free_capacity(unit, item));
    for (int i = 0; i < given; ++i) add_one(unit, item);
    return given;
  }

  int transfer(const UnitOrder& order) {
    const int offered = std::min<int>(order.count, count_items(order.giver, order.item));
    const int moved = give(order.receiver, order.item, offered);
    for (int i = 0; i < moved; ++i) remove_one(order.giver, order.item);
    return moved;
  }

  [[nodiscard]] int count_items(UnitId unit, int item) const {
    int total = 0;
    for (const Stack& stack : units_[unit].slots) {
      if (stack.item == item) total += stack.count;
    }
    return total;
  }

  [[nodiscard]] Millionths get_stat(UnitId unit, int stat) const {
    Millionths add = 0;
    Millionths percent = 0;
    for (const Stack& stack : units_[unit].slots) {
      const Entry& rule = get_entry(unit, stack.item);
      if (rule.stat != stat) continue;
      add += Millionths{rule.add} * stack.count;
      percent += Millionths{rule.percent} * stack.count;
    }
    return compute_stat_value(rules_[units_[unit].unit_type].base_stats[stat], add, percent);
  }

  [[nodiscard]] bool has_ability(UnitId unit, int ability) const {
    AbilitySet enabled = own_abilities;
    AbilitySet disabled = 0;
    for (const Stack& stack : units_[unit].slots) {
      if (stack.count == 0) continue;
      enabled |= get_entry(unit, stack.item).enables;
      disabled |= get_entry(unit, stack.item).disables;
    }
    return (enabled & ~disabled) >> ability & 1;
  }

 private:
  [[nodiscard]] const Entry& get_entry(UnitId unit, int item) const {
    return rules_[units_[unit].unit_type].entries[item];
  }

  void add_one(UnitId unit, int item) {
    auto& slots = units_[unit].slots;
    const int limit = get_entry(unit, item).items_per_slot;
    auto target = std::ranges::find_if(slots, [&](Stack stack) {
      return stack.item == item && stack.count > 0 && stack.count < limit;
    });
    if (target == slots.end()) target = std::ranges::find(slots, 0, &Stack::count);
    target->item = static_cast<std::uint8_t>(item);
    ++target->count;
  }

  void remove_one(UnitId unit, int item) {
    Stack* smallest = nullptr;
    for (Stack& stack : units_[unit].slots) {
      if (stack.item != item || stack.count == 0) continue;
      if (!smallest || stack.count <= smallest->count) smallest = &stack;
    }
    --smallest->count;
  }

  Rules rules_;
  std::vector<Unit> units_;
};

}  // namespace reliquary::bench
