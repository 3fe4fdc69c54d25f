#include <gtest/gtest.h>

#include <algorithm>
#include <format>

#include "../game.hpp"

namespace reliquary::test {
namespace {

class Triggers : public testing::Test {
 protected:
  Game game{R"(
Gold: {is: Resource}
Health: {is: Pool}
Mana: {is: Pool}
Hit: {is: Signal}
Coin: {is: Item, stack_size: 100}
Wand: {is: Item}
Rest: {is: Cooldown, seconds: 20, charges: 2}
Burn: {is: ChangePool, pool: Health, amount: -10}
Zap: {is: UseItem, item: Wand, consumes: 0, cost: {Mana: 30}, cooldown: Rest, effects: [Burn]}
Thorns: {is: Trigger, event: Hit, effects: [Burn]}
Loot: {is: Trigger, event: Destroyed, effects: [Drop: {is: GiveItems, items: {Coin: 7}, on_ground: true}]}
Gamble: {is: RandomEffect, weights: {Burn: 1}}
Bag: {is: Inventory, slots: 2, allowed_items: [Any: {is: InventoryItem, item: Item}]}
Mage: {is: Unit, stats: {Health: 100, Mana: 100}, abilities: [Bag, Zap, Thorns, Loot]}
Echo: {is: Trigger, event: PoolChanged, effects: [Tick: {is: ChangePool, pool: Mana, amount: -0.000001}]}
Cave: {is: Unit, stats: {Mana: 100}, abilities: [Echo]}
)"};
  const Entity mage = game.spawn_entity("Mage");
  const Entity enemy = game.spawn_entity("Mage", 2);

