#include <map>
#include <set>

#include "rules/rules.hpp"
#include "rules/type_compiler.hpp"

namespace reliquary::rules {
namespace {

class AbilityCompiler {
 public:
  AbilityCompiler(CompiledType& compiled, GraphReader& reader, const Rules& rules)
      : compiled_{compiled},
        reader_{reader},
        rules_{rules},
        own_{reader.read_objects(compiled.object, member::game_entity_abilities)} {}

  void compile(std::span<const ObjectId> orphaned_inventories) {
    list_abilities(orphaned_inventories);
    assign_bits();
    index_by_type();
    compiled_.own_abilities.resize(compiled_.ability_word_count);
    for (std::uint32_t i = 0; i < own_.size(); ++i) set_bit(compiled_.own_abilities.data(), i);
    compiled_.ability_changes.resize(compiled_.ability_word_count);
    for (CompiledInventory& inventory : compiled_.inventories) {
      for (const EntryRules& entry : inventory.rules->entries) {
        inventory.effects.push_back(compile_effects(entry));
      }
    }
  }

 private:
  // The entity itself is a source below every priority.
  using Priority = std::optional<std::int64_t>;

  struct Ability {
    ObjectId object;
    std::map<Priority, std::uint32_t> bits{};
    InventoryMask inventory = 0;
  };

  void list_abilities(std::span<const ObjectId> orphaned_inventories) {
    std::vector<ObjectId> found = own_;
    found.append_range(orphaned_inventories);
    std::set<ObjectId> seen{found.begin(), found.end()};
    int inventories = 0;
    for (std::size_t next = 0; next < found.size(); ++next) {
      if (!reader_.is_a(found[next], builtin::inventory)) continue;
      if (++inventories > std::numeric_limits<InventoryMask>::digits &&
          !orphaned_inventories.empty())
        return list_abilities({});
      for (const EntryRules& entry : rules_.get_inventory(found[next])->entries) {
        for (const ObjectId ability : entry.enables) {
          if (seen.insert(ability).second) found.push_back(ability);
        }
      }
    }
    std::ranges::sort(std::span{found}.subspan(own_.size()), {},
                      [&](ObjectId ability) { return rules_.graph().name(ability); });
    for (const ObjectId object : found) add_ability(object);
  }

  void add_ability(ObjectId object) {
    const auto index = static_cast<std::uint32_t>(abilities_.size());
    indexes_[object] = index;
    compiled_.abilities.push_back(reader_.catalog().get_type(object));
    Ability& ability = abilities_.emplace_back(Ability{object});
    if (index < own_.size()) ability.bits[std::nullopt] = index;
    if (!reader_.is_a(object, builtin::inventory)) return;
    ability.inventory = InventoryMask{1} << compiled_.inventories.size();
    (index < own_.size() ? compiled_.own_inventories : compiled_.enabled_inventories) |=
        ability.inventory;
    auto rules = rules_.get_inventory(object);
    compiled_.inventories.push_back(
        {rules->table.get_view(), rules->type, compiled_.slot_count, index, {}, rules});
    compiled_.slot_count += rules->table.slot_count;
    compiled_.has_capacities |= !rules->table.capacities.empty();
  }

  void assign_bits() {
    auto bit_count = static_cast<std::uint32_t>(abilities_.size());
    for (const CompiledInventory& inventory : compiled_.inventories) {
      for (const EntryRules& entry : inventory.rules->entries) {
        for (const ObjectId object : entry.enables) {
          const std::uint32_t index = indexes_.at(object);
          auto& bits = abilities_[index].bits;
          if (bits.contains(entry.priority)) continue;
          const std::uint32_t bit = bits.empty() ? index : bit_count++;
          bits[entry.priority] = bit;
          if (bit != index) compiled_.alias_bits.push_back({bit, index});
        }
      }
    }
    compiled_.ability_word_count = std::max(1U, (bit_count + 63) / 64);
  }

  void index_by_type() {
    for (std::uint32_t index = 0; index < abilities_.size(); ++index) {
      for (const ObjectId type : reader_.read_ancestors(abilities_[index].object)) {
        indexes_by_type_[type].push_back(index);
      }
    }
    std::vector<std::pair<ObjectId, AbilityGroup>> groups;
    auto& overflow = compiled_.overflow_words;
    overflow.resize(1);
    for (const auto& [type, indexes] : indexes_by_type_) {
      std::vector<std::uint64_t> words(compiled_.ability_word_count);
      for (const std::uint32_t index : indexes) set_bit(words.data(), index);
      AbilityGroup group{words[0]};
      if (indexes.back() >= 64) {
        group.overflow_offset = static_cast<std::uint32_t>(overflow.size());
        overflow.insert(overflow.end(), words.begin() + 1, words.end());
      }
      groups.emplace_back(type, group);
    }
    compiled_.abilities_of_type = ObjectMap{groups};
  }

  ClassEffects compile_effects(const EntryRules& entry) {
    ClassEffects effects;
    if (!entry.equipment_stats.empty() || !entry.boni.summed.empty() ||
        !entry.boni.unsummed.empty())
      effects.dirty |= {DirtyFlags::boni};
    if (entry.boni.has_contributions) effects.dirty |= {DirtyFlags::contribution};
    if (entry.enables.empty() && entry.disables.empty()) return effects;
    std::vector<std::uint64_t> enable_mask(compiled_.ability_word_count);
    std::vector<std::uint64_t> disable_mask(compiled_.ability_word_count);
    for (const ObjectId object : entry.enables) {
      const Ability& ability = abilities_[indexes_.at(object)];
      set_bit(enable_mask.data(), ability.bits.at(entry.priority));
      effects.enables |= ability.inventory;
    }
    for (const ObjectId type : entry.disables) add_disabled_bits(entry, type, disable_mask.data());
    effects.dirty |= {DirtyFlags::abilities};
    effects.first_word = {enable_mask[0], disable_mask[0]};
    effects.change = static_cast<std::uint32_t>(compiled_.ability_changes.size());
    for (std::uint32_t i = 0; i < compiled_.ability_word_count; ++i) {
      compiled_.ability_changes.push_back({enable_mask[i], disable_mask[i]});
    }
    return effects;
  }

  // Sources of equal priority are kept exactly if `entry` itself enables a `type`. So an entry
  // never disables its own abilities.
  void add_disabled_bits(const EntryRules& entry, ObjectId type, std::uint64_t* disable_mask) {
    const bool keeps_equal_priority = std::ranges::any_of(
        entry.enables, [&](ObjectId ability) { return reader_.is_a(ability, type); });
    for (const std::uint32_t index : indexes_by_type_[type]) {
      if (abilities_[index].inventory != 0) continue;
      for (const auto& [priority, bit] : abilities_[index].bits) {
        if (priority < entry.priority || (priority == entry.priority && !keeps_equal_priority)) {
          set_bit(disable_mask, bit);
        }
      }
    }
  }

  CompiledType& compiled_;
  GraphReader& reader_;
  const Rules& rules_;
  std::vector<ObjectId> own_;
  std::vector<Ability> abilities_;
  std::map<ObjectId, std::uint32_t> indexes_;
  std::map<ObjectId, std::vector<std::uint32_t>> indexes_by_type_;
};

}  // namespace

void compile_abilities(CompiledType& compiled, GraphReader& reader, const Rules& rules,
                       std::span<const ObjectId> orphaned_inventories) {
  AbilityCompiler{compiled, reader, rules}.compile(orphaned_inventories);
}

}  // namespace reliquary::rules
