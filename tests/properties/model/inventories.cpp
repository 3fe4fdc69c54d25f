#include <utility>

#include "state.hpp"

namespace reliquary::model {
namespace {

// Returns the first partial stack, else the first free slot, which may be out of range.
std::size_t find_slot(const Slots& slots, ObjectId item, std::int64_t items_per_slot) {
  auto slot = std::ranges::find_if(slots, [&](const Stack& stack) {
    return stack.item == item && stack.count < items_per_slot;
  });
  if (slot == slots.end()) slot = std::ranges::find(slots, 0, &Stack::count);
  return static_cast<std::size_t>(slot - slots.begin());
}

// Includes the contents at every depth, with base values from `rules`.
BigInteger compute_weight(const State& state, const Rules& rules, const Slots& slots,
                          ObjectId stat) {
  BigInteger sum = 0;
  for (const Stack& stack : slots) {
    if (stack.item) sum += BigInteger{rules.get_base_weight(stack.item, stat)} * stack.count;
    if (stack.unique == 0) continue;
    for (const auto& [inventory, inner] : state.entities.at(stack.unique).contents) {
      sum += compute_weight(state, rules, inner, stat);
    }
  }
  return sum;
}

bool exceeds_capacity(const State& state, const ModelEntity& holder, ObjectId inventory) {
  const Rules& rules = state.get_rules(holder);
  return std::ranges::any_of(
      rules.get_map(inventory, member::inventory_capacity), [&](const Amount& capacity) {
        return compute_weight(state, rules, holder.get_slots(inventory), capacity.object) >
               capacity.amount;
      });
}

bool are_contents_valid(const State& state, const ModelEntity& holder, ObjectId inventory) {
  const Rules& rules = state.get_rules(holder);
  const Slots& slots = holder.get_slots(inventory);
  Counts counts;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto& [item, count, unique] = slots[i];
    if (!item) continue;
    if (std::cmp_greater_equal(i, rules.get_amount(inventory, member::inventory_slots)) ||
        !rules.find_entry(inventory, item) || count > rules.get_items_per_slot(inventory, item)) {
      return false;
    }
    counts[item] += count;
  }
  for (const auto& [item, count] : counts) {
    for (const ObjectId other : get_keys(counts)) {
      if ((other != item || count > 1) && rules.has_conflict(inventory, item, other)) return false;
    }
  }
  return !exceeds_capacity(state, holder, inventory);
}

// Returns the inventories whose items reserve slots in a missing or overfull inventory.
Objects find_unmet_reservations(const State& state, const ModelEntity& holder) {
  const Rules& rules = state.get_rules(holder);
  const std::vector<Reservation> reservations = state.get_reservations(holder);
  Counts needed_slots;
  for (const auto& [source, target, slot_count] : reservations) needed_slots[target] += slot_count;
  for (const HeldStack& stack : state.get_held_stacks(holder)) ++needed_slots[stack.inventory];
  Objects unmet;
  for (const auto& [source, target, slot_count] : reservations) {
    if (!target || needed_slots[target] > rules.get_amount(target, member::inventory_slots)) {
      unmet.push_back(source);
    }
  }
  return unmet;
}

// Adds one item to `holder`, which is a copy that the caller discards unless this returns `none`.
Reason try_add_item(const State& state, ModelEntity& holder, ObjectId inventory, const Stack& added,
                    const EntryCondition& condition) {
  const Rules& rules = state.get_rules(holder);
  if (!rules.find_entry(inventory, added.item)) return Reason::not_allowed;
  if (condition && !condition(inventory)) return Reason::condition;
  Slots& slots = holder.contents[inventory];
  std::set<ObjectId> held_types;
  for (const Stack& stack : slots) {
    if (stack.item && held_types.insert(stack.item).second &&
        rules.has_conflict(inventory, added.item, stack.item)) {
      return Reason::conflict;
    }
  }
  const std::size_t slot =
      find_slot(slots, added.item, rules.get_items_per_slot(inventory, added.item));
  if (slot == slots.size()) slots.emplace_back();
  slots[slot] = {added.item, slots[slot].count + 1, added.unique};
  const bool is_full =
      std::cmp_greater_equal(slot, rules.get_amount(inventory, member::inventory_slots)) ||
      exceeds_capacity(state, holder, inventory) || !find_unmet_reservations(state, holder).empty();
  return is_full ? Reason::full : Reason::none;
}

Reason create_and_add_item(State& state, Key holder, const Objects& inventories, ObjectId item,
                           const EntryCondition& condition) {
  const Key unique = state.base_rules.is_unique(item)
                         ? state.create_entity(item, state.entities.at(holder).owner, 1)
                         : 0;
  const Reason reason = state.add_item(holder, inventories, {item, 1, unique}, condition);
  if (reason != Reason::none) return reason;
  state.signal_move(0, holder, {item, 1, unique});
  for (auto outer = state.find_location(holder); outer;
       outer = state.find_location(outer->holder)) {
    if (exceeds_capacity(state, state.entities.at(outer->holder), outer->inventory)) {
      return Reason::full;
    }
  }
  return Reason::none;
}

bool has_items(const Slots& slots) { return std::ranges::any_of(slots, &Stack::count); }

}  // namespace

