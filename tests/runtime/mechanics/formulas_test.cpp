#include <gtest/gtest.h>

#include <algorithm>

#include "../game.hpp"

namespace reliquary::test {
namespace {

class Formulas : public testing::Test {
 protected:
  Game game{R"(
Gold: {is: Resource}
Attack: {is: Stat}
Health: {is: Pool}
Near: {is: Link}
Gem: {is: Item, value: 40}
Charm: {is: Item}
Worn: {is: InventoryItem, item: Charm}
Rank: {is: Bonus}
Fury: {is: StatBonus, stat: Attack, add: 3, when: amount(Health) < Health / 2}
Charmed: {is: StatBonus, stat: Attack, add: 1, requires: [Worn]}
Minor: {is: StatBonus, stat: Attack, add: 1, group: Rank, rank: 1}
Major: {is: StatBonus, stat: Attack, add: 2, at_most: 50, group: Rank, rank: 2}
Drums: {is: StatBonus, stat: Attack, add: 0.5 * base(Attack), scope: Near}
Wage: {is: ResourceBonus, resource: Gold, per_second: Attack}
Spell:
  is: Entity
  fields: {damage: {type: formula, max: 500}}
  damage: Attack + target.amount(Health) + item.value
Pouch: {is: Inventory, slots: 2, allowed_items: [Worn, Kept: {is: InventoryItem, item: Gem}]}
Soldier: {is: Unit, stats: {Attack: 10, Health: 100}, abilities: [Pouch]}
Giant: {is: Unit, stats: {Health: 1000}}
Drummer: {is: Unit, boni: [Drums]}
Veteran: {is: Soldier, boni: [Fury, Charmed, Minor, Major]}
Mercenary: {is: Soldier, boni: [Fury, Wage]}
Drill: {is: Tech, patches: [More: {patch: Spell, damage: {multiply: 2}}]}
)"};

  std::string evaluate_damage(const FormulaSubjects& subjects) const {
    const TypeId spell = game["Spell"];
    return to_string(game.evaluate(spell, game.field(spell, "damage"), subjects).value());
  }
  void change_health(Entity entity, std::int64_t amount) {
    Game::require_success(
        game.apply(ChangePool{entity, game["Health"], Number::from_integer(amount)}));
  }
};

TEST_F(Formulas, GameEvaluatesItsOwnField) {
  const Entity soldier = game.spawn_entity("Soldier");
  game.give_item(soldier, "Gem");
  EXPECT_EQ(evaluate_damage({soldier}), "110");
  EXPECT_EQ(evaluate_damage({soldier, {}, game["Gem"]}), "150");
  EXPECT_EQ(evaluate_damage({soldier, {}, {game["Pouch"], 0}}), "150");
  EXPECT_EQ(evaluate_damage({soldier, {}, {game["Pouch"], 7}}), "110");
  EXPECT_EQ(evaluate_damage({soldier, game.spawn_entity("Giant")}), "500");
  EXPECT_EQ(evaluate_damage({}), "0");
  Game::require_success(game.research(PlayerId{1}, game["Drill"]));
  EXPECT_EQ(evaluate_damage({soldier}), "220");
  EXPECT_EQ(evaluate_damage({game.spawn_entity("Soldier", 2)}), "110");
  EXPECT_FALSE(game.evaluate(game["Spell"], game.field(game["Spell"], "name"), {soldier}));
}

TEST_F(Formulas, InactiveTermsGiveTheirCause) {
  const Entity veteran = game.spawn_entity("Veteran");
  const StatTerms terms = game.stat_terms(veteran, game["Attack"]).value();
  ASSERT_EQ(terms.terms.size(), 1U);
  EXPECT_EQ(terms.terms[0].bonus, game["Major"]);
  EXPECT_EQ(terms.terms[0].at_most, Number::from_integer(50));
  std::vector<std::pair<TypeId, StatTerm::Status>> causes;
  causes.reserve(terms.inactive_terms.size());
  for (const StatTerm& term : terms.inactive_terms) causes.emplace_back(term.bonus, term.status);
  using enum StatTerm::Status;
  EXPECT_EQ(causes, (decltype(causes){{game["Charmed"], requirement_unmet},
                                      {game["Fury"], condition_unmet},
                                      {game["Minor"], outranked}}));
}

TEST_F(Formulas, AuraTermNamesItsSource) {
  const Entity drummer = game.spawn_entity("Drummer");
  const Entity soldier = game.spawn_entity("Soldier");
  Game::require_success(game.set_link(drummer, game["Near"], std::array{soldier, soldier}));
  EXPECT_EQ(game.get_link_members(drummer, game["Near"]), std::vector{soldier});
  const StatTerm term = game.stat_terms(soldier, game["Attack"]).value().terms.at(0);
  EXPECT_EQ(term.add, Number::from_integer(5));
  EXPECT_EQ(term.sources,
            (std::vector<BonusSource>{{BonusSource::Kind::link, game["Drummer"], 1, drummer}}));
}

TEST_F(Formulas, LinkUpdateReachesOnlyTheDifference) {
  const Entity drummer = game.spawn_entity("Drummer");
  const Entity leaving = game.spawn_entity("Soldier");
  const Entity staying = game.spawn_entity("Soldier");
  const Entity joining = game.spawn_entity("Soldier");
  Game::require_success(game.set_link(drummer, game["Near"], std::array{leaving, staying}));
  game.take_events();
  Game::require_success(game.apply(SetLink{drummer, game["Near"], {joining, staying}}));
  std::vector<Entity> changed;
  for (const Event& event : game.events()) {
    if (event.kind == EventKind::boni_changed) changed.push_back(event.entity);
  }
  EXPECT_EQ(changed, (std::vector{leaving, joining}));
  EXPECT_EQ(game.format_stat(leaving, "Attack"), "10");
  EXPECT_EQ(game.format_stat(joining, "Attack"), "15");
}

TEST_F(Formulas, IncomeChangesWithItsStat) {
  const Entity mercenary = game.spawn_entity("Mercenary");
  Game::require_success(game.advance(1000));
  change_health(mercenary, -60);
  Game::require_success(game.advance(1000));
  EXPECT_EQ(game.format_stockpile(1, "Gold"), "23");
}

TEST_F(Formulas, PacketCarriesLinkMembers) {
  const Entity drummer = game.spawn_entity("Drummer");
  const std::vector members{game.spawn_entity("Soldier"), game.spawn_entity("Soldier")};
  const std::vector<Command> sent{SetLink{drummer, game["Near"], members},
                                  SetLink{drummer, game["Near"]}};
  const std::vector<Command> received = game.decode(game.encode(sent)).value();
  ASSERT_EQ(received.size(), 2U);
  EXPECT_EQ(std::get<SetLink>(received[0]).members, members);
  EXPECT_TRUE(std::get<SetLink>(received[1]).members.empty());
  // A SetLink that announces 100 members and has none.
  EXPECT_FALSE(game.decode(Bytes{0x93, 1, 1, 0x90, 0x95, RQ_SET_LINK - 1, 0, 1, 0xff, 100}));
  EXPECT_TRUE(game.decode(Bytes{0x93, 1, 1, 0x90, 0x95, RQ_SET_LINK - 1, 0, 1, 0xff, 0}));
}

}  // namespace
}  // namespace reliquary::test
