// Mods in which one count grows.

#include <format>

#include "bench/scaling/scaling.hpp"
#include "support/heap.hpp"

namespace reliquary::bench {
namespace {

// Concatenates `pattern` formatted with each index below `count`.
std::string repeat_pattern(std::size_t count, std::string_view pattern) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += std::vformat(pattern, std::make_format_args(i));
  return text;
}

std::string make_trader_mod(const std::string& abilities) {
  return "Might: {is: Stat}\nBrawn: {is: StatBonus, stat: Might, add: 1}\n"
         "Coin: {is: Item}\nAny: {is: InventoryItem, item: Item, boni: [Brawn]}\n"
         "Trader: {is: Unit, stats: {Might: 1}, abilities: [TransferItem, " +
         abilities + "]}\n";
}

std::string make_slots_mod(std::size_t slots) {
  return "Rock: {is: Item}\n" +
         make_trader_mod(std::format("Pack: {{is: Inventory, slots: {}, "
                                     "allowed_items: [Any], starts_with: {{Rock: {}}}}}",
                                     slots, slots - 1));
}

// The coin disables one ability and enables another.
std::string make_abilities_mod(std::size_t abilities) {
  return "Skill: {is: Ability}\nHaggle: {is: Ability}\n"
         "Purse: {is: InventoryItem, item: Coin, disable_abilities: [Skill0], "
         "enable_abilities: [Haggle]}\n" +
         repeat_pattern(abilities, "Skill{0}: {{is: Skill}}\n") +
         make_trader_mod(repeat_pattern(abilities, "Skill{0}, ") +
                         "Pack: {is: Inventory, slots: 6, allowed_items: [Purse]}");
}

// A tenth as many inventories as items, each with an entry for one item and one for all.
std::string make_types_mod(std::size_t items) {
  return repeat_pattern(items, "Item{0}: {{is: Item}}\n") +
         repeat_pattern(
             items / 10,
             "Holder{0}: {{is: Trader, abilities: {{add: [Pack: {{is: Inventory, slots: 6, "
             "allowed_items: [Any, Own: {{is: InventoryItem, item: Item{0}, conflicts: [Coin]}}]"
             "}}]}}}}\n") +
         make_trader_mod("PickupItem");
}

// Each Tech changes a bonus of its own.
std::string make_techs_mod(std::size_t techs) {
  return make_types_mod(1000) +
         repeat_pattern(techs,
                        "Skill{0}: {{is: StatBonus, stat: Might}}\n"
                        "Tech{0}: {{is: Tech, patches: [Up: {{patch: Skill{0}, add: 1}}, "
                        "Use: {{patch: Any, boni: {{add: [Skill{0}]}}}}]}}\n");
}

template <std::string (*mod)(std::size_t)>
struct LoadedMod {
  template <class Interface>
  struct Fixture {
    using World = Interface;
    Fixture(std::size_t count, std::uint64_t) : size{count}, rules{Interface::load(mod(count))} {}
    std::size_t size;
    decltype(Interface::load("")) rules;
  };
};

// Measures one transfer of a coin between two traders, and a read of the receiver's stat.
template <class Fixture>
Sample measure_coin_transfer(const Fixture& fixture) {
  typename Fixture::World world{fixture.rules};
  const TypeId coin = world.type("m.Coin");
  const TypeId might = world.type("m.Might");
  const Entity traders[] = {world.spawn(world.type("m.Trader")),
                            world.spawn(world.type("m.Trader"))};
  require_success(world.give(traders[0], coin));
  return measure_steps(world, 4'000, [&](std::size_t i) {
    require_success(world.transfer(traders[i % 2], traders[1 - i % 2], coin, 1));
    return world.get_stat(traders[1 - i % 2], might).has_value();
  });
}

// Spawns a holder of each type, and gives each item type to one of them.
template <class World>
void use_every_type(World& world, std::size_t items, PlayerId player = {}) {
  for (std::size_t holder_type = 0; holder_type < items / 10; ++holder_type) {
    const Entity holder = world.spawn(world.type("m.Holder" + std::to_string(holder_type)), player);
    for (std::size_t i = 0; i < 10; ++i) {
      const TypeId item = world.type("m.Item" + std::to_string(holder_type * 10 + i));
      (void)world.give(holder, item);
    }
    world.clear_events();
  }
}

void run_large_rules_cases(Bench& bench) {
  const auto coin = [](auto& fixture) { return measure_coin_transfer(fixture); };
  compare_sizes<LoadedMod<make_slots_mod>::Fixture>(bench, "rules/slots", 40, coin);
  compare_sizes<LoadedMod<make_abilities_mod>::Fixture>(bench, "rules/abilities", 5, coin);
  // For each item type: a new world, and the first use of every type.
  compare_sizes<LoadedMod<make_types_mod>::Fixture>(
      bench, "rules/types", 100, []<class Fixture>(Fixture& fixture) {
        Sample sample;
        sample.ns = measure_ns([&] {
                      typename Fixture::World world{fixture.rules};
                      use_every_type(world, fixture.size);
                      sample.checksum = world.get_entity_count() * 10 / fixture.size;
                    }) /
                    static_cast<double>(fixture.size);
        return sample;
      });
  // For each research, as eight players with 100 holders each take the Techs in different orders.
  compare_sizes<LoadedMod<make_techs_mod>::Fixture>(
      bench, "rules/techs", 1, []<class Fixture>(Fixture& fixture) {
        typename Fixture::World world{fixture.rules};
        for (std::uint32_t player = 0; player < 8; ++player) {
          use_every_type(world, 1000, PlayerId{player});
        }
        Sample sample = measure_steps(world, 8 * fixture.size, [&](std::size_t i) {
          const std::string tech = "m.Tech" + std::to_string((i / 8 + i % 8 * 7) % fixture.size);
          return require_success(
                     world.research(PlayerId{static_cast<std::uint32_t>(i % 8)}, world.type(tech)))
              .done;
        });
        sample.checksum /= fixture.size;
        return sample;
      });
}

double measure_bytes_per_type(std::size_t items) {
  const Graph graph = CppWorld::load(make_types_mod(items));
  const test::HeapMeter meter;
  World world{graph};
  use_every_type(world, items);
  return static_cast<double>(meter.get_live_bytes()) / static_cast<double>(items);
}

void run_type_memory_cases(Bench& bench) {
  if (!bench.is_selected("memory/types/10k")) return;
  bench.compare_bytes("memory/types/10k", measure_bytes_per_type(10'000), "at 100",
                      measure_bytes_per_type(100));
}

const Suite large_rules{50, run_large_rules_cases};
const Suite type_memory{91, run_type_memory_cases};

}  // namespace
}  // namespace reliquary::bench
