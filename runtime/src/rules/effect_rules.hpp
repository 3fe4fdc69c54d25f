#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "rules/scope.hpp"

// Effects, and the abilities that run them or that make exchanges.
namespace reliquary::rules {

// A map to formulas, in written order.
template <class Key>
using ExpressionMap = std::vector<std::pair<Key, Expression>>;

// One alternative for each built-in Effect.
namespace action {

struct ChangePool {
  TypeId pool;
  Expression amount;
};
struct ChangeResource {
  TypeId resource;
  Expression amount;
};
struct GrantBonus {
  TypeId bonus;
  std::optional<Expression> seconds;
};
struct RevokeBonus {
  ObjectId bonus;
};
struct ChangeDurability {
  Expression amount;
};
struct GiveItems {
  ExpressionMap<TypeId> items;
  bool on_ground;
};
struct TakeItems {
  ExpressionMap<ObjectId> items;
};
struct DropItems {
  ObjectId item;
};
struct ApplyExchange {
  ObjectId exchange;
};
struct TransformEntity {
  TypeId into;
};
struct DestroyEntity {};
struct EffectList {
  std::vector<EffectIndex> effects;
};
struct RandomEffect {
  ExpressionMap<EffectIndex> weights;
};
// An effect that descends from none of the above is the game's own.
struct EmitEvent {};

}  // namespace action

using Action = std::variant<action::ChangePool, action::ChangeResource, action::GrantBonus,
                            action::RevokeBonus, action::ChangeDurability, action::GiveItems,
                            action::TakeItems, action::DropItems, action::ApplyExchange,
                            action::TransformEntity, action::DestroyEntity, action::EffectList,
                            action::RandomEffect, action::EmitEvent>;

struct EffectRules {
  TypeId type;
  Scope scope;
  Expression when;
  std::vector<Action> actions;  // one for each built-in ancestor
  Dependencies dependencies;
};

// By EffectIndex. Research shares the elements that it does not patch.
using EffectTable = std::vector<std::shared_ptr<const EffectRules>>;

[[nodiscard]] std::shared_ptr<const EffectRules> compile_effect(const Graph& graph,
                                                                const Catalog& catalog,
                                                                TypeId type);

// Reads a set of Effect.
[[nodiscard]] std::vector<EffectIndex> read_effects(GraphReader& reader, ObjectId object,
                                                    MemberId member);

// Reads a map to formulas. `convert_key` takes the key's ObjectId.
auto read_expression_map(GraphReader& reader, ObjectId object, MemberId member, auto convert_key) {
  ExpressionMap<decltype(convert_key(object))> entries;
  for (const auto& [key, value] : reader.read_value(object, member).as_map()) {
    entries.emplace_back(convert_key(key.as_object()), reader.to_expression(value, member));
  }
  return entries;
}

}  // namespace reliquary::rules
