#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "admission/item_list.hpp"

namespace reliquary::admission {

// Items that an inventory treats alike share a class. Class 0 is not allowed.
using ClassIndex = std::uint16_t;

struct ItemClass {
  ObjectId entry;
  std::uint32_t items_per_slot = 0;
  bool unique = false;
  bool locked = false;
  bool conflicts_with_itself = false;
  bool may_conflict = false;
  // Bloom filters for `has_conflict`: the class's own types, and the types that it excludes.
  std::uint64_t type_mask = 0;
  std::uint64_t conflict_mask = 0;
  ObjectId equipment{};  // an item that the entry equips has a class of its own
};

struct Capacity {
  ObjectId stat;
  std::int64_t limit;
};

class Table;

// The parts of a Table that every move reads, copied to save two indirections per read.
struct TableView {
  const ClassIndex* class_by_item = nullptr;
  const ItemClass* classes = nullptr;
  const Table* table = nullptr;
  std::uint64_t last_word_mask = 0;  // one bit per existing slot among the last 64
  std::uint32_t slot_count = 0;
  bool has_capacities = false;
};

// What one Inventory admits, for every item of a list.
class Table {
 public:
  Table(const Graph& graph, std::shared_ptr<const ItemList> items, ObjectId inventory);

  [[nodiscard]] bool has_conflict(ClassIndex first, ClassIndex second) const;
  [[nodiscard]] TableView get_view() const;

  std::uint32_t slot_count = 0;
  std::vector<ClassIndex> class_by_item;
  std::vector<ItemClass> classes;
  std::vector<Capacity> capacities;
  std::shared_ptr<const ItemList> weights;  // only if there are capacities

 private:
  class Compiler;

  struct ConflictData {
    std::vector<ObjectId> types;       // the class's ancestors that a conflict list names
    std::vector<std::uint32_t> lists;  // the conflict lists of the entries that cover it
  };

  [[nodiscard]] bool excludes(ClassIndex first, ClassIndex second) const;

  std::vector<ConflictData> conflict_data_;
  std::vector<std::vector<ObjectId>> conflict_lists_;  // each sorted
};

}  // namespace reliquary::admission
