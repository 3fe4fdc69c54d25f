#pragma once

#include <vector>

#include "world_fixture.hpp"

namespace reliquary::bench {

inline constexpr const char* battle_mod = R"(
Health: {is: Pool}
Mana: {is: Pool}
Strength: {is: Stat}
Attack: {is: Stat}
Armor: {is: Stat}
Nearby: {is: Link}
Hit: {is: Signal}
Vigor: {is: StatBonus, stat: Health, add: 25 * Strength}
Rage: {is: StatBonus, stat: Attack, percent: 50, when: amount(Health) < 0.5 * Health}
Drums: {is: StatBonus, stat: Attack, add: 0.1 * base(Attack), scope: Nearby, max_stacks: 1}
Leadership: {is: StatBonus, stat: Attack, add: carrier.Strength, scope: Contents}
Morale: {is: StatBonus, stat: Armor, add: 1, scope: Allied, max_stacks: 1}
Dread: {is: StatBonus, stat: Armor, add: -1, scope: Hostile, max_stacks: 1}
Discipline: {is: StatBonus, stat: Armor, add: 2, scope: Owned}
Coin: {is: Item}
Belt: {is: Item, equip_stats: {Strength: 3}}
Banner: {is: Item, equip_boni: [Discipline, Morale, Dread]}
Wand: {is: Item}
Troop: {is: Item, unique: true, stats: {Attack: 5}}
Wound: {is: ChangePool, pool: Health, amount: -0.001 * Attack}
Tax: {is: ChangePool, pool: Mana, amount: -0.001, scope: Owned}
Pack:
  is: Inventory
  slots: 6
  allowed_items: [Equipment: {is: InventoryItem, item: Item, equips: true}]
Soldier:
  is: Unit
  stats: {Health: 10000, Mana: 10000, Strength: 4, Attack: 10, Armor: 5}
  boni: [Vigor, Rage]
  abilities:
    - TransferItem
    - Pack
    - Strike: {is: Trigger, event: Hit, effects: [Wound]}
    - Zap:
        is: UseItem
        item: Wand
        consumes: 0
        cost: {Mana: 0.001}
        cooldown: Recharge
        effects: [Wound]
Recharge: {is: Cooldown, seconds: 0.5}
Bleeder:
  is: Soldier
  abilities: {add: [Bleed: {is: Trigger, every: 1, effects: [Wound]}]}
Hero:
  is: Soldier
  boni: {add: [Drums, Leadership]}
  abilities:
    add:
      - Army:
          is: Inventory
          slots: 7
          starts_with: {Troop: 7}
          allowed_items: [Troops: {is: InventoryItem, item: Troop}]
)";

// `size` units of one type, assigned in turn to players in two teams, in a mod that uses formulas,
// scopes, triggers and cooldowns.
template <class Interface>
struct BattleFixture {
  BattleFixture(std::size_t size, std::uint64_t seed, const std::string& unit_name = "Soldier",
                std::uint32_t player_count = 8)
      : indexes{make_random_indexes(size, seed)} {
    for (std::uint32_t player = 1; player <= player_count; ++player) {
      require_success(world.set_team(PlayerId{player}, 1 + player % 2));
    }
    const TypeId unit_type = find_type(unit_name);
    for (std::uint32_t i = 0; i < size; ++i) {
      units.push_back(
          require_success(world.spawn(unit_type, PlayerId{1 + i % player_count})).entity);
      // Spreads the periodic triggers over the 20 frames of a second.
      if ((i + 1) % (size / 20) == 0) require_success(world.advance(50));
      world.clear_events();
    }
  }

  [[nodiscard]] TypeId find_type(const std::string& name) const { return world.type("m." + name); }

  // Measures `step(unit, next_unit)` on random units. The next unit is in the other team.
  template <class Step>
  Sample measure_random_pairs(Step step, std::size_t step_count = 20'000) {
    return measure_steps(world, step_count, [&](std::size_t i) {
      return step(units[indexes[i]], units[indexes[i] ^ 1U]);
    });
  }

  [[nodiscard]] std::int64_t read_stat(Entity entity, TypeId stat) const {
    return world.get_stat(entity, stat)->millionths;
  }

  const decltype(Interface::load("")) rules = Interface::load(battle_mod);
  Interface world{rules};
  const TypeId health = find_type("Health");
  const TypeId attack = find_type("Attack");
  const TypeId armor = find_type("Armor");
  const TypeId nearby = find_type("Nearby");
  std::vector<std::uint32_t> indexes;
  std::vector<Entity> units;
};

}  // namespace reliquary::bench
