#include <format>
#include <optional>

#include "runtime/game.hpp"
#include "support/heap.hpp"

namespace reliquary::test {
namespace {

class ResearchMemory : public testing::TestWithParam<std::uint32_t> {
 protected:
  static constexpr std::uint32_t type_count = 1000;
  static constexpr std::uint32_t tech_count = 200;

  static std::string generate_mod_text() {
    std::string text = "Speed: {is: Stat}\n";
    for (std::uint32_t i = 0; i < type_count; ++i) {
      text += std::format("Unit{}: {{is: Unit, stats: {{Speed: 1}}}}\n", i);
    }
    for (std::uint32_t i = 0; i < tech_count; ++i) {
      text += std::format(
          "Tech{0}: {{is: Tech, patches: [P: {{patch: Unit{0}, stats: {{with: {{Speed: "
          "2}}}}}}]}}\n",
          i);
    }
    return text;
  }
};

// Each player has another research order, so no two share their rules.
TEST_P(ResearchMemory, OpenAndReloadNeedMemoryOfTheOrderOfTheLiveWorld) {
  const Graph graph = load_graph(generate_mod_text());
  const auto measure_peak_bytes = [](auto operation) {
    const HeapMeter meter;
    operation();
    return meter.get_peak_bytes();
  };
  std::optional<Game> game;
  std::int64_t live_bytes = 0;
  {
    const HeapMeter meter;
    game.emplace(World{graph});
    for (std::uint32_t player = 1; player <= GetParam(); ++player) {
      for (std::uint32_t i = 0; i < tech_count; ++i) {
        const TypeId tech = (*game)[std::format("Tech{}", (i + player) % tech_count)];
        Game::require_success(game->research(PlayerId{player}, tech));
        game->clear_events();
      }
      game->spawn_entity("Unit0", player);
    }
    live_bytes = meter.get_live_bytes();
  }
  const Bytes save = game->save();
  const std::uint64_t hash = game->hash();

  EXPECT_LT(measure_peak_bytes([&] { EXPECT_EQ(World::open(graph, save)->hash(), hash); }),
            2 * live_bytes);
  EXPECT_LT(measure_peak_bytes([&] { EXPECT_TRUE(game->reload(graph)); }), 2 * live_bytes);
  EXPECT_EQ(game->hash(), hash);
  EXPECT_EQ(game->format_stat(game->get_entities().back(), "Speed"), "2");
}

INSTANTIATE_TEST_SUITE_P(Players, ResearchMemory, testing::Values(8U, 12U));

// A Crate has 16 inventories. With 4,096 slots in each it needs 384 KiB, so 8,192 Crates take the
// 3 GiB that a world may use. Only refusals and dry runs reach that size here.
class SlotMemory : public testing::Test {
 protected:
  static std::string generate_mod_text(int slot_count) {
    std::string text =
        std::format("Shelf: {{is: Inventory, slots: {}, allowed_items: []}}\n", slot_count);
    text += "Crate: {is: Item, abilities: [";
    for (int i = 0; i < 16; ++i) text += std::format("Shelf{}: {{is: Shelf}}, ", i);
    return text + R"(]}
Bay: {is: Inventory, slots: 4096, allowed_items: [Any: {is: InventoryItem, item: Crate}]}
Depot: {is: Building, abilities: [Bay, Second: {is: Bay}, Third: {is: Bay}]}
Enlarge: {is: Tech, patches: [More: {patch: Shelf, slots: 4096}]}
)";
  }
};

TEST_F(SlotMemory, CreatingEntitiesAboveTheLimitIsRefused) {
  Game game{generate_mod_text(4096)};
  const Entity depot = game.spawn_entity("Depot");
  EXPECT_EQ(format_outcome(game.ask(Give{depot, game["Crate"], 8100})), "moved 8100");
  EXPECT_EQ(format_outcome(game.give(depot, game["Crate"], 8200)), "refused limit");
}

TEST_F(SlotMemory, RulesThatExceedTheLimitAreRefused) {
  Game game{generate_mod_text(1)};
  for (int i = 0; i < 11'000; ++i) game.spawn_entity("Crate");
  const Graph enlarged = load_graph(generate_mod_text(4096));
  const std::uint64_t hash = game.hash();

  EXPECT_EQ(format_outcome(game.research(PlayerId{1}, game["Enlarge"])), "refused limit");
  EXPECT_EQ(format_outcome(game.reload(enlarged)), "refused limit");
  EXPECT_EQ(game.hash(), hash);
  EXPECT_EQ(World::open(enlarged, game.save()).error(),
            "cannot open the save: the slots and stats of its entities exceed the limit of 4 GiB "
            "of memory");
}

}  // namespace
}  // namespace reliquary::test
