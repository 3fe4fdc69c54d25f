#pragma once

#include <initializer_list>
#include <reliquary/builtin.hpp>

#include "commands/execute.hpp"
#include "state/removal_plan.hpp"
#include "state/saturate.hpp"

// The checks and results that several commands share.
namespace reliquary::commands {

namespace limits = state::limits;
using state::AvailableItems, state::AvailableSpace, state::CompiledType, state::EntityEdit,
    state::EntityHot, state::EntityIndex, state::FormulaContext, state::HolderCopy,
    state::HolderView, state::InventoryMask, state::ItemBatch, state::ItemBatches, state::ItemIndex,
    state::no_entity, state::no_item, state::RemovalPlan, state::Role, state::Rules,
    state::Selection, state::State;

template <class AnyCommand>
Result execute(State& state, const AnyCommand& command, Mode mode) {
  return run_command(state, command, mode);
}

// Effects run these commands from a file that does not see their `run_command`.
extern template Result execute(State&, const Give&, Mode);
extern template Result execute(State&, const Grant&, Mode);
extern template Result execute(State&, const ChangeDurability&, Mode);
extern template Result execute(State&, const ChangePool&, Mode);
extern template Result execute(State&, const ChangeResource&, Mode);
extern template Result execute(State&, const Destroy&, Mode);
extern template Result execute(State&, const Transform&, Mode);

inline Result make_success() { return {.done = true}; }

inline Result make_refusal(Reason reason, TypeId subject = {}, TypeId inventory = {}) {
  return {.reason = reason, .subject = subject, .inventory = inventory};
}

inline Result make_invalid(Flaw flaw, TypeId subject = {}) {
  return {.reason = Reason::invalid, .flaw = flaw, .subject = subject};
}

inline Result make_missing_ability(const State& state, ObjectId ability, ItemIndex item) {
  return {.reason = Reason::no_ability,
          .subject = state.catalog->get_item_type(item),
          .obstacle = state.catalog->get_type(ability)};
}

inline Result make_rejection(const State& state, const AvailableSpace& space, ItemIndex item) {
  static constexpr std::array reasons{Reason::not_allowed, Reason::condition, Reason::conflict,
                                      Reason::full};
  return {.reason = reasons[std::to_underlying(space.reason)],
          .subject = state.catalog->get_item_type(item),
          .obstacle = state.catalog->get_item_type(space.conflicting_item),
          .inventory = space.inventory};
}

constexpr bool is_valid_count(std::int64_t count) { return count >= 1 || count == all; }
constexpr bool is_valid_player(PlayerId player) { return player.index < PlayerId::count; }

inline TypeId get_type_id(const State& state, Entity entity) {
  return state.get_type(entity.index).id;
}

inline Result check_not_carried(const State& state, std::initializer_list<Entity> entities) {
  for (const Entity entity : entities) {
    if (!state.hot[entity.index].is_carried) continue;
    return make_refusal(Reason::carried, get_type_id(state, entity));
  }
  return make_success();
}

// Returns the active inventories, or of those only `inventory` if it is set.
template <class Layout>
RELIQUARY_INLINE InventoryMask select_inventories(const HolderView<Layout>& holder,
                                                  TypeId inventory) {
  return inventory ? holder.get_active_inventories() & holder.type->find_inventory(inventory)
                   : holder.get_active_inventories();
}

// The part of `select_items` for an `item` that is a handle or a slot.
[[nodiscard]] Flaw select_slot(State& state, Entity holder, const ItemRef& item,
                               Selection& selection);

// Resolves `item` and `from` into `selection`. An item that the holder lacks is not a flaw.
template <class Layout>
RELIQUARY_INLINE Flaw select_items(State& state, Entity entity, const HolderView<Layout>& holder,
                                   const ItemRef& item, TypeId from, Selection& selection) {
  selection.inventories = select_inventories(holder, from);
  if (from && selection.inventories == 0) return Flaw::inactive_inventory;
  if (item.slot != ItemRef::no_slot || !item.type) [[unlikely]] {
    // The copy lets the compiler keep `selection` in registers on the likely path.
    Selection narrowed = selection;
    const Flaw flaw = select_slot(state, entity, item, narrowed);
    selection = narrowed;
    return flaw;
  }
  selection.item = state.get_info(item.type).item;
  return selection.item == no_item ? Flaw::type : Flaw::none;
}

// Returns the refusal for a flaw that `select_items` found.
RELIQUARY_INLINE Result make_invalid_item(const State& state, Flaw flaw, const ItemRef& item,
                                          TypeId from = {}) {
  if (flaw == Flaw::inactive_inventory && from) return make_invalid(flaw, from);
  const bool is_handle = !item.type && state.exists(item.entity);
  return make_invalid(flaw, is_handle ? get_type_id(state, item.entity) : item.type);
}

inline constexpr AvailableSpace unlimited_space{state::max_int64};

// Returns how many of `count` items are available and fit, and what stops the next one.
RELIQUARY_INLINE Result compute_move_count(const State& state, ItemIndex item, std::int64_t count,
                                           bool exact, AvailableItems available,
                                           const AvailableSpace& space) {
  const std::int64_t requested = count == all ? available.removable + available.locked : count;
  const std::int64_t moved = std::min(requested, std::min(available.removable, space.count));
  if (moved == requested && moved > 0) [[likely]] {
    return {.done = true, .moved = moved};
  }
  Result result = moved < available.removable
                      ? make_rejection(state, space, item)
                      : make_refusal(available.locked > 0 ? Reason::locked : Reason::missing,
                                     state.catalog->get_item_type(item));
  result.done = moved > 0 && !exact;
  result.moved = result.done ? moved : 0;
  return result;
}

// The inventories that an order may bring an item into.
struct Destination {
  InventoryMask inventories = 0;
  TypeId failed_condition{};  // the first inventory that an entry's `when` has excluded

  [[nodiscard]] AvailableSpace find_space(const HolderView<>& holder, ItemIndex item,
                                          EntityIndex entity) const;
};

// Returns those of `inventories` whose entry for `item` has no `when` that is false.
[[nodiscard]] Destination test_conditions(State& state, Entity holder, InventoryMask inventories,
                                          state::ItemSubject item);

// Returns the inventory that would be in use but inactive after `plan`, or an invalid id.
[[nodiscard]] TypeId find_inventory_disabled_by(const HolderView<>& holder,
                                                const RemovalPlan& plan);

// Returns the batch of the one item that would be removed first.
[[nodiscard]] ItemBatch peek_next_item(const HolderView<>& holder, const Selection& selection);

}  // namespace reliquary::commands
