#include "state/extract.hpp"

#include <algorithm>

#include "state/clock.hpp"
#include "state/edit.hpp"
#include "state/entities.hpp"
#include "state/holder_view.hpp"

namespace reliquary::state {

void Extract::include(Entity entity) {
  if (!source_.exists(entity)) return;
  EntityIndex root = entity.index;
  while (source_.hot[root].is_carried) root = source_.cold[root].carrier;
  if (!std::ranges::contains(entities_, root)) include_tree(root);
}

void Extract::include_link_sources() {
  const std::size_t count = entities_.size();
  for (std::size_t i = 0; i < count; ++i) {
    for (const auto& linked : source_.get_components<components::LinkSource>(entities_[i])) {
      include(source_.get_handle(linked.source));
    }
  }
}

void Extract::include(PlayerId player) {
  if (player.index < PlayerId::count) players_.set(player.index);
}

void Extract::include_tree(EntityIndex index) {
  entities_.push_back(index);
  players_.set(source_.hot[index].owner);
  HolderView<>{source_, index}.for_each_stack([&](const Stack& stack) {
    if (stack.get_entity() != no_entity) include_tree(stack.get_entity());
  });
}

EntityIndex Extract::translate_index(EntityIndex index) const {
  const auto found = std::ranges::lower_bound(entities_, index);
  if (found == entities_.end() || *found != index) return no_entity;
  return static_cast<EntityIndex>(found - entities_.begin());
}

Entity Extract::translate(Entity entity) const {
  return entity ? Entity{translate_index(entity.index), entity.generation} : entity;
}

void Extract::copy_to(State& target) {
  // The previous entities are released while their rules are still alive.
  for_each_entity(target, [&](EntityIndex index) {
    detach_type(target, index);
    target.component_store.clear(target.cold[index].components);
  });
  target.hot.clear();
  target.cold.clear();
  target.free_indexes.clear();
  target.scheduler.clear();
  target.events.clear_viewed_events();

  target.catalog = source_.catalog;
  target.base_rules = source_.base_rules;
  target.time_ms = source_.time_ms;
  target.features = source_.features;
  target.teams = source_.teams;
  target.team_sources = source_.team_sources;
  target.is_preview = true;
  target.has_run_remote_effect = false;
  include_link_sources();
  for (const std::uint8_t player : source_.team_sources) players_.set(player);
  for (std::size_t player = 0; player < PlayerId::count; ++player) {
    if (players_[player] || target.players[player].rules != source_.players[player].rules) {
      const Player& original = source_.players[player];
      Player& copy = target.players[player];
      copy.rules = original.rules;
      copy.totals = original.totals;
      copy.owned_stacks = original.owned_stacks;
      copy.allied_stacks = original.allied_stacks;
      copy.hostile_stacks = original.hostile_stacks;
    }
  }
  std::ranges::sort(entities_);
  for (const EntityIndex index : entities_) copy_entity(index, target);
  if (!target.features.has(Features::reads_any)) return;
  // This registers the entities as watchers.
  run_transaction(target, [&] {
    for_each_entity(target, [&](EntityIndex index) { mark_changed(target, index, false); });
  });
}

void Extract::copy_entity(EntityIndex index, State& target) const {
  const HolderView<> original{source_, index};
  const auto new_index = static_cast<EntityIndex>(target.hot.size());
  target.hot.emplace_back(*original.hot).type = nullptr;
  target.cold.emplace_back().carrier = translate_index(source_.cold[index].carrier);
  attach_type(target, new_index, *original.type);

  const HolderView<> copy{target, new_index};
  if (copy.type->is_counted()) copy.hot->set_pile_count(original.hot->get_pile_count());
  std::copy_n(original.abilities, copy.type->ability_word_count, copy.abilities);
  original.for_each_stack([&](const Stack& stack) {
    const admission::Slots slots = copy.get_slots(stack.inventory);
    slots.items[stack.slot] = stack.item;
    slots.values[stack.slot] =
        admission::encode_slot_value(stack.get_count(), translate_index(stack.get_entity()));
  });
  for (const auto& component : source_.component_store.get_list(source_.cold[index].components)) {
    const auto copy_component = [&]<class T>(T each) {
      if constexpr (std::same_as<T, components::LinkMember>) {
        if (each.member = translate_index(each.member); each.member == no_entity) return;
      } else if constexpr (std::same_as<T, components::LinkSource>) {
        if (each.source = translate_index(each.source); each.source == no_entity) return;
      }
      add_component(target, new_index, each);
    };
    std::visit(copy_component, component);
  }
}

}  // namespace reliquary::state
