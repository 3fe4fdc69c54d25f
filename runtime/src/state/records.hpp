#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/mp11/algorithm.hpp>
#include <span>
#include <string>

#include "state/clock.hpp"
#include "state/holder_view.hpp"

// All state that is not derived, as a sequence of records; see components/fields.hpp. Saves,
// hashes, differences and reloads are written over `visit_*_records` alone.
namespace reliquary::state {

using components::Integer;

// Spills may exceed the limit on entities, by at most one per stack.
inline constexpr std::int64_t max_entity_indexes = 2 * limits::max_entities;
inline constexpr std::int64_t max_stack_count = 1'000'000'000;
inline constexpr Integer entity_index_range{0, max_entity_indexes - 1};
inline constexpr Integer generation_range{0, 0xffff'ffff};
inline constexpr Integer player_range{0, PlayerId::count - 1};

struct ClockRecord {
  static constexpr std::string_view section = "clock";
  std::int64_t time_ms = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("time_ms", self.time_ms, Integer{0, limits::max_time_ms, Integer::Unit::milliseconds});
  }
};

// In research order.
struct TechRecord {
  static constexpr std::string_view section = "techs";
  std::uint8_t player = 0;
  TypeId tech{};

  void visit_fields(this auto& self, auto visit) {
    visit("player", self.player, player_range);
    visit("tech", self.tech, Role::tech);
  }
};

struct StockpileRecord {
  static constexpr std::string_view section = "stockpiles";
  std::uint8_t player = 0;
  TypeId resource{};
  std::string billionths{};

  void visit_fields(this auto& self, auto visit) {
    visit("player", self.player, player_range);
    visit("resource", self.resource, Role::resource);
    visit("billionths", self.billionths, components::Digits{});
  }
};

// Only of a player who is not in the team of their own number.
struct TeamRecord {
  static constexpr std::string_view section = "teams";
  std::uint8_t player = 0;
  std::uint8_t team = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("player", self.player, player_range);
    visit("team", self.team, player_range);
  }
};

struct RandomRecord {
  static constexpr std::string_view section = "random";
  std::int64_t state = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("state", self.state, Integer{.min = std::numeric_limits<std::int64_t>::min()});
  }
};

// The last one is reused first.
struct FreeHandleRecord {
  static constexpr std::string_view section = "free_handles";
  EntityIndex index = 0;
  std::uint32_t generation = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("index", self.index, entity_index_range);
    visit("generation", self.generation, generation_range);
  }
};

struct EntityRecord {
  static constexpr std::string_view section = "entities";
  std::uint32_t generation = 0;
  TypeId type{};
  std::uint8_t owner = 0;
  std::int64_t pile_count = 0;
  std::uint64_t user_value = 0;
  bool is_oversized = false;

  void visit_fields(this auto& self, auto visit) {
    visit("generation", self.generation, generation_range);
    visit("type", self.type, Role::entity);
    visit("owner", self.owner, player_range);
    visit("pile_count", self.pile_count, Integer{0, max_stack_count});
    visit("user_value", self.user_value, components::Opaque{});
    visit("is_oversized", self.is_oversized, Integer{0, 1});
  }
};

// A stack, in a form that outlives a change of the holder's type or rules.
struct StackRecord {
  static constexpr std::string_view section = "stacks";
  TypeId inventory{};
  std::uint32_t slot = 0;
  TypeId item{};
  std::uint32_t count = 1;
  EntityIndex item_entity = no_entity;

  void visit_fields(this auto& self, auto visit) {
    visit("inventory", self.inventory, Role::inventory);
    visit("slot", self.slot, Integer{0, admission::LargeSlotMask::max_slots - 1});
    visit("item", self.item, Role::item);
    visit("count", self.count, Integer{1, max_stack_count});
    visit("item_entity", self.item_entity, Integer{0, no_entity, Integer::Unit::entity});
  }
};
using StackRecords = boost::container::small_vector<StackRecord, 16>;

template <class T>
using IsRecord = std::bool_constant<components::Record<T>>;

using WorldRecordTypes = boost::mp11::mp_list<ClockRecord, TechRecord, StockpileRecord, TeamRecord,
                                              RandomRecord, FreeHandleRecord>;
using ComponentRecordTypes =
    boost::mp11::mp_filter<IsRecord,
                           boost::mp11::mp_rename<components::Component, boost::mp11::mp_list>>;
using EntityRecordTypes =
    boost::mp11::mp_push_front<ComponentRecordTypes, EntityRecord, StackRecord>;
