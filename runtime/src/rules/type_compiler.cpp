#include "rules/type_compiler.hpp"

#include <limits>

#include "rules/rules.hpp"

namespace reliquary::rules {
namespace {

CompiledStat compile_stat(const CompiledType& compiled, GraphReader& reader, const Rules& rules,
                          const MapEntry& entry) {
  constexpr std::int64_t max_value = std::numeric_limits<std::int64_t>::max();
  CompiledStat stat;
  stat.object = entry.key.as_object();
  stat.type = reader.catalog().get_type(stat.object);
  stat.is_pool = reader.is_a(stat.object, builtin::pool);
  stat.base = entry.value.as_number().millionths;
  const auto read_bound = [&](MemberId member, std::int64_t fallback) {
    const Value value = reader.read_value(stat.object, member);
    const std::int64_t millionths = value.is_null() ? fallback : value.as_number().millionths;
    return stat.is_pool ? std::max<std::int64_t>(1, millionths) : std::max(-max_value, millionths);
  };
  stat.min = read_bound(member::stat_min, -max_value);
  stat.max = read_bound(member::stat_max, max_value);
  for (const BonusIndex index : compiled.boni.summed) {
    const BonusRules& bonus = rules.get_bonus(index);
    if (bonus.stat != stat.object) continue;
    stat.own.add += bonus.add.constant;
    stat.own.percent += bonus.percent.constant;
  }
  for (std::uint32_t i = 0; i < compiled.inventories.size(); ++i) {
    const auto& terms = compiled.inventories[i].rules->linear_terms;
    if (const auto column = terms.find(stat.object); column != terms.end()) {
      stat.columns.push_back({i, column->second.data()});
    }
  }
  return stat;
}

void compile_boni(CompiledType& compiled, GraphReader& reader, const Rules& rules) {
  compiled.boni = {reader.read_boni(compiled.object, member::game_entity_boni), rules.boni(), 1};
  compiled.sums_all_boni = true;
  bool has_requirements = false;
  const auto include_boni = [&](const BonusList& boni) {
    compiled.sums_all_boni &= boni.unsummed.empty();
    compiled.can_contribute |= boni.has_contributions;
    has_requirements |= boni.has_requirements;
  };
  include_boni(compiled.boni);
  for (const CompiledInventory& inventory : compiled.inventories) {
    for (const EntryRules& entry : inventory.rules->entries) {
      include_boni(entry.boni);
      compiled.sums_all_boni &=
          std::ranges::all_of(entry.equipment_stats, &EquipmentStat::is_summed);
      compiled.has_conditions |= !entry.when.is_always_true();
      compiled.has_reservations |= !entry.reservations.empty();
    }
  }
  for (CompiledInventory& inventory : compiled.inventories) {
    for (ClassEffects& effects : inventory.effects) {
      if (has_requirements) effects.dirty |= {DirtyFlags::boni | DirtyFlags::contribution};
    }
  }

  std::vector<std::pair<ObjectId, std::uint32_t>> indexes;
  for (const MapEntry& entry :
       reader.read_value(compiled.object, member::game_entity_stats).as_map()) {
    compiled.stats.push_back(compile_stat(compiled, reader, rules, entry));
    indexes.emplace_back(entry.key.as_object(), ++compiled.stat_count);
  }
  compiled.stat_indexes = ObjectMap{indexes};
}

void compile_item(CompiledType& compiled, GraphReader& reader, const Rules& rules) {
  compiled.unique = rules.items()[compiled.item].unique;
  compiled.stack_size = rules.items()[compiled.item].stack_size;
  compiled.value = reader.read_value(compiled.object, member::item_value).as_number();
  const Value durability = reader.read_value(compiled.object, member::item_durability);
  if (!durability.is_null()) compiled.durability = durability.as_int();
}

}  // namespace

CompiledType compile_type(const Rules& rules, TypeId type,
                          std::span<const ObjectId> orphaned_inventories) {
  const Catalog& catalog = rules.catalog();
  GraphReader reader{rules.graph(), catalog};
  CompiledType compiled;
  compiled.catalog = &catalog;
  compiled.object = catalog[type].object;
  compiled.id = catalog.get_type(compiled.object);
  compiled.item = catalog[type].item;
  if (compiled.item != no_item) compile_item(compiled, reader, rules);
  compile_abilities(compiled, reader, rules, orphaned_inventories);
  compile_orders(compiled, reader);
  compile_boni(compiled, reader, rules);
  compiled.is_inline = compiled.slot_count <= inline_slot_count && compiled.ability_word_count == 1;
  compiled.is_compact = compiled.is_inline && compiled.inventories.size() == 1 &&
                        !compiled.has_conditions && !compiled.has_reservations;
  if (compiled.is_compact) compiled.single_inventory = compiled.inventories[0];
  compiled.dependencies = reader.take_dependencies();
  return compiled;
}

}  // namespace reliquary::rules
