#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

const std::string derived_state_mod = R"(
Health: {is: Pool}
Armor: {is: Stat}
Gold: {is: Resource}
Attack: {is: Ability}
Fire: {is: Attack}
Heal: {is: Ability}
Sword: {is: Item, durability: 2}
Torch: {is: Item}
Curse: {is: Item}
Belt: {is: Item}
Relic: {is: Item}
Banner: {is: Item}
Tonic: {is: Item, stack_size: 9}
Tough: {is: StatBonus, stat: Health, add: 55}
Plated: {is: StatBonus, stat: Armor, add: 2, percent: 50}
Hard: {is: StatBonus, stat: Armor, multiply: 1.15}
Rally: {is: StatBonus, stat: Armor, add: 1, player_wide: [Hero], max_stacks: 1}
Tithe: {is: ResourceBonus, resource: Gold, per_second: 0.000333}
Peasant: {is: Unit, stats: {Armor: 0}}
Hero:
  is: [Unit, Item]
  stats: {Health: 55, Armor: 100}
  abilities:
    - Attack
    - Heal
    - PickupItem
    - DropItem
    - Drink:
        is: UseItem
        item: Tonic
        effects: [{Harden: {is: GrantBonus, bonus: Hard, seconds: 10}}]
    - Pack:
        is: Inventory
        slots: 4
        allowed_items:
          - Things: {is: InventoryItem, item: Item}
          - Swords:
              is: InventoryItem
              item: Sword
              boni: [Plated]
              enable_abilities: [Fire]
              disable_abilities: [Attack]
          - Torches: {is: InventoryItem, item: Torch, enable_abilities: [Fire]}
          - Curses: {is: InventoryItem, item: Curse, disable_abilities: [Attack], priority: 1}
          - Belts: {is: InventoryItem, item: Belt, boni: [Tough]}
          - Relics: {is: InventoryItem, item: Relic, boni: [Tithe], disable_abilities: [Heal]}
          - Banners: {is: InventoryItem, item: Banner, boni: [Rally]}
Statue: {is: Item, unique: true}
Tithes: {is: Tech, patches: [{More: {patch: Tithe, per_second: 2}}]}
Shrink: {is: Tech, patches: [{Less: {patch: Hero.Pack, slots: {subtract: 3}}}]}
ShrinkAgain: {is: Tech, patches: [{Less: {patch: Hero.Pack, slots: {subtract: 3}}}]}
)";

struct DerivedState : testing::Test {
  Game game{derived_state_mod};
  Entity hero = game.spawn_entity("Hero");
};

TEST_F(DerivedState, AbilityIsActiveWhileAnySourceRemains) {
  game.give_item(hero, "Torch");
  game.give_item(hero, "Sword");
  EXPECT_EQ(game.get_abilities(hero).back(), game["Fire"]);
  Game::require_success(game.drop(hero, game["Torch"]));
  EXPECT_TRUE(game.has_named_ability(hero, "Fire"));
  game.give_item(hero, "Curse");
  EXPECT_FALSE(game.has_named_ability(hero, "Attack"));
  Game::require_success(game.drop(hero, game["Curse"]));
  Game::require_success(game.drop(hero, game["Sword"]));
  EXPECT_TRUE(game.has_named_ability(hero, "Attack"));
  EXPECT_FALSE(game.has_named_ability(hero, "Fire"));
}

TEST_F(DerivedState, PickupRaisesEveryEvent) {
  const Entity relic = game.spawn_entity("Relic");
  game.clear_events();
  Game::require_success(game.pickup(hero, relic));
  EXPECT_EQ(
      game.take_events(),
      "moved Relic, entity_destroyed Relic, ability_lost Heal, boni_changed, player_boni_changed");
}

TEST_F(DerivedState, IsRemovedWhenItsSourceBreaks) {
  const Entity sword = game.give_item(hero, "Sword");
  EXPECT_EQ(game.format_stat(hero, "Armor"), "153");
  Game::require_success(game.apply(ChangeDurability{sword, 5}));
  EXPECT_FALSE(game.exists(sword));
  EXPECT_EQ(game.format_stat(hero, "Armor"), "100");
  EXPECT_FALSE(game.has_named_ability(hero, "Fire"));
}

TEST_F(DerivedState, FollowsASourceThatIsCarriedConvertedOrTransformed) {
  const Entity friendly = game.spawn_entity("Hero");
  const Entity enemy = game.spawn_entity("Hero", 2);
  const auto state = [&] {
    return game.format_stat(friendly, "Armor") + " " + game.format_stat(enemy, "Armor") + " " +
           to_string(game.get_income(PlayerId{1}, game["Gold"]));
  };
  game.give_item(hero, "Banner", 2);
  game.give_item(hero, "Relic");
  EXPECT_EQ(state(), "101 100 0.000333");
  Game::require_success(game.pickup(friendly, hero));
  EXPECT_EQ(state(), "100 100 0");
  Game::require_success(game.drop(friendly, hero));
  EXPECT_EQ(state(), "101 100 0.000333");
  Game::require_success(game.convert(hero, PlayerId{2}));
  EXPECT_EQ(state(), "100 101 0");
  EXPECT_EQ(game.transform(hero, game["Peasant"]).flaw, Flaw::does_not_apply);
  Game::require_success(game.transform(hero, game["Statue"]));
  EXPECT_EQ(state(), "100 100 0");
  EXPECT_EQ(game.format_ground(), "Statue Hero Hero Banner Banner Relic");
}

