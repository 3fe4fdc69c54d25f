#pragma once

#include <cstdint>
#include <reliquary/graph.hpp>
#include <reliquary/handles.hpp>
#include <string_view>
#include <utility>
#include <vector>

#include "admission/item_list.hpp"
#include "rules/id_table.hpp"

namespace reliquary::rules {

using admission::ItemIndex;
using admission::no_item;

// Boni are numbered by qualified name, which is the order in which they apply.
using BonusIndex = std::uint32_t;
using EffectIndex = std::uint32_t;

// What a concrete type can be used as in a command or a save.
enum class Role : std::uint16_t {
  none = 0,
  entity = 1 << 0,
  item = 1 << 1,
  inventory = 1 << 2,
  use = 1 << 3,
  exchange = 1 << 4,
  bonus = 1 << 5,
  effect = 1 << 6,
  pool = 1 << 7,
  resource = 1 << 8,
  tech = 1 << 9,
  counted = 1 << 10,
  link = 1 << 11,
  signal = 1 << 12,
  trigger = 1 << 13,
  cooldown = 1 << 14
};

enum class ItemStorage : std::uint8_t { no_item, counted, unique };

struct TypeInfo {
  ObjectId object;
  ItemIndex item = no_item;
  std::uint16_t roles = 0;
  std::uint32_t entity_type_index = 0;
  BonusIndex bonus = 0;

  [[nodiscard]] bool is(Role role) const { return (roles & std::to_underlying(role)) != 0; }
  [[nodiscard]] ItemStorage get_storage() const {
    if (!is(Role::item)) return ItemStorage::no_item;
    return is(Role::counted) ? ItemStorage::counted : ItemStorage::unique;
  }
};

// The ids and roles of the types of one loaded graph. They are the same for every player, because
// research cannot change a role.
class Catalog {
 public:
  // After a reload, the ids of `previous` remain valid.
  explicit Catalog(Graph graph, const Catalog* previous = nullptr);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  // One more than the highest TypeId.
  [[nodiscard]] std::size_t size() const { return type_count_; }

  // Accepts any id. One that these rules lack has no object and no role.
  [[nodiscard]] const TypeInfo& operator[](TypeId type) const {
    return infos_[type.index < type_count_ ? type.index : type_count_];
  }
  [[nodiscard]] TypeId get_type(ObjectId object) const { return types_.find_canonical_id(object); }
  // Returns the id under which the world stores and reports `type`; see IdTable.
  [[nodiscard]] TypeId canonicalize(TypeId type) const { return get_type((*this)[type].object); }
  [[nodiscard]] TypeId find_type(std::string_view name) const {
    return get_type(graph_.find_object(name));
  }
  // Both also know the types that these rules lack. The views never expire.
  [[nodiscard]] std::string_view get_name(TypeId type) const;
  [[nodiscard]] std::string_view get_short_name(TypeId type) const;
  [[nodiscard]] std::uint64_t get_name_hash(TypeId type) const {
    return name_hashes_[(*this)[type].object.index];
  }

  [[nodiscard]] TypeId get_item_type(ItemIndex item) const { return items_[item]; }
  // By ItemIndex, so the first is empty.
  [[nodiscard]] const std::vector<TypeId>& items() const { return items_; }
  // By BonusIndex.
  [[nodiscard]] const std::vector<TypeId>& boni() const { return boni_; }
  // By EffectIndex, which ascends with the ObjectId.
  [[nodiscard]] const std::vector<TypeId>& effects() const { return effects_; }
  [[nodiscard]] EffectIndex get_effect_index(ObjectId effect) const;
  [[nodiscard]] bool has_triggers() const { return has_triggers_; }
  [[nodiscard]] std::uint32_t get_entity_type_count() const { return entity_type_count_; }

  [[nodiscard]] FieldId get_field(MemberId member) const {
    return fields_.find_canonical_id(member);
  }
  [[nodiscard]] MemberId find_member(FieldId field) const { return fields_.find_target(field); }

 private:
  void assign_roles();

  Graph graph_;
  IdTable<TypeId, ObjectId> types_;
  IdTable<FieldId, MemberId> fields_;
  std::uint32_t type_count_;
  std::vector<TypeInfo> infos_;             // by TypeId, and an empty one at the end
  std::vector<std::uint64_t> name_hashes_;  // by ObjectId
  std::vector<TypeId> items_{TypeId{}};
  std::vector<TypeId> boni_;
  std::vector<TypeId> effects_;
  std::uint32_t entity_type_count_ = 0;
  bool has_triggers_ = false;
};

}  // namespace reliquary::rules