  [[nodiscard]] std::ptrdiff_t count_events(EventKind kind) const {
    return std::ranges::count(game.events(), kind, &Event::kind);
  }
};

TEST_F(Triggers, CooldownReportsItsRemainingTime) {
  game.give_item(mage, "Wand");
  EXPECT_EQ(game.get_cooldown(mage, game["Rest"]), (CooldownState{2, 2, 0, 0}));
  Game::require_success(game.use(mage, game["Wand"], enemy));
  Game::require_success(game.advance(5000));
  Game::require_success(game.use(mage, game["Wand"], enemy));
  EXPECT_EQ(game.get_cooldown(mage, game["Rest"]), (CooldownState{0, 2, 15'000, 20'000}));
  EXPECT_EQ(game.describe(game.use(mage, game["Wand"], enemy)),
            "Wand is not ready yet: Rest has no charge");
  Game::require_success(game.advance(15'000));
  EXPECT_EQ(game.get_cooldown(mage, game["Rest"]), (CooldownState{1, 2, 20'000, 20'000}));
  EXPECT_FALSE(game.get_cooldown(mage, game["Wand"]));
}

TEST_F(Triggers, EventNamesItsTrigger) {
  game.take_events();
  Game::require_success(game.apply(SendSignal{mage, game["Hit"], enemy}));
  ASSERT_EQ(game.events().size(), 2U);
  EXPECT_EQ(game.events()[0].kind, EventKind::signal_sent);
  EXPECT_EQ(game.events()[0].ability, TypeId{});
  EXPECT_EQ(game.events()[1].entity, enemy);
  EXPECT_EQ(game.events()[1].ability, game["Thorns"]);
}

TEST_F(Triggers, GameCannotSendBuiltInSignal) {
  EXPECT_EQ(game.apply(SendSignal{mage, game.type("engine.Destroyed")}).flaw, Flaw::does_not_apply);
}

TEST_F(Triggers, LootNamesWhereItFell) {
  game.take_events();
  Game::require_success(game.destroy(enemy));
  const auto events = game.events();
  const auto loot = std::ranges::find(events, EventKind::loot_dropped, &Event::kind);
  ASSERT_NE(loot, events.end());
  EXPECT_EQ(loot->entity, enemy);
  EXPECT_EQ(game.get_pile_count(loot->item), 7);
  EXPECT_EQ(events.front().kind, EventKind::entity_dying);
  EXPECT_EQ(events.back().kind, EventKind::entity_destroyed);
}

TEST_F(Triggers, ChainEndsAfterOneThousandMoreFirings) {
  const Entity cave = game.spawn_entity("Cave");
  game.take_events();
  Game::require_success(game.apply(ChangePool{cave, game["Mana"], Number::from_integer(-1)}));
  EXPECT_EQ(game.format_stat(cave, "Mana"), "98.998999/100");
  EXPECT_EQ(count_events(EventKind::trigger_dropped), 1);
  EXPECT_EQ(game.events().back().type, game["Echo"]);
}

TEST_F(Triggers, PreviewRevealsNoDraw) {
  Preview preview;
  const std::uint64_t hash = game.hash();
  Game::require_success(game.preview(ApplyEffect{mage, game["Gamble"], enemy}, enemy, preview));
  EXPECT_TRUE(preview.pools.empty());
  EXPECT_EQ(game.hash(), hash);
  Game::require_success(game.preview(SendSignal{mage, game["Hit"], enemy}, enemy, preview));
  EXPECT_EQ(preview.pools.at(0).after, Number::from_integer(90));
}

TEST(Effects, UseConsumesItemsThatItsEffectsDropped) {
  Game game{R"(
Charge: {is: Item, stack_size: 5}
Detonate: {is: UseItem, item: Charge, effects: [Die: {is: DestroyEntity, scope: Self}]}
Fumble: {is: UseItem, item: Charge, consumes: 2, effects: [DropItems]}
Pack: {is: Inventory, slots: 1, allowed_items: [Any: {is: InventoryItem, item: Item}]}
Sapper: {is: Unit, abilities: [Detonate, Fumble, Pack]}
)"};
  const Entity sapper = game.spawn_entity("Sapper");
  game.give_item(sapper, "Charge", 5);
  Game::require_success(game.apply(Use{sapper, game["Charge"], {}, game["Fumble"]}));
  EXPECT_EQ(game.format_ground(), "Charge*3");
  game.give_item(sapper, "Charge");
  Game::require_success(game.apply(Use{sapper, game["Charge"], {}, game["Detonate"]}));
  EXPECT_EQ(game.format_ground(), "Charge*3");
  EXPECT_TRUE(validate_world(game));
}

TEST(TriggerLimits, LootPastTheEntityLimitIsReported) {
  Game game{R"(
Gem: {is: Item, unique: true}
Flood: {is: GiveItems, items: {Gem: 70000}}
Miner: {is: Unit}
)"};
  const Entity miner = game.spawn_entity("Miner");
  game.take_events();
  Game::require_success(game.apply(ApplyEffect{miner, game["Flood"]}));
  EXPECT_EQ(game.take_events(), "trigger_dropped Flood");
}

// Declares `Level0`, which runs 2^`depth` effects that change nothing.
std::string make_effect_tree(int depth) {
  std::string text = std::format("Level{}: {{is: EffectList}}\n", depth);
  for (int level = 0; level < depth; ++level) {
    text +=
        std::format("Level{0}: {{is: EffectList, effects: [Level{1}, Twin: {{is: Level{1}}}]}}\n",
                    level, level + 1);
  }
  return text;
}

TEST(TriggerLimits, LargeWorldDropsNoPeriodicEffect) {
  Game game{make_effect_tree(3) + R"(
Clock: {is: Unit, abilities: [Tick: {is: Trigger, every: 1, effects: [Level0, Again: {is: Level0}]}]}
)"};
  for (int i = 0; i < 25'000; ++i) game.spawn_entity("Clock");
  game.take_events();
  Game::require_success(game.advance(1000));
  EXPECT_EQ(game.take_events(), "");
}

TEST(TriggerLimits, WorkOfOneCommandIsBounded) {
  std::string triggers;
  for (int i = 0; i < 20; ++i) {
    triggers += std::format("T{}: {{is: Trigger, event: Spawned, effects: [Level0]}}, ", i);
  }
  Game game{make_effect_tree(14) + std::format("Hog: {{is: Unit, abilities: [{}]}}", triggers)};
  game.spawn_entity("Hog");
  EXPECT_EQ(std::ranges::count(game.events(), EventKind::trigger_dropped, &Event::kind), 1);
  EXPECT_TRUE(validate_world(game));
}

TEST(TriggerLimits, AdvanceCountsFiringsWhoseConditionFails) {
  Game game{R"(
Mood: {is: Stat}
Clock: {is: Unit, abilities: [Tick: {is: Trigger, every: 0.001, when: Mood > 0}]}
)"};
  game.spawn_entity("Clock");
  const Result result = game.advance(std::int64_t{1} << 60);
  EXPECT_EQ(format_outcome(result), "moved 16777216 limit");
  EXPECT_EQ(game.get_time_ms(), result.moved);
}

}  // namespace
}  // namespace reliquary::test
