#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

const std::string moves_mod = R"(
Weight: {is: Stat}
Potion: {is: Item, stack_size: 10}
Relic: {is: Item}
Bible: {is: Item}
Curse: {is: Item}
Rucksack: {is: Item}
Anvil: {is: Item, stack_size: 9, stats: {Weight: 40}}
Bag:
  is: Item
  abilities:
    - PickupItem
    - Inside: {is: Inventory, slots: 2, allowed_items: [{Any: {is: InventoryItem, item: Item}}]}
Back: {is: Inventory, slots: 1, allowed_items: [{Any: {is: InventoryItem, item: Potion}}]}
Forge: {is: Exchange, takes: {Potion: 1}, gives: {Bible: 1}}
Monk:
  is: Unit
  abilities:
    - PickupItem
    - DropItem
    - TransferItem
    - Forge
    - Hands:
        is: Inventory
        slots: 3
        capacity: {Weight: 100}
        allowed_items:
          - Things: {is: InventoryItem, item: Item}
          - Potions: {is: InventoryItem, item: Potion, items_per_slot: 5}
          - Relics: {is: InventoryItem, item: Relic, conflicts: [Bible]}
          - Curses: {is: InventoryItem, item: Curse, locked: true, dies_with_holder: true}
          - Worn: {is: InventoryItem, item: Rucksack, enable_abilities: [Back]}
)";

struct Moves : testing::Test {
  Game game{moves_mod};
  Entity monk = game.spawn_entity("Monk");
  Entity other = game.spawn_entity("Monk");
};

TEST_F(Moves, PartialTransferConservesItemCount) {
  game.give_item(monk, "Potion", 12);
  const Entity pile = game.spawn_entity("Potion", 0, 10);
  EXPECT_EQ(format_outcome(game.apply(Pickup{.holder = monk, .pile = pile, .exact = true})),
            "refused full");
  EXPECT_EQ(format_outcome(game.pickup(monk, pile)), "moved 3 full");
  EXPECT_EQ(game.format_contents(monk), "Potion*5 Potion*5 Potion*5");
  EXPECT_EQ(game.format_ground(), "Potion*7");

  game.give_item(other, "Relic", 2);
  EXPECT_EQ(format_outcome(game.transfer(monk, other, game["Potion"], 7)), "moved 5 full");
  EXPECT_EQ(game.format_contents(monk), "Potion*5 Potion*5 -");
  EXPECT_EQ(game.format_contents(other), "Relic Relic Potion*5");
}

TEST_F(Moves, SmallestStackIsRemovedFirstAndDropsCreateFullPilesFirst) {
  game.give_item(monk, "Potion", 13);
  Game::require_success(game.take(monk, {game["Monk.Hands"], 0}, 3));
  EXPECT_EQ(format_outcome(game.take(monk, game["Potion"], 1)), "moved 1");
  EXPECT_EQ(game.format_contents(monk), "Potion Potion*5 Potion*3");
  game.give_item(monk, "Potion", 5);
  EXPECT_EQ(game.format_contents(monk), "Potion*5 Potion*5 Potion*4");
  EXPECT_EQ(format_outcome(game.drop(monk, game["Potion"], 20)), "moved 14 missing");
  EXPECT_EQ(game.format_ground(), "Potion*10 Potion*4");
}

TEST_F(Moves, EveryCommandAppliesTheSameAdmissionRule) {
  game.give_item(monk, "Relic");
  game.give_item(monk, "Potion");
  game.give_item(other, "Bible");
  const Entity pile = game.spawn_entity("Bible");
  const std::uint64_t before = game.hash();
  game.clear_events();
  for (const Command& command : std::vector<Command>{
           Give{monk, game["Bible"]}, Pickup{monk, pile}, Transfer{other, monk, game["Bible"]},
           Swap{monk, game["Potion"], other, game["Bible"]}, Exchange{monk, monk, game["Forge"]}}) {
    EXPECT_EQ(game.describe(game.apply(command)), "Bible conflicts with Relic in Monk.Hands");
  }
  EXPECT_EQ(game.hash(), before);
  EXPECT_EQ(game.take_events(), "");
}

TEST_F(Moves, CapacityCountsWeight) {
  EXPECT_EQ(format_outcome(game.give(monk, game["Anvil"], 3)), "moved 2 full");
}

TEST_F(Moves, SwapValidatesOnlyTheFinalState) {
  game.give_item(monk, "Relic");
  game.give_item(monk, "Potion", 10);
  game.give_item(other, "Bible");
  game.give_item(other, "Curse", 2);
  EXPECT_EQ(format_outcome(game.swap(monk, game["Relic"], other, game["Curse"])), "refused locked");
  EXPECT_TRUE(game.swap(monk, game["Relic"], other, game["Bible"]));
  EXPECT_EQ(game.format_contents(monk), "Bible Potion*5 Potion*5");
  EXPECT_EQ(game.format_contents(other), "Relic Curse Curse");
}

TEST_F(Moves, DryRunChangesNothing) {
  game.give_item(monk, "Potion", 4);
  const std::uint64_t before = game.hash();
  EXPECT_EQ(format_outcome(game.ask(Transfer{monk, other, game["Potion"], 9})), "moved 4 missing");
  EXPECT_EQ(game.hash(), before);
}

TEST_F(Moves, DisablingANonemptyInventoryRefusesOrdersAndSpillsForGameCommands) {
  game.give_item(monk, "Rucksack");
  Game::require_success(game.apply(Give{monk, game["Potion"], 10, game["Back"]}));
  game.give_item(monk, "Relic");
  EXPECT_EQ(format_outcome(game.drop(monk, game["Rucksack"])), "refused inventory_in_use");
  game.give_item(monk, "Curse");
  Game::require_success(game.take(monk, game["Rucksack"]));
  EXPECT_EQ(game.format_contents(monk), "Potion*5 Relic Curse");
  EXPECT_EQ(game.format_ground(), "Potion*5");
}

