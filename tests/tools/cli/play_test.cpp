#include <gtest/gtest.h>

#include <filesystem>
#include <format>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

#include "cli/repl.hpp"

namespace reliquary::tools::cli {
namespace {

constexpr std::string_view arena_objects = R"(
Health: {is: Pool}
Attack: {is: Stat}
Nearby: {is: Link}
Hit: {is: Signal}
Gem: {is: Item}
Pause: {is: Cooldown, seconds: 8}
Wand: {is: Item, equip_stats: {Attack: 6}, equip_abilities: [Zap]}
Zap: {is: UseItem, item: Wand, consumes: 0, cooldown: Pause, effects: [Burn]}
Burn: {is: ChangePool, pool: Health, amount: -2 * Attack}
Fury: {is: StatBonus, stat: Attack, add: 1, when: amount(Health) < 10}
Belt: {is: Inventory, slots: 1, allowed_items: [Worn: {is: InventoryItem, item: Item, equips: true}]}
Mend: {is: Trigger, every: 1, effects: [Heal: {is: ChangePool, pool: Health, amount: 2}]}
Loot: {is: Trigger, event: Destroyed, effects: [Drop: {is: GiveItems, items: {Gem: 1}, on_ground: true}]}
Hero: {is: Unit, stats: {Health: 50, Attack: 4}, boni: [Fury], abilities: [Belt, Mend, Loot]}
)";

// A recorded session of the mod `m` in a temporary directory.
class Play : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_directories(directory_ + "/m");
    write_objects("");
    ASSERT_TRUE(recording_.create(directory_ + "/played.scenario"));
    const ModPaths mods{{directory_ + "/m"}};
    repl_.emplace(mods, load_mods(mods, console_).graph(), console_, recording_);
    run("spawn a Hero\nspawn b Hero\ngive a Wand");
  }
  void TearDown() override { std::filesystem::remove_all(directory_); }

  void write_objects(std::string_view more) const {
    ASSERT_TRUE(replace_file(directory_ + "/m/a.yaml", std::string{arena_objects}.append(more)));
  }
  [[nodiscard]] std::string read_recording() const {
    return *disk_files()->read(directory_ + "/played.scenario", 1 << 20);
  }
  // Returns the output of `text`.
  std::string run(std::string_view text) {
    stream_.str("");
    scenario::LineReader lines{text};
    while (const auto line = lines.next()) repl_.value().run_line(*line);
    return stream_.str();
  }
  void expect_output_part(std::string_view text, std::string_view expected) {
    const std::string output = run(text);
    EXPECT_TRUE(output.contains(expected)) << text << '\n' << output;
  }

 private:
  std::string directory_ = std::format("{}play_{}", testing::TempDir(), std::random_device{}());
  std::stringstream stream_;
  Console console_{stream_, stream_, stream_};
  Recording recording_;
  std::optional<Repl> repl_;
};

TEST_F(Play, NamesTheTriggerOfEachChange) {
  run("use a Wand on=b");
  expect_output_part("advance 3", "  [Mend] b gains 2 Health (3 times)\n");
  expect_output_part("signal a Hit on=b", "  a receives the signal Hit with the target b\n");
  const std::string output = run("destroy b");
  EXPECT_TRUE(output.starts_with("  b is being destroyed\n")) << output;
  EXPECT_TRUE(output.contains("  [Loot] b drops Gem as loot\n")) << output;
}

TEST_F(Play, ShowsCooldownsLinksTeamsAndInactiveBoni) {
  expect_output_part("use a Wand on=b", "  a: Pause: 0/1 charges, the next in 8 s\n");
  expect_output_part("advance 2.5\nlook a", "    Pause: 0/1 charges, the next in 5.5 s\n");
  expect_output_part("advance 6", "  a: Pause: ready\n");
  EXPECT_EQ(run("link a Nearby b"), "  a: Nearby: b\n");
  EXPECT_EQ(run("link a Nearby"), "  a: Nearby: none\n");
  EXPECT_EQ(run("team 1 2"), "  player 1 is in team 2\n");
  expect_output_part("look", "  player 1 is in team 2\n");
  EXPECT_EQ(run("team 1 1"), "  player 1 is in team 1\n");
  expect_output_part("look b",
                     "Attack: 4 (base 4; Fury is off: `amount(Health) < 10` does not hold)");
}

TEST_F(Play, ShowsReservedSlots) {
  write_objects(R"(Back: {is: Inventory, slots: 2, allowed_items: []}
Bulky: {patch: Belt.Worn, occupies: {Back: 1}}
Strap: {patch: Hero, abilities: {add: [Back]}}
)");
  expect_output_part("reload", "  a: Back (0/2 slots, 1 reserved)\n");
}

TEST_F(Play, PrintsTooltip) {
  EXPECT_EQ(run("tooltip a Wand"),
            "  +6 Attack.\n  Use: 20 damage to the target.\n  8 s cooldown.\n");
  EXPECT_EQ(run("tooltip a Gem"), "  it is only carried\n");
  expect_output_part("tooltip a", "expected `tooltip HOLDER ITEM [TARGET]`");
  expect_output_part("tooltip a b", "`b` is not a concrete item");
  expect_output_part("tooltip a Wnad", "Wand");
}

TEST_F(Play, UndoRemovesLastCommandFromWorldAndRecording) {
  run("destroy b\nexpect gone b");
  expect_output_part("undo", "  undid `destroy b`\n  b: Hero of player 0\n");
  expect_output_part("undo", "  a: Belt (0/1 slots)\n");
  run("give b Gem");
  EXPECT_EQ(read_recording(), "spawn a Hero\nspawn b Hero\ngive b Gem\n");
  run("undo\nundo\nundo");
  EXPECT_EQ(run("undo"), "  there is no command to undo\n");
  EXPECT_EQ(read_recording(), "");
  expect_output_part("undo 2", "`undo` takes no argument");
}

TEST_F(Play, ReloadRepeatsTranscriptUnderNewRules) {
  run("give a Gem\nexpect holds a Gem 0");
  write_objects("Wider: {patch: Belt, slots: 2}");
  const std::string output = run("reload");
  EXPECT_TRUE(
      output.starts_with("  reloaded the mods\n  `give a Gem` now succeeds\n"
                         "  `expect holds a Gem 0` is omitted: "))
      << output;
  EXPECT_TRUE(output.contains("  a: Belt (2/2 slots): [1] 1 Wand, [2] 1 Gem\n")) << output;
  EXPECT_EQ(read_recording(), "spawn a Hero\nspawn b Hero\ngive a Wand\ngive a Gem\n");
}

TEST_F(Play, FailedReloadChangesNothing) {
  write_objects("Orb: {is: Item}");
  run("reload\ngive b Orb");
  const std::string recording = read_recording();
  for (const char* more : {"Orb: {is: Itme}", ""}) {
    write_objects(more);
    expect_output_part("reload", "  the old rules stay\n");
    EXPECT_EQ(read_recording(), recording);
  }
  EXPECT_EQ(run("expect holds b Orb 1"), "  as expected\n");
}

}  // namespace
}  // namespace reliquary::tools::cli
