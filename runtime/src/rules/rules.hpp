#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <reliquary/assert.hpp>
#include <span>
#include <vector>

#include "rules/compiled_type.hpp"

namespace reliquary::rules {

// The rules of all players who researched the same Techs in the same order. Types are compiled at
// first use. Worlds on different threads may share one Rules.
class Rules {
 public:
  explicit Rules(std::shared_ptr<const Catalog> catalog);
  // `graph` is that of `before` with `techs` applied, which changed the ascending objects
  // `changed`. Tables that depend on none of them are shared with `before`.
  Rules(const Rules& before, Graph graph, std::span<const ObjectId> changed,
        std::span<const TypeId> techs);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
  [[nodiscard]] const std::shared_ptr<const Catalog>& shared_catalog() const { return catalog_; }
  [[nodiscard]] const std::vector<TypeId>& techs() const { return techs_; }
  [[nodiscard]] const admission::ItemList& items() const { return *items_; }
  [[nodiscard]] const BonusTable& boni() const { return *boni_; }
  [[nodiscard]] const BonusRules& get_bonus(BonusIndex index) const { return *(*boni_)[index]; }

  [[nodiscard]] const EffectRules& get_effect(EffectIndex index) const {
    return *(*effects_)[index];
  }
  [[nodiscard]] Features features() const { return features_; }

  // The result lives as long as these rules.
  [[nodiscard]] const CompiledType& get_compiled_type(TypeId type) const {
    RELIQUARY_ASSERT(catalog()[type].is(Role::entity));
    const CompiledType* compiled =
        types_by_index_[catalog()[type].entity_type_index].load(std::memory_order_acquire);
    return compiled != nullptr ? *compiled : compile_on_first_use(type);
  }
  [[nodiscard]] const CompiledType& get_compiled_item(ItemIndex item) const {
    return get_compiled_type(catalog().get_item_type(item));
  }
  // Returns `type` with slots for further inventories that are never active: those that an entity
  // still uses from its previous type or rules.
  [[nodiscard]] std::shared_ptr<const CompiledType> get_extended_type(
      TypeId type, const std::vector<ObjectId>& orphaned_inventories) const;
  [[nodiscard]] std::shared_ptr<const InventoryRules> get_inventory(ObjectId object) const;
  // For a trigger that an entity has lost, and that its current type may not list. The result
  // lives as long as these rules; its `ability` is meaningless.
  [[nodiscard]] const TriggerRules& get_trigger(ObjectId object) const;
  // Returns whether every table that `before` has compiled is also valid under these rules.
  [[nodiscard]] bool shares_all_tables(const Rules& before) const;

 private:
  const CompiledType& compile_on_first_use(TypeId type) const;
  void inherit_tables(const Rules& before, std::span<const ObjectId> changed);

  std::shared_ptr<const Catalog> catalog_;
  Graph graph_;
  std::vector<TypeId> techs_;
  std::shared_ptr<const admission::ItemList> items_;
  std::shared_ptr<const BonusTable> boni_;
  std::shared_ptr<const EffectTable> effects_;
  Features features_;

  mutable std::recursive_mutex mutex_;
  mutable std::vector<std::atomic<const CompiledType*>> types_by_index_;
  mutable std::vector<std::shared_ptr<const CompiledType>> types_;
  mutable std::map<std::pair<TypeId, std::vector<ObjectId>>, std::shared_ptr<const CompiledType>>
      extended_types_;
  mutable std::map<ObjectId, std::shared_ptr<const InventoryRules>> inventories_;
  mutable std::map<ObjectId, TriggerRules> triggers_;
};

using SharedRules = std::shared_ptr<const Rules>;

}  // namespace reliquary::rules
