#include "admission/item_list.hpp"

#include <algorithm>
#include <reliquary/builtin.hpp>

#include "admission/starting_items.hpp"

namespace reliquary::admission {
namespace {

ItemProperties read_properties(const Graph& graph, ObjectId item) {
  namespace member = builtin::member;
  const bool is_equipment = !graph.value(item, member::item_equip_stats).as_map().empty() ||
                            !graph.value(item, member::item_equip_boni).as_set().empty() ||
                            !graph.value(item, member::item_equip_abilities).as_set().empty();
  const std::int64_t stack_size = graph.value(item, builtin::member::item_stack_size).as_int();
  return {item, static_cast<std::uint32_t>(stack_size), is_unique(graph, item), is_equipment};
}

}  // namespace

bool is_unique(const Graph& graph, ObjectId item) {
  namespace member = builtin::member;
  const auto is_pool = [&](const MapEntry& stat) {
    return graph.is_a(stat.key.as_object(), builtin::pool);
  };
  const auto is_inventory = [&](Value ability) {
    return graph.is_a(ability.as_object(), builtin::inventory);
  };
  return graph.value(item, member::item_unique).as_bool() || graph.is_a(item, builtin::unit) ||
         graph.is_a(item, builtin::building) ||
         graph.value(item, member::item_durability).as_int() > 0 ||
         std::ranges::any_of(graph.value(item, member::game_entity_stats).as_map(), is_pool) ||
         std::ranges::any_of(graph.value(item, member::game_entity_abilities).as_set(),
                             is_inventory);
}

ObjectId find_item_with_changed_uniqueness(const Graph& before, const PatchResult& result) {
  const Graph& after = result.graph;
  for (const ObjectId item : result.changed) {
    if (!after.is_a(item, builtin::item) || after.is_abstract(item)) continue;
    if (!before.is_a(item, builtin::item) || before.is_abstract(item) ||
        is_unique(before, item) != is_unique(after, item)) {
      return item;
    }
  }
  return {};
}

ItemList::ItemList(Graph graph, std::span<const ObjectId> items)
    : graph_{std::move(graph)}, properties_(1) {
  for (const ObjectId item : items) properties_.push_back(read_properties(graph_, item));
  index_descendants();
}

ItemList::ItemList(const ItemList& before, Graph graph, std::span<const ItemIndex> changed)
    : graph_{std::move(graph)}, properties_{before.properties_}, descendants_{before.descendants_} {
  bool same_ancestors = true;
  for (const ItemIndex item : changed) {
    const ObjectId object = properties_[item].object;
    properties_[item] = read_properties(graph_, object);
    same_ancestors &=
        std::ranges::equal(graph_.linearization(object), before.graph_.linearization(object));
  }
  if (!same_ancestors) index_descendants();
}

void ItemList::index_descendants() {
  auto descendants = std::make_shared<DescendantMap>();
  for (std::size_t item = 1; item < properties_.size(); ++item) {
    std::uint16_t distance = 0;
    for (const ObjectId type : graph_.linearization(properties_[item].object)) {
      (*descendants)[type.index].push_back({static_cast<ItemIndex>(item), distance++});
    }
  }
  descendants_ = std::move(descendants);
}

std::span<const Descendant> ItemList::get_descendants(ObjectId type) const {
  const auto found = descendants_->find(type.index);
  if (found == descendants_->end()) return {};
  return found->second;
}

bool ItemList::has_same_admission(const ItemList& before) const {
  return descendants_ == before.descendants_ && properties_ == before.properties_;
}

}  // namespace reliquary::admission
