// Plays random games under every check that is cheap enough for a hundred million commands.

#include <algorithm>
#include <cstdio>
#include <print>
#include <reliquary/number.hpp>

#include "checks/random_game.hpp"
#include "checks/violation.hpp"
#include "support/heap.hpp"

namespace reliquary::test {
namespace {

struct Statistics {
  std::int64_t command_count = 0;
  std::int64_t success_count = 0;
  std::int64_t event_count = 0;
  std::int64_t reload_count = 0;
  std::int64_t save_count = 0;
  std::int64_t max_peak_bytes = 0;
  std::int64_t max_growth_bytes = 0;
};

void play_commands(RandomGame& game, std::int64_t command_count, Statistics& statistics) {
  for (std::int64_t i = 0; i < command_count; ++i) {
    statistics.success_count += game.apply_random_command().done;
    statistics.event_count += std::ssize(game.world().events());
    const std::int64_t step = ++statistics.command_count;
    if (step % 256 == 0) game.validate_state();
    if (step % 1024 == 0) statistics.save_count += game.reopen_world().get_entity_count() > 0;
    if (step % 8192 == 0) statistics.reload_count += game.reload(game.pick_revision()).done;
  }
}

// One world receives all the commands, so that unbounded growth shows in the peak of the heap.
void soak_world(std::uint64_t seed, std::int64_t command_count, Statistics& statistics) {
  const HeapMeter meter;
  RandomGame game{{.seed = seed}};
  game.run_checks([&] {
    play_commands(game, command_count / 2, statistics);
    const std::int64_t first_peak = meter.get_peak_bytes();
    play_commands(game, command_count - command_count / 2, statistics);
    const std::int64_t growth = meter.get_peak_bytes() - first_peak;
    require(growth <= first_peak / 2, "the heap grew by {} bytes from {}", growth, first_peak);
    statistics.max_peak_bytes = std::max(statistics.max_peak_bytes, meter.get_peak_bytes());
    statistics.max_growth_bytes = std::max(statistics.max_growth_bytes, growth);
  });
}

int run_soak(std::int64_t command_count) {
  const auto commands_per_world = std::clamp<std::int64_t>(command_count / 4, 50'000, 1'000'000);
  Statistics statistics;
  std::uint64_t world_count = 0;
  while (statistics.command_count < command_count) {
    soak_world(world_count++,
               std::min(commands_per_world, command_count - statistics.command_count), statistics);
  }
  std::println(
      "{} commands in {} worlds passed: {} succeeded, with {} events, {} saves and {} reloads.",
      statistics.command_count, world_count, statistics.success_count, statistics.event_count,
      statistics.save_count, statistics.reload_count);
  std::println(
      "The heap peaked at {} kB, and a world's peak rose by at most {} kB in its second half.",
      statistics.max_peak_bytes / 1000, statistics.max_growth_bytes / 1000);
  return 0;
}

}  // namespace
}  // namespace reliquary::test

int main(int argc, char** argv) try {
  const auto command_count = reliquary::parse_int(argc == 2 ? argv[1] : "100000000");
  if (argc <= 2 && command_count && *command_count >= 50'000) {
    return reliquary::test::run_soak(*command_count);
  }
  std::fputs("usage: tools/dev soak [COMMANDS], with at least 50000 commands\n", stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
