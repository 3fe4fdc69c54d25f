#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <set>
#include <string>
#include <vector>

#include "runtime/embedding/armory.hpp"
#include "runtime/game.hpp"
#include "support/random.hpp"

namespace reliquary::test {
namespace {

// One line for each change: "Armor 1 -> 3", "pool Health 30 -> 40", "+Slash", "-Punch".
using ChangeSet = std::set<std::string>;

void add_change(ChangeSet& changes, const World& world, std::string_view prefix,
                ValueChange change) {
  changes.insert(std::format("{}{} {} -> {}", prefix, world.short_name(change.stat), change.before,
                             change.after));
}

ChangeSet format_preview(const World& world, const Preview& preview) {
  ChangeSet changes;
  for (const ValueChange& change : preview.stats) add_change(changes, world, "", change);
  for (const ValueChange& change : preview.pools) add_change(changes, world, "pool ", change);
  for (const TypeId ability : preview.gained_abilities)
    changes.insert(std::format("+{}", world.short_name(ability)));
  for (const TypeId ability : preview.lost_abilities)
    changes.insert(std::format("-{}", world.short_name(ability)));
  return changes;
}

// The reference: compares `subject` in two whole worlds, through the ordinary queries.
ChangeSet compare_worlds(const World& before, const World& after, Entity subject) {
  ChangeSet changes;
  for (const World* world : {&before, &after}) {
    for (const TypeId stat : world->get_stats(subject)) {
      const ValueChange value{stat, before.get_stat(subject, stat).value_or(Number{}),
                              after.get_stat(subject, stat).value_or(Number{})};
      if (value.before != value.after) add_change(changes, before, "", value);
      const ValueChange amount{stat, before.get_pool(subject, stat).value_or(Number{}),
                               after.get_pool(subject, stat).value_or(Number{})};
      if (amount.before != amount.after) add_change(changes, before, "pool ", amount);
    }
    const bool is_gain = world == &after;
    for (const TypeId ability : world->get_abilities(subject)) {
      if (std::ranges::contains((is_gain ? before : after).get_abilities(subject), ability))
        continue;
      changes.insert(std::format("{}{}", is_gain ? '+' : '-', before.short_name(ability)));
    }
  }
  return changes;
}

TEST(Preview, ListsChangesAndLeavesTheWorldUnchanged) {
  Game game{armory_mod};
  const Entity knight = game.spawn_entity("Knight");
  const Entity helm = game.spawn_entity("Helm");
  const Entity sword = game.spawn_entity("Sword");
  game.clear_events();
  const std::uint64_t hash = game.hash();

  Preview preview;
  EXPECT_EQ(format_outcome(game.preview(Pickup{knight, helm}, knight, preview)), "moved 1");
  EXPECT_EQ(format_preview(game, preview),
            (ChangeSet{"Armor 1 -> 3", "Health 30 -> 40", "pool Health 30 -> 40"}));
  EXPECT_TRUE(game.preview(Pickup{knight, sword}, knight, preview));
  EXPECT_EQ(format_preview(game, preview), (ChangeSet{"Armor 1 -> 2", "+Slash", "-Punch"}));
  EXPECT_FALSE(game.preview(Drop{knight, game["Helm"]}, knight, preview));
  EXPECT_EQ(format_preview(game, preview), ChangeSet{});
  EXPECT_EQ(game.hash(), hash);
  EXPECT_EQ(game.take_events(), "");
}

TEST(Preview, ResearchAndAdvanceAccountForOtherEntities) {
  Game game{replace_first(armory_mod, "GrantBonus, bonus: Guarded", "GrantBonus, bonus: Banner") +
            "    - Toughen: {patch: Knight, stats: {with: {Health: 35}}}\n"};
  const Entity subject = game.spawn_entity("Knight");
  const Entity other = game.spawn_entity("Knight");
  game.give_item(other, "Potion");
  ASSERT_TRUE(game.use(other, game["Potion"]));

  Preview preview;
  EXPECT_TRUE(game.preview(Research{PlayerId{1}, game["Forging"]}, subject, preview));
  EXPECT_EQ(format_preview(game, preview), (ChangeSet{"Health 30 -> 35", "pool Health 30 -> 35"}));
  EXPECT_TRUE(game.preview(Advance{3000}, subject, preview));
  EXPECT_EQ(format_preview(game, preview), ChangeSet{"Armor 2 -> 1"});
}

TEST(Preview, CanBeReusedWithOtherRules) {
  Preview preview;
  for (const char* amount : {"add: 2}", "add: 7}"}) {
    Game game{replace_first(armory_mod, "add: 2}", amount)};
    const Entity knight = game.spawn_entity("Knight");
    ASSERT_TRUE(game.preview(Give{knight, game["Helm"]}, knight, preview));
    const Game before = game;
    game.give_item(knight, "Helm");
    EXPECT_EQ(format_preview(game, preview), compare_worlds(before, game, knight));
  }
}

// Returns one command of each kind that concerns the knights `first` and `second`.
std::vector<Command> make_commands(Game& game, Random& random, Entity first, Entity second) {
  const std::vector items{game["Helm"], game["Sword"], game["Potion"], game["Bag"]};
  const std::vector boni{game["Guarded"], game["Vigor"], game["Banner"]};
  const std::vector<Entity> entities = game.get_entities();
  const TypeId item = random.pick_from(items);
  const PlayerId player{static_cast<std::uint32_t>(random.next_between(1, 2))};
  const Entity any_entity = random.pick_from(entities);
  return {Pickup{first, any_entity},
          Drop{first, item},
          Transfer{first, second, item},
          Swap{first, item, second, random.pick_from(items)},
          Use{first, game["Potion"], second},
          Exchange{first, entities.front(), game["Buy"]},
          Spawn{item, player},
          Give{first, item},
          Take{first, item},
          Merge{any_entity, random.pick_from(entities)},
          SwapSlots{first, game["Knight.Pack"], 0, 1},
          Grant{first, random.pick_from(boni), 2},
          Revoke{first, random.pick_from(boni), all},
          ChangeDurability{any_entity, 3},
          ChangePool{first, game["Health"], Number::from_integer(-7)},
          ChangeResource{player, game["Gold"], Number::from_integer(random.next_between(-9, 20))},
          Destroy{any_entity == entities.front() ? first : any_entity},
          Convert{first, player},
          Transform{first, game[player.index == 1 ? "Paladin" : "Knight"]},
          Research{player, game["Forging"]},
          Advance{2000}};
}

TEST(Preview, EqualsApplyingTheCommand) {
  Game game{armory_mod};
  game.spawn_entity("Shop");
  std::vector<Entity> knights(3);
  Random random{1};
  Preview preview;
  std::set<std::size_t> applied_kinds;
  int changed_count = 0;
  for (int step = 0; step < 4000; ++step) {
    for (Entity& knight : knights) {
      if (!game.exists(knight)) knight = game.spawn_entity("Knight");
    }
    const Entity first = random.pick_from(knights);
    const std::vector<Command> commands =
        make_commands(game, random, first, random.pick_from(knights));
    const Command& command = random.pick_from(commands);
    const Entity subject = random.pick_from(knights);
    SCOPED_TRACE(std::format("step {}, command {}", step, command.index()));

    game.clear_events();
    const Game before = game;
    const Result dry_run = game.preview(command, subject, preview);
    ASSERT_EQ(game.hash(), before.hash());
    ASSERT_EQ(game.take_events(), "");
    const Result result = game.apply(command);
    ASSERT_EQ(format_outcome(dry_run), format_outcome(result));
    ASSERT_EQ(dry_run.amount, result.amount);
    const ChangeSet expected = compare_worlds(before, game, subject);
    ASSERT_EQ(format_preview(game, preview), expected);
    if (result) applied_kinds.insert(command.index());
    if (!expected.empty()) ++changed_count;
  }
  EXPECT_EQ(applied_kinds.size(), 21);
  EXPECT_GT(changed_count, 300);
}

}  // namespace
}  // namespace reliquary::test
