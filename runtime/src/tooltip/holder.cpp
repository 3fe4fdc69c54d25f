#include "tooltip/holder.hpp"

#include <algorithm>
#include <ranges>
#include <reliquary/items.hpp>
#include <set>

#include "tooltip/context.hpp"

namespace reliquary::tooltip {
namespace {

bool is_concrete_item(const Graph& graph, ObjectId object) {
  return object && graph.is_a(object, builtin::item) && !graph.is_abstract(object);
}

ObjectId find_admitting_inventory(const Graph& graph, const std::vector<ObjectId>& inventories,
                                  ObjectId item) {
  const auto found = std::ranges::find_if(inventories, [&](ObjectId inventory) {
    return static_cast<bool>(admission::find_entry(graph, inventory, item));
  });
  return found == inventories.end() ? ObjectId{} : *found;
}

std::vector<TypeCount> collect_grants(const World& world, Entity entity) {
  std::vector<TypeCount> grants = world.get_grants(entity);
  for (const Timer& timer : world.get_timers(entity)) grants.push_back({timer.bonus, 1});
  return grants;
}

}  // namespace

EquipmentUses::EquipmentUses(const Graph& graph) {
  std::map<const Value*, std::size_t> group_indexes;  // by the storage of the set
  for (ObjectId item{0}; item.index < graph.object_count(); ++item.index) {
    if (!is_concrete_item(graph, item)) continue;
    const std::span<const Value> abilities =
        graph.value(item, member::item_equip_abilities).as_set();
    if (abilities.empty()) continue;
    const auto [group, is_new] = group_indexes.try_emplace(abilities.data(), groups_.size());
    if (is_new) {
      groups_.emplace_back();
      for (const Value& ability : abilities) {
        if (const ObjectId used = graph.value(ability.as_object(), member::use_item).as_object()) {
          uses_by_item_.emplace(used, Use{ability.as_object(), group->second});
        }
      }
    }
    groups_[group->second].push_back(item);
  }
}

void EquipmentUses::add_uses(const Graph& graph, const std::vector<ObjectId>& inventories,
                             Holder& holder) const {
  const auto can_be_equipped = [&](ObjectId item) {
    return std::ranges::any_of(inventories, [&](ObjectId inventory) {
      const ObjectId entry = admission::find_entry(graph, inventory, item);
      return entry && graph.value(entry, member::entry_equips).as_bool();
    });
  };
  for (const ObjectId type : graph.linearization(holder.item)) {
    const auto [first, last] = uses_by_item_.equal_range(type);
    for (const Use& use : std::ranges::subrange{first, last} | std::views::values) {
      const std::vector<ObjectId>& items = groups_[use.group_index];
      const auto equipped = std::ranges::find_if(items, can_be_equipped);
      if (equipped != items.end()) holder.abilities.push_back({use.ability, *equipped});
    }
  }
}

Holder find_live_holder(const World& world, Entity entity, ItemRef item) {
  if (!world.exists(entity)) return {};
  const Graph& graph = world.graph(world.get_owner(entity));
  Holder holder{.type = world.get_object(world.type_of(entity)), .entity = entity};
  TypeId item_type = item.type;
  if (item.slot != ItemRef::no_slot) {
    const std::vector<Slot> slots = world.get_slots(entity, item.type);
    if (item.slot >= slots.size()) return {};
    item_type = slots[item.slot].item;
    holder.item_entity = slots[item.slot].entity;
    holder.inventory = world.get_object(item.type);
  } else if (!item.type) {
    item_type = world.type_of(item.entity);
    holder.item_entity = item.entity;
  }
  holder.item = world.get_object(item_type);
  if (!is_concrete_item(graph, holder.item)) return {};

  std::vector<ObjectId> inventories;
  std::set<ObjectId> used_entries;
  for (const TypeId inventory : world.get_inventories(entity)) {
    inventories.push_back(world.get_object(inventory));
    for (const Slot& slot : world.get_slots(entity, inventory)) {
      if (!slot.item) continue;
      used_entries.insert(world.get_object(slot.entry));
      const bool is_item =
          holder.item_entity ? slot.entity == holder.item_entity : slot.item == item_type;
      if (is_item && !holder.inventory) holder.inventory = inventories.back();
    }
  }
  holder.holds_item = static_cast<bool>(holder.inventory);
  if (!holder.holds_item) {
    holder.inventory = find_admitting_inventory(graph, inventories, holder.item);
  }
  holder.used_entries.emplace(used_entries.begin(), used_entries.end());
  for (const TypeId ability : world.get_abilities(entity)) {
    holder.abilities.push_back({world.get_object(ability)});
  }
  holder.item_grants = collect_grants(world, holder.item_entity);
  return holder;
}

Holder find_holder_by_type(const Graph& graph, const EquipmentUses& equipment_uses, ObjectId type,
                           ObjectId item, ObjectId inventory) {
  if (!is_concrete_item(graph, item)) return {};
  Holder holder{.type = type, .item = item};
  if (!type) return holder;

  std::set<ObjectId> visited;
  std::vector<ObjectId> inventories;
  const auto add_abilities = [&](ObjectId object, MemberId member, ObjectId required_item) {
    for (const ObjectId ability : list_objects(graph, object, member)) {
      if (!visited.insert(ability).second) continue;
      holder.abilities.push_back({ability, required_item});
      if (graph.is_a(ability, builtin::inventory)) inventories.push_back(ability);
    }
  };
  add_abilities(type, member::game_entity_abilities, {});
  // NOLINTNEXTLINE(modernize-loop-convert): the loop appends to `inventories`
  for (std::size_t index = 0; index < inventories.size(); ++index) {
    for (const ObjectId entry :
         list_objects(graph, inventories[index], member::inventory_allowed_items)) {
      add_abilities(entry, member::entry_enable_abilities,
                    graph.value(entry, member::entry_item).as_object());
    }
  }
  equipment_uses.add_uses(graph, inventories, holder);
  holder.inventory =
      find_admitting_inventory(graph, inventory ? std::vector{inventory} : inventories, item);
  return holder;
}

}  // namespace reliquary::tooltip
