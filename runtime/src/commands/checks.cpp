#include "commands/checks.hpp"

#include "state/containment.hpp"

namespace reliquary::commands {

Flaw select_slot(State& state, Entity holder, const ItemRef& item, Selection& selection) {
  if (item.slot != ItemRef::no_slot) {
    const HolderView<> view{state, holder.index};
    selection.inventories &= view.type->find_inventory(item.type);
    if (selection.inventories == 0) return Flaw::inactive_inventory;
    const admission::Slots slots = view.get_slots(std::countr_zero(selection.inventories));
    if (item.slot >= slots.size()) return Flaw::slot;
    selection.slot = item.slot;
    selection.item = slots.items[item.slot];
    return Flaw::none;
  }

  if (!state.exists(item.entity)) return item.entity ? Flaw::stale_handle : Flaw::type;
  const CompiledType& type = state.get_type(item.entity.index);
  if (!type.unique) return Flaw::type;
  selection.item = type.item;
  if (state.cold[item.entity.index].carrier != holder.index) {
    selection.inventories = 0;
    return Flaw::none;
  }
  const state::Stack stack = find_stack_in_carrier(state, item.entity.index);
  selection.inventories &= InventoryMask{1} << stack.inventory;
  selection.slot = stack.slot;
  return Flaw::none;
}

AvailableSpace Destination::find_space(const HolderView<>& holder, ItemIndex item,
                                       EntityIndex entity) const {
  const AvailableSpace space = state::find_space(holder, inventories, item, entity);
  if (!failed_condition || space.reason > admission::RejectReason::condition) return space;
  return {space.count, admission::RejectReason::condition, no_item, failed_condition};
}

Destination test_conditions(State& state, Entity holder, InventoryMask inventories,
                            state::ItemSubject item) {
  Destination destination{inventories};
  const CompiledType& type = state.get_type(holder.index);
  if (!type.has_conditions) return destination;
  const FormulaContext context{holder, state.hot[holder.index].owner, {}, item};
  for (InventoryMask rest = inventories; rest != 0; rest &= rest - 1) {
    const rules::CompiledInventory& inventory = type.inventories[std::countr_zero(rest)];
    const auto& entry = inventory.rules->entries[inventory.table.class_by_item[item.item]];
    if (evaluate_expression(state, entry.when, context) != 0) continue;
    destination.inventories &= ~(InventoryMask{1} << std::countr_zero(rest));
    if (!destination.failed_condition) destination.failed_condition = inventory.type;
  }
  return destination;
}

TypeId find_inventory_disabled_by(const HolderView<>& holder, const RemovalPlan& plan) {
  if (holder.type->enabled_inventories == 0) return {};
  const HolderCopy copy{holder};
  ItemBatches removed;
  for (const auto& [selection, count] : plan) remove_items(copy.view(), selection, count, removed);
  return find_disabled_nonempty_inventory(copy.view());
}

ItemBatch peek_next_item(const HolderView<>& holder, const Selection& selection) {
  const HolderCopy copy{holder};
  ItemBatches batches;
  remove_items(copy.view(), selection, 1, batches);
  return batches.front();
}

}  // namespace reliquary::commands
