// A steady frame gives each kind of order and ends in the state that it began in.

#include <gtest/gtest.h>
#include <reliquary/reliquary.h>

#include <array>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "runtime/embedding/armory.hpp"
#include "runtime/game.hpp"
#include "support/heap.hpp"

namespace reliquary::test {
namespace {

constexpr int pair_count = 20;
constexpr int warm_up_frame_count = 4;
constexpr int measured_frame_count = 10;

struct FrameTotals {
  int refusal_count = 0;
  std::size_t element_count = 0;  // of all lists that were read
  std::size_t change_count = 0;   // of all previews
  std::size_t event_count = 0;
};

void expect_no_allocation(auto run_frame) {
  FrameTotals totals;
  for (int i = 0; i < warm_up_frame_count; ++i) run_frame(totals);
  totals = {};
  std::int64_t allocation_count = 0;
  {
    const HeapMeter meter;
    for (int i = 0; i < measured_frame_count; ++i) run_frame(totals);
    allocation_count = meter.get_allocation_count();
  }
  EXPECT_EQ(allocation_count, 0);
  EXPECT_EQ(totals.refusal_count, 0);
  constexpr std::size_t minimum = std::size_t{pair_count} * measured_frame_count * 5;
  EXPECT_GT(totals.element_count, minimum);
  EXPECT_GT(totals.change_count, minimum);
  EXPECT_GT(totals.event_count, minimum);
}

// The first entity is a shop. Each pair after it is a knight with a helm and one with a sword.
Game make_populated_world() {
  Game game{armory_mod};
  game.spawn_entity("Shop");
  for (int i = 0; i < 2 * pair_count; ++i) game.spawn_entity("Knight");
  const std::vector<Entity> entities = game.get_entities();
  for (int i = 1; i <= 2 * pair_count; ++i)
    game.give_item(entities[i], i % 2 == 1 ? "Helm" : "Sword");
  Game::require_success(
      game.apply(ChangeResource{PlayerId{1}, game["Gold"], Number::from_integer(1'000'000)}));
  return game;
}

TEST(Allocation, SteadyFrameAllocatesNothing) {
  Game game = make_populated_world();
  const TypeId helm = game["Helm"], sword = game["Sword"], potion = game["Potion"];
  const TypeId buy = game["Buy"], attack = game["Attack"], health = game["Health"];
  const TypeId pack = game["Knight.Pack"];
  const FieldId name = game.field(helm, "name");
  Preview preview;
  std::vector<Entity> entities;
  std::vector<TypeId> types;
  std::array<Slot, 4> slots;
  std::array<TypeCount, 4> counts;
  std::array<Timer, 4> timers;

  expect_no_allocation([&](FrameTotals& totals) {
    totals.element_count += game.get_entities(entities);
    for (int pair = 0; pair < pair_count; ++pair) {
      const Entity first = entities[1 + 2 * pair], second = entities[2 + 2 * pair];
      const auto apply = [&](const Command& command) {
        totals.refusal_count += !game.ask(command) || !game.preview(command, first, preview);
        totals.change_count += preview.stats.size() + preview.gained_abilities.size();
        const Result result = game.apply(command);
        totals.refusal_count += !result;
        return result.entity;
      };
      apply(Pickup{first, apply(Drop{first, helm})});
      apply(Swap{first, helm, second, sword});
      apply(Transfer{first, second, sword});
      apply(Transfer{second, first, helm});
      apply(Exchange{first, entities[0], buy});
      apply(ChangePool{first, health, Number::from_integer(-10)});
      apply(Use{first, potion});

      totals.element_count += game.get_abilities(first, types) + game.get_stats(first, types) +
                              game.get_inventories(first, types) +
                              game.get_slots(first, pack, slots) + game.get_boni(first, counts) +
                              game.get_timers(first, timers) +
                              game.value(PlayerId{1}, helm, name).as_text().size();
      totals.refusal_count += !game.find_ability(second, attack) || !game.get_stat(first, health) ||
                              !game.get_pool(first, health) || game.count_items(first, helm) != 1;
    }
    totals.element_count +=
        game.get_player_item_counts(PlayerId{1}, counts) + game.get_techs(PlayerId{1}, types);
    totals.refusal_count += !game.advance(3000);
    totals.event_count += game.events().size();
    game.clear_events();
  });
}

TEST(Allocation, SteadyFrameAllocatesNothingInC) {
  const char* path = "m";
  const rq_file file{"m/a.yaml", armory_mod, std::strlen(armory_mod)};
  rq_load_options options{};
  options.files = &file;
  options.file_count = 1;
  const std::unique_ptr<rq_rules, void (*)(rq_rules*)> rules{rq_load(&path, 1, &options, nullptr),
                                                             rq_rules_free};
  const Bytes save = make_populated_world().save();
  const std::unique_ptr<rq_world, void (*)(rq_world*)> owner{
      rq_open(rules.get(), save.data(), save.size(), nullptr), rq_world_free};
  const std::unique_ptr<rq_preview, void (*)(rq_preview*)> preview{rq_preview_new(),
                                                                   rq_preview_free};
  rq_world* world = owner.get();
  ASSERT_NE(world, nullptr);

  const auto find_type = [&](const std::string& name) {
    return rq_find_type(world, ("m." + name).c_str());
  };
  const auto find_item = [&](const std::string& name) {
    return rq_item{find_type(name), {}, {}, 0};
  };
  const rq_item helm = find_item("Helm"), sword = find_item("Sword"), potion = find_item("Potion");
  const rq_type buy = find_type("Buy"), attack = find_type("Attack"), health = find_type("Health");
  const rq_type pack = find_type("Knight.Pack");
  const rq_field name = rq_find_field(world, helm.type, "name");
  rq_entity entities[1 + 2 * pair_count];
  rq_type types[4];
  rq_slot slots[4];
  rq_type_count counts[4];
  rq_timer timers[4];
  rq_value_change changes[4];

  expect_no_allocation([&](FrameTotals& totals) {
    totals.element_count += rq_get_entities(world, entities, std::size(entities));
    for (int pair = 0; pair < pair_count; ++pair) {
      const rq_entity first = entities[1 + 2 * pair], second = entities[2 + 2 * pair];
      const auto apply = [&](const rq_command& command) {
        totals.refusal_count += !rq_ask(world, &command).done ||
                                !rq_preview_command(world, &command, first, preview.get()).done;
        totals.change_count += rq_preview_get_stats(preview.get(), changes, 4) +
                               rq_preview_get_gained_abilities(preview.get(), types, 4);
        rq_result result{};
        totals.refusal_count += !rq_apply_batch(world, &command, 1, &result) || !result.done;
        return result.entity;
      };
      const rq_entity pile = apply({RQ_DROP, {.drop = {first, helm, 1, {}, false}}});
      apply({RQ_PICKUP, {.pickup = {first, pile, 1, {}, false}}});
      apply({RQ_SWAP, {.swap = {first, helm, second, sword}}});
      apply({RQ_TRANSFER, {.transfer = {first, second, sword, 1, {}, {}, {}, false}}});
      apply({RQ_TRANSFER, {.transfer = {second, first, helm, 1, {}, {}, {}, false}}});
      apply({RQ_EXCHANGE, {.exchange = {first, entities[0], buy, {}}}});
      apply({RQ_CHANGE_POOL, {.change_pool = {first, health, -10 * RQ_ONE, false}}});
      apply({RQ_USE, {.use = {first, potion, {}, {}}}});

      totals.element_count +=
          rq_get_abilities(world, first, types, 4) + rq_get_stats(world, first, types, 4) +
          rq_get_inventories(world, first, types, 4) + rq_get_slots(world, first, pack, slots, 4) +
          rq_get_boni(world, first, counts, 4) + rq_get_timers(world, first, timers, 4) +
          rq_read(world, 1, helm.type, name).text.size;
      totals.refusal_count += rq_find_ability(world, second, attack).id == 0 ||
                              !rq_get_stat(world, first, health, nullptr) ||
                              !rq_get_pool(world, first, health, nullptr) ||
                              rq_count_items(world, first, helm.type, {}) != 1;
    }
    totals.element_count +=
        rq_get_player_item_counts(world, 1, counts, 4) + rq_get_techs(world, 1, types, 4);
    totals.refusal_count += !rq_advance(world, 3000).done;
    std::size_t event_count = 0;
    rq_events(world, &event_count);
    totals.event_count += event_count;
    rq_clear_events(world);
  });
}

}  // namespace
}  // namespace reliquary::test
