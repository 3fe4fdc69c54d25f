#include "rules/catalog.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <reliquary/assert.hpp>
#include <reliquary/builtin.hpp>
#include <reliquary/items.hpp>

namespace reliquary::rules {
namespace {

constexpr auto builtin_roles = [] {
  std::array<Role, builtin::object_count> roles{};
  roles[builtin::game_entity.index] = Role::entity;
  roles[builtin::item.index] = Role::item;
  roles[builtin::inventory.index] = Role::inventory;
  roles[builtin::use_item.index] = Role::use;
  roles[builtin::exchange.index] = Role::exchange;
  roles[builtin::bonus.index] = Role::bonus;
  roles[builtin::effect.index] = Role::effect;
  roles[builtin::pool.index] = Role::pool;
  roles[builtin::resource.index] = Role::resource;
  roles[builtin::tech.index] = Role::tech;
  roles[builtin::link.index] = Role::link;
  roles[builtin::signal.index] = Role::signal;
  roles[builtin::trigger.index] = Role::trigger;
  roles[builtin::cooldown.index] = Role::cooldown;
  return roles;
}();

std::uint16_t compute_roles(const Graph& graph, ObjectId object) {
  if (graph.is_abstract(object) || graph.patch_target(object)) return 0;
  std::uint16_t roles = 0;
  for (const ObjectId ancestor : graph.linearization(object)) {
    if (builtin::is_builtin(ancestor)) roles |= std::to_underlying(builtin_roles[ancestor.index]);
  }
  return roles;
}

}  // namespace

Catalog::Catalog(Graph graph, const Catalog* previous)
    : graph_{std::move(graph)},
      types_{NameRegistry::for_types(), graph_.object_count(),
             [&](ObjectId object) { return graph_.name(object); },
             previous != nullptr ? &previous->types_ : nullptr,
             [&](ObjectId old) { return graph_.find_object(previous->graph_.name(old)); }},
      fields_{NameRegistry::for_fields(), graph_.member_count(),
              [&](MemberId member) {
                const Field& field = graph_.field(member);
                return std::string{graph_.name(field.owner)}.append(".").append(field.name);
              },
              previous != nullptr ? &previous->fields_ : nullptr,
              [&](MemberId old) {
                const Field& field = previous->graph_.field(old);
                const ObjectId owner = types_.find_target(previous->get_type(field.owner));
                return owner ? graph_.find_member(owner, field.name).value_or(MemberId{})
                             : MemberId{};
              }},
      type_count_{static_cast<std::uint32_t>(types_.get_id_count())},
      infos_(std::size_t{type_count_} + 1) {
  assign_roles();
  name_hashes_.reserve(graph_.object_count());
  for (ObjectId object{0}; object.index < graph_.object_count(); ++object.index) {
    const std::string_view name = graph_.name(object);
    name_hashes_.push_back(XXH3_64bits(name.data(), name.size()));
  }
}

std::string_view Catalog::get_name(TypeId type) const {
  const ObjectId object = types_.find_target(type);
  return object ? types_.get_name(object) : NameRegistry::for_types().get_name(type.index);
}

std::string_view Catalog::get_short_name(TypeId type) const {
  const std::string_view name = get_name(type);
  const ObjectId object = types_.find_target(type);
  return object ? name.substr(name.size() - graph_.short_name(object).size()) : name;
}

EffectIndex Catalog::get_effect_index(ObjectId effect) const {
  const auto found = std::ranges::lower_bound(effects_, effect, {},
                                              [&](TypeId type) { return (*this)[type].object; });
  RELIQUARY_ASSERT(found != effects_.end() && (*this)[*found].object == effect);
  return static_cast<EffectIndex>(found - effects_.begin());
}

void Catalog::assign_roles() {
  for (ObjectId object{0}; object.index < graph_.object_count(); ++object.index) {
    const TypeId type = get_type(object);
    TypeInfo& info = infos_[type.index];
    info = {.object = object, .roles = compute_roles(graph_, object)};
    if (info.is(Role::entity)) info.entity_type_index = entity_type_count_++;
    if (info.is(Role::bonus)) boni_.push_back(type);
    if (info.is(Role::effect)) effects_.push_back(type);
    has_triggers_ |= info.is(Role::trigger);
    if (!info.is(Role::item)) continue;
    info.item = static_cast<ItemIndex>(items_.size());
    items_.push_back(type);
    if (!admission::is_unique(graph_, object)) info.roles |= std::to_underlying(Role::counted);
  }
  std::ranges::sort(boni_, {}, [&](TypeId bonus) { return get_name(bonus); });
  for (BonusIndex i = 0; i < boni_.size(); ++i) infos_[boni_[i].index].bonus = i;
  for (TypeId type{0}; type.index < type_count_; ++type.index) {
    if (const ObjectId object = types_.find_target(type)) {
      infos_[type.index] = infos_[get_type(object).index];
    }
  }
}

}  // namespace reliquary::rules
