#pragma once

// Converts values between their C and C++ forms. Structs are copied by member name. In C an id is
// its index plus one, so that a zero-initialized member is an invalid id.

#include <reliquary/reliquary.h>

#include <array>
#include <cstddef>
#include <deque>
#include <optional>
#include <reliquary/world.hpp>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "c_api/field_checks.hpp"
#include "serialization/command_types.hpp"

namespace reliquary::c_api {

static_assert(RQ_ALL == all && RQ_ONE == Number::scale);

constexpr Entity to_cpp(rq_entity entity) {
  return {.index = entity.index, .generation = entity.generation};
}
constexpr TypeId to_cpp(rq_type type) { return TypeId{type.id - 1}; }
constexpr FieldId to_cpp(rq_field field) { return FieldId{field.id - 1}; }

constexpr ItemRef to_cpp(const rq_item& item) {
  const bool has_inventory = item.inventory.id != 0;
  // Either combination would ignore a member and select another item than the caller meant. An
  // unknown type makes the command `invalid`.
  if (has_inventory ? item.type.id != 0 : item.slot != 0) return TypeId{TypeId::none - 1};
  ItemRef reference{to_cpp(item.entity)};
  reference.type = to_cpp(has_inventory ? item.inventory : item.type);
  // `no_slot` is reserved in C++, and the index before it is equally out of range.
  if (has_inventory) reference.slot = item.slot - (item.slot == ItemRef::no_slot ? 1 : 0);
  return reference;
}

constexpr FormulaSubjects to_cpp(const rq_formula_subjects& subjects) {
  return {to_cpp(subjects.self), to_cpp(subjects.target), to_cpp(subjects.item)};
}

template <class T>
constexpr void copy_value(T& to, const T& from) {
  to = from;
}
template <class Enum>
  requires std::is_enum_v<Enum>
constexpr void copy_value(std::uint8_t& to, Enum from) {
  to = std::to_underlying(from);
}
template <class Enum>
  requires std::is_enum_v<Enum>
constexpr void copy_value(Enum& to, std::uint8_t from) {
  to = static_cast<Enum>(from);
}
constexpr void copy_value(Entity& to, rq_entity from) { to = to_cpp(from); }
constexpr void copy_value(rq_entity& to, Entity from) {
  to = {.index = from.index, .generation = from.generation};
}
constexpr void copy_value(TypeId& to, rq_type from) { to = to_cpp(from); }
constexpr void copy_value(rq_type& to, TypeId from) { to.id = from.index + 1; }
constexpr void copy_value(rq_field& to, FieldId from) { to.id = from.index + 1; }
constexpr void copy_value(PlayerId& to, rq_player from) { to = PlayerId{from}; }
constexpr void copy_value(rq_player& to, PlayerId from) { to = from.index; }
constexpr void copy_value(Number& to, rq_number from) { to.millionths = from; }
constexpr void copy_value(rq_number& to, Number from) { to = from.millionths; }
constexpr void copy_value(rq_text& to, std::string_view from) {
  to = {.data = from.empty() ? "" : from.data(), .size = from.size()};
}
constexpr void copy_value(ItemRef& to, const rq_item& from) { to = to_cpp(from); }

constexpr void copy_value(rq_item& to, const ItemRef& from) {
  const bool has_slot = from.slot != ItemRef::no_slot;
  to = {};
  copy_value(to.entity, from.entity);
  copy_value(has_slot ? to.inventory : to.type, from.type);
  if (has_slot) to.slot = from.slot;
}

constexpr void copy_value(rq_optional_number& to, const std::optional<Number>& from) {
  to = {.has_value = from.has_value(), .value = from.value_or(Number{}).millionths};
}

// A null array becomes one empty handle, which makes the command `invalid`.
constexpr void copy_value(std::vector<Entity>& to, rq_entity_list from) {
  to.assign(from.data || from.count == 0 ? from.count : 1, {});
  for (std::size_t i = 0; from.data && i < from.count; ++i) to[i] = to_cpp(from.data[i]);
}
// CommandList provides the array.
constexpr void copy_value(rq_entity_list& to, const std::vector<Entity>& from) {
  to = {.data = nullptr, .count = from.size()};
}

template <class To, class From, std::size_t Size>
constexpr void copy_value(std::array<To, Size>& to, const From (&from)[Size]) {
  for (std::size_t i = 0; i < Size; ++i) copy_value(to[i], from[i]);
}
template <class To, class From, std::size_t Size>
constexpr void copy_value(To (&to)[Size], const std::array<From, Size>& from) {
  for (std::size_t i = 0; i < Size; ++i) copy_value(to[i], from[i]);
}

// Copies the members that `Fields::tie_fields` names, which must be all members of `to`.
template <class Fields, class To>
constexpr void copy_fields(To& to, const auto& from) {
  static_assert(lists_each_member_once<Fields, To>(),
                "the field list must name each member of the C and C++ structs exactly once");
  const auto targets = Fields::tie_fields(to);
  const auto sources = Fields::tie_fields(from);
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (copy_value(std::get<Index>(targets), std::get<Index>(sources)), ...);
  }(std::make_index_sequence<std::tuple_size_v<decltype(targets)>>{});
}

