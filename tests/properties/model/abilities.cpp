#include "state.hpp"

namespace reliquary::model {
namespace {

Objects get_enabled_abilities(const Rules& rules, const HeldStack& stack) {
  Objects abilities = rules.get_set(stack.entry, member::entry_enable_abilities);
  if (rules.get_bool(stack.entry, member::entry_equips)) {
    abilities.append_range(rules.get_set(stack.item, member::item_equip_abilities));
  }
  return abilities;
}

// `source` is the entry that enables the ability, or invalid for the entity itself.
bool is_disabled(const Rules& rules, const std::vector<HeldStack>& stacks, ObjectId ability,
                 ObjectId source) {
  if (rules.is_a(ability, builtin::inventory)) return false;
  for (const HeldStack& stack : stacks) {
    for (const ObjectId type : rules.get_set(stack.entry, member::entry_disable_abilities)) {
      if (!rules.is_a(ability, type)) continue;
      if (!source) return true;
      const std::int64_t priority = rules.get_amount(stack.entry, member::entry_priority);
      const std::int64_t source_priority = rules.get_amount(source, member::entry_priority);
      const bool enables_one =
          std::ranges::any_of(get_enabled_abilities(rules, stack),
                              [&](ObjectId enabled) { return rules.is_a(enabled, type); });
      if (source_priority < priority || (source_priority == priority && !enables_one)) return true;
    }
  }
  return false;
}

}  // namespace

std::vector<HeldStack> State::get_held_stacks(const ModelEntity& holder) const {
  std::vector<HeldStack> stacks;
  for (const auto& [inventory, slots] : holder.contents) {
    for (const Stack& stack : slots) {
      if (!stack.item) continue;
      if (const ObjectId entry = get_rules(holder).find_entry(inventory, stack.item)) {
        stacks.push_back({stack, inventory, entry});
      }
    }
  }
  return stacks;
}

std::vector<HeldStack> State::get_ordered_stacks(const ModelEntity& holder) const {
  std::vector<HeldStack> stacks = get_held_stacks(holder);
  const Objects inventories = get_inventories(holder);
  std::ranges::stable_sort(stacks, {}, [&](const HeldStack& stack) {
    return std::ranges::find(inventories, stack.inventory);
  });
  return stacks;
}

Objects State::get_abilities(const ModelEntity& entity) const {
  const Rules& rules = get_rules(entity);
  std::vector<HeldStack> stacks = get_held_stacks(entity);
  // More stacks of one kind change nothing, and would only make this quadratic.
  std::set<std::pair<ObjectId, ObjectId>> kinds;
  std::erase_if(stacks, [&](const HeldStack& stack) {
    return !kinds.emplace(stack.entry, stack.item).second;
  });
  Objects listed = rules.get_set(entity.type, member::game_entity_abilities);
  std::set<ObjectId> active;
  for (const ObjectId ability : listed) {
    if (!is_disabled(rules, stacks, ability, {})) active.insert(ability);
  }
  Objects enabled;
  for (const HeldStack& stack : stacks) {
    for (const ObjectId ability : get_enabled_abilities(rules, stack)) {
      if (!contains(listed, ability)) enabled.push_back(ability);
      if (!is_disabled(rules, stacks, ability, stack.entry)) active.insert(ability);
    }
  }
  listed.append_range(rules.sort_by_name(enabled));
  std::erase_if(listed, [&](ObjectId ability) { return !active.contains(ability); });
  return listed;
}

Objects State::get_inventories(const ModelEntity& holder) const {
  Objects active = get_abilities(holder);
  std::erase_if(active,
                [&](ObjectId ability) { return !base_rules.is_a(ability, builtin::inventory); });
  return active;
}

void State::record_abilities(Key key) {
  if (abilities_before_step.contains(key)) return;
  abilities_before_step[key] = get_abilities(entities.at(key));
}

void State::update_trigger_times() {
  for (const auto& [key, abilities] : abilities_before_step) {
    if (!entities.contains(key)) continue;
    ModelEntity& entity = entities.at(key);
    const Rules& rules = get_rules(entity);
    std::map<ObjectId, std::int64_t> times_ms;
    for (const ObjectId ability : get_abilities(entity)) {
      if (!rules.has_value(ability, member::trigger_every)) continue;
      times_ms[ability] =
          entity.trigger_times_ms.contains(ability)
              ? entity.trigger_times_ms.at(ability)
              : time_ms + to_milliseconds(rules.get_amount(ability, member::trigger_every));
    }
    entity.trigger_times_ms = times_ms;
  }
}

}  // namespace reliquary::model