Reason State::add_item(Key holder, const Objects& inventories, const Stack& item,
                       const EntryCondition& condition) {
  record_abilities(holder);
  Reason latest_reason = Reason::not_allowed;
  for (const ObjectId inventory : inventories) {
    ModelEntity copy = entities.at(holder);
    const Reason reason = try_add_item(*this, copy, inventory, item, condition);
    if (reason == Reason::none) {
      entities.at(holder).contents = std::move(copy.contents);
      return reason;
    }
    latest_reason = std::ranges::max(latest_reason, reason, {}, get_precedence);
  }
  return latest_reason;
}

Reason State::add_new_item(Key holder, const Objects& inventories, ObjectId item,
                           const EntryCondition& condition) {
  // Only these two cases can fail after a change.
  if (base_rules.is_unique(item) || find_location(holder)) {
    State trial = *this;
    const Reason reason = create_and_add_item(trial, holder, inventories, item, condition);
    if (reason != Reason::none) return reason;
  }
  return create_and_add_item(*this, holder, inventories, item, condition);
}

Stack State::remove_item(const Location& from) {
  record_abilities(from.holder);
  Stack& stack = entities.at(from.holder).contents.at(from.inventory).at(from.slot);
  const Stack removed{stack.item, 1, stack.unique};
  if (--stack.count == 0) stack = {};
  return removed;
}

std::vector<Reservation> State::get_reservations(const ModelEntity& holder) const {
  const Rules& rules = get_rules(holder);
  std::vector<Reservation> reservations;
  for (const HeldStack& stack : get_held_stacks(holder)) {
    for (const auto& [type, count] : rules.get_map(stack.entry, member::entry_occupies)) {
      if (count == 0) continue;
      const Objects active = get_inventories(holder);
      const auto target =
          std::ranges::find_if(active, [&](ObjectId each) { return rules.is_a(each, type); });
      reservations.push_back(
          {stack.inventory, target == active.end() ? ObjectId{} : *target, count * stack.count});
    }
  }
  return reservations;
}

Objects State::find_invalid_inventories(const ModelEntity& holder) const {
  const Objects active = get_inventories(holder);
  const Objects unmet = find_unmet_reservations(*this, holder);
  Objects invalid;
  for (const ObjectId inventory : active) {
    if (has_items(holder.get_slots(inventory)) &&
        (contains(unmet, inventory) || !are_contents_valid(*this, holder, inventory))) {
      invalid.push_back(inventory);
    }
  }
  Objects inactive;
  for (const auto& [inventory, slots] : holder.contents) {
    if (has_items(slots) && !contains(active, inventory)) inactive.push_back(inventory);
  }
  invalid.append_range(base_rules.sort_by_name(inactive));
  return invalid;
}

void State::repair_inventories(Key holder) {
  ModelEntity& entity = entities.at(holder);
  for (Objects invalid; !(invalid = find_invalid_inventories(entity)).empty();) {
    record_abilities(holder);
    const Objects active = get_inventories(entity);
    std::vector<std::pair<ObjectId, Stack>> displaced;
    for (const ObjectId inventory : invalid) {
      for (const Stack& stack : std::exchange(entity.contents[inventory], {})) {
        displaced.emplace_back(inventory, stack);
      }
    }
    for (auto& [origin, stack] : displaced) {
      if (!contains(active, origin)) continue;
      while (stack.count > 0 && add_item(holder, {origin}, stack) == Reason::none) --stack.count;
    }
    for (auto& [origin, stack] : displaced) {
      Objects others = active;
      std::erase(others, origin);
      for (; stack.count > 0 && add_item(holder, others, stack) == Reason::none; --stack.count) {
        signal_move(holder, holder, stack);
      }
      if (stack.count > 0) spill_stack(holder, stack);
    }
  }
}

}  // namespace reliquary::model
