#include <gtest/gtest.h>

#include <format>
#include <reliquary/tooltip.hpp>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../game.hpp"

namespace reliquary::test {
namespace {

constexpr const char* base_objects = R"(
Gold: {is: Resource}
Health: {is: Pool}
Mana: {is: Pool}
Attack: {is: Stat}
Strength: {is: Stat}
Luck: {is: Stat}
Nearby: {is: Link}
Hit: {is: Signal}
Arrow: {is: Item, stack_size: 9}
Rage: {is: StatBonus, stat: Attack, add: Strength}
Pause: {is: Cooldown, seconds: 20}
Burn: {is: ChangePool, pool: Health, amount: -100}
Hero:
  is: Unit
  stats: {Health: 200, Mana: 150, Attack: 5, Strength: 3}
  abilities:
    - PickupItem
    - Belt: {is: Inventory, slots: 3, allowed_items: [Worn: {is: InventoryItem, item: Gear, equips: true}]}
    - Pack: {is: Inventory, slots: 3, allowed_items: [Kept: {is: InventoryItem, item: Gear}]}
Gear: {is: Item, abstract: true}
)";

class TooltipTest : public testing::Test {
 protected:
  static Game make_game(const std::string& objects) { return Game{base_objects + objects}; }

  // Returns the tooltip of `Wand` for the type `Hero`.
  static std::string describe_type(const std::string& objects) {
    const Graph graph = load_graph(base_objects + objects);
    return to_text(make_tooltip(TooltipIndex{graph}, graph.find_object("m.Hero"),
                                graph.find_object("m.Wand")));
  }
};

constexpr const char* wand = R"(
Wand: {is: Gear, equip_stats: {Attack: 6, Luck: 1}, equip_abilities: [Zap]}
Zap: {is: UseItem, item: Wand, cost: {Mana: 40 * Strength}, cooldown: Pause, effects: [Burn]}
)";

TEST_F(TooltipTest, EvaluatesFormulasOnlyForLiveHolder) {
  EXPECT_EQ(describe_type(wand),
            "+6 Attack. Use: 100 damage to the target. Costs (40 * Strength) Mana, 20 s cooldown.");
  Game game = make_game(wand);
  const Entity hero = game.spawn_entity("Hero");
  const std::uint64_t hash = game.hash();
  EXPECT_EQ(to_text(make_tooltip(game, hero, game["Wand"])),
            "+6 Attack. Use: 100 damage to the target. Costs 120 Mana, 20 s cooldown.");
  EXPECT_EQ(game.hash(), hash);
}

TEST_F(TooltipTest, PrintsFormulaOfStatThatTakingTheItemWouldChange) {
  Game game = make_game("Wand: {is: Gear, equip_stats: {Strength: 2}, equip_boni: [Rage]}");
  const Entity hero = game.spawn_entity("Hero");
  EXPECT_EQ(to_text(make_tooltip(game, hero, game["Wand"])), "+2 Strength. +(Strength) Attack.");
  game.give_item(hero, "Wand");
  EXPECT_EQ(to_text(make_tooltip(game, hero, game["Wand"])), "+2 Strength. +5 Attack.");
}

TEST_F(TooltipTest, LinesHaveKindsSourcesAndParts) {
  Game game = make_game(wand);
  const auto get_object = [&](const char* name) { return game.get_object(game[name]); };
  const Tooltip tooltip = make_tooltip(game, game.spawn_entity("Hero"), game["Wand"]);
  EXPECT_EQ(tooltip.inventory, get_object("Hero.Belt"));
  EXPECT_EQ(tooltip.entry, get_object("Hero.Belt.Worn"));
  ASSERT_EQ(tooltip.lines.size(), 3U);
  using Part = TooltipPart::Kind;
  EXPECT_EQ(tooltip.lines[0], (TooltipLine{TooltipLine::Kind::bonus,
                                           get_object("Wand"),
                                           true,
                                           {{Part::number, "+6", {}, Number::from_integer(6)},
                                            {Part::text, " "},
                                            {Part::name, "Attack", get_object("Attack")},
                                            {Part::text, "."}}}));
  EXPECT_EQ(tooltip.lines[1].kind, TooltipLine::Kind::use);
  EXPECT_EQ(tooltip.lines[2].kind, TooltipLine::Kind::cost);
  EXPECT_EQ(tooltip.lines[2].source, get_object("Zap"));
}

