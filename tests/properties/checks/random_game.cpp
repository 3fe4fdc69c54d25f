#include "random_game.hpp"

#include <utility>

#include "format.hpp"
#include "support/mods.hpp"
#include "violation.hpp"

namespace reliquary::test {
namespace {

std::vector<Graph> load_revisions(RandomModOptions options) {
  std::vector<Graph> revisions;
  for (options.revision = 0; options.revision < 3; ++options.revision) {
    revisions.push_back(load_graph(generate_random_mod(options)));
  }
  return revisions;
}

}  // namespace

RandomGame::RandomGame(const RandomModOptions& options)
    : options_{options},
      random_{options.seed},
      revisions_{load_revisions(options)},
      world_{revisions_[0]},
      commands_{world_, random_.next()},
      mirror_{world_},
      hash_{world_.hash()} {}

Result RandomGame::apply_command(const Command& command) {
  last_command_ = command;
  world_.clear_events();
  Result dry_run = world_.ask(command);
  require(world_.events().empty() && !dry_run.entity, "a dry run raised events or made an entity");
  const Result result = world_.apply(command);
  dry_run.entity = result.entity;
  if (Result::tie_fields(dry_run) != Result::tie_fields(result)) {
    require_same_text("the dry run has another result", format_result(world_, result),
                      format_result(world_, dry_run));
  }
  check_result(result);
  return result;
}

Result RandomGame::apply_random_command() {
  const Result result = apply_command(generate_command());
  // Starting late also covers the worlds that have no user values.
  if (step_count_ > 50 && world_.exists(result.entity)) {
    const std::uint64_t value = random_.next();
    require(world_.set_user_value(result.entity, value).done, "a user value is refused");
    mirror_.set_user_value(result.entity, value);
  }
  return result;
}

const Graph& RandomGame::pick_revision() { return revisions_[random_.next() % revisions_.size()]; }

Result RandomGame::reload(const Graph& graph) {
  last_command_.reset();
  world_.clear_events();
  const Result result = world_.reload(graph);
  check_result(result);
  commands_ = RandomCommands{world_, random_.next()};
  return result;
}

void RandomGame::check_result(const Result& result) {
  ++step_count_;
  const std::uint64_t previous_hash = std::exchange(hash_, world_.hash());
  if (!result) {
    require(result.reason != Reason::none, "a refusal has no reason");
    require(result.moved == 0 && result.amount == Number{}, "a refusal reports a change");
    require(hash_ == previous_hash && world_.events().empty(), "a refusal changed the world");
  }
  mirror_.apply_events(world_.events());
}

void RandomGame::validate_state() {
  const Expected<void> valid = validate_world(world_);
  require(valid.has_value(), "an invariant is violated: {}", valid.error());
  mirror_.compare_world(world_);
}

World RandomGame::reopen_world() const {
  Expected<World> opened = World::open(world_.graph(), world_.save());
  require(opened.has_value(), "the save does not open: {}", opened.error());
  require_same_text("the reopened world has other query results", format_world(*opened),
                    format_world(world_));
  require(opened->hash() == hash_ && !world_.first_difference(*opened),
          "the reopened world has another hash");
  require(opened->events().empty(), "opening under the same rules raised events");
  const Expected<void> valid = validate_world(*opened);
  require(valid.has_value(), "the reopened world violates an invariant: {}", valid.error());
  return *std::move(opened);
}

void RandomGame::run_checks(const std::function<void()>& checks) const {
  try {
    checks();
  } catch (const Violation& violation) {
    throw Violation{std::format("{}\nseed {}, step {}: {}\n{}", violation.what(), options_.seed,
                                step_count_,
                                last_command_ ? format_command(world_, *last_command_) : "reload",
                                format_events(world_, world_.events()))};
  }
}

}  // namespace reliquary::test
