#include "admission/table.hpp"

#include <algorithm>
#include <map>
#include <reliquary/builtin.hpp>
#include <tuple>

#include "admission/slot_masks.hpp"

namespace reliquary::admission {

namespace member = builtin::member;

// Partitions the items into classes. It visits only the descendants of the types that the inventory
// names, so unrelated items cost almost nothing.
class Table::Compiler {
 public:
  Compiler(Table& table, const Graph& graph, const ItemList& items)
      : table_{table}, items_{items}, graph_{graph}, states_(items.size()) {}

  void compile(ObjectId inventory) {
    std::map<ObjectId, ObjectId> entry_by_item;
    for (const Value entry : graph_.value(inventory, member::inventory_allowed_items).as_set()) {
      entry_by_item[graph_.value(entry.as_object(), member::entry_item).as_object()] =
          entry.as_object();
    }
    for (const auto& [item, entry] : entry_by_item) add_entry(item, entry);
    for (const auto& [type, bit] : conflict_bits_)
      add_trait(type, {.type = type, .type_mask = bit});
    for (const ItemIndex item : admitted_) table_.class_by_item[item] = find_or_add_class(item);
  }

 private:
  // One property that distinguishes items in conflicts. An item's traits are linked by `parent`.
  struct Trait {
    std::uint32_t parent = 0;
    ObjectId type{};
    std::uint32_t list = 0;
    std::uint64_t type_mask = 0;
    std::uint64_t conflict_mask = 0;
  };

  struct ItemState {
    std::uint32_t entry = 0;  // index into `entries_` plus 1; 0 if none
    std::uint32_t trait = 0;
    std::uint16_t distance = 0;
  };

  struct Entry {
    ObjectId object;
    std::uint32_t items_per_slot;
    bool equips;
  };

  using Key = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, bool, ObjectId>;

  void add_entry(ObjectId type, ObjectId entry) {
    const std::int64_t items_per_slot = graph_.value(entry, member::entry_items_per_slot).as_int();
    entries_.push_back({entry, static_cast<std::uint32_t>(items_per_slot),
                        graph_.value(entry, member::entry_equips).as_bool()});
    for (const auto [item, distance] : items_.get_descendants(type)) {
      ItemState& state = states_[item];
      if (state.entry == 0) admitted_.push_back(item);
      if (state.entry != 0 && state.distance < distance) continue;
      state.entry = static_cast<std::uint32_t>(entries_.size());
      state.distance = distance;
    }
    const auto conflicts = graph_.value(entry, member::entry_conflicts).as_set();
    if (conflicts.empty()) return;
    Trait trait{.list = static_cast<std::uint32_t>(table_.conflict_lists_.size())};
    auto& list = table_.conflict_lists_.emplace_back();
    for (const Value other : conflicts) {
      const std::uint64_t next_bit = std::uint64_t{1} << conflict_bits_.size() % 64;
      trait.conflict_mask |= conflict_bits_.emplace(other.as_object(), next_bit).first->second;
      list.push_back(other.as_object());
    }
    std::ranges::sort(list);
    add_trait(type, trait);
  }

  void add_trait(ObjectId type, Trait trait) {
    std::map<std::uint32_t, std::uint32_t> children;
    for (const Descendant descendant : items_.get_descendants(type)) {
      trait.parent = states_[descendant.item].trait;
      const auto [child, is_new] =
          children.try_emplace(trait.parent, static_cast<std::uint32_t>(traits_.size()));
      if (is_new) traits_.push_back(trait);
      states_[descendant.item].trait = child->second;
    }
  }

  ClassIndex find_or_add_class(ItemIndex item) {
    const ItemState& state = states_[item];
    const Entry& entry = entries_[state.entry - 1];
    const ItemProperties& properties = items_[item];
    std::uint32_t items_per_slot =
        entry.items_per_slot != 0 ? entry.items_per_slot : properties.stack_size;
    if (properties.unique) items_per_slot = 1;
    const ObjectId equipment =
        entry.equips && properties.is_equipment ? properties.object : ObjectId{};
    const Key key{state.entry, state.trait, items_per_slot, properties.unique, equipment};
    if (key != last_.first) {
      const auto [found, is_new] =
          classes_.try_emplace(key, static_cast<ClassIndex>(table_.classes.size()));
      if (is_new)
        add_class({.entry = entry.object,
                   .items_per_slot = items_per_slot,
                   .unique = properties.unique,
                   .equipment = equipment},
                  state.trait);
      last_ = *found;
    }
    return last_.second;
  }

  void add_class(ItemClass added, std::uint32_t last_trait) {
    ConflictData& properties = table_.conflict_data_.emplace_back();
    for (std::uint32_t i = last_trait; i != 0; i = traits_[i].parent) {
      const Trait& trait = traits_[i];
      added.type_mask |= trait.type_mask;
      added.conflict_mask |= trait.conflict_mask;
      if (trait.type) {
        properties.types.push_back(trait.type);
      } else {
        properties.lists.push_back(trait.list);
      }
    }
    added.locked = graph_.value(added.entry, member::entry_locked).as_bool();
    added.may_conflict = last_trait != 0;
    const auto index = static_cast<ClassIndex>(table_.classes.size());
    table_.classes.push_back(added);
    table_.classes.back().conflicts_with_itself = table_.has_conflict(index, index);
  }

  Table& table_;
  const ItemList& items_;
  const Graph& graph_;
  std::vector<ItemState> states_;
  std::vector<ItemIndex> admitted_;
  std::vector<Entry> entries_;
  std::vector<Trait> traits_{Trait{}};
  std::map<ObjectId, std::uint64_t> conflict_bits_;
  std::map<Key, ClassIndex> classes_;
  std::pair<Key, ClassIndex> last_;
};

Table::Table(const Graph& graph, std::shared_ptr<const ItemList> items, ObjectId inventory)
    : class_by_item(items->size()), classes(1), conflict_data_(1) {
  // The loader also compiles inventories that exceed the limit.
  slot_count = static_cast<std::uint32_t>(std::min<std::int64_t>(
      graph.value(inventory, member::inventory_slots).as_int(), LargeSlotMask::max_slots));
  Compiler{*this, graph, *items}.compile(inventory);
  for (const auto& [stat, limit] : graph.value(inventory, member::inventory_capacity).as_map()) {
    capacities.push_back({stat.as_object(), limit.as_number().millionths});
  }
  if (!capacities.empty()) weights = std::move(items);
}

TableView Table::get_view() const {
  const std::uint64_t last_word_mask =
      slot_count == 0 ? 0 : ~std::uint64_t{0} >> (0U - slot_count) % 64;
  return {class_by_item.data(), classes.data(), this,
          last_word_mask,       slot_count,     !capacities.empty()};
}

RELIQUARY_NOINLINE bool Table::has_conflict(ClassIndex first, ClassIndex second) const {
  return excludes(first, second) || excludes(second, first);
}

bool Table::excludes(ClassIndex first, ClassIndex second) const {
  if ((classes[first].conflict_mask & classes[second].type_mask) == 0) return false;
  for (const std::uint32_t list : conflict_data_[first].lists) {
    for (const ObjectId type : conflict_data_[second].types) {
      if (std::ranges::binary_search(conflict_lists_[list], type)) return true;
    }
  }
  return false;
}

}  // namespace reliquary::admission
