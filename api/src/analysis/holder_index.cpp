#include "analysis/holder_index.hpp"

#include <utility>

namespace reliquary::analysis {

const InventorySet& HolderIndex::get_inventories(ObjectId entity) {
  constexpr MemberId list = builtin::member::game_entity_abilities;
  const InventorySet*& known =
      by_entity_[context_.may_change(entity, list) ? entity
                                                   : find_origin(context_.graph(), entity, list)];
  if (known == nullptr) {
    std::vector<ObjectId> abilities;
    context_.any_referenced(entity, list, [&](ObjectId ability) {
      abilities.push_back(ability);
      return budget_.is_exhausted_by_step();
    });
    known = &collect_inventories(std::move(abilities));
  }
  return *known;
}

bool HolderIndex::may_be_held(ObjectId type) {
  auto [known, is_new] = is_held_.try_emplace(type);
  if (is_new) {
    known->second = any_holder([&](const InventorySet& inventories) {
      return std::ranges::any_of(
          inventories, [&](ObjectId inventory) { return entries_.may_admit(inventory, type); });
    });
  }
  return known->second;
}

void HolderIndex::index_holders() {
  if (std::exchange(is_indexed_, true)) return;
  std::set<const InventorySet*> listed;
  const auto add = [&](const InventorySet& inventories) {
    if (!inventories.empty() && listed.insert(&inventories).second)
      holders_.push_back(&inventories);
    return is_exhausted();
  };
  context_.any_instance(builtin::game_entity, [&](ObjectId entity) {
    return context_.is_referencing(entity, builtin::member::game_entity_abilities) &&
           add(get_inventories(entity));
  });
  // Another mod or the game may give these to an entity.
  context_.any_instance(builtin::inventory, [&](ObjectId inventory) {
    return (context_.is_open(inventory) || context_.is_used_by_game(inventory)) &&
           add(collect_inventories({inventory}));
  });
}

const InventorySet& HolderIndex::collect_inventories(std::vector<ObjectId> roots) {
  std::set<ObjectId> inventories;
  const auto push_ability = [&](ObjectId ability) {
    roots.push_back(ability);
    return budget_.is_exhausted_by_step();
  };
  while (!roots.empty() && !budget_.is_exhausted()) {
    const ObjectId next = roots.back();
    roots.pop_back();
    if (!context_.graph().is_a(next, builtin::inventory) || !inventories.insert(next).second)
      continue;
    context_.any_referenced(next, builtin::member::inventory_allowed_items, [&](ObjectId entry) {
      return budget_.is_exhausted_by_step() ||
             context_.any_referenced(entry, builtin::member::entry_enable_abilities, push_ability);
    });
  }
  return *sets_.emplace(inventories.begin(), inventories.end()).first;
}

}  // namespace reliquary::analysis