TEST_F(DerivedState, PoolKeepsItsFraction) {
  Game::require_success(game.apply(ChangePool{hero, game["Health"], Number::from_integer(-54)}));
  for (int round = 0; round < 100; ++round) {
    game.give_item(hero, "Belt");
    ASSERT_EQ(game.format_stat(hero, "Health"), "2/110");
    Game::require_success(game.take(hero, game["Belt"]));
    ASSERT_EQ(game.format_stat(hero, "Health"), "1/55");
  }
}

TEST_F(DerivedState, IncomeIsIndependentOfTheStepSize) {
  game.give_item(hero, "Relic");
  Game single_step{World{game}};
  Game::require_success(single_step.advance(7000));
  for (int step = 0; step < 7000; ++step) Game::require_success(game.advance(1));
  EXPECT_EQ(game.format_stockpile(1, "Gold"), "0.002331");
  EXPECT_EQ(game.hash(), single_step.hash());
}

TEST_F(DerivedState, TimerRestartsAndExpiresAtTheExactMillisecond) {
  game.give_item(hero, "Tonic", 2);
  Game::require_success(game.use(hero, game["Tonic"]));
  Game::require_success(game.advance(6000));
  Game::require_success(game.use(hero, game["Tonic"]));
  Game::require_success(game.advance(9999));
  EXPECT_EQ(game.format_stat(hero, "Armor"), "115");
  Game::require_success(game.advance(1));
  EXPECT_EQ(game.format_stat(hero, "Armor"), "100");
}

TEST_F(DerivedState, TermsNameTheirSources) {
  game.give_item(hero, "Sword", 2);
  const StatTerms terms = game.stat_terms(hero, game["Armor"]).value();
  std::vector<BonusSource> swords;
  for (const Entity entity : game.get_entities()) {
    if (game.type_of(entity) != game["Sword"]) continue;
    swords.push_back({BonusSource::Kind::item, game["Sword"], 1, entity});
  }
  EXPECT_EQ(terms, (StatTerms{Number::from_integer(100),
                              Number::from_integer(208),
                              {{game["Plated"], 2, Number::from_integer(2),
                                Number::from_integer(50), Number::from_integer(1), swords}}}));
}

TEST_F(DerivedState, StatSaturatesOnlyWhenRead) {
  for (int i = 0; i < 500; ++i) Game::require_success(game.apply(Grant{hero, game["Hard"]}));
  EXPECT_GT(game.get_stat(hero, game["Armor"]), Number::from_millionths(9'000'000'000'000'000'000));
  for (int i = 0; i < 499; ++i) Game::require_success(game.apply(Revoke{hero, game["Hard"]}));
  EXPECT_EQ(game.format_stat(hero, "Armor"), "115");
}

TEST_F(DerivedState, ResearchEventsAreIndependentOfCompiledTypes) {
  Game fresh{derived_state_mod};
  for (Game* world : {&game, &fresh}) {
    world->clear_events();
    Game::require_success(world->research(PlayerId{2}, (*world)["Shrink"]));
    EXPECT_EQ(world->take_events(), "researched Shrink, player_boni_changed");
  }
}

TEST_F(DerivedState, ResearchIsForOnePlayerAndSpillsWhatNoLongerFits) {
  const Entity enemy = game.spawn_entity("Hero", 2);
  game.give_item(hero, "Relic", 2);
  game.give_item(enemy, "Relic", 2);
  Game::require_success(game.research(PlayerId{1}, game["Tithes"]));
  Game::require_success(game.research(PlayerId{1}, game["Shrink"]));
  EXPECT_EQ(format_outcome(game.research(PlayerId{1}, game["Tithes"])), "refused no_effect");
  EXPECT_EQ(game.research(PlayerId{1}, game["ShrinkAgain"]).flaw, Flaw::rules_would_not_load);
  Game::require_success(game.advance(1000));
  EXPECT_EQ(game.format_stockpile(1, "Gold"), "2");
  EXPECT_EQ(game.format_stockpile(2, "Gold"), "0.000666");
  EXPECT_EQ(game.format_contents(hero), "Relic");
  EXPECT_EQ(game.format_contents(enemy), "Relic Relic - -");
  EXPECT_EQ(game.format_ground(), "Hero Hero Relic");
}

}  // namespace
}  // namespace reliquary::test