TEST_F(TooltipTest, DescribesItemInTheInventoryThatHoldsIt) {
  Game game = make_game(wand);
  const Entity hero = game.spawn_entity("Hero");
  Game::require_success(game.apply(Give{hero, game["Wand"], 1, game["Hero.Pack"]}));
  for (const ItemRef item : {ItemRef{game["Wand"]}, ItemRef{game["Hero.Pack"], 0}}) {
    const Tooltip tooltip = make_tooltip(game, hero, item);
    EXPECT_EQ(game.type(tooltip.inventory), game["Hero.Pack"]);
    EXPECT_EQ(to_text(tooltip), "");
  }
}

TEST_F(TooltipTest, IsEmptyForInvalidArguments) {
  Game game = make_game(wand);
  const Entity hero = game.spawn_entity("Hero");
  for (const ItemRef item : {ItemRef{}, ItemRef{hero}, ItemRef{game["Gold"]}, ItemRef{game["Gear"]},
                             ItemRef{game["Hero.Belt"], 0}, ItemRef{game["Hero.Belt"], 3}}) {
    EXPECT_EQ(make_tooltip(game, hero, item), Tooltip{});
  }
  EXPECT_EQ(make_tooltip(game, Entity{}, game["Wand"]), Tooltip{});
  EXPECT_THROW(TooltipIndex{load_text("A: {is: B}").get_partial_graph()}, std::logic_error);
}

TEST_F(TooltipTest, UsesTheOwnersResearch) {
  Game game = make_game(std::string{wand} +
                        "Lore: {is: Tech, patches: [P: {patch: Pause, seconds: {divide: 2}}]}");
  Game::require_success(game.research(PlayerId{1}, game["Lore"]));
  for (const auto& [player, expected] : {std::pair{1U, "10 s cooldown."}, {2U, "20 s cooldown."}}) {
    const Entity hero = game.spawn_entity("Hero", player);
    EXPECT_TRUE(to_text(make_tooltip(game, hero, game["Wand"])).ends_with(expected));
  }
}

TEST_F(TooltipTest, DescribesBoni) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"add: -1, percent: 10, multiply: 2", "-1 +10% ×2 Attack."},
      {"at_least: 1, at_most: Strength", "Attack at least 1 and at most (Strength)."},
      {"add: 1, max_stacks: 1", "+1 Attack, does not stack."},
      {"add: 1, max_stacks: 3, group: Rage",
       "+1 Attack, stacks up to 3 times, unless outranked in Rage."},
      {"add: 1, requires: [Hero.Belt.Worn, Hero.Pack.Kept]", "+1 Attack, together with Kept."},
      {"add: 1, scope: Nearby, when: not is(Building)",
       "+1 Attack for each entity in Nearby if not is(Building)."},
      {"add: 1, player_wide: [Hero, Building]",
       "+1 Attack for each Hero or Building of the player."},
      {"add: 1, scope: Allied", "+1 Attack for each allied entity."},
      {"add: 1, scope: Hostile, player_wide: [Hero]", "+1 Attack for each hostile Hero."},
      {"add: 1, scope: Contents", "+1 Attack for each carried entity."},
      {"add: 1, scope: Carrier", "+1 Attack for the carrier."},
      {"add: 1, scope: Self, player_wide: [Building]", ""}};
  for (const auto& [members, expected] : cases) {
    EXPECT_EQ(
        describe_type(std::format(
            "Wand: {{is: Gear, equip_boni: [B: {{is: StatBonus, stat: Attack, {}}}]}}", members)),
        expected);
  }
}

