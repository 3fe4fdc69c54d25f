#pragma once

#include <vector>

#include "scaling.hpp"
#include "support/random.hpp"

namespace reliquary::bench {

inline constexpr const char* hero_mod = R"(
Gold: {is: Resource}
Health: {is: Pool}
Might: {is: Stat}
Armor: {is: Stat}
Speed: {is: Stat}
Smite: {is: Ability}
Potion: {is: Item, stack_size: 5, value: 7}
Ring: {is: Item}
Charm: {is: Item}
Banner: {is: Item}
Sword: {is: Item, durability: 1000000}
Any: {is: InventoryItem, item: Item}
Sack: {is: Item, abilities: [Inside: {is: Inventory, slots: 2, allowed_items: [Any], starts_with: {Potion: 3}}]}
Chest: {is: Item, abilities: [Inside: {is: Inventory, slots: 2, allowed_items: [Any], starts_with: {Sack: 2}}]}
Brawn: {is: StatBonus, stat: Might, add: 2}
Rage: {is: StatBonus, stat: Might, percent: 10}
Zeal: {is: StatBonus, stat: Might, add: 1, player_wide: [Hero]}
Alms: {is: ResourceBonus, resource: Gold, per_second: 0.5}
Pack:
  is: Inventory
  slots: 6
  starts_with: {Potion: 3, Ring: 1, Charm: 1}
  allowed_items:
    - Any
    - Rings: {is: InventoryItem, item: Ring, items_per_slot: 2, boni: [Brawn], enable_abilities: [Smite]}
    - Charms: {is: InventoryItem, item: Charm, items_per_slot: 2, boni: [Rage]}
    - Banners: {is: InventoryItem, item: Banner, boni: [Zeal, Alms]}
Hero:
  is: Unit
  stats: {Health: 100, Might: 10, Armor: 1, Speed: 3}
  abilities:
    - PickupItem
    - DropItem
    - TransferItem
    - Pack
    - Drink: {is: UseItem, item: Potion, effects: [Sting: {is: ChangePool, pool: Health, amount: -0.001}]}
    - Pray: {is: UseItem, item: Charm, consumes: 0, effects: [Bless: {is: GrantBonus, bonus: Brawn, seconds: 1000}]}
Shop:
  is: Building
  abilities:
    - Buy: {is: Exchange, gives: {Potion: 1}, price: {Gold: 1}}
    - Sell: {is: Exchange, takes: {Potion: 1}, price: {Gold: -2}}
Drill: {is: Tech, patches: [Harder: {patch: Brawn, add: 3}, Wider: {patch: Pack, slots: 5}]}
)";

// Returns 50,000 random indexes below `size`.
inline std::vector<std::uint32_t> make_random_indexes(std::size_t size, std::uint64_t seed) {
  test::Random random{seed};
  std::vector<std::uint32_t> indexes(50'000);
  for (std::uint32_t& index : indexes) index = static_cast<std::uint32_t>(random.next() % size);
  return indexes;
}

// Heroes of one player with three potions, a ring and a charm each, beside a shop and a pile.
template <class Interface>
struct WorldFixture {
  struct Pair {
    Entity hero;
    Entity other;
  };

  WorldFixture(std::size_t size, std::uint64_t seed) {
    const TypeId hero = find_type("Hero");
    for (std::size_t i = 0; i < size; ++i) {
      heroes.push_back(require_success(world.spawn(hero, player)).entity);
      world.clear_events();
    }
    for (const std::uint32_t index : make_random_indexes(size, seed)) {
      pairs.push_back({heroes[index], heroes[(index + size / 2) % size]});
    }
    // Earns the gold for the first purchase.
    require_success(world.exchange(heroes[0], shop, find_type("Shop.Sell")));
    require_success(world.give(heroes[0], potion));
  }

  [[nodiscard]] TypeId find_type(const std::string& name) const { return world.type("m." + name); }

  // Measures `step(hero, other)` on random pairs. It must leave the state of both unchanged.
  template <class Step>
  Sample measure_random_pairs(Step step) {
    return measure_steps(world, pairs.size(),
                         [&](std::size_t i) { return step(pairs[i].hero, pairs[i].other); });
  }

  // Measures `work` on a fresh copy of the world, divided by the number of heroes.
  template <class Work>
  Sample measure_per_hero(Work work) const {
    Interface copy = world;
    Sample sample;
    sample.ns =
        measure_ns([&] { sample.checksum = work(copy); }) / static_cast<double>(heroes.size());
    return sample;
  }

  static constexpr PlayerId player{1};
  const decltype(Interface::load("")) rules = Interface::load(hero_mod);
  Interface world{rules};
  const TypeId potion = find_type("Potion");
  const TypeId ring = find_type("Ring");
  const TypeId charm = find_type("Charm");
  const TypeId might = find_type("Might");
  const Entity shop = world.spawn(find_type("Shop"));
  const Entity pile = world.spawn(potion);
  std::vector<Entity> heroes;
  std::vector<Pair> pairs;
};

}  // namespace reliquary::bench
