// Game commands, and operations on a whole world.

#include "bench/scaling/world_fixture.hpp"

namespace reliquary::bench {
namespace {

// Every hero's timer expires at a different instant.
template <class Interface>
struct TimerFixture : WorldFixture<Interface> {
  TimerFixture(std::size_t size, std::uint64_t seed) : WorldFixture<Interface>{size, seed} {
    for (const Entity hero : this->heroes) {
      require_success(this->world.use(hero, this->charm));
      require_success(this->world.advance(1));
      this->world.clear_events();
    }
  }
};

// Each case measures one command, or a pair.
void run_command_cases(Bench& bench) {
  compare_sizes<WorldFixture>(bench, "game/spawn-destroy", 1'000, [](auto& fixture) {
    return fixture.measure_random_pairs(
        [&fixture, sword = fixture.find_type("Sword")](Entity, Entity) {
          return require_success(fixture.world.destroy(fixture.world.spawn(sword))).done;
        });
  });
  compare_sizes<WorldFixture>(bench, "game/convert-back", 1'000, [](auto& fixture) {
    (void)fixture.world.research(PlayerId{2}, fixture.find_type("Drill"));
    return fixture.measure_random_pairs([&fixture](Entity hero, Entity) {
      require_success(fixture.world.convert(hero, PlayerId{2}));
      return require_success(fixture.world.convert(hero, fixture.player)).done;
    });
  });
  compare_sizes<WorldFixture>(bench, "game/advance-idle", 10'000, [](auto& fixture) {
    (void)fixture.world.give(fixture.heroes[0], fixture.find_type("Banner"));  // for an income
    return fixture.measure_random_pairs(
        [&fixture](Entity, Entity) { return require_success(fixture.world.advance(16)).done; });
  });
  // A banner is dropped and picked up, and each time another hero's stat is read.
  compare_sizes<WorldFixture>(bench, "game/player-wide", 10'000, [](auto& fixture) {
    const TypeId banner = fixture.find_type("Banner");
    Entity banner_pile = fixture.world.spawn(banner);
    return fixture.measure_random_pairs([&](Entity hero, Entity other) {
      require_success(fixture.world.pickup(hero, banner_pile));
      const std::int64_t boosted_stat = fixture.world.get_stat(other, fixture.might)->millionths;
      banner_pile = require_success(fixture.world.drop(hero, banner, 1)).entity;
      return boosted_stat - fixture.world.get_stat(other, fixture.might)->millionths;
    });
  });
}

// Each case reports the time per hero.
void run_whole_world_cases(Bench& bench) {
  compare_sizes<TimerFixture>(bench, "world/timers", 1'000, [](auto& fixture) {
    return fixture.measure_per_hero([&](auto& world) {
      require_success(world.advance(1'000'000));
      return world.get_stat(fixture.heroes.back(), fixture.might)->millionths;
    });
  });
  const auto compare_world_case = [&](const char* name, auto work) {
    compare_sizes<WorldFixture>(bench, std::string{"world/"} + name, 1'000, [work](auto& fixture) {
      return fixture.measure_per_hero([&](auto& world) { return work(fixture, world); });
    });
  };
  compare_world_case("research", [](auto& fixture, auto& world) {
    require_success(world.research(fixture.player, fixture.find_type("Drill")));
    return world.get_stat(fixture.heroes.back(), fixture.might)->millionths;
  });
  compare_world_case("reload", [](auto& fixture, auto& world) {
    return require_success(world.reload(fixture.rules)).done;
  });
  compare_world_case("copy", [](auto& fixture, auto& world) {
    world = fixture.world;
    return world.get_entity_count() - fixture.heroes.size();
  });
  compare_world_case("hash", [](auto&, auto& world) { return world.hash() != 0; });
  compare_world_case("save",
                     [](auto&, auto& world) { return world.save() != decltype(world.save()){}; });
  compare_sizes<WorldFixture>(bench, "world/open", 1'000, [](auto& fixture) {
    return fixture.measure_per_hero([&fixture, save = fixture.world.save()](auto& world) {
      return world.count_saved_entities(fixture.rules, save) - fixture.heroes.size();
    });
  });
}

const Suite commands{40, run_command_cases};
const Suite whole_worlds{41, run_whole_world_cases};

}  // namespace
}  // namespace reliquary::bench
