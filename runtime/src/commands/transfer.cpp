#include "commands/checks.hpp"
#include "state/entities.hpp"

namespace reliquary::commands {
namespace {

using state::CompactLayout, state::FastPath, state::GeneralLayout, state::HolderScan;

// Within one holder, an end that the order does not name is all the other inventories.
Flaw separate_inventories(const Transfer& order, InventoryMask& from, InventoryMask& into) {
  const bool has_source = order.from || order.item.slot != ItemRef::no_slot;
  if (!has_source && !order.into) return Flaw::same_inventory;
  // `from` is empty if the item's handle is not in the named inventory.
  const bool is_same = from == into || order.from == order.into;
  if (has_source && order.into && is_same) return Flaw::same_inventory;
  if (!has_source) from &= ~into;
  if (!order.into) into &= ~from;
  return Flaw::none;
}

// The inventories that each removed batch may enter. If empty, all may enter those of the order.
using Destinations = boost::container::small_vector<InventoryMask, 8>;

// Tries to move `count` items, and returns how many are admitted.
AvailableSpace simulate_transfer(State& state, const Transfer& order, const Selection& selection,
                                 InventoryMask into, std::int64_t count,
                                 Destinations& destinations) {
  const HolderCopy giver{HolderView<>{state, order.giver.index}};
  const HolderCopy other{HolderView<>{state, order.receiver.index}};
  const HolderView<>& receiver = order.giver == order.receiver ? giver.view() : other.view();
  ItemBatches removed;
  remove_items(giver.view(), selection, count, removed);

  destinations.clear();
  ItemBatches added;
  std::int64_t moved = 0;
  for (const ItemBatch& batch : removed) {
    const Destination destination = test_conditions(
        state, order.receiver, into, {selection.item, state.get_handle(batch.entity)});
    AvailableSpace space = destination.find_space(receiver, selection.item, batch.entity);
    if (space.count < batch.count) {
      space.count += moved;
      return space;
    }
    add_items(receiver, destination.inventories, selection.item, batch, added);
    destinations.push_back(destination.inventories);
    moved += batch.count;
  }
  return {moved};
}

// For receivers whose admission depends on more than the item type: unique items differ in weight
// and in conditions, and items that move within a holder free their slots for reservations.
RELIQUARY_NOINLINE AvailableSpace find_space_by_simulation(State& state, const Transfer& order,
                                                           Selection selection, InventoryMask into,
                                                           Destinations& destinations) {
  std::int64_t count = count_available_items({state, order.giver.index}, selection).removable;
  if (order.count != all) count = std::min(count, order.count);
  AvailableSpace result{count};
  while (result.count > 0) {
    const AvailableSpace space =
        simulate_transfer(state, order, selection, into, result.count, destinations);
    if (space.count == result.count) break;
    result = space;
  }
  return result;
}

// Returns the inventory of the giver that would be in use but inactive, or an invalid id.
TypeId find_inventory_disabled_by_transfer(const HolderView<>& giver, const Selection& selection,
                                           std::int64_t count, InventoryMask into,
                                           const Destinations& destinations) {
  if (giver.type->enabled_inventories == 0) return {};
  const HolderCopy copy{giver};
  ItemBatches removed;
  remove_items(copy.view(), selection, count, removed);
  ItemBatches added;
  for (std::size_t i = 0; into != 0 && i < removed.size(); ++i) {
    add_items(copy.view(), destinations.empty() ? into : destinations[i], selection.item,
              removed[i], added);
  }
  return find_disabled_nonempty_inventory(copy.view());
}

template <class Layout>
RELIQUARY_INLINE void commit_transfer(State& state, const Transfer& order,
                                      HolderScan<Layout>& source, HolderScan<Layout>& target,
                                      const Selection& selection, std::int64_t count,
                                      auto get_destination) {
  const TypeId item = state.catalog->get_item_type(selection.item);
  const auto move_items = [&] RELIQUARY_INLINE_LAMBDA(EntityEdit & giver, EntityEdit & receiver) {
    std::size_t batch_index = 0;
    const auto add_batch = [&] RELIQUARY_INLINE_LAMBDA(const ItemBatch& batch) {
      if (!Layout::is_fast_path && batch.entity != no_entity) {
        set_carrier(state, batch.entity, receiver.entity.index);
      }
      receiver.dirty |= add_items(
          target, get_destination(batch_index++), batch.count, batch.entity,
          [&](const auto& added) {
            report_move(state, Cause::transfer, item, added,
                        {giver.entity, source.holder.get_inventory(batch.inventory).type},
                        {receiver.entity, target.holder.get_inventory(added.inventory).type});
          });
    };
    if constexpr (Layout::is_compact) {
      giver.dirty |= remove_items(source, selection, count, add_batch);
    } else {
      // Within one holder, all items leave before the first one enters.
      ItemBatches removed;
      giver.dirty |= remove_items(source.holder, selection, count, removed);
      for (const ItemBatch& batch : removed) add_batch(batch);
    }
  };
  state::edit_entities<Layout>(state, order.giver, order.receiver, move_items);
}

template <class Layout>
RELIQUARY_INLINE Result run_transfer(State& state, const Transfer& order, Mode mode) {
  const HolderView<Layout> giver{state, order.giver.index};
  const HolderView<Layout> receiver{state, order.receiver.index};
  const bool is_one_holder = !Layout::is_compact && order.giver == order.receiver;
  const bool is_by_giver = !order.by || order.by == order.giver;
  if (!is_valid_count(order.count)) return make_invalid(Flaw::count);
  if (!is_by_giver && order.by != order.receiver) return make_invalid(Flaw::actor);

  Selection selection;
  const Flaw flaw = select_items(state, order.giver, giver, order.item, order.from, selection);
  if (flaw != Flaw::none) return make_invalid_item(state, flaw, order.item, order.from);
  InventoryMask into = select_inventories(receiver, order.into);
  if (order.into && into == 0) return make_invalid(Flaw::inactive_inventory, order.into);
  if (is_one_holder && separate_inventories(order, selection.inventories, into) != Flaw::none) {
    return make_invalid(Flaw::same_inventory);
  }

  if (!Layout::is_fast_path && (giver.hot->is_carried || receiver.hot->is_carried)) {
    return check_not_carried(state, {order.giver, order.receiver});
  }
  if (selection.item == no_item) return make_refusal(Reason::missing);
  const HolderView<Layout> actor = is_by_giver ? giver : receiver;
  if (!is_order_permitted(state, actor, actor.type->transfer, selection.item)) {
    return make_missing_ability(state, builtin::transfer_item, selection.item);
  }

  HolderScan target{receiver, selection.item};
  std::conditional_t<Layout::is_fast_path, std::span<const InventoryMask>, Destinations>
      destinations;
  const AvailableSpace space = [&] RELIQUARY_INLINE_LAMBDA {
    if constexpr (!Layout::is_fast_path) {
      const CompiledType& type = *receiver.type;
      if ((!Layout::is_compact && (type.has_conditions || type.has_reservations)) ||
          (type.has_capacities && state.base_rules->items()[selection.item].unique)) {
        return find_space_by_simulation(state, order, selection, into, destinations);
      }
    }
    return find_space(target, into, no_entity);
  }();
  HolderScan source{giver, selection.item};
  Result result = compute_move_count(state, selection.item, order.count, order.exact,
                                     count_available_items(source, selection), space);
  if (!result) return result;
  if constexpr (!Layout::is_compact) {
    if (const TypeId inventory = find_inventory_disabled_by_transfer(
            giver, selection, result.moved, is_one_holder ? into : 0, destinations)) {
      return make_refusal(Reason::inventory_in_use, state.catalog->get_item_type(selection.item),
                          inventory);
    }
  }
  if (mode == Mode::apply) {
    commit_transfer(state, order, source, target, selection, result.moved, [&](std::size_t batch) {
      return destinations.empty() ? into : destinations[batch];
    });
  }
  return result;
}

// Each layout has its own stack frame, since that of GeneralLayout is large.
template <class Layout>
RELIQUARY_HOT RELIQUARY_NOINLINE Result run_transfer_out_of_line(State& state,
                                                                 const Transfer& order, Mode mode) {
  return run_transfer<Layout>(state, order, mode);
}

RELIQUARY_NOINLINE Result run_general_transfer(State& state, const Transfer& order, Mode mode) {
  if (!state.exists(order.giver) || !state.exists(order.receiver)) {
    return make_invalid(Flaw::stale_handle);
  }
  const bool are_compact = state.get_type(order.giver.index).is_compact &&
                           state.get_type(order.receiver.index).is_compact &&
                           order.giver.index != order.receiver.index;
  return are_compact ? run_transfer_out_of_line<CompactLayout>(state, order, mode)
                     : run_transfer_out_of_line<GeneralLayout>(state, order, mode);
}

RELIQUARY_INLINE bool is_fast_transfer(const State& state, const Transfer& order) {
  static_assert(ItemRef::no_slot == TypeId::none);
  return !state.features.has(rules::Features::reads_any | rules::Features::carrier_scope) &&
         can_use_fast_path(state, order.giver) && can_use_fast_path(state, order.receiver) &&
         order.giver.index != order.receiver.index && !order.by &&
         (order.from.index & order.into.index & order.item.slot) == TypeId::none &&
         order.item.type && state.get_info(order.item.type).is(Role::counted);
}

}  // namespace

RELIQUARY_INLINE static Result run_command(State& state, const Transfer& order, Mode mode) {
  if (!is_fast_transfer(state, order)) [[unlikely]] {
    return run_general_transfer(state, order, mode);
  }
  // The same order, rebuilt so that the compiler knows which options are unset.
  const Transfer simple{.giver = order.giver,
                        .receiver = order.receiver,
                        .item = order.item.type,
                        .count = order.count,
                        .exact = order.exact};
  return run_transfer<FastPath>(state, simple, mode);
}

template Result execute(State&, const Transfer&, Mode);

}  // namespace reliquary::commands
