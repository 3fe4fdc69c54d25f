// Triggers and cooldowns, as the world grows.

#include "bench/scaling/battle_fixture.hpp"

namespace reliquary::bench {
namespace {

// Every unit has a trigger that fires each second.
template <class Interface>
struct PeriodicFixture : BattleFixture<Interface> {
  PeriodicFixture(std::size_t size, std::uint64_t seed)
      : BattleFixture<Interface>{size, seed, "Bleeder"} {}
};

template <class Interface>
struct WandFixture : BattleFixture<Interface> {
  WandFixture(std::size_t size, std::uint64_t seed) : BattleFixture<Interface>{size, seed} {
    for (const Entity unit : this->units) require_success(this->world.give(unit, wand));
    this->world.clear_events();
  }

  const TypeId wand = this->find_type("Wand");
};

// Returns how many of the pending events report a changed pool, and clears them all.
std::uint64_t drain_pool_events(auto& world) {
  std::uint64_t count = 0;
  for (const auto& event : world.events()) {
    count += static_cast<EventKind>(event.kind) == EventKind::pool_changed;
  }
  world.clear_events();
  return count;
}

constexpr std::size_t operation_count = 100'000;

void run_trigger_cases(Bench& bench) {
  // The time per firing, in frames of 50 ms.
  compare_sizes<PeriodicFixture>(bench, "trigger/periodic", 1'000, [](auto& fixture) {
    Sample sample;
    sample.ns = measure_ns([&] {
      for (std::size_t frame = 0; frame < 20 * operation_count / fixture.units.size(); ++frame) {
        require_success(fixture.world.advance(50));
        sample.checksum += drain_pool_events(fixture.world);
      }
    });
    sample.ns /= operation_count;
    return sample;
  });
  compare_sizes<BattleFixture>(bench, "trigger/signal", 1'000, [](auto& fixture) {
    return fixture.measure_random_pairs(
        [&, hit = fixture.find_type("Hit")](Entity unit, Entity enemy) {
          require_success(fixture.world.send_signal(unit, hit, enemy));
          return drain_pool_events(fixture.world);
        });
  });
  // The time per use, including the return of its charge.
  compare_sizes<WandFixture>(bench, "trigger/use-cooldown", 1'000, [](auto& fixture) {
    const std::size_t size = fixture.units.size();
    return measure_steps(fixture.world, operation_count, [&](std::size_t i) {
      if (i % (size / 20) == 0) require_success(fixture.world.advance(50));
      return require_success(fixture.world.use(fixture.units[i % size], fixture.wand)).done;
    });
  });
  // The time per call, while every unit waits for a signal and one has a periodic trigger.
  compare_sizes<BattleFixture>(bench, "trigger/advance-idle", 1'000, [](auto& fixture) {
    const Entity bleeder = fixture.world.spawn(fixture.find_type("Bleeder"));
    const Sample sample = measure_steps(fixture.world, operation_count, [&](std::size_t) {
      return require_success(fixture.world.advance(1)).done;
    });
    require_success(fixture.world.destroy(bleeder));
    return sample;
  });
}

const Suite triggers{45, run_trigger_cases};

}  // namespace
}  // namespace reliquary::bench
