// What stays valid across loads, rollbacks and reloads.

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/embedding/armory.hpp"
#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

Graph load_armory_with(const std::string& first_lines) {
  return load_graph(first_lines + armory_mod);
}

TEST(Lifetime, ResultCanBeDescribedAfterItsWorldIsReplaced) {
  auto game = std::make_unique<Game>(armory_mod);
  const Bytes save = game->save();
  const Entity knight = game->spawn_entity("Knight");
  game->give_item(knight, "Potion", 20);
  const Result refusal = game->give(knight, (*game)["Helm"]);

  ASSERT_TRUE(game->load_save(save));
  EXPECT_EQ(game->describe(refusal), "There is no room for Iron helm in Knight.Pack");
  game = std::make_unique<Game>(*World::open(load_armory_with("Cap: {is: Item}"), save));
  EXPECT_EQ(game->describe(refusal), "There is no room for Iron helm in Knight.Pack");
}

TEST(Lifetime, TextViewsSurviveReplacingResearchedRules) {
  for (const std::string_view method : {"copy", "move", "load"}) {
    SCOPED_TRACE(method);
    Game game{armory_mod};
    const FieldId name = game.field(game["Helm"], "name");
    Game snapshot = game;
    ASSERT_TRUE(game.research(PlayerId{1}, game["Forging"]));
    const std::string_view view = game.value(PlayerId{1}, game["Helm"], name).as_text();
    const Graph& graph = game.graph(PlayerId{1});
    const std::uint64_t graph_hash = graph.hash();

    if (method == "load") {
      ASSERT_TRUE(game.load_save(snapshot.save()));
    } else if (method == "copy") {
      game = snapshot;
    } else {
      game = std::move(snapshot);
    }
    EXPECT_EQ(view, "Iron helm of the master smith");
    EXPECT_EQ(graph.hash(), graph_hash);
    EXPECT_EQ(game.value(PlayerId{1}, game["Helm"], name).as_text(), "Iron helm");
    EXPECT_EQ(game.take_events(), "player_boni_changed");
  }
}

TEST(Lifetime, TextViewSurvivesARefusedResearchOrReload) {
  Game game{armory_mod};
  const Game snapshot = game;
  ASSERT_TRUE(game.research(PlayerId{1}, game["Forging"]));
  const std::string_view view =
      game.value(PlayerId{1}, game["Helm"], game.field(game["Helm"], "name")).as_text();
  game = snapshot;
  EXPECT_FALSE(game.research(PlayerId{1}, game["Helm"]));
  EXPECT_FALSE(game.reload(load_text("Helm: {is: Unknown}").get_partial_graph()));
  EXPECT_EQ(view, "Iron helm of the master smith");
}

TEST(Lifetime, CopyThatSkippedAReloadRefusesItsIds) {
  Game game{armory_mod};
  Game copy = game;
  ASSERT_TRUE(game.reload(load_armory_with("Cap: {is: Item}")));
  EXPECT_EQ(copy.spawn(game["Cap"]).flaw, Flaw::type);

  ASSERT_TRUE(copy.reload(load_armory_with("Hood: {is: Item}")));
  EXPECT_EQ(copy.spawn(game["Cap"]).flaw, Flaw::type);
  EXPECT_EQ(game.spawn(copy["Hood"]).flaw, Flaw::type);
  EXPECT_EQ(copy["Helm"], game["Helm"]);
}

TEST(Lifetime, IdsKeepTheirMeaningInAnOpenedWorld) {
  Game game{armory_mod};
  const TypeId helm = game["Helm"];
  const FieldId durability = game.field(game["Sword"], "durability");
  const Graph edited = load_armory_with("Cap: {is: Item, fields: {size: {type: int, default: 1}}}");
  ASSERT_TRUE(game.reload(edited));

  World opened = *World::open(edited, game.save());
  EXPECT_EQ(opened.name(opened.type_of(opened.spawn(helm))), "m.Helm");
  EXPECT_EQ(opened.value({}, game["Sword"], durability).as_int(), 5);
}

TEST(Lifetime, LoadInPlaceKeepsTheIdOfARenamedType) {
  Game game{"Helm: {is: Item}"};
  const TypeId helm = game["Helm"];
  const Entity pile = game.spawn_entity("Helm");
  const Bytes save = game.save();
  ASSERT_TRUE(game.reload(load_graph("Cap: {is: Item}\nHelmet: {is: Item, aliases: [Helm]}")));
  ASSERT_TRUE(game.load_save(save));
  EXPECT_EQ(game.type_of(pile), helm);
  EXPECT_EQ(game.name(helm), "m.Helmet");
}

TEST(Lifetime, FailedLoadChangesNothing) {
  Game game{armory_mod};
  Bytes save = game.save();
  save.pop_back();
  game.spawn_entity("Shop");
  const std::uint64_t hash = game.hash();
  EXPECT_FALSE(game.load_save(save));
  EXPECT_EQ(game.hash(), hash);
  EXPECT_EQ(game.take_events(), "entity_created Shop, ability_gained Buy");
}

TEST(Lifetime, GraphOfAFailedLoadIsRefused) {
  Game game{armory_mod};
  const std::uint64_t hash = game.hash();
  const Graph partial =
      load_text(std::string{armory_mod} + "Cap: {is: Unknown}").get_partial_graph();
  EXPECT_EQ(game.reload(partial).flaw, Flaw::rules_would_not_load);
  EXPECT_EQ(game.hash(), hash);
  EXPECT_EQ(game.take_events(), "");
  EXPECT_FALSE(World::open(partial, game.save()));
  EXPECT_THROW(World{partial}, std::logic_error);
}

TEST(Lifetime, RollbackAcrossAReloadRaisesReloaded) {
  Game game{armory_mod};
  const Game snapshot = game;
  ASSERT_TRUE(game.reload(load_armory_with("Cap: {is: Item}")));
  game.clear_events();
  game = snapshot;
  EXPECT_EQ(game.take_events(), "reloaded");
  game = snapshot;
  EXPECT_EQ(game.take_events(), "");
}

}  // namespace
}  // namespace reliquary::test
