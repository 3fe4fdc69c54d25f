// An entity's type, contents and abilities.

#include "state/abilities.hpp"
#include "state/containment.hpp"
#include "state/reservations.hpp"
#include "world/world_data.hpp"

namespace reliquary {

using state::HolderView;

bool World::exists(Entity entity) const { return data_->state.exists(entity); }

std::size_t World::get_entity_count() const {
  return static_cast<std::size_t>(data_->state.get_entity_count());
}

std::size_t World::get_entities(Output<Entity> out) const {
  for_each_entity(data_->state,
                  [&](state::EntityIndex index) { out.push_back(data_->state.get_handle(index)); });
  return out.size();
}

std::vector<Entity> World::get_entities() const {
  return detail::collect_output<Entity>([&](auto out) { get_entities(out); });
}

TypeId World::type_of(Entity entity) const {
  return exists(entity) ? data_->state.get_type(entity.index).id : TypeId{};
}

PlayerId World::get_owner(Entity entity) const {
  return exists(entity) ? PlayerId{data_->state.hot[entity.index].owner} : PlayerId{};
}

std::int64_t World::get_pile_count(Entity pile) const {
  return exists(pile) ? data_->state.hot[pile.index].get_pile_count() : 0;
}

std::optional<ItemLocation> World::get_item_location(Entity item) const {
  state::State& state = data_->state;
  if (!exists(item) || !state.hot[item.index].is_carried) return std::nullopt;
  const state::EntityIndex carrier = state.cold[item.index].carrier;
  const state::Stack stack = find_stack_in_carrier(state, item.index);
  return ItemLocation{state.get_handle(carrier),
                      state.get_type(carrier).inventories[stack.inventory].type, stack.slot};
}

std::optional<std::int64_t> World::get_durability(Entity item) const {
  if (!exists(item)) return std::nullopt;
  const auto* durability = data_->state.find_component<components::Durability>(item.index);
  return durability != nullptr ? std::optional{durability->remaining} : std::nullopt;
}

std::int64_t World::get_exchange_count(Entity vendor, TypeId exchange) const {
  if (!exists(vendor)) return 0;
  const auto* found = data_->state.find_component<components::ExchangeCount>(
      vendor.index, data_->state.catalog->canonicalize(exchange));
  return found != nullptr ? found->count : 0;
}

std::uint64_t World::user_value(Entity entity) const {
  return exists(entity) ? data_->state.cold[entity.index].user_value : 0;
}

std::size_t World::get_inventories(Entity holder, Output<TypeId> out) const {
  if (!exists(holder)) return 0;
  const HolderView<> view{data_->state, holder.index};
  for (auto rest = view.get_active_inventories(); rest != 0; rest &= rest - 1) {
    out.push_back(view.get_inventory(std::countr_zero(rest)).type);
  }
  return out.size();
}

std::vector<TypeId> World::get_inventories(Entity holder) const {
  return detail::collect_output<TypeId>([&](auto out) { get_inventories(holder, out); });
}

std::size_t World::get_slots(Entity holder, TypeId inventory, Output<Slot> out) const {
  if (!exists(holder)) return 0;
  state::State& state = data_->state;
  const HolderView<> view{state, holder.index};
  const auto mask = view.get_active_inventories() & view.type->find_inventory(inventory);
  if (mask == 0) return 0;

  const admission::Slots slots = view.get_slots(std::countr_zero(mask));
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
    const admission::ItemClass& item_class = slots.get_class(slots.items[slot]);
    out.push_back({.item = state.catalog->get_item_type(slots.items[slot]),
                   .count = admission::decode_count(slots.values[slot]),
                   .entity = state.get_handle(admission::decode_entity(slots.values[slot])),
                   .entry = type(item_class.entry),
                   .capacity = item_class.items_per_slot});
  }
  return out.size();
}

std::vector<Slot> World::get_slots(Entity holder, TypeId inventory) const {
  return detail::collect_output<Slot>([&](auto out) { get_slots(holder, inventory, out); });
}

std::int64_t World::count_reserved_slots(Entity holder, TypeId inventory) const {
  if (!exists(holder)) return 0;
  const HolderView<> view{data_->state, holder.index};
  const auto mask = view.get_active_inventories() & view.type->find_inventory(inventory);
  return mask != 0 ? state::count_reserved_slots(view, std::countr_zero(mask)) : 0;
}

std::int64_t World::count_items(Entity holder, TypeId item, TypeId inventory) const {
  const ObjectId item_type = get_object(item);
  if (!exists(holder) || !item_type) return 0;
  const HolderView<> view{data_->state, holder.index};
  const rules::Rules& rules = data_->state.get_rules(holder.index);
  const auto mask = inventory ? view.type->find_inventory(inventory) : ~rules::InventoryMask{0};
  std::int64_t count = 0;
  view.for_each_stack([&](const state::Stack& stack) {
    if (state::contains_inventory(mask, stack.inventory) &&
        rules.graph().is_a(rules.items()[stack.item].object, item_type)) {
      count += stack.get_count();
    }
  });
  return count;
}

std::size_t World::get_abilities(Entity entity, Output<TypeId> out) const {
  if (!exists(entity)) return 0;
  const HolderView<> holder{data_->state, entity.index};
  for_each_active_ability(
      holder, [&](std::uint32_t index) { out.push_back(holder.type->abilities[index]); });
  return out.size();
}

std::vector<TypeId> World::get_abilities(Entity entity) const {
  return detail::collect_output<TypeId>([&](auto out) { get_abilities(entity, out); });
}

TypeId World::find_ability(Entity entity, TypeId ability) const {
  if (!exists(entity)) return {};
  const HolderView<> holder{data_->state, entity.index};
  const auto [word, bits] = find_active_abilities(holder, get_object(ability));
  return bits != 0 ? holder.type->abilities[word * 64 + std::countr_zero(bits)] : TypeId{};
}

bool World::has_ability(Entity entity, TypeId ability) const {
  return exists(entity) &&
         state::find_active_abilities({data_->state, entity.index}, get_object(ability)).bits != 0;
}

}  // namespace reliquary