TEST_F(TooltipTest, DescribesEffects) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"ChangePool, pool: Mana, amount: -5", "-5 Mana to the target"},
      {"ChangePool, pool: Health, amount: Strength, scope: Self", "+(Strength) Health"},
      {"ChangeResource, resource: Gold, amount: 5", "+5 Gold to the owner of the target"},
      {"GrantBonus, bonus: Rage, seconds: 3", "+(Strength) Attack on the target for 3 s"},
      {"GrantBonus, bonus: Rage, scope: Self", "+(Strength) Attack permanently"},
      {"GrantBonus, bonus: {B: {is: Rage, add: 1, scope: Carrier}}",
       "grants the target +1 Attack for its carrier"},
      {"RevokeBonus, bonus: Rage, scope: Allied", "removes Rage from each allied entity"},
      {"ChangeDurability, amount: 2, scope: UsedItem", "+2 durability to the item"},
      {"GiveItems, items: {Arrow: 2}, scope: Self", "gives 2 Arrow"},
      {"GiveItems, items: {Arrow: 2}, on_ground: true", "drops 2 Arrow beside the target"},
      {"TakeItems, items: {Gear: 1}", "takes 1 Gear from the target"},
      {"DropItems, item: Gear", "makes the target drop each Gear"},
      {"ApplyExchange, exchange: Exchange, scope: Self", "makes the exchange Exchange"},
      {"TransformEntity, into: Hero", "turns the target into Hero"},
      {"DestroyEntity, when: target.is(Hero)", "destroys the target if target.is(Hero)"},
      {"EffectList, scope: Hostile, effects: [Burn, DestroyEntity]",
       "100 damage to each hostile entity and destroys each hostile entity"},
      {"RandomEffect, weights: {Burn: 2, DestroyEntity: 1, DropItems: 0}",
       "at random 100 damage to the target (66.67%) or destroys the target (33.33%)"},
      {"RandomEffect, weights: {Burn: Luck}", "at random 100 damage to the target (weight (Luck))"},
      {"Effect, name: Teleport", "Teleport on the target"},
      {"[DestroyEntity, Burn]", "destroys the target and 100 damage to the target"}};
  for (const auto& [members, expected] : cases) {
    EXPECT_EQ(describe_type(std::format("Wand: {{is: Gear, equip_abilities: [U]}}\n"
                                        "U: {{is: UseItem, item: Wand, effects: [E: {{is: {}}}]}}",
                                        members)),
              "Use: " + expected + '.');
  }
}

TEST_F(TooltipTest, DescribesTriggersAndExchanges) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Trigger, every: 0.5, effects: [Burn]", "Every 0.5 s: 100 damage to the holder."},
      {"Trigger, event: Hit, when: Luck > 1, cooldown: Pause, effects: [Burn]",
       "On Hit if Luck > 1: 100 damage to the target. 20 s cooldown."},
      {"Trigger, event: PoolEmptied, pool: Mana, effects: [DestroyEntity]",
       "When the holder runs out of Mana: destroys the holder."},
      {"Trigger, event: ItemAdded, item: Arrow", "When the holder receives Arrow: nothing."},
      {"Exchange, takes: {Gear: 1}, price: {Gold: 5}, gives: {Arrow: 3}",
       "Enables A: 1 Gear, 5 Gold for 3 Arrow."},
      {"Ability, name: Flight", "Enables Flight."}};
  for (const auto& [members, expected] : cases) {
    EXPECT_EQ(
        describe_type(std::format("Wand: {{is: Gear, equip_abilities: [A: {{is: {}}}]}}", members)),
        expected);
  }
}

TEST_F(TooltipTest, DescribesRestrictions) {
  EXPECT_EQ(describe_type(R"(
Wand: {is: Gear, stats: {Luck: 2}}
Tight:
  patch: Hero.Belt
  capacity: {Luck: 5}
  allowed_items:
    add:
      - Held:
          is: InventoryItem
          item: Wand
          when: Strength > 2
          occupies: {Hero.Pack: 2}
          conflicts: [Gear]
          disable_abilities: [PickupItem]
          locked: true
          dies_with_holder: true
)"),
            "Disables PickupItem. Can be taken only if Strength > 2. Occupies 2 slots of Pack. "
            "Conflicts with Gear. Takes 2 of 5 Luck. Cannot be removed. "
            "Is destroyed with its holder.");
}

