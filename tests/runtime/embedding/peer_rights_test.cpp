#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "runtime/embedding/armory.hpp"
#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

class PeerPacket : public testing::Test {
 protected:
  PeerPacket() {
    game.give_item(own, "Helm");
    game.give_item(enemy, "Potion", 3);
  }

  std::string apply_packet(const std::vector<Command>& commands) {
    std::string outcomes;
    for (const Result& result : *game.apply_packet(game.encode(commands), rights)) {
      outcomes.append(outcomes.empty() ? "" : ", ").append(format_outcome(result));
    }
    return outcomes;
  }

  Game game{armory_mod};
  Entity own = game.spawn_entity("Knight", 1);
  Entity enemy = game.spawn_entity("Knight", 2);
  Entity enemy_sword = game.give_item(enemy, "Sword");
  TypeId potion = game["Potion"];
  PeerRights rights{.player = PlayerId{1}};
};

TEST_F(PeerPacket, CannotTakeFromAnotherPlayer) {
  const Entity recruit = game.spawn_entity("Recruit", 2);
  const std::vector<Command> commands{
      Transfer{.giver = enemy, .receiver = own, .item = potion, .by = own},
      Swap{own, game["Helm"], enemy, enemy_sword}, Pickup{own, recruit}};
  const std::uint64_t hash = game.hash();
  EXPECT_EQ(apply_packet(commands), "refused forbidden, refused forbidden, refused forbidden");
  EXPECT_EQ(game.hash(), hash);

  rights.may_take_from.set(2);
  EXPECT_EQ(apply_packet(commands), "moved 3, moved 0, moved 1");
}

TEST_F(PeerPacket, CannotReachAnItemThroughItsHandle) {
  const Entity bag = game.give_item(enemy, "Bag");
  game.give_item(bag, "Potion");
  const Entity ally = game.spawn_entity("Knight", 1);
  const std::uint64_t hash = game.hash();
  EXPECT_EQ(apply_packet({Pickup{own, enemy_sword}, Drop{own, enemy_sword},
                          Transfer{own, ally, enemy_sword},
                          Transfer{.giver = bag, .receiver = own, .item = potion, .by = own}}),
            "refused carried, refused missing, refused missing, refused forbidden");
  EXPECT_EQ(game.hash(), hash);
}

TEST_F(PeerPacket, CannotOrderAnotherPlayersUnit) {
  rights.may_take_from.set();
  const Entity pile = game.spawn_entity("Potion", 0);
  const std::vector<Command> orders{
      Pickup{enemy, pile},
      Drop{enemy, potion},
      Transfer{enemy, own, potion},
      Transfer{.giver = own, .receiver = enemy, .item = game["Helm"], .by = enemy},
      Swap{enemy, potion, own, game["Helm"]},
      Use{enemy, potion},
      Exchange{enemy, game.spawn_entity("Shop"), game["Buy"]}};
  for (const Command& order : orders) {
    EXPECT_EQ(apply_packet({order}), "refused forbidden") << order.index();
  }
}

TEST_F(PeerPacket, AppliesOrdersAndRefusesGameCommands) {
  EXPECT_EQ(apply_packet({Give{own, potion}, Pickup{own, game.spawn_entity("Potion", 0, 2)},
                          Advance{1}, Transfer{own, enemy, game["Helm"]}, Destroy{own}}),
            "refused forbidden, moved 2, refused forbidden, moved 1, refused forbidden");
}

TEST_F(PeerPacket, StaleHandleIsInvalid) {
  ASSERT_TRUE(game.destroy(own));
  game.give_item(game.spawn_entity("Knight", 2), "Helm");
  EXPECT_EQ(apply_packet({Drop{own, game["Helm"]}}), "refused invalid");
}

TEST_F(PeerPacket, MalformedOrOversizedPacketChangesNothing) {
  const Bytes packet = game.encode(std::vector<Command>(3, Drop{own, game["Helm"]}));
  const std::uint64_t hash = game.hash();
  EXPECT_FALSE(game.apply_packet(std::span{packet}.first(packet.size() - 1), rights));
  rights.max_commands = 2;
  EXPECT_FALSE(game.apply_packet(packet, rights));
  EXPECT_EQ(game.hash(), hash);
}

}  // namespace
}  // namespace reliquary::test
