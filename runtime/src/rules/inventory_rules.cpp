#include "rules/inventory_rules.hpp"

namespace reliquary::rules {
namespace {

// Appends the elements that `list` lacks.
void append_new(std::vector<ObjectId>& list, const std::vector<ObjectId>& elements) {
  for (const ObjectId element : elements) {
    if (!std::ranges::contains(list, element)) list.push_back(element);
  }
}

EntryRules compile_entry(GraphReader& reader, const admission::ItemClass& item_class,
                         const BonusTable& bonus_table, std::int64_t max_item_count) {
  const ObjectId entry = item_class.entry;
  EntryRules rules;
  rules.type = reader.catalog().get_type(entry);
  rules.enables = reader.read_objects(entry, member::entry_enable_abilities);
  rules.disables = reader.read_objects(entry, member::entry_disable_abilities);
  rules.when = reader.read_expression(entry, member::entry_when);
  rules.priority = reader.read_value(entry, member::entry_priority).as_int();
  rules.dies_with_holder = reader.read_value(entry, member::entry_dies_with_holder).as_bool();
  rules.equips = reader.read_value(entry, member::entry_equips).as_bool();
  for (const auto& [type, count] : reader.read_value(entry, member::entry_occupies).as_map()) {
    if (count.as_int() > 0) rules.reservations.push_back({type.as_object(), count.as_int()});
  }

  std::vector<BonusIndex> boni = reader.read_boni(entry, member::entry_boni);
  if (const ObjectId item = item_class.equipment) {
    boni.append_range(reader.read_boni(item, member::item_equip_boni));
    append_new(rules.enables, reader.read_objects(item, member::item_equip_abilities));
    for (const auto& [stat, value] : reader.read_value(item, member::item_equip_stats).as_map()) {
      const std::int64_t add = value.as_number().millionths;
      rules.equipment_stats.push_back({stat.as_object(), add, is_summable(add, max_item_count, 1)});
    }
  }
  rules.boni = {boni, bonus_table, max_item_count};
  return rules;
}

}  // namespace

InventoryRules::InventoryRules(const Graph& graph, const Catalog& catalog,
                               std::shared_ptr<const admission::ItemList> items,
                               const BonusTable& boni, ObjectId inventory)
    : table{graph, std::move(items), inventory}, type{catalog.get_type(inventory)}, entries(1) {
  GraphReader reader{graph, catalog};
  for (const ObjectId entry : reader.read_objects(inventory, member::inventory_allowed_items)) {
    reader.add_dependency(entry);
  }
  ancestors.assign_range(reader.read_ancestors(inventory));
  std::ranges::sort(ancestors);
  starts_with = read_item_counts(reader, inventory, member::inventory_starts_with);

  for (std::size_t i = 1; i < table.classes.size(); ++i) {
    const std::int64_t max_item_count =
        std::int64_t{table.slot_count} * table.classes[i].items_per_slot;
    const EntryRules& entry =
        entries.emplace_back(compile_entry(reader, table.classes[i], boni, max_item_count));
    const auto add_terms = [&](ObjectId stat, std::int64_t add, std::int64_t percent) {
      std::vector<LinearTerms>& column = linear_terms[stat];
      column.resize(table.classes.size());
      column[i].add += add;
      column[i].percent += percent;
    };
    for (const BonusIndex index : entry.boni.summed) {
      add_terms(boni[index]->stat, boni[index]->add.constant, boni[index]->percent.constant);
    }
    for (const auto [stat, add, is_summed] : entry.equipment_stats) {
      if (is_summed) add_terms(stat, add, 0);
    }
  }
  dependencies = reader.take_dependencies();
}

ItemCounts read_item_counts(GraphReader& reader, ObjectId object, MemberId member) {
  ItemCounts counts;
  for (const auto& [item, count] : reader.read_value(object, member).as_map()) {
    if (count.as_int() <= 0) continue;
    counts.emplace_back(reader.get_info(item.as_object()).item, count.as_int());
  }
  return counts;
}

}  // namespace reliquary::rules