constexpr void copy_value(rq_result& to, const Result& from) { copy_fields<Result>(to, from); }
constexpr void copy_value(Result& to, const rq_result& from) { copy_fields<Result>(to, from); }
constexpr void copy_value(rq_event& to, const Event& from) {
  static_assert(lists_each_member_once<Event, Event>());
  copy_fields<Event>(to, from);
}

// Defines the conversion of a query's result type to its C mirror.
#define RELIQUARY_C_MIRROR(CType, CppType, ...)                      \
  struct CppType##Fields {                                           \
    RELIQUARY_FIELDS(__VA_ARGS__)                                    \
  };                                                                 \
  constexpr void copy_value(struct CType& to, const CppType& from) { \
    copy_fields<CppType##Fields>(to, from);                          \
  }

RELIQUARY_C_MIRROR(rq_slot, Slot, s.item, s.count, s.entity, s.entry, s.capacity)
RELIQUARY_C_MIRROR(rq_item_location, ItemLocation, s.holder, s.inventory, s.slot)
RELIQUARY_C_MIRROR(rq_type_count, TypeCount, s.type, s.count)
RELIQUARY_C_MIRROR(rq_timer, Timer, s.effect, s.bonus, s.expiry_time_ms)
RELIQUARY_C_MIRROR(rq_stat_term, StatTerm, s.bonus, s.stacks, s.add, s.percent, s.multiply,
                   s.at_least, s.at_most, s.status)
RELIQUARY_C_MIRROR(rq_bonus_source, BonusSource, s.kind, s.type, s.stacks, s.entity)
RELIQUARY_C_MIRROR(rq_cooldown_state, CooldownState, s.charges, s.max_charges, s.remaining_ms,
                   s.duration_ms)
RELIQUARY_C_MIRROR(rq_value_change, ValueChange, s.stat, s.before, s.after)
#undef RELIQUARY_C_MIRROR

template <class To, class From>
constexpr To convert_to(const From& from) {
  To to{};
  copy_value(to, from);
  return to;
}

// Calls `visitor` with `command` as its C++ struct. Returns false if its kind is unknown.
constexpr bool visit_command(const rq_command& command, auto visitor) {
  return serialization::visit_command_kind(command.kind, [&]<class T>(std::type_identity<T>) {
    T converted{};
    copy_fields<T>(converted, T::get_c_member(command.as));
    visitor(converted);
  });
}

// Returns false, and appends nothing, if the kind of `command` is unknown.
inline bool append_command(std::vector<Command>& commands, const rq_command& command) {
  return visit_command(command, [&](const auto& converted) { commands.emplace_back(converted); });
}

// Commands in their C form, with the arrays that they refer to.
struct CommandList {
  void append(const Command& command) {
    rq_command& converted = commands.emplace_back();
    std::visit(
        [&]<class T>(const T& from) {
          converted.kind = T::command_kind;
          copy_fields<T>(T::get_c_member(converted.as), from);
        },
        command);
    if (const auto* link = std::get_if<SetLink>(&command)) {
      std::vector<rq_entity>& members = entity_arrays.emplace_back();
      for (const Entity member : link->members) members.push_back(convert_to<rq_entity>(member));
      converted.as.set_link.members.data = members.data();
    }
  }

  std::vector<rq_command> commands;
  std::deque<std::vector<rq_entity>> entity_arrays;
};

}  // namespace reliquary::c_api
