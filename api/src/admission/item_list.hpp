#pragma once

#include <cstdint>
#include <memory>
#include <reliquary/graph.hpp>
#include <span>
#include <unordered_map>
#include <vector>

namespace reliquary::admission {

// Indexes start at 1, so that a free slot reads as an item that no inventory admits.
using ItemIndex = std::uint16_t;
inline constexpr ItemIndex no_item = 0;

struct ItemProperties {
  ObjectId object;
  std::uint32_t stack_size = 0;
  bool unique = false;
  bool is_equipment = false;  // it has `equip_stats`, `equip_boni` or `equip_abilities`

  bool operator==(const ItemProperties&) const = default;
};

struct Descendant {
  ItemIndex item;
  std::uint16_t distance;  // of the ancestor in the item's linearization
};

// Returns the first object that the patches made an item, or changed between unique and counted.
// Research allows neither.
[[nodiscard]] ObjectId find_item_with_changed_uniqueness(const Graph& before,
                                                         const PatchResult& result);

// The concrete items that admission tables are compiled for, under one set of rules.
class ItemList {
 public:
  ItemList(Graph graph, std::span<const ObjectId> items);
  // Copies `before`, and reads the `changed` items again from `graph`.
  ItemList(const ItemList& before, Graph graph, std::span<const ItemIndex> changed);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  // One more than the highest index.
  [[nodiscard]] std::size_t size() const { return properties_.size(); }
  [[nodiscard]] const ItemProperties& operator[](ItemIndex item) const { return properties_[item]; }
  [[nodiscard]] std::span<const Descendant> get_descendants(ObjectId type) const;
  // Whether tables without a capacity that were compiled for `before` are still valid.
  [[nodiscard]] bool has_same_admission(const ItemList& before) const;

 private:
  using DescendantMap = std::unordered_map<std::uint32_t, std::vector<Descendant>>;
  void index_descendants();

  Graph graph_;
  std::vector<ItemProperties> properties_;
  std::shared_ptr<const DescendantMap> descendants_;
};

}  // namespace reliquary::admission
