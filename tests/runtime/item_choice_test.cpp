#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

class ItemChoice : public testing::Test {
 protected:
  Result sell(std::string_view offer, std::array<ItemRef, Exchange::max_items> items = {}) {
    return game.apply(Exchange{trader, trader, game[offer], items});
  }

  Game game{R"(
Bean: {is: Item, stack_size: 9}
Glow: {is: Bonus}
Any: {is: InventoryItem, item: Item}
Jar: {is: Item, durability: 9, abilities: [Inside: {is: Inventory, slots: 1, allowed_items: [Any]}]}
Scroll: {is: Item, unique: true}
SellJar: {is: Exchange, takes: {Jar: 1}}
SellPair: {is: Exchange, takes: {Jar: 2}}
SellBeans: {is: Exchange, takes: {Bean: 3}}
Read: {is: UseItem, item: Scroll}
Pack: {is: Inventory, slots: 5, allowed_items: [Any]}
Safe: {is: Inventory, slots: 1, allowed_items: [Fixed: {is: Any, locked: true}]}
Trader: {is: Unit, abilities: [SellJar, SellPair, SellBeans, Read, Pack, Safe]}
)"};
  Entity trader = game.spawn_entity("Trader");
};

TEST_F(ItemChoice, ExchangeAndTakeDestroyTheCheapestCopyFirst) {
  std::vector<Entity> jars;
  jars.reserve(4);
  for (int i = 0; i < 4; ++i) jars.push_back(game.give_item(trader, "Jar"));
  Game::require_success(game.apply(ChangeDurability{jars[0], 1}));
  Game::require_success(game.apply(Grant{jars[2], game["Glow"]}));
  Game::require_success(game.apply(ChangeDurability{jars[2], 5}));
  game.give_item(jars[3], "Bean");
  Game::require_success(game.apply(ChangeDurability{jars[3], 8}));

  for (std::size_t i = 0; i < jars.size(); ++i) {
    ASSERT_TRUE(game.exists(jars[i])) << i;
    Game::require_success(i % 2 == 0 ? sell("SellJar") : game.take(trader, game["Jar"], 1));
    EXPECT_FALSE(game.exists(jars[i])) << i;
  }
}

TEST_F(ItemChoice, UseConsumesTheCopyWithoutGrants) {
  const Entity plain = game.give_item(trader, "Scroll");
  const Entity enchanted = game.give_item(trader, "Scroll");
  Game::require_success(game.apply(Grant{enchanted, game["Glow"]}));
  Game::require_success(game.use(trader, game["Scroll"]));
  EXPECT_FALSE(game.exists(plain));
  EXPECT_TRUE(game.exists(enchanted));
}

TEST_F(ItemChoice, NamedItemsAreTakenFirstAndTheRestIsChosen) {
  const Entity worn = game.give_item(trader, "Jar");
  const Entity named = game.give_item(trader, "Jar");
  const Entity spare = game.give_item(trader, "Jar");
  Game::require_success(game.apply(ChangeDurability{worn, 1}));
  Game::require_success(sell("SellPair", {named}));
  EXPECT_EQ(game.get_entities(), (std::vector{trader, spare}));
}

TEST_F(ItemChoice, ANamedSlotIsTakenFromFirst) {
  game.give_item(trader, "Bean", 11);
  Game::require_success(sell("SellBeans", {ItemRef{game["Pack"], 0}}));
  EXPECT_EQ(game.format_contents(trader), "Bean*6 Bean*2 - - - | -");
}

TEST_F(ItemChoice, ANamedItemIsNeverIgnored) {
  const Entity first = game.give_item(trader, "Jar");
  const Entity second = game.give_item(trader, "Jar");
  const Entity locked =
      Game::require_success(game.apply(Give{trader, game["Jar"], 1, game["Safe"]}));
  const Entity elsewhere = game.spawn_entity("Jar");
  game.give_item(trader, "Bean");
  const std::uint64_t hash = game.hash();

  EXPECT_EQ(format_outcome(sell("SellJar", {first, second})), "refused invalid");
  EXPECT_EQ(format_outcome(sell("SellJar", {game["Bean"]})), "refused invalid");
  EXPECT_EQ(format_outcome(sell("SellPair", {first, first})), "refused missing");
  EXPECT_EQ(format_outcome(sell("SellJar", {elsewhere})), "refused missing");
  EXPECT_EQ(format_outcome(sell("SellJar", {ItemRef{game["Pack"], 4}})), "refused missing");
  EXPECT_EQ(format_outcome(sell("SellJar", {locked})), "refused locked");
  EXPECT_EQ(game.hash(), hash);
}

TEST(Pools, APoolWithoutAMaximumGainsNothing) {
  Game game{R"(
Mana: {is: Pool}
Focus: {is: StatBonus, stat: Mana, add: 100}
Ether: {is: Item}
Drink: {is: UseItem, item: Ether, effects: [Refill: {is: ChangePool, pool: Mana, amount: 5}]}
Hero: {is: Unit, stats: {Mana: 0}, abilities: [Drink]}
)"};
  const Entity hero = game.spawn_entity("Hero");
  Game::require_success(game.apply(Grant{hero, game["Focus"]}));
  Game::require_success(game.apply(ChangePool{hero, game["Mana"], Number::from_integer(-100)}));
  Game::require_success(game.apply(Revoke{hero, game["Focus"]}));

  EXPECT_TRUE(game.apply(ChangePool{hero, game["Mana"], Number::from_integer(1)}));
  EXPECT_EQ(format_outcome(game.use(hero, game.spawn_entity("Ether"))), "refused no_effect");
  Game::require_success(game.apply(Grant{hero, game["Focus"]}));
  EXPECT_EQ(game.format_stat(hero, "Mana"), "0/100");
}

}  // namespace
}  // namespace reliquary::test
