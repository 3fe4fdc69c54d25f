#pragma once

#include <span>

#include "state/state.hpp"

// The members that the game has set for an entity's Link. Each LinkMember has its LinkSource.
namespace reliquary::state {

// Returns a view of LinkMember, by ascending member. A change to any component invalidates it.
inline auto get_link_members(const State& state, EntityIndex source, TypeId link) {
  const std::uint64_t first_key = components::LinkMember{link, 0}.get_key();
  return state.component_store.get_range<components::LinkMember>(state.cold[source].components,
                                                                 first_key, first_key + no_entity);
}

// Calls `visit(member_index)` in ascending order. `visit` must not change any component.
void for_each_link_member(const State& state, EntityIndex source, TypeId link, auto visit) {
  for (const auto& each : get_link_members(state, source, link)) visit(each.member);
}

// `members` must exist, and may have repeats.
void set_link_members(State& state, Entity source, TypeId link, std::span<const Entity> members);

// Removes the entity from every link, and empties its own. It needs an open transaction.
void remove_links(State& state, EntityIndex index);

// Adds the LinkSource of each LinkMember, in a world that has none.
void restore_link_sources(State& state);

}  // namespace reliquary::state
