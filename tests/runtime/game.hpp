#pragma once

#include <gtest/gtest.h>

#include <reliquary/reliquary.hpp>
#include <string>
#include <string_view>

#include "support/mods.hpp"

namespace reliquary::test {

// A world of the mod `m`, with its types by short name and its state as text.
class Game : public World {
 public:
  explicit Game(const std::string& text) : World{load_graph(text)} {}
  explicit Game(World world) : World{std::move(world)} {}

  TypeId operator[](std::string_view name) const {
    const TypeId found = type("m." + std::string{name});
    if (!found) throw std::runtime_error{"no type " + std::string{name}};
    return found;
  }

  Entity spawn_entity(std::string_view name, std::uint32_t player = 1, std::int64_t count = 1) {
    return require_success(spawn((*this)[name], PlayerId{player}, count));
  }
  Entity give_item(Entity holder, std::string_view item, std::int64_t count = 1) {
    return require_success(give(holder, (*this)[item], count));
  }
  // Returns the entity that the command created, if any. Throws unless `result` is complete.
  static Entity require_success(const Result& result) {
    if (!result.complete()) throw std::runtime_error{std::string{to_string(result.reason)}};
    return result.entity;
  }

  // "Potion*5 - Relic | Gem": each active inventory's slots.
  [[nodiscard]] std::string format_contents(Entity holder) const {
    std::string text;
    for (const TypeId inventory : get_inventories(holder)) {
      if (!text.empty()) text += "| ";
      for (const Slot& slot : get_slots(holder, inventory))
        text += format_stack(slot.item, slot.count);
    }
    return text.substr(0, text.size() - 1);
  }
  // The piles, sorted by handle.
  [[nodiscard]] std::string format_ground() const {
    std::string text;
    for (const Entity entity : get_entities()) {
      if (get_pile_count(entity) > 0 && !get_item_location(entity))
        text += format_stack(type_of(entity), get_pile_count(entity));
    }
    return text.substr(0, text.size() - 1);
  }
  [[nodiscard]] std::string format_stat(Entity entity, std::string_view name) const {
    const std::string maximum = to_string(get_stat(entity, (*this)[name]).value());
    const auto level = get_pool(entity, (*this)[name]);
    return level ? to_string(*level) + "/" + maximum : maximum;
  }
  [[nodiscard]] std::string format_stockpile(std::uint32_t player, std::string_view name) const {
    return to_string(resource(PlayerId{player}, (*this)[name]));
  }
  [[nodiscard]] bool has_named_ability(Entity entity, std::string_view ability) const {
    return has_ability(entity, (*this)[ability]);
  }
  // "moved Relic, ability_lost Heal": returns the pending events, and clears them.
  std::string take_events() {
    std::string text;
    for (const Event& event : events()) {
      text.append(text.empty() ? "" : ", ").append(to_string(event.kind));
      if (event.type) text.append(" ").append(short_name(event.type));
    }
    clear_events();
    return text;
  }

 private:
  [[nodiscard]] std::string format_stack(TypeId item, std::int64_t count) const {
    if (!item) return "- ";
    return std::string{short_name(item)} + (count > 1 ? "*" + std::to_string(count) : "") + " ";
  }
};

// "moved 3", "moved 2 full" or "refused conflict".
inline std::string format_outcome(const Result& result) {
  const std::string reason{to_string(result.reason)};
  if (!result) return "refused " + reason;
  return "moved " + std::to_string(result.moved) + (result.complete() ? "" : " " + reason);
}

inline std::string replace_first(std::string text, std::string_view pattern,
                                 std::string_view replacement) {
  return text.replace(text.find(pattern), pattern.size(), replacement);
}

}  // namespace reliquary::test
