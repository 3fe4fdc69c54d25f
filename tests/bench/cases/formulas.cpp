// Equipment, formulas and scopes, as the world grows.

#include <span>

#include "bench/scaling/battle_fixture.hpp"

namespace reliquary::bench {
namespace {

template <class Interface>
struct HeroFixture : BattleFixture<Interface> {
  // A hero and its army are eight entities.
  HeroFixture(std::size_t size, std::uint64_t seed)
      : BattleFixture<Interface>{size / 16 * 2, seed, "Hero"} {}
};

// Every player holds a banner, which has an Owned, an Allied and a Hostile bonus.
template <std::uint32_t player_count>
struct Banners {
  template <class Interface>
  struct Fixture : BattleFixture<Interface> {
    Fixture(std::size_t size, std::uint64_t seed)
        : BattleFixture<Interface>{size, seed, "Soldier", player_count} {
      for (const Entity unit : std::span{this->units}.first(player_count)) {
        require_success(this->world.give(unit, this->find_type("Banner")));
      }
    }
  };
};

// Measures a transfer of `item_name` to a random unit, `step(unit, next_unit)` and a transfer back.
Sample measure_round_trip(auto& fixture, const char* item_name, auto step) {
  const TypeId item = fixture.find_type(item_name);
  const Entity giver = fixture.world.spawn(fixture.find_type("Soldier"));
  require_success(fixture.world.give(giver, item));
  const Sample sample = fixture.measure_random_pairs([&](Entity unit, Entity other) {
    require_success(fixture.world.transfer(giver, unit, item, 1));
    const std::int64_t checksum = step(unit, other);
    require_success(fixture.world.transfer(unit, giver, item, 1));
    return checksum;
  });
  require_success(fixture.world.destroy(giver));
  return sample;
}

void run_stat_cases(Bench& bench) {
  compare_sizes<BattleFixture>(bench, "formula/read", 1'000, [](auto& fixture) {
    return fixture.measure_random_pairs(
        [&](Entity unit, Entity) { return fixture.read_stat(unit, fixture.health); });
  });
  compare_sizes<BattleFixture>(bench, "formula/transfer-back", 1'000, [](auto& fixture) {
    return measure_round_trip(fixture, "Coin", [](Entity, Entity) { return 1; });
  });
  compare_sizes<BattleFixture>(bench, "formula/equip-read", 1'000, [](auto& fixture) {
    return measure_round_trip(fixture, "Belt", [&](Entity unit, Entity) {
      return fixture.read_stat(unit, fixture.health);
    });
  });
  compare_sizes<HeroFixture>(bench, "formula/equip-army", 1'000, [](auto& fixture) {
    return measure_round_trip(fixture, "Belt", [&](Entity hero, Entity) {
      // The hero's first troop was created right after it.
      return fixture.read_stat(Entity{hero.index + 1, hero.generation}, fixture.attack);
    });
  });
  // The change of the pool turns a bonus on, and its reversal turns it off.
  compare_sizes<BattleFixture>(bench, "formula/pool-condition", 1'000, [](auto& fixture) {
    return fixture.measure_random_pairs([&](Entity unit, Entity) {
      require_success(fixture.world.change_pool(unit, fixture.health, Number::from_integer(-6000)));
      const std::int64_t attack = fixture.read_stat(unit, fixture.attack);
      require_success(fixture.world.change_pool(unit, fixture.health, Number::from_integer(6000)));
      return attack;
    });
  });
}

// Each step shifts a link of `member_count` members by a tenth, and reads a new member's stat.
Sample measure_link_update(auto& fixture, std::size_t member_count, std::size_t step_count) {
  const Entity hero = fixture.world.spawn(fixture.find_type("Hero"), PlayerId{1});
  const std::size_t window_count = fixture.units.size() - member_count;
  const Sample sample = measure_steps(fixture.world, step_count, [&](std::size_t i) {
    const auto members =
        std::span{fixture.units}.subspan(i * (member_count / 10) % window_count, member_count);
    require_success(fixture.world.set_link(hero, fixture.nearby, members));
    return fixture.read_stat(members.back(), fixture.attack);
  });
  require_success(fixture.world.destroy(hero));
  return sample;
}

// Links a new hero to every unit of `fixture`.
Entity spawn_linked_hero(auto& world, const auto& fixture) {
  const Entity hero = world.spawn(fixture.find_type("Hero"), PlayerId{1});
  require_success(world.set_link(hero, fixture.nearby, fixture.units));
  world.clear_events();
  return hero;
}

void run_link_cases(Bench& bench) {
  compare_sizes<BattleFixture>(bench, "link/update", 1'000, [](auto& fixture) {
    return measure_link_update(fixture, 20, 20'000);
  });
  // The link holds half of the world, so the time is per member.
  compare_sizes<BattleFixture>(bench, "link/update-large", 1'000, [](auto& fixture) {
    const std::size_t member_count = fixture.units.size() / 2;
    Sample sample = measure_link_update(fixture, member_count, 20);
    sample.ns /= static_cast<double>(member_count);
    return sample;
  });
  // The source of a link to every unit loses and regains health.
  compare_sizes<BattleFixture>(bench, "link/source-pool", 1'000, [](auto& fixture) {
    auto world = fixture.world;
    const Entity hero = spawn_linked_hero(world, fixture);
    return measure_steps(world, 2'000, [&](std::size_t i) {
      const Number change = Number::from_integer(i % 2 == 0 ? -1 : 1);
      return require_success(world.change_pool(hero, fixture.health, change)).done;
    });
  });
  // Members of a link to every unit are destroyed.
  compare_sizes<BattleFixture>(bench, "link/destroy-member", 1'000, [](auto& fixture) {
    auto world = fixture.world;
    spawn_linked_hero(world, fixture);
    return measure_steps(world, 1'000, [&](std::size_t i) {
      return require_success(world.destroy(fixture.units[i * (fixture.units.size() / 1'000)])).done;
    });
  });
}

void run_player_scope_cases(Bench& bench) {
  // One more banner comes and goes, and an enemy's stat is read meanwhile.
  const auto measure_banner = [](auto& fixture) {
    return measure_round_trip(fixture, "Banner", [&](Entity, Entity enemy) {
      return fixture.read_stat(enemy, fixture.armor);
    });
  };
  compare_sizes<Banners<8>::Fixture>(bench, "scope/8-players", 1'000, measure_banner);
  compare_sizes<Banners<250>::Fixture>(bench, "scope/250-players", 1'000, measure_banner);
  // An effect on all entities of a player who owns ten.
  compare_sizes<BattleFixture>(bench, "scope/owned-effect", 1'000, [](auto& fixture) {
    auto world = fixture.world;
    Entity caster;
    for (int i = 0; i < 10; ++i) caster = world.spawn(fixture.find_type("Soldier"), PlayerId{9});
    return measure_steps(world, 1'000, [&, tax = fixture.find_type("Tax")](std::size_t) {
      return require_success(world.apply_effect(caster, tax)).done;
    });
  });
}

const Suite derived_stats{42, run_stat_cases};
const Suite links{43, run_link_cases};
const Suite player_scopes{44, run_player_scope_cases};

}  // namespace
}  // namespace reliquary::bench
