#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

TEST(RemotePreview, IncludesEffectsOnEntitiesThatTheCommandDoesNotName) {
  Game game{R"(
Luck: {is: Stat}
Nearby: {is: Link}
Curse: {is: StatBonus, stat: Luck, add: -2, scope: Hostile}
Smite: {is: DestroyEntity, scope: Hostile}
Blast: {is: DestroyEntity, scope: Nearby}
Hero: {is: Unit, stats: {Luck: 5}}
Witch: {is: Unit, boni: [Curse]}
)"};
  const Entity hero = game.spawn_entity("Hero", 1);
  const Entity witch = game.spawn_entity("Witch", 2);
  Game::require_success(game.apply(SetLink{hero, game["Nearby"], {witch}}));

  Preview preview;
  for (const char* effect : {"Smite", "Blast"}) {
    ASSERT_TRUE(game.preview(ApplyEffect{hero, game[effect]}, hero, preview));
    const ValueChange expected{game["Luck"], Number::from_integer(3), Number::from_integer(5)};
    EXPECT_EQ(preview.stats, std::vector{expected}) << effect;
  }
  EXPECT_TRUE(game.exists(witch));
}

}  // namespace
}  // namespace reliquary::test
