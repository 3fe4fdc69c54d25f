#include <future>
#include <reliquary/builtin.hpp>

#include "digest.hpp"
#include "driver.hpp"
#include "support/random_commands.hpp"

namespace reliquary::test {
namespace {

constexpr int thread_count = 4;

void play_commands(World& world, std::uint64_t seed, int count) {
  RandomCommands commands{world, seed};
  for (int i = 0; i < count; ++i) static_cast<void>(world.apply(commands.generate_command(world)));
}

void add_dry_runs(const World& world, Digest& digest) {
  RandomCommands commands{world, 1};
  for (int i = 0; i < 200; ++i) {
    const Command command = commands.generate_command(world);
    const Result result = world.ask(command);
    digest.add_values(result, world.describe(result).size());
    digest.add_values(require_value(world.decode(world.encode({&command, 1}))).size());
  }
}

// Calls every kind of const function, and then continues in a copy and in a reopened save.
std::uint64_t run_queries(const World& world) {
  Digest digest{world};
  for (const Entity entity : world.get_entities()) {
    const TypeId type = world.type_of(entity);
    const PlayerId owner = world.get_owner(entity);
    digest.add_entity_state(entity);
    digest.add_values(world.value(owner, type, world.field(type, "abilities")).as_set().size(),
                      world.get_player_item_counts(owner).size(),
                      world.is_a(type, world.type(builtin::item), owner),
                      world.has_ability(entity, world.type(builtin::use_item)),
                      world.count_items(entity, world.type(builtin::item)), world.is_unique(type),
                      world.get_income(owner, world.type("m.Resource0")).millionths,
                      world.resource(owner, world.type("m.Resource0")).millionths);
  }
  add_dry_runs(world, digest);
  for (World copy : {world, require_value(World::open(world.graph(), world.save()))}) {
    digest.add_values(world.first_difference(copy).has_value());
    play_commands(copy, 2, 300);
    digest.add_values(world.hash(), copy.hash());
  }
  return digest.value();
}

}  // namespace

void run_threads(const Settings& settings) {
  Settings parallel = settings;
  parallel.values["threads"] = std::to_string(thread_count);
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    World world{load_random_mod(seed, 0, parallel)};
    play_commands(world, seed, 1000);
    world.prepare_for_readers();
    std::vector<std::future<std::uint64_t>> readers(thread_count);
    for (auto& reader : readers)
      reader = std::async(std::launch::async, run_queries, std::cref(world));

    World single_threaded{load_random_mod(seed, 0, settings)};
    play_commands(single_threaded, seed, 1000);
    const std::uint64_t expected = run_queries(single_threaded);
    for (auto& reader : readers) require(reader.get() == expected, "a reader has other results");
  }
}

}  // namespace reliquary::test
