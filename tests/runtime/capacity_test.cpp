#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

class Capacity : public testing::Test {
 protected:
  Entity spawn_bag(std::int64_t brick_count) {
    const Entity bag = game.spawn_entity("Bag");
    if (brick_count > 0) game.give_item(bag, "Brick", brick_count);
    return bag;
  }

  std::string text = R"(
Weight: {is: Stat}
Brick: {is: Item, stack_size: 50, stats: {Weight: 5}}
Any: {is: InventoryItem, item: Item}
Inside: {is: Inventory, slots: 2, allowed_items: [Any]}
Bag: {is: Item, stats: {Weight: 1}, abilities: [Inside]}
Chest: {is: Bag, stats: {with: {Weight: 20}}}
Kit: {is: Item, abilities: [Packed: {is: Inside, starts_with: {Brick: 2}}]}
BuyKit: {is: Exchange, gives: {Kit: 1}}
Back: {is: Inventory, slots: 4, capacity: {Weight: 13}, allowed_items: [Any]}
Porter: {is: Unit, abilities: [PickupItem, TransferItem, BuyKit, Back]}
Cart: {is: Unit, abilities: [PickupItem, TransferItem, Load: {is: Inside, slots: 4}]}
Lead: {is: Tech, patches: [Heavier: {patch: Brick, stats: {with: {Weight: 50}}}]}
Bulk: {is: Tech, patches: [More: {patch: Kit.Packed, starts_with: {with: {Brick: 3}}}]}
)";
  Game game{text};
  Entity porter = game.spawn_entity("Porter");
};

TEST_F(Capacity, CountsTheContentsOfAContainerAtEveryDepth) {
  const Entity outer = spawn_bag(0);
  const Entity inner = game.give_item(outer, "Bag");
  game.give_item(inner, "Brick", 3);
  EXPECT_EQ(format_outcome(game.pickup(porter, outer)), "refused full");
  Game::require_success(game.take(inner, game["Brick"], 1));
  EXPECT_EQ(format_outcome(game.pickup(porter, outer)), "moved 1");
  EXPECT_EQ(format_outcome(game.give(porter, game["Bag"], 2)), "moved 1 full");
}

TEST_F(Capacity, LimitsWhatEntersACarriedContainer) {
  const Entity inner = game.give_item(game.give_item(porter, "Bag"), "Bag");
  const Result result = game.give(inner, game["Brick"], 50);
  EXPECT_EQ(format_outcome(result), "moved 2 full");
  EXPECT_EQ(result.inventory, game["Back"]);
}

TEST_F(Capacity, WeighsEachContainerOfATransferByItsOwnContents) {
  const Entity cart = game.spawn_entity("Cart");
  for (const std::int64_t brick_count : {0, 1, 2, 0}) {
    Game::require_success(game.pickup(cart, spawn_bag(brick_count)));
  }
  EXPECT_EQ(format_outcome(game.transfer(cart, porter, game["Bag"])), "moved 2 full");
  EXPECT_TRUE(validate_world(game));
}

TEST_F(Capacity, RefusesASwapForAFilledContainer) {
  const Entity cart = game.spawn_entity("Cart");
  const Entity heavy = spawn_bag(3);
  Game::require_success(game.pickup(cart, heavy));
  EXPECT_EQ(format_outcome(game.swap(porter, game.give_item(porter, "Bag"), cart, heavy)),
            "refused full");
}

TEST_F(Capacity, CountsTheStartingItemsOfANewContainer) {
  EXPECT_EQ(format_outcome(game.give(porter, game["Kit"], 2)), "moved 1 full");
  EXPECT_EQ(format_outcome(game.exchange(porter, porter, game["BuyKit"])), "refused full");
  Game::require_success(game.take(porter, game["Kit"]));
  Game::require_success(game.research(PlayerId{1}, game["Bulk"]));
  EXPECT_EQ(format_outcome(game.give(porter, game["Kit"])), "refused full");
  EXPECT_FALSE(load_text(text + "Start: {is: Back, starts_with: {Kit: 2}}\n"));
}

TEST_F(Capacity, SpillsAContainerWhoseContentsBecomeTooHeavy) {
  const Entity bag = game.give_item(porter, "Bag");
  const Entity inner = game.give_item(bag, "Bag");
  game.give_item(inner, "Brick");
  const Game before = game;

  Game::require_success(game.transform(inner, game["Chest"]));
  EXPECT_EQ(game.format_ground(), "Bag");
  game = before;
  Game::require_success(game.research(PlayerId{1}, game["Lead"]));
  EXPECT_EQ(game.format_ground(), "Bag");
  const Game opened{
      *World::open(load_graph(replace_first(text, "Weight: 5}", "Weight: 50}")), before.save())};
  EXPECT_EQ(opened.format_ground(), "Bag");
  EXPECT_EQ(opened.format_contents(inner), "Brick -");
}

}  // namespace
}  // namespace reliquary::test
