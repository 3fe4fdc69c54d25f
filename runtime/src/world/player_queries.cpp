// Players and the clock.

#include <boost/container/flat_map.hpp>

#include "state/holder_view.hpp"
#include "state/saturate.hpp"
#include "world/world_data.hpp"

namespace reliquary {

std::int64_t World::get_time_ms() const { return data_->state.time_ms; }

std::uint32_t World::get_team(PlayerId player) const {
  return player.index < PlayerId::count ? data_->state.teams[player.index] : 0;
}

Number World::resource(PlayerId player, TypeId resource) const {
  if (player.index >= PlayerId::count) return {};
  const state::State& state = data_->state;
  return state.players[player.index].totals.get_resource(state.catalog->canonicalize(resource),
                                                         state.time_ms);
}

Number World::get_income(PlayerId player, TypeId resource) const {
  if (player.index >= PlayerId::count) return {};
  const state::State& state = data_->state;
  return state.players[player.index].totals.get_income(state.catalog->canonicalize(resource));
}

std::size_t World::get_player_item_counts(PlayerId player, Output<TypeCount> out) const {
  if (player.index >= PlayerId::count) return 0;
  state::State& state = data_->state;
  using Entry = std::pair<TypeId, std::int64_t>;
  boost::container::flat_map<TypeId, std::int64_t, std::less<>,
                             boost::container::small_vector<Entry, 64>>
      counts;
  state.players[player.index].entities.for_each([&](state::EntityIndex index) {
    state::HolderView<>{state, index}.for_each_stack([&](const state::Stack& stack) {
      std::int64_t& count = counts[state.catalog->get_item_type(stack.item)];
      count = state::saturating_add(count, stack.get_count());
    });
  });
  boost::container::small_vector<Entry, 64> entries{counts.begin(), counts.end()};
  std::ranges::sort(entries, {}, [&](const Entry& entry) { return name(entry.first); });
  for (const auto& [type, count] : entries) out.push_back({type, count});
  return out.size();
}

std::vector<TypeCount> World::get_player_item_counts(PlayerId player) const {
  return detail::collect_output<TypeCount>([&](auto out) { get_player_item_counts(player, out); });
}

std::size_t World::get_techs(PlayerId player, Output<TypeId> out) const {
  if (player.index >= PlayerId::count) return 0;
  for (const TypeId tech : data_->state.players[player.index].rules->techs()) out.push_back(tech);
  return out.size();
}

std::vector<TypeId> World::get_techs(PlayerId player) const {
  return detail::collect_output<TypeId>([&](auto out) { get_techs(player, out); });
}

}  // namespace reliquary
