#include "state/migration.hpp"

#include <algorithm>

#include "state/entities.hpp"
#include "state/item_operations.hpp"

namespace reliquary::state {
namespace {

using components::Durability;
using AbilityList = boost::container::small_vector<TypeId, 32>;

// An item keeps its entry live even in an inventory that has just become inactive, so a chain of
// inventories is repaired one link per round.
InventoryMask compute_active_inventories(const State& state, const CompiledType& type,
                                         const StackRecords& stacks) {
  InventoryMask active = type.own_inventories;
  if (type.enabled_inventories == 0) return active;
  for (const StackRecord& stack : stacks) {
    const InventoryMask mask = type.find_inventory(stack.inventory);
    if (mask == 0) continue;
    const rules::CompiledInventory& inventory = type.inventories[std::countr_zero(mask)];
    const ItemIndex item = state.get_info(stack.item).item;
    active |= inventory.effects[inventory.table.class_by_item[item]].enables;
  }
  return active;
}

void clear_inventories(const HolderView<>& holder, InventoryMask inventories) {
  for (; inventories != 0; inventories &= inventories - 1) {
    const admission::Slots slots = holder.get_slots(std::countr_zero(inventories));
    std::fill_n(slots.items, slots.size(), no_item);
    std::fill_n(slots.values, slots.size(), 0);
  }
}

InventoryMask find_invalid_contents(const HolderView<>& holder, InventoryMask inventories) {
  InventoryMask invalid = 0;
  for (; inventories != 0; inventories &= inventories - 1) {
    const int index = std::countr_zero(inventories);
    if (!admission::are_contents_valid(holder.get_slots(index), holder.contents)) {
      invalid |= InventoryMask{1} << index;
    }
  }
  return invalid;
}

// Writes each stack to its recorded slot. Returns the inventories that do not admit theirs.
InventoryMask write_stacks(const State& state, const HolderView<>& holder,
                           const StackRecords& stacks) {
  InventoryMask invalid = 0;
  InventoryMask nonempty = 0;
  for (const StackRecord& stack : stacks) {
    const InventoryMask mask = holder.type->find_inventory(stack.inventory);
    if (mask == 0) continue;
    nonempty |= mask;
    const admission::Slots slots = holder.get_slots(std::countr_zero(mask));
    const ItemIndex item = state.get_info(stack.item).item;
    if (stack.slot >= slots.size() || slots.items[stack.slot] != no_item ||
        stack.count > slots.get_class(item).items_per_slot) {
      invalid |= mask;
      continue;
    }
    slots.items[stack.slot] = item;
    slots.values[stack.slot] = admission::encode_slot_value(stack.count, stack.item_entity);
  }
  return invalid | find_invalid_contents(holder, nonempty & ~invalid) |
         find_unmet_reservations(holder).reserving_inventories;
}

// Adds displaced stacks to their own inventory, then to the other active ones, and spills the rest.
class StackRedistributor {
 public:
  StackRedistributor(State& state, EntityIndex index, InventoryMask active)
      : state_{state}, holder_{state.get_handle(index)}, active_{active} {}

  void redistribute(StackRecords& stacks) {
    // Active inventories in order, then the others by qualified name.
    std::ranges::stable_sort(stacks, {}, [&](const StackRecord& stack) {
      return std::pair{get_own_inventory(stack) - 1, state_.catalog->get_name(stack.inventory)};
    });

    std::vector<std::int64_t> remaining_counts;
    TypeId last_reported;
    for (const StackRecord& stack : stacks) {
      const InventoryMask own = get_own_inventory(stack);
      remaining_counts.push_back(add_stack(stack, own, stack.count));
      if (own != 0 && std::exchange(last_reported, stack.inventory) != stack.inventory) {
        state_.add_event(
            {.kind = EventKind::slots_reordered, .type = stack.inventory, .entity = holder_});
      }
    }
    for (std::size_t i = 0; i < stacks.size(); ++i) {
      const StackRecord& stack = stacks[i];
      const std::int64_t count =
          add_stack(stack, active_ & ~get_own_inventory(stack), remaining_counts[i]);
      if (count == 0) continue;
      spill_stack(state_, {holder_, stack.inventory}, stack.item, {0, count, stack.item_entity},
                  Cause::spill);
    }
  }

