#include <gtest/gtest.h>

#include <reliquary/world.hpp>

#include "support/heap.hpp"
#include "support/mods.hpp"
#include "support/random.hpp"

namespace reliquary::test {
namespace {

constexpr const char* mod = R"(
Might: {is: Stat}
Gold: {is: Resource}
Heal: {is: Ability}
Smite: {is: Ability}
Potion: {is: Item, stack_size: 5}
Relic: {is: Item}
Bible: {is: Item}
Sword: {is: Item, durability: 9}
Pack:
  is: Inventory
  slots: 6
  allowed_items:
    - Any: {is: InventoryItem, item: Item, boni: [Brawn: {is: StatBonus, stat: Might, add: 1}]}
    - Blade: {is: InventoryItem, item: Sword, enable_abilities: [Smite]}
    - Holy:
        is: InventoryItem
        item: Relic
        conflicts: [Bible]
        disable_abilities: [Heal]
        boni: [Alms: {is: ResourceBonus, resource: Gold, per_second: 0.5}]
Cart: {is: Pack, slots: 40}
Monk: {is: Unit, stats: {Might: 1}, abilities: [TransferItem, Heal, Pack]}
Trader: {is: Monk, abilities: {add: [Cart]}}
)";

TEST(Allocation, SteadyTransfersAndReadsAllocateNothing) {
  World world{load_graph(mod)};
  const std::vector items{world.type("m.Potion"), world.type("m.Relic"), world.type("m.Bible"),
                          world.type("m.Sword")};
  const TypeId might = world.type("m.Might");
  const TypeId heal = world.type("m.Heal");
  std::vector<Entity> units;
  for (std::uint32_t i = 0; i < 16; ++i) {
    units.push_back(world.spawn(world.type(i % 4 == 0 ? "m.Trader" : "m.Monk"), PlayerId{i % 3}));
    ASSERT_TRUE(world.give(units.back(), items[i % items.size()], 4).complete());
  }

  Random random{1};
  std::int64_t moved = 0;
  const auto count_allocations = [&] {
    const HeapMeter meter;
    for (int i = 0; i < 20'000; ++i) {
      world.clear_events();
      const Transfer order{random.pick_from(units), random.pick_from(units),
                           random.pick_from(items), random.next_between(1, 3)};
      const std::int64_t expected_count = world.ask(order).moved;
      moved += world.apply(order).moved;
      if (expected_count > 0 && world.has_ability(order.giver, heal))
        (void)world.get_stat(order.giver, might);
    }
    return meter.get_allocation_count();
  };
  count_allocations();
  EXPECT_EQ(count_allocations(), 0);
  EXPECT_GT(moved, 10'000);
}

TEST(Allocation, MeterCountsPlainAndOverAlignedBlocks) {
  struct alignas(64) CacheLine {
    char bytes[64];
  };
  const HeapMeter meter;
  {
    const std::vector<char> plain(1000);
    const std::vector<CacheLine> aligned(100);
    EXPECT_GE(meter.get_live_bytes(), 7400);
  }
  EXPECT_EQ(meter.get_allocation_count(), 2);
  EXPECT_EQ(meter.get_live_bytes(), 0);
  EXPECT_GE(meter.get_peak_bytes(), 7400);
}

}  // namespace
}  // namespace reliquary::test
