#include <gtest/gtest.h>

#include <array>
#include <format>
#include <type_traits>
#include <unordered_set>
#include <vector>

#include "runtime/embedding/armory.hpp"
#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

static_assert(!std::is_constructible_v<Number, int>);

TEST(Values, ResourceChangeReportsTheAppliedAmount) {
  Game game{armory_mod};
  const auto change = [&](std::int64_t amount, bool exact) {
    return game.apply(
        ChangeResource{PlayerId{1}, game["Gold"], Number::from_integer(amount), exact});
  };
  EXPECT_TRUE(change(50, true).complete());
  EXPECT_EQ(format_outcome(change(-500, true)), "refused cannot_afford");
  EXPECT_EQ(game.format_stockpile(1, "Gold"), "50");

  const Result partial = change(-500, false);
  EXPECT_TRUE(partial);
  EXPECT_FALSE(partial.complete());
  EXPECT_EQ(partial.amount, Number::from_integer(-50));
}

TEST(Values, PoolChangeReportsTheAppliedAmount) {
  Game game{armory_mod};
  const Entity knight = game.spawn_entity("Knight");
  const auto change = [&](std::int64_t amount, bool exact) {
    return game.apply(ChangePool{knight, game["Health"], Number::from_integer(amount), exact});
  };
  EXPECT_EQ(format_outcome(change(-31, true)), "refused missing");
  EXPECT_TRUE(change(-10, true).complete());
  EXPECT_EQ(format_outcome(change(11, true)), "refused full");
  EXPECT_EQ(game.format_stat(knight, "Health"), "20/30");

  const Result partial = change(11, false);
  EXPECT_EQ(partial.reason, Reason::full);
  EXPECT_EQ(partial.amount, Number::from_integer(10));
}

TEST(Values, GrantAndRevokeTakeACount) {
  Game game{armory_mod};
  const Entity knight = game.spawn_entity("Knight");
  const TypeId bonus = game["Guarded"];
  EXPECT_EQ(game.apply(Grant{knight, bonus, 0}).flaw, Flaw::count);
  EXPECT_EQ(format_outcome(game.apply(Grant{knight, bonus, 5})), "moved 5");
  EXPECT_EQ(format_outcome(game.apply(Revoke{knight, bonus, 2})), "moved 2");
  EXPECT_EQ(format_outcome(game.apply(Revoke{knight, bonus, 4, true})), "refused missing");
  EXPECT_EQ(game.format_stat(knight, "Armor"), "7");
  EXPECT_EQ(format_outcome(game.apply(Revoke{knight, bonus, 4})), "moved 3 missing");
}

TEST(Values, IntAndInfinityConvertToNumber) {
  const Game game{
      "A: {is: Item, fields: {size: {type: int, default: 7}, range: {type: int, default: inf}}}"};
  EXPECT_EQ(game.value({}, game["A"], game.field(game["A"], "size")).as_number(),
            Number::from_integer(7));
  EXPECT_EQ(game.value({}, game["A"], game.field(game["A"], "range")).as_number(),
            Number::highest());
}

TEST(Values, HandlesCanBeHashedAndFormatted) {
  EXPECT_EQ((std::unordered_set<Entity>{{7, 1}, {7, 3}, {7, 1}}.size()), 2);
  EXPECT_EQ((std::unordered_set{PlayerId{1}, PlayerId{2}, PlayerId{1}}.size()), 2);
  EXPECT_EQ(std::format("{} {:>5} {:02} {}", Entity{7, 1}, Entity{}, PlayerId{3}, TypeId{4}),
            "7:1  none 03 4");
}

TEST(Values, LibraryHasTheVersionOfItsHeaders) {
  EXPECT_EQ(get_version(), header_version);
  EXPECT_GT(get_version(), Version{});
}

TEST(Values, ListQueriesFillABufferAndReturnTheFullSize) {
  Game game{armory_mod};
  const Entity knight = game.spawn_entity("Knight");
  const std::vector<TypeId> expected = game.get_abilities(knight);
  ASSERT_EQ(expected.size(), 6);

  std::array<TypeId, 3> array{};
  EXPECT_EQ(game.get_abilities(knight, std::span{array}.first(2)), 6);
  EXPECT_EQ(array, (std::array{expected[0], expected[1], TypeId{}}));
  std::vector<TypeId> list(9);
  EXPECT_EQ(game.get_abilities(knight, list), 6);
  EXPECT_EQ(list, expected);
  EXPECT_EQ(game.get_abilities(Entity{}, list), 0);
  EXPECT_TRUE(list.empty());
}

TEST(Values, FindAbilityReturnsTheActiveDescendant) {
  Game game{armory_mod};
  const Entity knight = game.spawn_entity("Knight");
  EXPECT_EQ(game.find_ability(knight, game["Attack"]), game["Punch"]);
  game.give_item(knight, "Sword");
  EXPECT_EQ(game.find_ability(knight, game["Attack"]), game["Slash"]);
  EXPECT_FALSE(game.find_ability(knight, game["Punch"]));
  EXPECT_FALSE(game.find_ability(knight, TypeId{}));
}

}  // namespace
}  // namespace reliquary::test
