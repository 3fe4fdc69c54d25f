#include "runtime/populated_world.hpp"

namespace reliquary::test {
namespace {

using Lockstep = PopulatedWorldTest;

TEST_F(Lockstep, AssigningACopyRollsBack) {
  const World before = game;
  Game::require_success(game.destroy(monk));
  EXPECT_NE(game.hash(), before.hash());
  static_cast<World&>(game) = before;
  EXPECT_EQ(game.save(), before.save());
  EXPECT_FALSE(game.first_difference(before));
}

TEST_F(Lockstep, HashExcludesUserValues) {
  const std::uint64_t before = game.hash();
  Game::require_success(game.set_user_value(monk, 7));
  EXPECT_EQ(game.hash(), before);
}

TEST_F(Lockstep, DifferenceNamesEntityAndSlot) {
  World other = game;
  Game::require_success(other.take(monk, game["Potion"], 2));
  const Difference difference = game.first_difference(other).value();
  EXPECT_EQ(difference.entity, monk);
  EXPECT_EQ(difference.inventory, game["Monk.Hands"]);
  EXPECT_EQ(difference.slot, 1U);
  EXPECT_EQ(difference.description,
            "entity 0, stacks: {inventory: m.Monk.Hands, slot: 1, item: m.Potion, count: 7} here, "
            "{inventory: m.Monk.Hands, slot: 1, item: m.Potion, count: 5} there");
}

TEST_F(Lockstep, PacketsIdentifyTypesByName) {
  const Bytes bytes = game.encode(
      std::vector<Command>{Give{monk, game["Potion"], 2}, Take{monk, {game["Monk.Hands"], 0}}});
  Game other{*World::open(load_graph("Aardvark: {is: Item}\n" + text), game.save())};
  const std::vector<Command> commands = *other.decode(bytes);
  std::vector<Result> results(commands.size());
  other.apply(commands, results);
  EXPECT_EQ(format_outcome(results[0]), "moved 2");
  EXPECT_EQ(other.format_contents(monk), "- Potion*9 Bag -");

  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(game.decode(std::span{bytes}.first(size))) << size;
  }
  EXPECT_EQ(Game{"A: {is: Item}"}.decode(bytes).error(),
            "cannot decode the commands: the loaded mods have no `m.Potion`");
}

}  // namespace
}  // namespace reliquary::test
