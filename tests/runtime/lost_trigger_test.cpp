#include "runtime/game.hpp"

namespace reliquary::test {
namespace {

class LostTrigger : public testing::Test {
 protected:
  LostTrigger() { game.give_item(druid, "Staff"); }

  Game game{R"(
Gold: {is: Resource}
Refund: {is: ChangeResource, resource: Gold, amount: 5}
OnUnequip: {is: Trigger, event: ItemRemoved, effects: [Refund]}
Staff: {is: Item, equip_abilities: [OnUnequip]}
Hands: {is: Inventory, slots: 1, allowed_items: [Held: {is: InventoryItem, item: Staff, equips: true}]}
Druid: {is: Unit, abilities: [Hands]}
Bear: {is: Unit}
Disarm: {is: Tech, patches: [Empty: {patch: Druid, abilities: {remove: [Hands]}}]}
)"};
  Entity druid = game.spawn_entity("Druid");
};

TEST_F(LostTrigger, FiresOnceWhenItsItemIsRemoved) {
  Game::require_success(game.take(druid, game["Staff"]));
  EXPECT_EQ(game.format_stockpile(1, "Gold"), "5");
}

TEST_F(LostTrigger, FiresWhenATransformSpillsItsItem) {
  Game::require_success(game.transform(druid, game["Bear"]));
  EXPECT_EQ(game.format_ground(), "Staff");
  EXPECT_EQ(game.format_stockpile(1, "Gold"), "5");
}

TEST_F(LostTrigger, FiresWhenResearchSpillsItsItem) {
  Game::require_success(game.research(PlayerId{1}, game["Disarm"]));
  EXPECT_EQ(game.format_ground(), "Staff");
  EXPECT_EQ(game.format_stockpile(1, "Gold"), "5");
}

}  // namespace
}  // namespace reliquary::test
