#include "runtime/populated_world.hpp"

namespace reliquary::test {
namespace {

using Reload = PopulatedWorldTest;

TEST_F(Reload, KeepsHandlesIdsAndResearch) {
  const TypeId sword_type = game["Sword"];
  const FieldId slots = game.field(game["Monk.Hands"], "slots");
  text = "Aardvark: {is: Item, fields: {legs: {type: int, default: 4}}}\n" + text;
  text = replace_first(text, "Sword: {is: Item, durability: 9}",
                       "Blade: {is: Item, durability: 3, aliases: [Sword]}");
  text = replace_first(replace_first(text, "0.333333", "5"), "stack_size: 10", "stack_size: 2");
  Game::require_success(game.reload(load_graph(text)));
  EXPECT_EQ(game.name(sword_type), "m.Blade");
  EXPECT_EQ(game.field(game["Monk.Hands"], "slots"), slots);
  EXPECT_EQ(game.get_durability(sword), 3);
  EXPECT_EQ(game.get_income(PlayerId{1}, game["Gold"]), Number::from_integer(10));
  EXPECT_EQ(game.format_contents(monk), "Relic Potion*2 Potion*2 Potion*2");
  EXPECT_EQ(game.format_ground(), "Bag Potion*2 Potion Potion");
}

TEST_F(Reload, IsRefusedAtomicallyAndNamesTheType) {
  const std::uint64_t before = game.hash();
  EXPECT_EQ(game.describe(game.reload(load_graph(replace_first(text, "Sword:", "Blade:")))),
            "Sword is in use, but the new rules have dropped it or made it something else");
  EXPECT_EQ(game.reload(load_graph(replace_first(text, ", durability: 9", ""))).flaw,
            Flaw::changes_uniqueness);
  EXPECT_EQ(game.reload(load_graph(replace_first(text, "0.333333", "9000000000000"))).flaw,
            Flaw::rules_would_not_load);
  EXPECT_EQ(game.hash(), before);
}

TEST_F(Reload, MayDropATypeThatIsNotInUse) {
  const TypeId sword_type = game["Sword"];
  Game::require_success(game.destroy(sword));
  Game::require_success(game.reload(load_graph(replace_first(text, "Sword:", "Blade:"))));
  EXPECT_EQ(game.give(bag, sword_type).flaw, Flaw::type);
}

}  // namespace
}  // namespace reliquary::test
