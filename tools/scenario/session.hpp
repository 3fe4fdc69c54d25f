#pragma once

#include <map>
#include <optional>
#include <reliquary/world.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/name_resolver.hpp"
#include "scenario/statement.hpp"

namespace reliquary::tools::scenario {

// The result of a statement that is not an expectation.
struct CommandResult {
  Result result{};
  std::string explanation{};  // empty if the command succeeded in full

  // Returns the text that would follow `->`: "refused full", "moved 2 full".
  [[nodiscard]] std::string format_result() const;
};

// A world and its labels, driven one statement at a time.
class Session {
 public:
  Session(const Graph& graph, ModId mod) : names_{graph, mod}, world_{graph} {}

  // Returns nullopt for an expectation. Throws ScenarioError for an unknown name or a failed
  // expectation. Afterwards the world's events are those of this statement.
  std::optional<CommandResult> run(Statement& statement);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const NameResolver& names() const { return names_; }
  // The game-defined effects that the last command emitted.
  [[nodiscard]] const std::vector<ObjectId>& effects() const { return effects_; }

 private:
  CommandResult run_command(const Statement& statement);
  CommandResult run_label(const Statement& statement);
  void run_checkpoint(const Statement& statement);
  void record_events();
  [[nodiscard]] std::string explain_result(const Statement& statement, const Result& result) const;

  NameResolver names_;
  World world_;
  std::vector<Entity> recent_entities_;         // in order of creation or movement
  std::map<Entity, ObjectId> picked_up_piles_;  // with their item types
  std::vector<ObjectId> effects_;
};

// Throws ScenarioError unless `outcome` matches `statement.expected_result`.
void check_expected_result(const Statement& statement, const CommandResult& outcome);

// Runs a scenario, and returns the diagnostic of its first failed line.
std::optional<Diagnostic> run_scenario(const std::string& path, std::string_view text,
                                       Session session);

// The same, in a new world.
inline std::optional<Diagnostic> run_scenario(const std::string& path, std::string_view text,
                                              const Graph& graph, ModId mod) {
  return run_scenario(path, text, Session{graph, mod});
}

}  // namespace reliquary::tools::scenario