TEST_F(TooltipTest, DescribesUseThatAnotherItemEnables) {
  const std::string objects = R"(
Wand: {is: Gear}
Book: {is: Gear, equip_abilities: [Zap: {is: UseItem, item: Wand, consumes: 2, effects: [Burn]}]}
)";
  EXPECT_EQ(describe_type(objects),
            "Use while holding Book: 100 damage to the target. Costs 2 Wand.");
  Game game = make_game(objects);
  const Entity hero = game.spawn_entity("Hero");
  EXPECT_EQ(to_text(make_tooltip(game, hero, game["Wand"])), "");
  game.give_item(hero, "Book");
  EXPECT_EQ(to_text(make_tooltip(game, hero, game["Wand"])),
            "Use: 100 damage to the target. Costs 2 Wand.");
}

TEST_F(TooltipTest, DescribesUseOfPile) {
  Game game = make_game(R"(
Purse: {is: Item, value: 50}
Collect: {is: ChangeResource, resource: Gold, amount: item.value, scope: Self}
Thief: {is: Unit, abilities: [Open: {is: UseItem, item: Purse, effects: [Collect]}]}
)");
  const Tooltip tooltip =
      make_tooltip(game, game.spawn_entity("Thief"), game.spawn_entity("Purse"));
  EXPECT_FALSE(tooltip.inventory);
  EXPECT_EQ(to_text(tooltip), "Use from the ground: +50 Gold.");
}

TEST_F(TooltipTest, EvaluatesConditionsAndTargetTerms) {
  Game game = make_game(R"(
Wand: {is: Gear, equip_boni: [Fury], equip_abilities: [Zap]}
Fury: {is: StatBonus, stat: Attack, add: 2 * Strength, when: amount(Health) < 50}
Zap: {is: UseItem, item: Wand, when: target.is(Building), effects: [Halve]}
Halve: {is: ChangePool, pool: Health, amount: -target.Health / 2}
)");
  const Entity hero = game.spawn_entity("Hero");
  EXPECT_EQ(to_text(make_tooltip(game, hero, game["Wand"])),
            "+6 Attack if amount(Health) < 50. (inactive) "
            "Use if target.is(Building): +(-target.Health / 2) Health to the target.");
  Game::require_success(game.apply(ChangePool{hero, game["Health"], Number::from_integer(-160)}));
  EXPECT_EQ(to_text(make_tooltip(game, hero, game["Wand"], hero)),
            "+6 Attack if amount(Health) < 50. "
            "Use if target.is(Building): 100 damage to the target. (inactive)");
}

TEST_F(TooltipTest, DescribesEnchantmentsAndOwnTriggersOfUniqueItem) {
  Game game = make_game(R"(
Keen: {is: StatBonus, stat: Attack, add: Strength, scope: Carrier}
Wand:
  is: Gear
  unique: true
  abilities: [Leak: {is: Trigger, every: 2, effects: [Drain: {is: Burn, scope: Carrier}]}]
)");
  const Entity hero = game.spawn_entity("Hero");
  const Entity item = game.give_item(hero, "Wand");
  Game::require_success(game.apply(Grant{item, game["Keen"], 2}));
  EXPECT_EQ(to_text(make_tooltip(game, hero, item)),
            "+3 Attack, 2 times. Every 2 s: 100 damage to the holder.");
}

TEST_F(TooltipTest, LimitsLinesAndEffects) {
  std::string boni;
  for (int index = 0; index < 150; ++index) boni += std::format("B{}: {{is: Rage}}, ", index);
  Game game = make_game("Wand: {is: Gear, equip_boni: [" + boni + "]}");
  const Tooltip tooltip = make_tooltip(game, game.spawn_entity("Hero"), game["Wand"]);
  EXPECT_EQ(tooltip.lines.size(), Tooltip::max_lines);
  EXPECT_TRUE(tooltip.is_truncated);

  std::string lists = "A0: {is: Burn}\nB0: {is: Burn}\n";
  for (int level = 1; level <= 12; ++level) {
    lists += std::format("A{0}: {{is: EffectList, effects: [A{1}, B{1}]}}\nB{0}: {{is: A{0}}}\n",
                         level, level - 1);
  }
  const std::string text = describe_type(
      lists + "Wand: {is: Gear, equip_abilities: [U: {is: UseItem, item: Wand, effects: [A12]}]}");
  EXPECT_LT(text.size(), 2000U);
  EXPECT_TRUE(text.ends_with("….")) << text;
}

}  // namespace
}  // namespace reliquary::test
