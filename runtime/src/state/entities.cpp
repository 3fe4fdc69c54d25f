#include "state/entities.hpp"

#include <utility>

#include "state/edit.hpp"
#include "state/links.hpp"

namespace reliquary::state {
namespace {

EntityIndex allocate_index(State& state) {
  if (!state.free_indexes.empty()) {
    const EntityIndex index = state.free_indexes.back();
    state.free_indexes.pop_back();
    return index;
  }
  // Growing by an eighth keeps a holder within 128 bytes at any size.
  const std::size_t size = state.hot.size();
  if (size == state.hot.capacity()) reserve_entities(state, size + size / 8 + 16);
  state.hot.emplace_back();
  state.cold.emplace_back();
  return static_cast<EntityIndex>(size);
}

}  // namespace

void reserve_entities(State& state, std::size_t count) {
  state.hot.reserve(count);
  state.cold.reserve(count);
}

void attach_type(State& state, EntityIndex index, const CompiledType& type) {
  EntityHot& hot = state.hot[index];
  RELIQUARY_ASSERT(hot.type == nullptr);
  hot.type = &type;
  hot.needs_general_path =
      !type.is_compact || type.can_contribute || !type.periodic_triggers.empty();
  hot.inline_slots = {};
  hot.inline_abilities = 0;
  hot.valid_stat_mask = 0;
  if (type.is_counted()) hot.external = {};
  if (!type.is_inline) {
    hot.external = {.slot_offset = state.slot_values.allocate(type.slot_count),
                    .ability_offset = state.ability_words.allocate(type.ability_word_count),
                    .pile_count = 0};
    const std::uint32_t item_offset = state.slot_items.allocate(type.slot_count);
    RELIQUARY_ASSERT(item_offset == hot.external.slot_offset);
  }
  if (type.stat_count > rules::inline_stat_count) {
    state.cold[index].stat_offset = state.stat_values.allocate(type.stat_count);
  } else {
    state.cold[index].inline_stats = {};
  }
  state.players[hot.owner].entities.insert(index);
  state.active_players.set(hot.owner);
  state.arena_bytes += type.get_arena_bytes();
}

void detach_type(State& state, EntityIndex index) {
  EntityHot& hot = state.hot[index];
  const CompiledType& type = *std::exchange(hot.type, nullptr);
  if (!type.is_inline) {
    state.slot_values.release(hot.external.slot_offset, type.slot_count);
    state.slot_items.release(hot.external.slot_offset, type.slot_count);
    state.ability_words.release(hot.external.ability_offset, type.ability_word_count);
  }
  if (type.stat_count > rules::inline_stat_count) {
    state.stat_values.release(state.cold[index].stat_offset, type.stat_count);
  }
  state.players[hot.owner].entities.erase(index);
  if (state.players[hot.owner].entities.size() == 0) state.active_players.reset(hot.owner);
  state.arena_bytes -= type.get_arena_bytes();
}

EntityIndex create_entity(State& state, const CompiledType& type, std::uint8_t owner, Cause cause) {
  const EntityIndex index = allocate_index(state);
  const Entity entity{index, ++state.hot[index].generation};
  state.hot[index].owner = owner;
  attach_type(state, index, type);
  if (type.durability) state.put_component(index, components::Durability{*type.durability});
  state.add_event(
      {.kind = EventKind::entity_created, .cause = cause, .type = type.id, .entity = entity});
  edit_entity(state, entity, [&](EntityEdit& edit) {
    if (!type.abilities.empty()) edit.dirty |= {DirtyFlags::abilities};
    if (type.can_contribute) edit.dirty |= {DirtyFlags::contribution};
  });
  return index;
}

void release_entity(State& state, EntityIndex index, Cause cause) {
  EntityHot& hot = state.hot[index];
  state.add_event({.kind = EventKind::entity_destroyed,
                   .cause = cause,
                   .type = hot.type->id,
                   .entity = state.get_handle(index)});
  remove_contributions(state, index);
  if (state.cold[index].components != 0) remove_links(state, index);
  detach_type(state, index);
  state.component_store.clear(state.cold[index].components);
  const std::uint32_t generation = hot.generation;
  hot = {};
  hot.generation = generation + 1;
  state.cold[index] = {};
  state.free_indexes.push_back(index);
}

void set_carrier(State& state, EntityIndex item, EntityIndex carrier) {
  RELIQUARY_ASSERT(state.get_type(item).unique && item != carrier);
  edit_entity(state, state.get_handle(item), [&](EntityEdit& edit) {
    state.cold[item].carrier = carrier;
    state.hot[item].is_carried = carrier != no_entity;
    edit.dirty |= {DirtyFlags::contribution | DirtyFlags::position};
  });
}

}  // namespace reliquary::state
