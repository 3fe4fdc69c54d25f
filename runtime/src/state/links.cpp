#include "state/links.hpp"

#include <algorithm>

#include "state/edit.hpp"

namespace reliquary::state {
namespace {

using components::LinkMember, components::LinkSource;

template <class T>
void erase_exactly(State& state, EntityIndex index, const T& component) {
  state.component_store.erase<T>(state.cold[index].components, component.get_key());
}

bool emits_to_link(const State& state, EntityIndex source, TypeId link) {
  return std::ranges::any_of(state.get_components<components::Emission>(source),
                             [&](const components::Emission& each) {
                               return each.scope == rules::ScopeKind::link &&
                                      each.scope_object == state.get_info(link).object;
                             });
}

}  // namespace

void set_link_members(State& state, Entity source, TypeId link, std::span<const Entity> members) {
  auto& [after, difference] = state.link_buffers;
  after.clear();
  for (const Entity member : members) after.push_back({link, member.index});
  if (!std::ranges::is_sorted(after, {}, &LinkMember::member)) {
    std::ranges::sort(after, {}, &LinkMember::member);
  }
  after.erase(std::ranges::unique(after, {}, &LinkMember::member).begin(), after.end());

  difference.clear();
  std::ranges::set_symmetric_difference(get_link_members(state, source.index, link), after,
                                        std::back_inserter(difference), {}, &LinkMember::member,
                                        &LinkMember::member);
  if (difference.empty()) return;
  const std::uint64_t first_key = LinkMember{link, 0}.get_key();
  state.component_store.replace_range<LinkMember>(state.cold[source.index].components, first_key,
                                                  first_key + no_entity, after);
  state.add_event({.kind = EventKind::link_changed, .type = link, .entity = source});

  const bool affects_boni = emits_to_link(state, source.index, link);
  run_transaction(state, [&] {
    for (const LinkMember& changed : difference) {
      if (std::ranges::binary_search(after, changed.member, {}, &LinkMember::member)) {
        state.put_component(changed.member, LinkSource{source.index, link});
      } else {
        erase_exactly(state, changed.member, LinkSource{source.index, link});
      }
      if (affects_boni) mark_changed(state, changed.member, true);
    }
  });
}

void remove_links(State& state, EntityIndex index) {
  // Erasing invalidates the views, so each iteration takes a new one.
  while (!state.get_components<LinkMember>(index).empty()) {
    const LinkMember last = state.get_components<LinkMember>(index).back();
    erase_exactly(state, last.member, LinkSource{index, last.link});
    erase_exactly(state, index, last);
  }
  while (!state.get_components<LinkSource>(index).empty()) {
    const LinkSource last = state.get_components<LinkSource>(index).back();
    erase_exactly(state, last.source, LinkMember{last.link, index});
    erase_exactly(state, index, last);
  }
}

void restore_link_sources(State& state) {
  std::vector<LinkMember> members;
  for_each_entity(state, [&](EntityIndex source) {
    members.assign_range(state.get_components<LinkMember>(source));
    for (const auto [link, member] : members) state.put_component(member, LinkSource{source, link});
  });
}

}  // namespace reliquary::state
