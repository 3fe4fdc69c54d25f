// Steady triggers, signals, uses with cooldowns and link updates.

#include <gtest/gtest.h>

#include <algorithm>
#include <reliquary/world.hpp>
#include <span>
#include <vector>

#include "support/heap.hpp"
#include "support/mods.hpp"

namespace reliquary::test {
namespace {

constexpr const char* battle_mod = R"(
Health: {is: Pool}
Mana: {is: Pool}
Attack: {is: Stat}
Nearby: {is: Link}
Hit: {is: Signal}
Roar: {is: Signal}
Wand: {is: Item}
Recharge: {is: Cooldown, seconds: 0.5}
Wound: {is: ChangePool, pool: Health, amount: -0.01 * Attack}
Rage: {is: StatBonus, stat: Attack, percent: 50, when: amount(Health) < 0.5 * Health}
Drums: {is: StatBonus, stat: Attack, add: 0.1 * base(Attack), scope: Nearby}
Soldier:
  is: Unit
  stats: {Health: 1000, Mana: 1000, Attack: 10}
  boni: [Rage]
  abilities:
    - Pack:
        is: Inventory
        slots: 2
        starts_with: {Wand: 1}
        allowed_items: [Any: {is: InventoryItem, item: Item}]
    - Strike: {is: Trigger, event: Hit, effects: [Wound]}
    - Bleed: {is: Trigger, every: 1, effects: [Wound]}
    - Zap: {is: UseItem, item: Wand, consumes: 0, cost: {Mana: 1}, cooldown: Recharge, effects: [Wound]}
Hero:
  is: Soldier
  boni: {add: [Drums]}
  abilities:
    add:
      - Frighten:
          is: Trigger
          event: Roar
          effects: [Terror: {is: ChangePool, pool: Health, amount: -1, scope: Hostile}]
)";

// The size exceeds every inline buffer of the runtime.
constexpr std::int64_t soldier_count = 400;
constexpr std::int64_t battle_frame_count = 10;

class MechanicsAllocation : public testing::Test {
 protected:
  MechanicsAllocation() {
    for (std::int64_t i = 0; i < soldier_count; ++i) {
      soldiers_.push_back(world_.spawn(world_.type("m.Soldier"), PlayerId{2}));
    }
  }

  // Expects that `run_frame(frame_index)` allocates nothing after a warm-up, and that each frame
  // raises `expected_count` events of `kind`.
  void expect_no_allocation(EventKind kind, std::int64_t expected_count, auto run_frame) {
    const auto run_frames = [&] {
      std::int64_t event_count = 0;
      for (std::size_t frame = 0; frame < battle_frame_count; ++frame) {
        world_.clear_events();
        run_frame(frame);
        event_count += std::ranges::count(world_.events(), kind, &Event::kind);
      }
      return event_count;
    };
    run_frames();
    const HeapMeter meter;
    const std::int64_t event_count = run_frames();
    EXPECT_EQ(meter.get_allocation_count(), 0);
    EXPECT_EQ(event_count, expected_count * battle_frame_count);
  }

  World world_{load_graph(battle_mod)};
  const Entity hero_ = world_.spawn(world_.type("m.Hero"), PlayerId{1});
  std::vector<Entity> soldiers_;
};

TEST_F(MechanicsAllocation, PeriodicTriggersAllocateNothing) {
  expect_no_allocation(EventKind::pool_changed, soldier_count + 1,
                       [&](std::size_t) { EXPECT_TRUE(world_.advance(1000)); });
}

TEST_F(MechanicsAllocation, SignalsAllocateNothing) {
  const TypeId hit = world_.type("m.Hit");
  expect_no_allocation(EventKind::pool_changed, soldier_count, [&](std::size_t) {
    for (const Entity soldier : soldiers_) {
      EXPECT_TRUE(world_.apply(SendSignal{hero_, hit, soldier}));
    }
  });
}

TEST_F(MechanicsAllocation, EffectsWithManyRecipientsAllocateNothing) {
  const TypeId roar = world_.type("m.Roar");
  expect_no_allocation(EventKind::pool_changed, soldier_count,
                       [&](std::size_t) { EXPECT_TRUE(world_.apply(SendSignal{hero_, roar})); });
}

TEST_F(MechanicsAllocation, UsesWithCooldownsAllocateNothing) {
  const TypeId wand = world_.type("m.Wand");
  // Each charge is spent and returns.
  expect_no_allocation(EventKind::charges_changed, 2 * soldier_count, [&](std::size_t) {
    for (const Entity soldier : soldiers_) EXPECT_TRUE(world_.use(soldier, wand, hero_));
    EXPECT_TRUE(world_.advance(500));
  });
}

TEST_F(MechanicsAllocation, LinkUpdatesAllocateNothing) {
  const TypeId nearby = world_.type("m.Nearby");
  const TypeId attack = world_.type("m.Attack");
  // In each frame 20 members leave and 20 join.
  expect_no_allocation(EventKind::boni_changed, 40, [&](std::size_t frame) {
    const auto members = std::span{soldiers_}.subspan(frame % 2 * 20, 300);
    EXPECT_TRUE(world_.set_link(hero_, nearby, members));
    EXPECT_EQ(world_.get_stat(members.back(), attack), Number::from_integer(11));
  });
}

}  // namespace
}  // namespace reliquary::test
