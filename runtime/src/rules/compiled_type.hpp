#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "rules/effect_rules.hpp"
#include "rules/inventory_rules.hpp"
#include "rules/object_map.hpp"

namespace reliquary::rules {

// One bit per inventory of a CompiledType, in their order.
using InventoryMask = std::uint64_t;

inline constexpr std::uint32_t inline_slot_count = 6;
inline constexpr std::uint32_t inline_stat_count = 4;

// Active abilities are a bit set. Ability n has bit n, plus one alias bit for each further priority
// at which it has a source, so that what an entry enables and disables is a constant mask.
struct alignas(16) AbilityChange {
  std::uint64_t enable_mask = 0;
  std::uint64_t disable_mask = 0;
};

struct AbilityAliasBit {
  std::uint32_t bit;
  std::uint32_t ability;
};

// The bits of the abilities that descend from one type.
struct AbilityGroup {
  std::uint64_t first_word = 0;
  std::uint32_t overflow_offset = 0;  // of the other words in `overflow_words`; 0 if all are zero
};

// The derived state of an entity that an edit has invalidated.
struct DirtyFlags {
  static constexpr std::uint32_t abilities = 1;
  static constexpr std::uint32_t boni = 2;
  static constexpr std::uint32_t contribution = 4;
  static constexpr std::uint32_t items = 8;
  static constexpr std::uint32_t position = 16;  // the carrier, or the inventory in it

  // Abilities depend only on whether an item type is present, not on its count.
  void add_item_flags(DirtyFlags flags, bool presence_changed) {
    bits |= (flags.bits & (~abilities | std::uint32_t{presence_changed})) | items;
  }
  void operator|=(DirtyFlags other) { bits |= other.bits; }
  [[nodiscard]] bool has(std::uint32_t flags) const { return (bits & flags) != 0; }

  std::uint32_t bits = 0;
};

// What holding items of one class does to an entity of the compiled type.
struct ClassEffects {
  AbilityChange first_word;
  DirtyFlags dirty;
  std::uint32_t change = 0;  // offset of all its words in `ability_changes`
  InventoryMask enables = 0;
};

struct CompiledInventory {
  admission::TableView table;
  TypeId type;
  std::uint32_t first_slot = 0;
  std::uint32_t ability = 0;
  std::vector<ClassEffects> effects;  // by class
  std::shared_ptr<const InventoryRules> rules;
};

struct CompiledStat {
  struct Column {
    std::uint32_t inventory;
    const LinearTerms* by_class;
  };

  TypeId type;
  ObjectId object;
  bool is_pool = false;
  std::int64_t base = 0;
  std::int64_t min = 0;
  std::int64_t max = 0;
  LinearTerms own;
  std::vector<Column> columns;  // the inventories whose entries add to it
};

// The abilities that permit one kind of order.
struct OrderPermission {
  struct Entry {
    std::uint32_t ability;
    ObjectId item;
  };

  std::uint64_t any_item_mask = 0;  // abilities of the first word that permit every item
  std::vector<Entry> entries;       // all others
};

struct CooldownRules {
  TypeId type{};  // invalid if there is no cooldown
  std::int64_t charges = 0;
  Expression seconds{};
};

struct UseRules {
  std::uint32_t ability;
  ObjectId item;
  std::int64_t consumes;
  bool always;
  Expression when;
  CooldownRules cooldown;
  ExpressionMap<TypeId> cost;
  ExpressionMap<TypeId> price;
  std::vector<EffectIndex> effects;
};

// One element of `takes`.
struct TakenItems {
  ObjectId type;
  ItemIndex item;  // `no_item` for an abstract key, which matches its descendants
  std::int64_t count;
  bool is_first_key;
};

struct ExchangeRules {
  std::uint32_t ability;
  std::vector<TakenItems> takes;  // the most specific keys first
  ItemCounts gives;
  ExpressionMap<TypeId> price;
  std::int64_t limit;
  Expression when;
  CooldownRules cooldown;
};

struct TriggerRules {
  std::uint32_t ability;
  TypeId type;
  ObjectId signal;  // invalid for a periodic trigger
  std::int64_t period_ms;
  ObjectId item;
  ObjectId pool;
  Expression when;
  CooldownRules cooldown;
  std::vector<EffectIndex> effects;
};

// An entity type compiled under one set of rules. Immutable.
struct CompiledType {
  // What every order and event reads comes first, in one cache line.
  TypeId id;
  ItemIndex item = no_item;
  bool unique = false;
  bool is_inline = false;   // its slots and ability bits fit in `EntityHot`
  bool is_compact = false;  // inline, with one inventory and neither conditions nor reservations
  bool can_contribute = false;  // it can have boni that are income or land on others
  bool sums_all_boni = false;   // every bonus that it or its entries list is linear
  bool has_capacities = false;
  bool has_conditions = false;
  bool has_reservations = false;
  std::uint32_t ability_word_count = 1;
  std::uint32_t slot_count = 0;
  std::uint32_t stat_count = 0;
  InventoryMask own_inventories = 0;
  InventoryMask enabled_inventories = 0;
  CompiledInventory single_inventory;  // if compact: a copy that saves one indirection
  std::vector<CompiledInventory> inventories;
  OrderPermission transfer;
  OrderPermission pickup;
  OrderPermission drop;

  std::vector<TypeId> abilities;  // own as listed, then by qualified name
  std::vector<std::uint64_t> own_abilities;
  std::vector<AbilityChange> ability_changes;
  std::vector<AbilityAliasBit> alias_bits;
  ObjectMap<AbilityGroup> abilities_of_type;
  std::vector<std::uint64_t> overflow_words;

  std::vector<CompiledStat> stats;
  ObjectMap<std::uint32_t> stat_indexes;  // index plus 1
  BonusList boni;

  std::vector<UseRules> uses;
  std::vector<ExchangeRules> exchanges;
  ObjectMap<std::uint32_t> exchange_indexes;  // index plus 1

  std::vector<TriggerRules> signal_triggers;
  std::vector<TriggerRules> periodic_triggers;

  ObjectId object;
  std::int64_t stack_size = 1;
  Number value;
  std::optional<std::int64_t> durability;

  const Catalog* catalog = nullptr;
  Dependencies dependencies;

  [[nodiscard]] bool is_counted() const { return item != no_item && !unique; }

  // Returns the bit of `inventory`, or 0 if an entity of this type cannot have it.
  [[nodiscard]] InventoryMask find_inventory(TypeId inventory) const {
    const TypeId canonical = catalog->canonicalize(inventory);
    for (std::size_t i = 0; i < inventories.size(); ++i) {
      if (inventories[i].type == canonical) return InventoryMask{1} << i;
    }
    return 0;
  }

  // The bytes that each entity needs in the arenas, the same on every machine.
  [[nodiscard]] std::int64_t get_arena_bytes() const {
    return (is_inline ? 0 : 6 * std::int64_t{slot_count} + 8 * std::int64_t{ability_word_count}) +
           (stat_count <= inline_stat_count ? 0 : 8 * std::int64_t{stat_count});
  }
};

inline bool test_bit(const std::uint64_t* words, std::uint32_t bit) {
  return (words[bit / 64] >> bit % 64 & 1) != 0;
}

inline void set_bit(std::uint64_t* words, std::uint32_t bit) {
  words[bit / 64] |= std::uint64_t{1} << bit % 64;
}

}  // namespace reliquary::rules
