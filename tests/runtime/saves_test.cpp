#include <filesystem>
#include <locale>

#include "runtime/populated_world.hpp"

namespace reliquary::test {
namespace {

using Saves = PopulatedWorldTest;

TEST_F(Saves, Format1RestoresAllState) {
  Game old{*World::open_file(game.graph(), "tests/runtime/format_1/world.save")};
  EXPECT_EQ(old.format_contents(monk), "Relic Potion*7 Bag -");
  EXPECT_EQ(old.format_contents(bag), "Sword -");
  EXPECT_EQ(old.format_ground(), "Potion*3");
  EXPECT_EQ(old.get_durability(sword), 5);
  EXPECT_EQ(old.format_stat(monk, "Health"), "37.5/50");
  EXPECT_EQ(old.get_timers(monk),
            (std::vector{Timer{old["Monk.Drink.Brace"], old["Tough"], 10'000}}));
  EXPECT_EQ(old.get_exchange_count(monk, old["Buy"]), 1);
  EXPECT_EQ(old.get_techs(PlayerId{1}), std::vector{old["Tithes"]});
  EXPECT_EQ(old.format_stockpile(1, "Gold"), "0.667332");
  EXPECT_EQ(old.get_time_ms(), 1001);
  EXPECT_EQ(old.user_value(monk), 0xfedc'ba98'7654'3210);
  EXPECT_EQ(old.hash(), game.hash());
  EXPECT_EQ(old.spawn_entity("Relic"), (Entity{4, 3}));
}

TEST_F(Saves, AndHashesIgnoreTheGlobalLocale) {
  struct Grouping : std::numpunct<char> {
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  const auto before = std::pair{game.hash(), game.save()};
  const std::locale previous_locale = std::locale::global({std::locale::classic(), new Grouping});
  const auto after = std::pair{game.hash(), game.save()};
  std::locale::global(previous_locale);
  EXPECT_EQ(after, before);
}

TEST_F(Saves, HaveTheSameFuture) {
  Game opened{*World::open(game.graph(), game.save())};
  for (Game* world : {&game, &opened}) {
    world->clear_events();
    Game::require_success(world->advance(20'000));
    Game::require_success(world->destroy(monk));
  }
  EXPECT_EQ(opened.take_events(), game.take_events());
  EXPECT_EQ(opened.save(), game.save());
}

TEST_F(Saves, OpenAfterAdditionsAndRenamesAndSpillWhatNoLongerFits) {
  text = "Aardvark: {is: Item}\n" + replace_first(text, "slots: 4", "slots: 2");
  text = replace_first(text, "Sword: {", "Blade: {aliases: [Sword], ");
  Game opened{*World::open(load_graph(text), game.save())};
  EXPECT_EQ(opened.take_events(), "slots_reordered Monk.Hands, moved Bag");
  EXPECT_EQ(opened.format_contents(monk), "Relic Potion*7");
  EXPECT_EQ(opened.format_ground(), "Bag Potion*3");
  EXPECT_EQ(opened.format_contents(bag), "Blade -");
}

TEST_F(Saves, NameARemovedOrChangedType) {
  EXPECT_EQ(World::open(load_graph(replace_first(text, "Sword:", "Blade:")), game.save()).error(),
            "cannot open the save: it uses `m.Sword`, which the loaded mods do not have; load its "
            "mod, or if it was renamed list the old name in `aliases`");
  EXPECT_EQ(
      World::open(load_graph(replace_first(text, ", durability: 9", "")), game.save()).error(),
      "cannot open the save: `m.Sword` was a unique item, and is now a counted item");
}

TEST_F(Saves, DiscardTheCountOfARemovedExchangeAndTheFractionOfARemovedPool) {
  for (const auto& [pattern, replacement] :
       std::initializer_list<std::pair<const char*, const char*>>{
           {"Buy: {", "Order: {"},
           {"- Buy", "- Order"},
           {"Health: {is: Pool}", "Vigor: {is: Pool}"},
           {"stat: Health", "stat: Vigor"},
           {"{Health: 30}", "{Vigor: 30}"}}) {
    text = replace_first(text, pattern, replacement);
  }
  const Graph patched = load_graph(text);
  Game opened{*World::open(patched, game.save())};
  const Game format_1{*World::open_file(patched, "tests/runtime/format_1/world.save")};
  const Graph original = game.graph();
  Game::require_success(game.reload(patched));

  EXPECT_EQ(opened.hash(), game.hash());
  EXPECT_EQ(format_1.hash(), game.hash());
  EXPECT_EQ(game.format_contents(monk), "Relic Potion*7 Bag -");
  EXPECT_EQ(game.format_stat(monk, "Vigor"), "50/50");
  Game::require_success(opened.reload(original));
  EXPECT_EQ(opened.get_exchange_count(monk, opened["Buy"]), 0);
  EXPECT_EQ(opened.format_stat(monk, "Health"), "50/50");
}

TEST_F(Saves, AreRefusedIfTruncatedOrCorrupted) {
  const Bytes save = game.save();
  for (std::size_t i = 0; i < save.size(); ++i) {
    EXPECT_FALSE(World::open(game.graph(), std::span{save}.first(i))) << i;
    Bytes altered = save;
    altered[i] ^= 0x10;
    EXPECT_FALSE(World::open(game.graph(), altered)) << i;
  }
}

TEST_F(Saves, OfALaterFormatAreRefusedByVersion) {
  Bytes save = game.save();
  save[std::string_view{"reliquary save"}.size() + 1] = 3;
  EXPECT_EQ(World::open(game.graph(), save).error(),
            "cannot open the save: it has format 3, and this release reads formats up to 2");
}

TEST_F(Saves, ReplaceAFileAtomicallyOrReportAnError) {
  const std::string path = testing::TempDir() + "reliquary_runtime_test.save";
  ASSERT_TRUE(World{game.graph()}.save_file(path));
  ASSERT_TRUE(game.save_file(path));
  EXPECT_FALSE(game.save_file(path + "/below_a_file"));
  EXPECT_EQ(World::open_file(game.graph(), path)->hash(), game.hash());
  std::filesystem::remove(path);
  EXPECT_TRUE(World::open_file(game.graph(), path).error().starts_with(path + ": cannot open"));
}

}  // namespace
}  // namespace reliquary::test
