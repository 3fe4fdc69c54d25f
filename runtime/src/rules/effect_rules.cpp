#include "rules/effect_rules.hpp"

#include <functional>

namespace reliquary::rules {
namespace {

std::vector<Action> compile_actions(GraphReader& reader, ObjectId effect) {
  const Catalog& catalog = reader.catalog();
  const auto is_a = [&](ObjectId base) { return reader.is_a(effect, base); };
  const auto read_type = [&](MemberId member) { return reader.read_type(effect, member); };
  const auto read_object = [&](MemberId member) {
    return reader.read_value(effect, member).as_object();
  };
  const auto read_expression = [&](MemberId member) {
    return reader.read_expression(effect, member);
  };

  std::vector<Action> actions;
  if (is_a(builtin::change_pool)) {
    actions.emplace_back(action::ChangePool{read_type(member::change_pool_pool),
                                            read_expression(member::change_pool_amount)});
  }
  if (is_a(builtin::change_resource)) {
    actions.emplace_back(action::ChangeResource{read_type(member::change_resource_resource),
                                                read_expression(member::change_resource_amount)});
  }
  if (is_a(builtin::grant_bonus)) {
    const bool is_permanent = reader.read_value(effect, member::grant_seconds).is_null();
    actions.emplace_back(action::GrantBonus{
        read_type(member::grant_bonus),
        is_permanent ? std::nullopt : std::optional{read_expression(member::grant_seconds)}});
  }
  if (is_a(builtin::revoke_bonus)) {
    actions.emplace_back(action::RevokeBonus{read_object(member::revoke_bonus_bonus)});
  }
  if (is_a(builtin::change_durability)) {
    actions.emplace_back(
        action::ChangeDurability{read_expression(member::change_durability_amount)});
  }
  if (is_a(builtin::give_items)) {
    actions.emplace_back(action::GiveItems{
        read_expression_map(reader, effect, member::give_items_items,
                            [&](ObjectId item) { return catalog.get_type(item); }),
        reader.read_value(effect, member::give_items_on_ground).as_bool()});
  }
  if (is_a(builtin::take_items)) {
    actions.emplace_back(action::TakeItems{read_expression_map(
        reader, effect, member::take_items_items, [](ObjectId item) { return item; })});
  }
  if (is_a(builtin::drop_items)) {
    actions.emplace_back(action::DropItems{read_object(member::drop_items_item)});
  }
  if (is_a(builtin::apply_exchange)) {
    actions.emplace_back(action::ApplyExchange{read_object(member::apply_exchange_exchange)});
  }
  if (is_a(builtin::transform_entity)) {
    actions.emplace_back(action::TransformEntity{read_type(member::transform_entity_into)});
  }
  if (is_a(builtin::destroy_entity)) actions.emplace_back(action::DestroyEntity{});
  if (is_a(builtin::effect_list)) {
    actions.emplace_back(
        action::EffectList{read_effects(reader, effect, member::effect_list_effects)});
  }
  if (is_a(builtin::random_effect)) {
    actions.emplace_back(action::RandomEffect{
        read_expression_map(reader, effect, member::random_effect_weights,
                            [&](ObjectId choice) { return catalog.get_effect_index(choice); })});
  }
  if (actions.empty()) actions.emplace_back(action::EmitEvent{});
  return actions;
}

}  // namespace

std::vector<EffectIndex> read_effects(GraphReader& reader, ObjectId object, MemberId member) {
  std::vector<EffectIndex> effects;
  for (const ObjectId effect : reader.read_objects(object, member)) {
    effects.push_back(reader.catalog().get_effect_index(effect));
  }
  return effects;
}

std::shared_ptr<const EffectRules> compile_effect(const Graph& graph, const Catalog& catalog,
                                                  TypeId type) {
  GraphReader reader{graph, catalog};
  const ObjectId object = catalog[type].object;
  return std::make_shared<EffectRules>(EffectRules{
      type, compile_scope(reader, reader.read_value(object, member::effect_scope).as_object()),
      reader.read_expression(object, member::effect_when), compile_actions(reader, object),
      reader.take_dependencies()});
}

}  // namespace reliquary::rules
