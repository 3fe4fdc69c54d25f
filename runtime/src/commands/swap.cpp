#include <array>
#include <optional>

#include "commands/checks.hpp"

namespace reliquary::commands {
namespace {

// One of the two holders, and the item that leaves it.
struct SwapSide {
  Entity holder;
  Selection selection{};
  AvailableItems available{};
  ItemBatch batch{};

  [[nodiscard]] InventoryMask get_source_inventory() const {
    return InventoryMask{1} << batch.inventory;
  }
};
using SwapSides = std::array<SwapSide, 2>;

// Performs the swap on copies of the holders.
Result validate_final_state(State& state, const SwapSides& sides) {
  const HolderCopy first{HolderView<>{state, sides[0].holder.index}};
  const HolderCopy second{HolderView<>{state, sides[1].holder.index}};
  const std::array holders{first.view(),
                           sides[0].holder == sides[1].holder ? first.view() : second.view()};
  ItemBatches batches;
  for (int i = 0; i < 2; ++i) remove_items(holders[i], sides[i].selection, 1, batches);

  std::optional<std::pair<AvailableSpace, ItemIndex>> rejection;
  for (int i = 0; i < 2; ++i) {
    const ItemIndex item = sides[i].selection.item;
    const InventoryMask into = sides[1 - i].get_source_inventory();
    const EntityIndex entity = sides[i].batch.entity;
    const AvailableSpace space =
        test_conditions(state, sides[1 - i].holder, into, {item, state.get_handle(entity)})
            .find_space(holders[1 - i], item, entity);
    if (space.count > 0) {
      add_items(holders[1 - i], into, item, sides[i].batch, batches);
    } else if (!rejection || space.reason < rejection->first.reason) {
      rejection.emplace(space, item);
    }
  }
  if (rejection) return make_rejection(state, rejection->first, rejection->second);
  for (int i = 0; i < 2; ++i) {
    if (const TypeId inventory = find_disabled_nonempty_inventory(holders[i])) {
      return make_refusal(Reason::inventory_in_use,
                          state.catalog->get_item_type(sides[i].selection.item), inventory);
    }
  }
  return make_success();
}

void commit_swap(State& state, const SwapSides& sides) {
  edit_entities(
      state, sides[0].holder, sides[1].holder, [&](EntityEdit& first, EntityEdit& second) {
        const std::array edits{&first, &second};
        ItemBatches batches;
        for (int i = 0; i < 2; ++i) {
          edits[i]->dirty |= remove_items(edits[i]->get_holder(), sides[i].selection, 1, batches);
        }
        for (int i = 0; i < 2; ++i) {
          const SwapSide& source = sides[i];
          insert_items(*edits[1 - i], sides[1 - i].get_source_inventory(), source.selection.item,
                       source.batch, get_endpoint(state, source.holder, source.batch), Cause::swap);
        }
      });
}

}  // namespace

RELIQUARY_HOT static Result run_command(State& state, const Swap& order, Mode mode) {
  if (!state.exists(order.first) || !state.exists(order.second)) {
    return make_invalid(Flaw::stale_handle);
  }
  SwapSides sides{SwapSide{order.first}, SwapSide{order.second}};
  for (int i = 0; i < 2; ++i) {
    SwapSide& side = sides[i];
    const ItemRef& item = i == 0 ? order.first_item : order.second_item;
    const HolderView<> holder{state, side.holder.index};
    const Flaw flaw = select_items(state, side.holder, holder, item, {}, side.selection);
    if (flaw != Flaw::none) return make_invalid_item(state, flaw, item);
    if (side.selection.item != no_item) {
      side.available = count_available_items(holder, side.selection);
    }
    if (side.available.removable == 0) {
      side.selection.respects_locks = false;
      if (side.available.locked == 0) continue;
    }
    side.batch = peek_next_item(holder, side.selection);
    side.selection.inventories = side.get_source_inventory();
  }
  const auto has_known_inventory = [](const SwapSide& side) {
    return side.batch.count > 0 || side.selection.item == no_item;
  };
  if (order.first == order.second && std::ranges::all_of(sides, has_known_inventory) &&
      sides[0].selection.inventories == sides[1].selection.inventories) {
    return make_invalid(Flaw::same_inventory);
  }
  if (const Result result = check_not_carried(state, {order.first, order.second}); !result) {
    return result;
  }

  const auto get_item_type = [&](const SwapSide& side) {
    return state.catalog->get_item_type(side.selection.item);
  };
  for (const SwapSide& side : sides) {
    if (side.selection.item == no_item) return make_refusal(Reason::missing);
  }
  const HolderView<> actor{state, order.first.index};
  for (const SwapSide& side : sides) {
    if (!is_order_permitted(state, actor, actor.type->transfer, side.selection.item)) {
      return make_missing_ability(state, builtin::transfer_item, side.selection.item);
    }
  }
  for (const SwapSide& side : sides) {
    if (side.batch.count == 0) return make_refusal(Reason::missing, get_item_type(side));
  }
  for (const SwapSide& side : sides) {
    if (side.available.removable == 0) return make_refusal(Reason::locked, get_item_type(side));
  }

  const Result result = validate_final_state(state, sides);
  if (result && mode == Mode::apply) commit_swap(state, sides);
  return result;
}

template Result execute(State&, const Swap&, Mode);

}  // namespace reliquary::commands