 private:
  // Returns 0 if it is not active.
  [[nodiscard]] InventoryMask get_own_inventory(const StackRecord& stack) const {
    return state_.get_type(holder_.index).find_inventory(stack.inventory) & active_;
  }

  // Returns how many of `count` items were not admitted.
  std::int64_t add_stack(const StackRecord& stack, InventoryMask inventories, std::int64_t count) {
    if (count == 0) return 0;
    const HolderView<> holder{state_, holder_.index};
    const ItemIndex item = state_.get_info(stack.item).item;
    const ItemBatch batch{
        0, std::min(count, find_space(holder, inventories, item, stack.item_entity).count),
        stack.item_entity};
    ItemBatches batches;
    if (batch.count > 0) add_items(holder, inventories, item, batch, batches);
    for (const ItemBatch& added : batches) {
      const MoveEndpoint target = get_endpoint(state_, holder_, added);
      if (target.inventory == stack.inventory) continue;
      report_move(state_, Cause::spill, stack.item, added, {holder_, stack.inventory}, target);
    }
    return count - batch.count;
  }

  State& state_;
  Entity holder_;
  InventoryMask active_;
};

void write_and_repair_stacks(State& state, EntityIndex index, StackRecords&& stacks) {
  const CompiledType& type = state.get_type(index);
  const InventoryMask all_inventories = type.own_inventories | type.enabled_inventories;
  while (!stacks.empty()) {
    const InventoryMask active = compute_active_inventories(state, type, stacks);
    const InventoryMask valid = active & ~write_stacks(state, {state, index}, stacks);
    const auto is_valid = [&](const StackRecord& stack) {
      return (type.find_inventory(stack.inventory) & valid) != 0;
    };
    stacks.erase(std::remove_if(stacks.begin(), stacks.end(), is_valid), stacks.end());
    if (stacks.empty()) break;

    clear_inventories({state, index}, all_inventories & ~valid);
    StackRedistributor{state, index, active}.redistribute(stacks);
    stacks = read_stacks(state, index);
    clear_inventories({state, index}, all_inventories);
  }
}

// Returns the inventories of `stacks` that `type` cannot have, ascending.
std::vector<ObjectId> find_orphaned_inventories(const State& state, const CompiledType& type,
                                                const StackRecords& stacks) {
  std::vector<ObjectId> orphaned;
  for (const StackRecord& stack : stacks) {
    if (type.find_inventory(stack.inventory) != 0) continue;
    orphaned.push_back(state.get_info(stack.inventory).object);
  }
  std::ranges::sort(orphaned);
  orphaned.erase(std::ranges::unique(orphaned).begin(), orphaned.end());
  return orphaned;
}

// Leaves the entity's slots empty.
void replace_type(State& state, EntityIndex index, const CompiledType& type, std::uint8_t owner) {
  const std::int64_t pile_count = state.hot[index].get_pile_count();
  detach_type(state, index);
  state.hot[index].owner = owner;
  attach_type(state, index, type);
  if (type.is_counted()) state.hot[index].set_pile_count(pile_count);
}

AbilityList get_active_abilities(State& state, EntityIndex index) {
  const HolderView<> holder{state, index};
  AbilityList abilities;
  for_each_active_ability(
      holder, [&](std::uint32_t ability) { abilities.push_back(holder.type->abilities[ability]); });
  return abilities;
}

void report_ability_changes(State& state, Entity entity, const AbilityList& before,
                            const AbilityList& after) {
  if (before == after) return;
  const auto report_difference = [&](EventKind kind, const AbilityList& abilities,
                                     AbilityList excluded) {
    std::ranges::sort(excluded);
    for (const TypeId ability : abilities) {
      state.add_event({.kind = kind, .type = ability, .entity = entity},
                      !std::ranges::binary_search(excluded, ability));
    }
  };
  report_difference(EventKind::ability_lost, before, after);
  report_difference(EventKind::ability_gained, after, before);
}

}  // namespace

StackRecords read_stacks(State& state, EntityIndex index) {
  StackRecords stacks;
  visit_stack_records({state, index}, [&](const StackRecord& stack) { stacks.push_back(stack); });
  return stacks;
}

void restore_stacks(State& state, EntityIndex index, StackRecords&& stacks) {
  const CompiledType& type = state.get_type(index);
  const std::vector<ObjectId> orphaned = find_orphaned_inventories(state, type, stacks);
  if (!orphaned.empty()) {
    // Their entries are live, and may enable further inventories, until they are emptied.
    const auto extended = state.get_rules(index).get_extended_type(type.id, orphaned);
    replace_type(state, index, *extended, state.hot[index].owner);
    write_and_repair_stacks(state, index, std::move(stacks));
    stacks = read_stacks(state, index);
    replace_type(state, index, type, state.hot[index].owner);
  }
  write_and_repair_stacks(state, index, std::move(stacks));
  const HolderView<> holder{state, index};
  compute_abilities(holder, holder.abilities);
  if (state.catalog->has_triggers()) update_trigger_timers(state, index);
}

void clamp_to_type(State& state, EntityIndex index, bool is_oversized_pile) {
  const CompiledType& type = state.get_type(index);
  const Entity entity = state.get_handle(index);
  const auto* durability = state.find_component<Durability>(index);
  if (!type.durability) {
    state.erase_component<Durability>(index);
  } else if (durability == nullptr || durability->remaining > *type.durability) {
    state.put_component(index, Durability{*type.durability});
    state.add_event({.kind = EventKind::durability_changed,
                     .type = type.id,
                     .entity = entity,
                     .durability = *type.durability});
  }

  const std::int64_t excess = state.hot[index].get_pile_count() - type.stack_size;
  if (excess <= 0 || is_oversized_pile) return;
  state.hot[index].set_pile_count(type.stack_size);
  spill_stack(state, {entity}, type.id, {0, excess}, Cause::spill);
}

void migrate_entity(State& state, EntityIndex index, const CompiledType& type, std::uint8_t owner,
                    StackRecords&& stacks) {
  const bool was_oversized = state.hot[index].is_oversized_pile();
  const AbilityList abilities_before = get_active_abilities(state, index);
  for (StackRecord& stack : stacks) {
    components::visit_types(stack, [&](TypeId& id, Role) { id = state.catalog->canonicalize(id); });
  }
  edit_entity(state, state.get_handle(index), [&](EntityEdit& edit) {
    replace_type(state, index, type, owner);
    restore_stacks(state, index, std::move(stacks));
    clamp_to_type(state, index, was_oversized);
    // The two types number their abilities differently, so the bits cannot be compared.
    report_ability_changes(state, edit.entity, abilities_before,
                           get_active_abilities(state, index));
    edit.dirty |= {DirtyFlags::boni | DirtyFlags::contribution};
    if (!state.features.has(Features::contents_scope | Features::reads_others)) return;
    // The contents may have changed inventories, and their carrier its owner.
    edit.get_holder().for_each_stack([&](const Stack& stack) {
      if (stack.get_entity() != no_entity) mark_changed(state, stack.get_entity(), true);
    });
  });
}

void migrate_entity(State& state, EntityIndex index, const CompiledType& type, std::uint8_t owner) {
  migrate_entity(state, index, type, owner, read_stacks(state, index));
}

void repair_inventories(State& state, EntityIndex index) {
  const HolderView<> holder{state, index};
  if (find_disabled_nonempty_inventory(holder) ||
      find_invalid_contents(holder, holder.get_active_inventories()) != 0) {
    migrate_entity(state, index, *holder.type, holder.hot->owner);
  }
}

}  // namespace reliquary::state
