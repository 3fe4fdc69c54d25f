#include "model_checker.hpp"

#include <utility>

#include "command_runner.hpp"
#include "comparison.hpp"
#include "properties/checks/format.hpp"
#include "properties/checks/violation.hpp"

namespace reliquary::model {
namespace {

std::string format_outcome(bool done, const Outcome& outcome) {
  return std::format("{}, {} moved, amount {}, reason {}", done ? "done" : "refused", outcome.moved,
                     outcome.amount, to_string(outcome.reason));
}

// Returns the events that the model predicts, with only the fields that it sets.
std::vector<Event> extract_notifications(const World& world) {
  std::vector<Event> notifications;
  for (const Event& event : world.events()) {
    if (event.kind != EventKind::effect && event.kind != EventKind::trigger_dropped) continue;
    notifications.push_back(
        {.kind = event.kind, .type = event.type, .target_entity = event.target_entity});
  }
  return notifications;
}

void check_step(State& state, const World& world, const Result& result,
                const std::function<Outcome(CommandRunner&)>& run) {
  for (const Event& event : world.events()) {
    if (event.kind != EventKind::entity_created) continue;
    state.new_handles[world.get_object(event.type)].push_back(event.entity);
  }
  const std::string actual =
      format_outcome(result.done, {result.moved, result.reason, result.amount.millionths});
  CommandRunner runner{state, world};
  try {
    test::require_same_text("the model has another result", format_outcome(true, run(runner)),
                            actual);
  } catch (const Refusal& refusal) {
    return test::require_same_text("the model has another result",
                                   format_outcome(false, {.reason = refusal.reason}), actual);
  }
  test::require_same_text("the model has other game-defined effects or dropped triggers",
                          test::format_events(world, runner.get_notifications()),
                          test::format_events(world, extract_notifications(world)));
  state = std::move(runner.state());
  for (const auto& [type, handles] : std::exchange(state.new_handles, {})) {
    test::require(handles.empty(), "only the world created a {}", world.graph().name(type));
  }
  for (const auto& [key, entity] : state.entities) {
    test::require(bool{entity.handle}, "only the model created a {}",
                  world.graph().name(entity.type));
  }
  compare_state(state, world);
}

}  // namespace

ModelChecker::ModelChecker(const World& world)
    : world_{world}, state_{std::make_unique<State>(State{Rules{world.graph()}})} {}

ModelChecker::~ModelChecker() = default;

void ModelChecker::check_command(const Command& command, const Result& result) {
  check_step(*state_, world_, result,
             [&](CommandRunner& runner) { return runner.run_command(command); });
}

void ModelChecker::check_reload(const Graph& graph, const Result& result) {
  check_step(*state_, world_, result, [&](CommandRunner& runner) { return runner.reload(graph); });
}

}  // namespace reliquary::model