TEST_F(Moves, TheSameInventoryAtBothEndsIsInvalidWhereverTheItemIs) {
  const TypeId hands = game["Monk.Hands"];
  const Transfer order{monk, monk, game.give_item(other, "Bag"), all, {}, hands, hands};
  EXPECT_EQ(game.apply(order).flaw, Flaw::same_inventory);
}

TEST_F(Moves, ContainerKeepsItsHandleAndContents) {
  const Entity bag = game.spawn_entity("Bag");
  game.give_item(bag, "Relic");
  EXPECT_EQ(format_outcome(game.pickup(bag, bag)), "refused cycle");
  Game::require_success(game.pickup(monk, bag));
  Game::require_success(game.transfer(monk, other, bag));
  EXPECT_EQ(game.get_item_location(bag), (ItemLocation{other, game["Monk.Hands"], 0}));
  EXPECT_EQ(format_outcome(game.transfer(bag, other, game["Relic"])), "refused carried");
  game.give_item(other, "Curse");
  Game::require_success(game.destroy(other));
  EXPECT_EQ(game.format_ground(), "Bag");
  EXPECT_EQ(game.format_contents(bag), "Relic -");
}

TEST_F(Moves, NestingDepthIsLimited) {
  Entity inner = monk;
  for (int depth = 0; depth < 32; ++depth) inner = game.give_item(inner, "Bag");
  EXPECT_EQ(format_outcome(game.give(inner, game["Bag"])), "refused limit");
}

TEST_F(Moves, InvalidArgumentsAreRefused) {
  Game::require_success(game.destroy(other));
  const Entity reused = game.spawn_entity("Monk");
  EXPECT_EQ(reused.index, other.index);
  EXPECT_EQ(game.give(other, game["Potion"]).flaw, Flaw::stale_handle);
  EXPECT_EQ(game.give({4'000'000'000, 1}, game["Potion"]).flaw, Flaw::stale_handle);
  EXPECT_EQ(game.give(monk, game["Weight"]).flaw, Flaw::type);
  EXPECT_EQ(game.give(monk, TypeId{123'456}).flaw, Flaw::type);
  EXPECT_EQ(game.describe(game.drop(monk, reused)),
            "Monk is abstract or of the wrong type for this");
  EXPECT_EQ(game.give(monk, game["Potion"], 0).flaw, Flaw::count);
  EXPECT_EQ(game.spawn(game["Monk"], PlayerId{256}).flaw, Flaw::player);
  EXPECT_EQ(game.drop(monk, {game["Monk.Hands"], 3}).flaw, Flaw::slot);
  EXPECT_EQ(format_outcome(game.give(monk, game["Potion"], INT64_MAX)), "moved 15 full");
  EXPECT_FALSE(game.get_stat(other, game["Weight"]));
}

const std::string inventory_chain_mod = R"(
Belt: {is: Item}
Pouch: {is: Item}
Gem: {is: Item}
Pouches: {is: InventoryItem, item: Pouch, enable_abilities: [Pocket]}
Pocket: {is: Inventory, slots: 1, allowed_items: [{Gems: {is: InventoryItem, item: Gem}}]}
Loops: {is: Inventory, slots: 1, allowed_items: [Pouches]}
Hero:
  is: Unit
  abilities:
    - Worn:
        is: Inventory
        slots: 1
        allowed_items: [Pouches, {Belts: {is: InventoryItem, item: Belt, enable_abilities: [Loops]}}]
Squire:
  is: Unit
  abilities:
    - Pack: {is: Inventory, slots: 2, allowed_items: [Hero.Worn.Belts, Pocket.Gems]}
)";

struct InventoryChain : testing::Test {
  InventoryChain() {
    for (const auto* item : {"Belt", "Pouch", "Gem"}) game.give_item(hero, item);
  }

  Game game{inventory_chain_mod};
  Entity hero = game.spawn_entity("Hero");
};

TEST_F(InventoryChain, SurvivesIfTheEnablingItemMovesToAnotherInventory) {
  Game::require_success(game.transform(hero, game["Squire"]));
  EXPECT_EQ(game.format_contents(hero), "Belt - | Pouch | Gem");
}

TEST_F(InventoryChain, IsRepairedOneInventoryPerIteration) {
  Game::require_success(game.take(hero, game["Belt"]));
  EXPECT_EQ(game.format_contents(hero), "Pouch | Gem");
}

TEST(HugeStacks, RefuseADropButSpillInFullOnDestruction) {
  Game game{replace_first(moves_mod, "items_per_slot: 5", "items_per_slot: 1000000000")};
  const Entity monk = game.spawn_entity("Monk");
  game.give_item(monk, "Potion", 1'000'000'000);
  EXPECT_EQ(format_outcome(game.drop(monk, game["Potion"])), "refused limit");
  Game::require_success(game.destroy(monk));
  std::int64_t dropped_count = 0;
  for (const Entity pile : game.get_entities()) dropped_count += game.get_pile_count(pile);
  EXPECT_EQ(dropped_count, 1'000'000'000);
  EXPECT_EQ(World::open(game.graph(), game.save())->hash(), game.hash());
  const std::vector<Entity> piles = game.get_entities();
  Game::require_success(game.convert(piles.back(), PlayerId{1}));
  EXPECT_EQ(game.get_entity_count(), piles.size());
}

}  // namespace
}  // namespace reliquary::test
