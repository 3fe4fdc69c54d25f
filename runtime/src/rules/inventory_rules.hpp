#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "admission/table.hpp"
#include "rules/bonus_rules.hpp"

namespace reliquary::rules {

using admission::ClassIndex;
using ItemCounts = std::vector<std::pair<ItemIndex, std::int64_t>>;

// One element of an item's `equip_stats`.
struct EquipmentStat {
  ObjectId stat;
  std::int64_t add;
  bool is_summed;  // into `linear_terms`
};

// One element of an entry's `occupies`.
struct Reservation {
  ObjectId inventory;
  std::int64_t slot_count;
};

// What holding the items of one class does to the holder: the entry's effects and, if it equips,
// the item's.
struct EntryRules {
  TypeId type;
  BonusList boni;
  std::vector<EquipmentStat> equipment_stats;
  std::vector<ObjectId> enables;
  std::vector<ObjectId> disables;
  std::vector<Reservation> reservations;
  Expression when{Number::scale};
  std::int64_t priority = 0;
  bool dies_with_holder = false;
  bool equips = false;
};

// One Inventory, shared by all compiled types that can have it.
struct InventoryRules {
  InventoryRules(const Graph& graph, const Catalog& catalog,
                 std::shared_ptr<const admission::ItemList> items, const BonusTable& boni,
                 ObjectId inventory);

  admission::Table table;
  TypeId type;
  std::vector<ObjectId> ancestors;                            // ascending, with the type itself
  std::vector<EntryRules> entries;                            // by class
  std::map<ObjectId, std::vector<LinearTerms>> linear_terms;  // by stat, then class
  ItemCounts starts_with;
  Dependencies dependencies;

  [[nodiscard]] bool is_a(ObjectId ancestor) const {
    return std::ranges::binary_search(ancestors, ancestor);
  }
};

// Reads a map of Item to int in written order, without the counts of 0.
[[nodiscard]] ItemCounts read_item_counts(GraphReader& reader, ObjectId object, MemberId member);

}  // namespace reliquary::rules
