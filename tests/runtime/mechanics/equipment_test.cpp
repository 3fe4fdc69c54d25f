#include <gtest/gtest.h>

#include "../game.hpp"

namespace reliquary::test {
namespace {

class Equipment : public testing::Test {
 protected:
  Game game{R"(
Attack: {is: Stat}
Level: {is: Stat}
Sword: {is: Item, equip_stats: {Attack: 6}}
Crown: {is: Item}
Bow: {is: Item}
Shield: {is: Item}
Belt: {is: Item}
Flask: {is: Item}
Training: {is: StatBonus, stat: Level, add: 5}
Hand: {is: Inventory, slots: 1, allowed_items: [Guard: {is: InventoryItem, item: Shield}]}
Loops: {is: Hand, slots: 2}
Body:
  is: Inventory
  slots: 4
  allowed_items:
    - Armed: {is: InventoryItem, item: Sword, equips: true}
    - Crowned: {is: InventoryItem, item: Crown, when: Level >= 6}
    - Drawn: {is: InventoryItem, item: Bow, occupies: {Hand: 1}}
    - Girded: {is: InventoryItem, item: Belt, enable_abilities: [Loops]}
    - Hung: {is: InventoryItem, item: Flask, occupies: {Loops: 1}}
Hero: {is: Unit, stats: {Attack: 1, Level: 1}, abilities: [PickupItem, DropItem, Body, Hand]}
)"};
  const Entity hero = game.spawn_entity("Hero");
};

TEST_F(Equipment, StatTermNamesTheItem) {
  game.give_item(hero, "Sword", 2);
  const StatTerms terms = game.stat_terms(hero, game["Attack"]).value();
  EXPECT_EQ(terms.value, Number::from_integer(13));
  EXPECT_EQ(terms.terms,
            (std::vector<StatTerm>{{.bonus = game["Sword"],
                                    .stacks = 2,
                                    .add = Number::from_integer(6),
                                    .multiply = Number::from_integer(1),
                                    .sources = {{BonusSource::Kind::item, game["Sword"], 2}}}}));
}

TEST_F(Equipment, ConditionGatesOrdersOnly) {
  const Entity crown = game.spawn_entity("Crown");
  EXPECT_EQ(game.describe(game.pickup(hero, crown)), "The condition for Crown in Body is not met");
  game.give_item(hero, "Crown");
  Game::require_success(game.apply(Grant{hero, game["Training"]}));
  EXPECT_EQ(format_outcome(game.pickup(hero, crown)), "moved 1");
}

TEST_F(Equipment, ReservedSlotsAreCounted) {
  EXPECT_EQ(game.count_reserved_slots(hero, game["Hand"]), 0);
  game.give_item(hero, "Bow");
  EXPECT_EQ(game.count_reserved_slots(hero, game["Hand"]), 1);
  EXPECT_EQ(game.count_reserved_slots(hero, game["Body"]), 0);
  EXPECT_EQ(game.describe(game.give(hero, game["Shield"])), "There is no room for Shield in Hand");
}

TEST_F(Equipment, RefusalNamesTheReservedInventory) {
  game.give_item(hero, "Shield");
  EXPECT_EQ(game.describe(game.give(hero, game["Bow"])), "There is no room for Bow in Hand");
  EXPECT_EQ(game.describe(game.give(hero, game["Flask"])), "There is no room for Flask in Loops");
  game.give_item(hero, "Belt");
  const Result partial = game.give(hero, game["Flask"], 3);
  EXPECT_EQ(format_outcome(partial), "moved 2 full");
  EXPECT_EQ(partial.inventory, game["Loops"]);
  const Result drop = game.drop(hero, game["Belt"]);
  EXPECT_EQ(drop.reason, Reason::inventory_in_use);
  EXPECT_EQ(drop.inventory, game["Loops"]);
}

}  // namespace
}  // namespace reliquary::test
