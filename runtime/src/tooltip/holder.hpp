#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <reliquary/world.hpp>
#include <vector>

// Collects what a tooltip needs to know about a holder, from a world or from the rules alone.
namespace reliquary::tooltip {

struct AvailableAbility {
  ObjectId ability;
  ObjectId required_item{};  // must be held to enable it; invalid if it is active already
};

struct Holder {
  ObjectId type{};       // invalid for any holder that equips the item
  ObjectId item{};       // the type of the described item
  ObjectId inventory{};  // invalid if no inventory admits `item`
  std::vector<AvailableAbility> abilities{};

  // Only a world sets the rest.
  Entity entity{};
  Entity item_entity{};
  bool holds_item = false;
  std::optional<std::vector<ObjectId>> used_entries{};  // those that admit a held item
  std::vector<TypeCount> item_grants{};                 // timed or not
};

// The UseItems in the `equip_abilities` of all concrete items.
class EquipmentUses {
 public:
  explicit EquipmentUses(const Graph& graph);

  // Appends each UseItem that covers `holder.item`, and that an item enables which one of
  // `inventories` equips.
  void add_uses(const Graph& graph, const std::vector<ObjectId>& inventories, Holder& holder) const;

 private:
  struct Use {
    ObjectId ability;
    std::size_t group_index;
  };

  std::vector<std::vector<ObjectId>> groups_;  // items that inherit one `equip_abilities`
  std::multimap<ObjectId, Use> uses_by_item_;  // by the UseItem's `item`
};

// `Holder::item` is invalid if `entity` is stale or `item` identifies no item.
[[nodiscard]] Holder find_live_holder(const World& world, Entity entity, ItemRef item);

[[nodiscard]] Holder find_holder_by_type(const Graph& graph, const EquipmentUses& equipment_uses,
                                         ObjectId type, ObjectId item, ObjectId inventory);

}  // namespace reliquary::tooltip
