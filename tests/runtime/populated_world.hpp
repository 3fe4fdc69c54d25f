#pragma once

#include "runtime/game.hpp"

namespace reliquary::test {

inline std::string read_fixture(const std::string& name) {
  return *disk_files()->read("tests/runtime/format_1/" + name, 1 << 20);
}

// The world of format_1/world.save, which has every kind of state of that format.
struct PopulatedWorldTest : testing::Test {
  PopulatedWorldTest() {
    game.give_item(monk, "Relic");
    game.give_item(monk, "Potion", 7);
    bag = game.give_item(monk, "Bag");
    sword = game.give_item(bag, "Sword");
    game.spawn_entity("Potion", 0, 3);
    const Entity first = game.spawn_entity("Monk");
    const Entity second = game.spawn_entity("Monk");
    for (const Command& command :
         std::vector<Command>{Destroy{second}, Destroy{first}, ChangeDurability{sword, 4},
                              Grant{monk, game["Tough"]},
                              ChangePool{monk, game["Health"], Number::from_integer(-10)},
                              Use{monk, game["Potion"]}, Exchange{monk, monk, game["Buy"]},
                              Research{PlayerId{1}, game["Tithes"]}, Advance{1001}}) {
      Game::require_success(game.apply(command));
    }
    Game::require_success(game.set_user_value(monk, 0xfedc'ba98'7654'3210));
  }

  std::string text = read_fixture("objects.yaml");
  Game game{text};
  Entity monk = game.spawn_entity("Monk");
  Entity bag;
  Entity sword;
};

}  // namespace reliquary::test
