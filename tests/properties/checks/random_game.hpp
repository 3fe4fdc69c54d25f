#pragma once

#include <functional>
#include <optional>
#include <reliquary/world.hpp>
#include <vector>

#include "mirror.hpp"
#include "support/random_commands.hpp"
#include "support/random_mod.hpp"

namespace reliquary::test {

// A world of a random mod under random commands. Each command checks that its dry run has the same
// result, that a refusal changes nothing, and that its events are consistent with earlier ones. A
// failed check throws a Violation.
class RandomGame {
 public:
  explicit RandomGame(const RandomModOptions& options);

  [[nodiscard]] const World& world() const { return world_; }
  Command generate_command() { return commands_.generate_command(world_); }
  // The world keeps the command's events until the next one.
  Result apply_command(const Command& command);
  // Also assigns a user value to some of the new entities.
  Result apply_random_command();
  // Returns a random revision of the mod.
  const Graph& pick_revision();
  Result reload(const Graph& graph);

  // Checks `validate_world`, and that the mirror equals the world.
  void validate_state();
  // Returns the world after saving and opening it. Checks that it has the same hash and, from empty
  // caches, the same query results.
  [[nodiscard]] World reopen_world() const;

  // Runs `checks`, and adds the seed, the step and the last command to a Violation.
  void run_checks(const std::function<void()>& checks) const;

 private:
  void check_result(const Result& result);

  RandomModOptions options_;
  Random random_;
  std::vector<Graph> revisions_;
  World world_;
  RandomCommands commands_;
  Mirror mirror_;
  std::uint64_t hash_;
  std::int64_t step_count_ = 0;
  std::optional<Command> last_command_;  // nullopt after a reload
};

}  // namespace reliquary::test
