// Cooldowns, links, and formulas that the game evaluates.

#include "state/cooldowns.hpp"
#include "state/evaluator.hpp"
#include "state/links.hpp"
#include "world/world_data.hpp"

namespace reliquary {

std::optional<CooldownState> World::get_cooldown(Entity entity, TypeId cooldown) const {
  const state::State& state = data_->state;
  const rules::TypeInfo& info = state.get_info(cooldown);
  if (!exists(entity) || !info.is(rules::Role::cooldown)) return std::nullopt;
  const TypeId type = state.catalog->canonicalize(cooldown);
  const std::int64_t max_charges = state.get_rules(entity.index)
                                       .graph()
                                       .value(info.object, builtin::member::cooldown_charges)
                                       .as_int();
  CooldownState result{count_charges(state, entity.index, type, max_charges), max_charges};
  if (const auto* spent = state.find_component<components::SpentCharges>(entity.index, type)) {
    result.remaining_ms = spent->return_time_ms - state.time_ms;
    result.duration_ms = spent->duration_ms;
  }
  return result;
}

std::size_t World::get_link_members(Entity entity, TypeId link, Output<Entity> out) const {
  const state::State& state = data_->state;
  if (!exists(entity)) return 0;
  for_each_link_member(state, entity.index, state.catalog->canonicalize(link),
                       [&](state::EntityIndex member) { out.push_back(state.get_handle(member)); });
  return out.size();
}

std::vector<Entity> World::get_link_members(Entity entity, TypeId link) const {
  return detail::collect_output<Entity>([&](auto out) { get_link_members(entity, link, out); });
}

std::optional<Number> World::evaluate(TypeId type, FieldId field,
                                      const FormulaSubjects& subjects) const {
  const state::State& state = data_->state;
  const MemberId member = state.catalog->find_member(field);
  if (!member || !get_object(type)) return std::nullopt;
  const Graph& rules = state.players[get_owner(subjects.self).index].rules->graph();
  return evaluate(rules.value(get_object(type), member), subjects).transform([&](Number result) {
    return clamp_to_range(result, rules.field(member));
  });
}

std::optional<Number> World::evaluate(Value formula, const FormulaSubjects& subjects) const {
  if (formula.kind() == Value::Kind::number) return formula.as_number();
  if (formula.as_formula() == nullptr) return std::nullopt;

  ItemRef item = subjects.item;
  if (item.slot != ItemRef::no_slot) {
    const std::vector<Slot> slots = get_slots(subjects.self, item.type);
    const Slot slot = item.slot < slots.size() ? slots[item.slot] : Slot{};
    item = slot.entity ? ItemRef{slot.entity} : ItemRef{slot.item};
  }
  const rules::TypeInfo& item_info = data_->state.get_info(item.type);
  const state::FormulaContext context{
      subjects.self,
      static_cast<std::uint8_t>(get_owner(subjects.self).index),
      subjects.target ? subjects.target : subjects.self,
      {item_info.is(rules::Role::item) ? item_info.item : rules::no_item, item.entity}};
  return Number::from_millionths(
      evaluate_expression(data_->state, {.formula = formula.as_formula()}, context));
}

}  // namespace reliquary
