#include <cinttypes>
#include <cstdio>
#include <filesystem>
#include <stdexcept>

#include "digest.hpp"
#include "driver.hpp"
#include "support/coverage.hpp"
#include "support/random_commands.hpp"

namespace reliquary::test {
namespace {

constexpr std::uint64_t seed_count = 12;
constexpr int commands_per_stage = 1500;

// The commands do not depend on the world's hash, so a change to the hash alone leaves the digest
// of the events as it was.
void play_stage(World& world, std::uint64_t seed, const char* stage, Coverage& coverage) {
  Digest digest{world};
  RandomCommands commands{world, 100 * seed + std::string_view{stage}.size()};
  for (int i = 0; i < commands_per_stage; ++i) {
    const Command command = commands.generate_command(world);
    const Result result = world.apply(command);
    coverage.add_command(command, result, world);
    digest.add_values(result);
    for (const Event& event : world.events()) digest.add_values(event);
    world.clear_events();
    if (i % 100 != 0) continue;
    for (const Entity entity : world.get_entities()) digest.add_entity_state(entity);
  }
  std::printf("%2" PRIu64 " %-8s rules %016" PRIx64 " events %016" PRIx64 " world %016" PRIx64 "\n",
              seed, stage, world.graph().hash(), digest.value(), world.hash());
}

// Reloads the first revision that the world's types and Techs allow. Revision 0 always succeeds.
void reload_revision(World& world, std::uint64_t seed, const Settings& settings,
                     Coverage& coverage) {
  for (const int revision : {1, 2, 0}) {
    const Result result = world.reload(load_random_mod(seed, revision, settings));
    coverage.add_result(result, world);
    if (result) return;
  }
  throw std::runtime_error{"the world refuses its own rules"};
}

// The name includes the hash of the rules, by which `run_resumed` finds the revision.
std::string get_save_path(const Settings& settings, std::uint64_t seed, const Graph& graph) {
  return settings.get_text("saves") + "/" + std::to_string(seed) + "_" +
         std::to_string(graph.hash()) + ".save";
}

World open_saved_world(std::uint64_t seed, const Settings& settings) {
  for (const int revision : {1, 2, 0}) {
    const Graph graph = load_random_mod(seed, revision, settings);
    const std::string path = get_save_path(settings, seed, graph);
    if (std::filesystem::exists(path)) return require_value(World::open_file(graph, path));
  }
  throw std::runtime_error{"there is no save for seed " + std::to_string(seed)};
}

}  // namespace

void run_pinned(const Settings& settings) {
  Coverage coverage;
  for (std::uint64_t seed = 1; seed <= seed_count; ++seed) {
    World world{load_random_mod(seed, 0, settings)};
    play_stage(world, seed, "new", coverage);
    reload_revision(world, seed, settings, coverage);
    play_stage(world, seed, "reloaded", coverage);
    if (!settings.get_text("saves").empty()) {
      const Expected<void> saved = world.save_file(get_save_path(settings, seed, world.graph()));
      require(saved.has_value(), saved.error());
    }
    play_stage(world, seed, "resumed", coverage);
    // Revision 0 lacks an item of revision 1, so this is often refused.
    coverage.add_result(world.reload(load_random_mod(seed, 0, settings)), world);
  }
  require(coverage.format_gaps().empty(), "the run never reached: " + coverage.format_gaps());
}

void run_resumed(const Settings& settings) {
  Coverage coverage;
  for (std::uint64_t seed = 1; seed <= seed_count; ++seed) {
    World world = open_saved_world(seed, settings);
    play_stage(world, seed, "resumed", coverage);
  }
}

}  // namespace reliquary::test
