#include "support/random_commands.hpp"
#include "targets.hpp"

namespace reliquary::fuzz {
namespace {

const World& get_initial_world() {
  static const World world = make_played_world(1, 300);
  return world;
}

void run_packet(const std::string& input) {
  auto decoded = get_initial_world().decode(Bytes{input.begin(), input.end()});
  require(decoded || !decoded.error().empty(), "a failure has a message");
  require(escape_control_characters(decoded.error()) == decoded.error(),
          "a message contains no control character");
  if (!decoded) return;
  // Periodic triggers make a long advance slow by design, which libFuzzer would report as a hang.
  for (Command& command : *decoded) {
    if (auto* advance = std::get_if<Advance>(&command)) advance->milliseconds %= 5000;
  }

  World world = get_initial_world();
  const Entity subject = world.get_entities().front();
  Preview preview;
  for (const Command& command : *decoded) {
    const std::uint64_t previous_hash = world.hash();
    const Result dry_run = world.preview(command, subject, preview);
    const Result result = world.apply(command);
    require(dry_run.done == result.done && dry_run.reason == result.reason,
            "a dry run has the same result");
    require(result || world.hash() == previous_hash, "a refusal changes nothing");
    require(result || !world.describe(result).empty(), "a refusal has a description");
  }
  require_valid_world(world);

  World batched = get_initial_world();
  batched.apply(*batched.decode(batched.encode(*decoded)), {});
  require(batched.hash() == world.hash(), "a re-encoded batch has the same effect");
}

Inputs make_packet_seeds() {
  Inputs seeds;
  for (int seed = 1; seed <= 20; ++seed) {
    World world = get_initial_world();
    test::RandomCommands generator{world, static_cast<std::uint64_t>(seed)};
    std::vector<Command> list;
    for (int i = 0; i < seed; ++i) {
      static_cast<void>(world.apply(list.emplace_back(generator.generate_command(world))));
    }
    const Bytes packet = world.encode(list);
    seeds.emplace_back(packet.begin(), packet.end());
  }
  return seeds;
}

}  // namespace

const Target commands{"commands", run_packet, make_packet_seeds};

}  // namespace reliquary::fuzz
