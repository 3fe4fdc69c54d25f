#include <bit>
#include <reliquary/number.hpp>
#include <sstream>

#include "workload.hpp"

namespace reliquary::bench {
namespace {

std::string format_decimal(Millionths value) { return to_string(Number::from_millionths(value)); }

void write_entry(std::ostream& out, int item, const Entry& entry) {
  const auto member = [&]() -> std::ostream& { return out << "              "; };
  out << "          - " << format_item_name(item) << "Entry:\n";
  member() << "is: InventoryItem\n";
  member() << "item: " << format_item_name(item) << "\n";
  member() << "items_per_slot: " << int{entry.items_per_slot} << "\n";
  if (entry.has_conflict())
    member() << "conflicts: [" << format_item_name(entry.conflicting_item) << "]\n";
  if (entry.enables) {
    member() << "enable_abilities: [" << format_ability_name(std::countr_zero(entry.enables))
             << "]\n";
  }
  if (entry.disables) {
    member() << "disable_abilities: [" << format_ability_name(std::countr_zero(entry.disables))
             << "]\n";
  }
  if (entry.has_bonus()) {
    member() << "boni:\n";
    member() << "  - Boost: {is: StatBonus, stat: " << format_stat_name(entry.stat);
    if (entry.add != 0) out << ", add: " << format_decimal(entry.add);
    if (entry.percent != 0) out << ", percent: " << format_decimal(entry.percent);
    out << "}\n";
  }
}

void write_unit_type(std::ostream& out, int index, const UnitType& unit_type) {
  out << "\n" << format_unit_type_name(index) << ":\n  is: Unit\n  stats:\n";
  for (int stat = 0; stat < stat_count; ++stat) {
    out << "    " << format_stat_name(stat) << ": " << format_decimal(unit_type.base_stats[stat])
        << "\n";
  }
  out << "  abilities:\n    - TransferItem\n";
  for (int ability = 0; ability < own_ability_count; ++ability) {
    out << "    - " << format_ability_name(ability) << "\n";
  }
  out << "    - Pack:\n        is: Inventory\n        slots: " << slot_count << "\n";
  out << "        allowed_items:\n";
  for (int item = 0; item < item_type_count; ++item) {
    if (unit_type.entries[item].is_allowed()) write_entry(out, item, unit_type.entries[item]);
  }
}

}  // namespace

std::string format_mod(const Rules& rules) {
  std::ostringstream out;
  for (int i = 0; i < stat_count; ++i) out << format_stat_name(i) << ": {is: Stat}\n";
  for (int i = 0; i < ability_count; ++i) out << format_ability_name(i) << ": {is: Ability}\n";
  for (int i = 0; i < item_type_count; ++i) out << format_item_name(i) << ": {is: Item}\n";
  for (int i = 0; i < unit_type_count; ++i) write_unit_type(out, i, rules[i]);
  return out.str();
}

}  // namespace reliquary::bench
