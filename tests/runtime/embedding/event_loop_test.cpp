#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/embedding/armory.hpp"
#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

TEST(EventLoop, CommandsKeepTheViewValidAndLoseNoEvent) {
  constexpr std::uint64_t unit_count = 4000;
  Game game{armory_mod};
  std::vector<Entity> knights;
  for (std::uint64_t row = 1; row <= unit_count; ++row) {
    knights.push_back(game.spawn_entity("Knight", 2));
    ASSERT_TRUE(game.set_user_value(knights.back(), row));
    game.give_item(knights.back(), "Helm");
    game.clear_events();
  }
  for (const Entity knight : knights) {
    ASSERT_TRUE(game.apply(ChangePool{knight, game["Health"], Number::from_integer(-40)}));
  }

  std::size_t visited_count = 0;
  for (const Event& event : game.events()) {
    ++visited_count;
    if (event.kind != EventKind::pool_emptied) continue;
    ASSERT_TRUE(game.destroy(event.entity));
    ASSERT_EQ(event.kind, EventKind::pool_emptied);
  }
  game.clear_events();
  EXPECT_EQ(visited_count, 2 * unit_count);

  std::uint64_t row = 0;
  std::uint64_t spill_count = 0;
  for (const Event& event : game.events()) {
    if (event.kind == EventKind::moved) ++spill_count;
    if (event.kind != EventKind::entity_destroyed) continue;
    ASSERT_EQ(event.user_value, ++row);
    ASSERT_EQ(event.player, 2);
    ASSERT_EQ(event.entity_type, game["Knight"]);
  }
  game.clear_events();
  EXPECT_EQ(row, unit_count);
  EXPECT_EQ(spill_count, unit_count);
  EXPECT_TRUE(game.events().empty());
}

TEST(EventLoop, ClearWithoutViewRemovesAllEvents) {
  Game game{armory_mod};
  game.spawn_entity("Knight");
  game.clear_events();
  EXPECT_TRUE(game.events().empty());
}

TEST(EventLoop, RollbackKeepsTheViewAndLaterEvents) {
  Game game{armory_mod};
  const Game snapshot = game;
  game.spawn_entity("Knight");
  const std::span<const Event> view = game.events();
  const std::vector<Event> expected{view.begin(), view.end()};

  game = snapshot;
  ASSERT_TRUE(game.apply(ChangeResource{PlayerId{1}, game["Gold"], Number::from_integer(1)}));
  game.clear_events();
  EXPECT_TRUE(std::ranges::equal(view, expected));
  EXPECT_EQ(game.take_events(), "resource_changed Gold");
}

TEST(EventLoop, LoadInsideTheLoopKeepsItsSpillEvents) {
  Game original{armory_mod};
  original.give_item(original.spawn_entity("Knight"), "Potion", 20);
  Game game{replace_first(armory_mod, "slots: 4", "slots: 3")};
  game.spawn_entity("Shop");

  ASSERT_FALSE(game.events().empty());
  ASSERT_TRUE(game.load_save(original.save()));
  game.clear_events();
  EXPECT_EQ(game.format_ground(), "Potion*5");
  EXPECT_EQ(std::ranges::count(game.events(), EventKind::moved, &Event::kind), 1);
}

TEST(EventLoop, EventsHaveTheUserValueOfALoadedEntity) {
  Game original{armory_mod};
  const Entity helm = original.spawn_entity("Helm");
  ASSERT_TRUE(original.set_user_value(helm, 42));
  Game game{armory_mod};
  ASSERT_TRUE(game.load_save(original.save()));

  ASSERT_TRUE(game.destroy(helm));
  EXPECT_EQ(game.events().back().user_value, 42);
  game.clear_events();
  ASSERT_EQ(game.spawn_entity("Helm").index, helm.index);
  EXPECT_EQ(game.events().front().user_value, 0);
}

TEST(EventLoop, MoveDescribesBothEndpoints) {
  Game game{armory_mod};
  const Entity giver = game.spawn_entity("Knight", 1);
  const Entity receiver = game.spawn_entity("Paladin", 2);
  ASSERT_TRUE(game.set_user_value(giver, 11) && game.set_user_value(receiver, 22));
  game.give_item(giver, "Potion", 3);
  game.clear_events();
  ASSERT_TRUE(game.transfer(giver, receiver, game["Potion"]) && game.destroy(receiver));

  const Event expected{.kind = EventKind::moved,
                       .cause = Cause::transfer,
                       .player = 1,
                       .type = game["Potion"],
                       .entity = giver,
                       .user_value = 11,
                       .entity_type = game["Knight"],
                       .target_player = 2,
                       .target_entity = receiver,
                       .target_user_value = 22,
                       .source_inventory = game["Knight.Pack"],
                       .target_inventory = game["Knight.Pack"],
                       .count = 3};
  EXPECT_EQ(game.events().front(), expected);
}

// docs/events.md lists these sequences.
TEST(EventLoop, CommandsRaiseEventsInDocumentedOrder) {
  Game game{armory_mod};
  const Entity knight = game.spawn_entity("Knight");
  const Entity shop = game.spawn_entity("Shop");
  ASSERT_TRUE(game.apply(ChangeResource{PlayerId{1}, game["Gold"], Number::from_integer(5)}));
  ASSERT_TRUE(game.apply(ChangePool{knight, game["Health"], Number::from_integer(-5)}));
  const auto apply = [&](const Command& command) {
    game.clear_events();
    Game::require_success(game.apply(command));
    return game.take_events();
  };

  EXPECT_EQ(apply(Spawn{game["Helm"]}), "entity_created Helm, moved Helm");
  EXPECT_EQ(apply(Pickup{knight, game.spawn_entity("Helm")}),
            "moved Helm, entity_destroyed Helm, boni_changed");
  EXPECT_EQ(apply(Drop{knight, game["Helm"]}), "entity_created Helm, moved Helm, boni_changed");
  EXPECT_EQ(apply(Exchange{knight, shop, game["Buy"]}),
            "exchanged Buy, resource_changed Gold, moved Potion");
  EXPECT_EQ(apply(Use{knight, game["Potion"]}),
            "used Potion, pool_changed Health, boni_changed, moved Potion, boni_changed");
  EXPECT_EQ(apply(Advance{3000}), "timer_ended Harden, boni_changed");
  EXPECT_EQ(apply(ChangeDurability{game.give_item(knight, "Sword"), 5}),
            "durability_changed Sword, item_broken Sword, moved Sword, entity_destroyed Sword, "
            "ability_gained Punch, ability_lost Slash, boni_changed, player_boni_changed");
  game.give_item(knight, "Potion");
  EXPECT_EQ(apply(Destroy{knight}), "entity_created Potion, moved Potion, entity_destroyed Knight");
}

}  // namespace
}  // namespace reliquary::test