using RecordTypes = boost::mp11::mp_append<WorldRecordTypes, EntityRecordTypes>;

template <class T>
inline constexpr bool is_entity_record = boost::mp11::mp_contains<EntityRecordTypes, T>::value;

// Calls `visit(std::type_identity<T>)` for each type of `List`.
template <class List>
void for_each_type(auto visit) {
  boost::mp11::mp_for_each<boost::mp11::mp_transform<std::type_identity, List>>(visit);
}

// The functions below call `visit(record)` in an order that does not depend on the values of ids.

void visit_stack_records(const HolderView<>& holder, auto visit) {
  holder.for_each_stack([&](const Stack& stack) {
    // During a reload, the holder's catalog is still the old one.
    visit(StackRecord{holder.get_inventory(stack.inventory).type, stack.slot,
                      holder.type->catalog->get_item_type(stack.item), stack.get_count(),
                      stack.get_entity()});
  });
}

template <class T>
void visit_component_records(const State& state, EntityIndex index, auto&& visit) {
  const auto all = state.get_components<T>(index);
  if (all.size() <= 1) {
    for (const T& component : all) visit(component);
    return;
  }
  const auto get_sort_key = [&](const T& component) {
    std::string_view name;
    components::visit_types(component, [&](TypeId type, Role) {
      if (name.empty()) name = state.catalog->get_name(type);
    });
    return std::pair{name, component.get_key()};
  };
  boost::container::small_vector<T, 8> sorted;
  std::ranges::copy(all, std::back_inserter(sorted));
  std::ranges::sort(sorted, {}, get_sort_key);
  for (const T& component : sorted) visit(component);
}

void visit_entity_records(State& state, EntityIndex index, auto visit) {
  const HolderView<> holder{state, index};
  const EntityHot& hot = *holder.hot;
  visit(EntityRecord{hot.generation, hot.type->id, hot.owner, hot.get_pile_count(),
                     state.cold[index].user_value, hot.is_oversized_pile()});
  visit_stack_records(holder, visit);
  if (state.cold[index].components == 0) return;
  for_each_type<ComponentRecordTypes>(
      [&]<class T>(std::type_identity<T>) { visit_component_records<T>(state, index, visit); });
}

void visit_world_records(const State& state, auto visit) {
  visit(ClockRecord{state.time_ms});
  if (state.random.state != 0) visit(RandomRecord{state.random.state});
  for (std::uint32_t index = 0; index < PlayerId::count; ++index) {
    const auto player = static_cast<std::uint8_t>(index);
    for (const TypeId tech : state.players[player].rules->techs()) visit(TechRecord{player, tech});
    if (state.teams[player] != player) visit(TeamRecord{player, state.teams[player]});
    std::vector<Stockpile> stockpiles = state.players[player].totals.get_stockpiles(state.time_ms);
    std::ranges::sort(stockpiles, {}, [&](const Stockpile& stockpile) {
      return state.catalog->get_name(stockpile.resource);
    });
    for (Stockpile& stockpile : stockpiles) {
      visit(StockpileRecord{player, stockpile.resource, std::move(stockpile.billionths)});
    }
  }
  for (const EntityIndex index : state.free_indexes) {
    visit(FreeHandleRecord{index, state.hot[index].generation});
  }
}

// Calls `visit(entity, record)`, with `no_entity` for the records of the world.
void visit_all_records(State& state, auto visit) {
  visit_world_records(state, [&](const auto& record) { visit(no_entity, record); });
  for_each_entity(state, [&](EntityIndex index) {
    visit_entity_records(state, index, [&](const auto& record) { visit(index, record); });
  });
}

// Adds a component from a save or from before a reload, under the world's current ids. The caller
// has checked that only a Discardable one can name a type that lacks its role.
template <components::Record T>
void restore_component(State& state, EntityIndex index, T component) {
  bool has_all_types = true;
  components::visit_types(component, [&](TypeId& type, Role role) {
    type = state.catalog->canonicalize(type);
    has_all_types &= state.get_info(type).is(role);
  });
  RELIQUARY_ASSERT(has_all_types || components::Discardable<T>);
  if (!has_all_types) return;
  const auto list = state.cold[index].components;
  if (const T* existing = state.component_store.find<T>(list, component.get_key())) {
    const T added = std::exchange(component, *existing);
    component.merge(added);
  }
  add_component(state, index, component);
}

}  // namespace reliquary::state
