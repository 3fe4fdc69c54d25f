#include "rules.hpp"

#include <ranges>

namespace reliquary::model {
namespace {

std::int64_t to_amount(Value value) {
  return value.kind() == Value::Kind::number ? value.as_number().millionths : value.as_int();
}

}  // namespace

bool Rules::is_any_of(ObjectId object, const Objects& types) const {
  return std::any_of(types.begin(), types.end(), [&](ObjectId type) { return is_a(object, type); });
}

bool Rules::has_value(ObjectId object, MemberId member) const {
  const Value value = graph_.value(object, member);
  return value.has_value() && !value.is_null();
}

bool Rules::get_bool(ObjectId object, MemberId member) const {
  return graph_.value(object, member).as_bool();
}

std::int64_t Rules::get_amount(ObjectId object, MemberId member) const {
  return to_amount(graph_.value(object, member));
}

ObjectId Rules::get_object(ObjectId object, MemberId member) const {
  return graph_.value(object, member).as_object();
}

Objects Rules::get_set(ObjectId object, MemberId member) const {
  Objects objects;
  for (const Value& element : graph_.value(object, member).as_set()) {
    objects.push_back(element.as_object());
  }
  return objects;
}

std::vector<Amount> Rules::get_map(ObjectId object, MemberId member) const {
  std::vector<Amount> amounts;
  for (const MapEntry& entry : graph_.value(object, member).as_map()) {
    amounts.push_back({entry.key.as_object(), to_amount(entry.value)});
  }
  return amounts;
}

Objects Rules::sort_by_name(Objects objects) const {
  std::sort(objects.begin(), objects.end(),
            [&](ObjectId left, ObjectId right) { return graph_.name(left) < graph_.name(right); });
  objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
  return objects;
}

bool Rules::is_unique(ObjectId item) const {
  if (!is_a(item, builtin::item)) return false;
  for (const Amount& stat : get_map(item, member::game_entity_stats)) {
    if (is_a(stat.object, builtin::pool)) return true;
  }
  return get_bool(item, member::item_unique) ||
         is_any_of(item, {builtin::unit, builtin::building}) ||
         has_value(item, member::item_durability) || !get_own_inventories(item).empty();
}

Objects Rules::get_own_inventories(ObjectId type) const {
  Objects abilities = get_set(type, member::game_entity_abilities);
  std::erase_if(abilities, [&](ObjectId ability) { return !is_a(ability, builtin::inventory); });
  return abilities;
}

ObjectId Rules::find_nearest(const Objects& candidates, MemberId member, ObjectId item) const {
  for (const ObjectId type : graph_.linearization(item)) {
    for (const auto& last : std::views::reverse(candidates)) {
      if (get_object(last, member) == type) return last;
    }
  }
  return {};
}

ObjectId Rules::find_entry(ObjectId inventory, ObjectId item) const {
  return find_nearest(get_set(inventory, member::inventory_allowed_items), member::entry_item,
                      item);
}

std::int64_t Rules::get_items_per_slot(ObjectId inventory, ObjectId item) const {
  if (is_unique(item)) return 1;
  const ObjectId own = find_entry(inventory, item);
  return has_value(own, member::entry_items_per_slot)
             ? get_amount(own, member::entry_items_per_slot)
             : get_amount(item, member::item_stack_size);
}

bool Rules::has_conflict(ObjectId inventory, ObjectId first, ObjectId second) const {
  for (const ObjectId listed : get_set(inventory, member::inventory_allowed_items)) {
    const ObjectId covered = get_object(listed, member::entry_item);
    const Objects conflicts = get_set(listed, member::entry_conflicts);
    if (conflicts.empty() || find_entry(inventory, covered) != listed) continue;
    if (is_a(first, covered) && is_any_of(second, conflicts)) return true;
    if (is_a(second, covered) && is_any_of(first, conflicts)) return true;
  }
  return false;
}

std::int64_t Rules::get_base_weight(ObjectId item, ObjectId stat) const {
  for (const Amount& base : get_map(item, member::game_entity_stats)) {
    if (base.object == stat) return std::max<std::int64_t>(base.amount, 0);
  }
  return 0;
}

}  // namespace reliquary::model
