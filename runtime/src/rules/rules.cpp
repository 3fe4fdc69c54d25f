#include "rules/rules.hpp"

#include "rules/type_compiler.hpp"

namespace reliquary::rules {
namespace {

// Both ranges are ascending.
bool have_intersection(std::span<const ObjectId> first, std::span<const ObjectId> second) {
  if (first.size() > second.size()) std::swap(first, second);
  return std::ranges::any_of(first,
                             [&](ObjectId id) { return std::ranges::binary_search(second, id); });
}

// Returns a table of `compile(graph, catalog, type)` for each of `types`.
auto compile_table(const Graph& graph, const Catalog& catalog, const std::vector<TypeId>& types,
                   auto compile) {
  auto table = std::make_shared<std::vector<decltype(compile(graph, catalog, TypeId{}))>>();
  for (const TypeId type : types) table->push_back(compile(graph, catalog, type));
  return table;
}

// Recompiles the elements that depend on `changed`, and appends their objects to `recompiled`. The
// table is copied only if there is one.
template <class Table>
void update_table(std::shared_ptr<const Table>& table, const Graph& graph, const Catalog& catalog,
                  std::span<const ObjectId> changed, auto compile,
                  std::vector<ObjectId>& recompiled) {
  std::shared_ptr<Table> copy;
  for (std::size_t i = 0; i < table->size(); ++i) {
    const TypeId type = (*table)[i]->type;
    if (!have_intersection(changed, (*table)[i]->dependencies)) continue;
    if (!copy) table = copy = std::make_shared<Table>(*table);
    (*copy)[i] = compile(graph, catalog, type);
    recompiled.push_back(catalog[type].object);
  }
}

Features collect_features(const Catalog& catalog, const BonusTable& boni) {
  Features features{catalog.has_triggers() ? Features::triggers : 0};
  for (const auto& bonus : boni) features |= bonus->features;
  return features;
}

}  // namespace

Rules::Rules(std::shared_ptr<const Catalog> catalog)
    : catalog_{std::move(catalog)},
      graph_{catalog_->graph()},
      types_by_index_(catalog_->get_entity_type_count()) {
  std::vector<ObjectId> items;
  for (const TypeId item : std::span{catalog_->items()}.subspan(1)) {
    items.push_back((*catalog_)[item].object);
  }
  items_ = std::make_shared<admission::ItemList>(graph_, items);

  boni_ = compile_table(graph_, *catalog_, catalog_->boni(), compile_bonus);
  effects_ = compile_table(graph_, *catalog_, catalog_->effects(), compile_effect);
  features_ = collect_features(*catalog_, *boni_);
}

Rules::Rules(const Rules& before, Graph graph, std::span<const ObjectId> changed,
             std::span<const TypeId> techs)
    : catalog_{before.catalog_},
      graph_{std::move(graph)},
      techs_{before.techs_},
      items_{before.items_},
      boni_{before.boni_},
      effects_{before.effects_},
      types_by_index_(catalog_->get_entity_type_count()) {
  techs_.append_range(techs);
  std::vector<ItemIndex> changed_items;
  for (const ObjectId object : changed) {
    const TypeInfo& info = catalog()[catalog_->get_type(object)];
    if (info.is(Role::item)) changed_items.push_back(info.item);
  }
  // A bonus also changes if its Scope does.
  std::vector<ObjectId> affected{std::from_range, changed};
  update_table(boni_, graph_, *catalog_, changed, compile_bonus, affected);
  update_table(effects_, graph_, *catalog_, changed, compile_effect, affected);
  std::ranges::sort(affected);
  features_ = collect_features(*catalog_, *boni_);
  if (!changed_items.empty()) {
    items_ = std::make_shared<admission::ItemList>(*before.items_, graph_, changed_items);
  }
  inherit_tables(before, affected);
}

void Rules::inherit_tables(const Rules& before, std::span<const ObjectId> changed) {
  const std::scoped_lock lock{before.mutex_};
  // A weight depends on an item's stats, and through `starts_with` on any inventory.
  const bool has_same_weights =
      items_ == before.items_ && std::ranges::none_of(changed, [&](ObjectId object) {
        return graph_.value(object, member::inventory_starts_with) !=
               before.graph_.value(object, member::inventory_starts_with);
      });
  const bool has_same_admission =
      items_ == before.items_ || items_->has_same_admission(*before.items_);
  if (!has_same_weights && items_ == before.items_) {
    items_ =
        std::make_shared<admission::ItemList>(*before.items_, graph_, std::span<const ItemIndex>{});
  }
  for (const auto& [object, inventory] : before.inventories_) {
    if ((inventory->table.weights ? has_same_weights : has_same_admission) &&
        !have_intersection(changed, inventory->dependencies)) {
      inventories_.emplace_hint(inventories_.end(), object, inventory);
    }
  }

  const auto is_inherited = [&](const CompiledInventory& inventory) {
    return inventories_.contains(catalog()[inventory.type].object);
  };
  for (const auto& type : before.types_) {
    if (have_intersection(changed, type->dependencies) ||
        !std::ranges::all_of(type->inventories, is_inherited)) {
      continue;
    }
    types_.push_back(type);
    types_by_index_[catalog()[type->id].entity_type_index].store(type.get(),
                                                                 std::memory_order_relaxed);
  }
}

const CompiledType& Rules::compile_on_first_use(TypeId type) const {
  const std::scoped_lock lock{mutex_};
  auto& compiled = types_by_index_[catalog()[type].entity_type_index];
  if (compiled.load() == nullptr) {
    types_.push_back(std::make_shared<CompiledType>(compile_type(*this, type)));
    compiled.store(types_.back().get());
  }
  return *compiled.load();
}

std::shared_ptr<const CompiledType> Rules::get_extended_type(
    TypeId type, const std::vector<ObjectId>& orphaned_inventories) const {
  const std::scoped_lock lock{mutex_};
  // Enough for many similar entities, while a hostile save cannot grow the cache.
  constexpr std::size_t max_cache_size = 64;
  if (extended_types_.size() > max_cache_size) extended_types_.clear();
  auto& compiled = extended_types_[{type, orphaned_inventories}];
  if (!compiled) {
    compiled = std::make_shared<CompiledType>(compile_type(*this, type, orphaned_inventories));
  }
  return compiled;
}

const TriggerRules& Rules::get_trigger(ObjectId object) const {
  const std::scoped_lock lock{mutex_};
  if (const auto found = triggers_.find(object); found != triggers_.end()) return found->second;
  GraphReader reader{graph_, *catalog_};
  return triggers_.emplace(object, compile_trigger(reader, object, 0)).first->second;
}

std::shared_ptr<const InventoryRules> Rules::get_inventory(ObjectId object) const {
  const std::scoped_lock lock{mutex_};
  auto& compiled = inventories_[object];
  if (!compiled) {
    compiled = std::make_shared<InventoryRules>(graph_, *catalog_, items_, *boni_, object);
  }
  return compiled;
}

bool Rules::shares_all_tables(const Rules& before) const {
  const std::scoped_lock lock{before.mutex_};
  return boni_ == before.boni_ && std::ranges::all_of(before.types_, [&](const auto& type) {
           return types_by_index_[catalog()[type->id].entity_type_index].load() == type.get();
         });
}

}  // namespace reliquary::rules
