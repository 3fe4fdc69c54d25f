#include "scenario/session.hpp"

#include <algorithm>
#include <format>
#include <reliquary/builtin.hpp>

#include "scenario/command_builder.hpp"
#include "scenario/expectations.hpp"
#include "scenario/script.hpp"

namespace reliquary::tools::scenario {
namespace {

CommandResult make_refusal(Reason reason, std::string explanation) {
  return {{.reason = reason}, std::move(explanation)};
}

const Graph& select_rules(const Statement& statement, const World& world) {
  if (statement.syntax->verb != Verb::expect_value) return world.graph();
  const PlayerId player = to_player_id(statement[0]);
  return player.index < PlayerId::count ? world.graph(player) : world.graph();
}

}  // namespace

std::string CommandResult::format_result() const {
  if (!result.done) return std::format("refused {}", to_string(result.reason));
  if (result.complete()) return std::format("moved {}", result.moved);
  return std::format("moved {} {}", result.moved, to_string(result.reason));
}

std::optional<CommandResult> Session::run(Statement& statement) {
  world_.clear_events();
  const Graph& rules = select_rules(statement, world_);
  for (std::size_t i = 0; i < statement.arguments.size(); ++i) names_.resolve(statement, i, rules);
  const Verb verb = statement.syntax->verb;
  if (verb == Verb::command) return run_command(statement);
  if (verb == Verb::label) return run_label(statement);
  if (verb == Verb::checkpoint) {
    run_checkpoint(statement);
    return CommandResult{{.done = true}};
  }
  check_expectation(statement, *this);
  return {};
}

CommandResult Session::run_command(const Statement& statement) {
  effects_.clear();
  const Expected<Command> command = build_command(statement, world_);
  if (!command) return make_refusal(Reason::invalid, command.error());
  Result result = world_.apply(*command);
  // Clamping a pool or a stockpile is the usual case, so only `exact` makes it a failure.
  if (result.done && !can_be_partial(*statement.syntax)) result.reason = Reason::none;
  record_events();
  CommandResult outcome{result, explain_result(statement, result)};
  for (const Argument& argument : statement.arguments) {
    if (argument.parameter->kind != ParameterKind::new_label || !result.done) continue;
    if (result.entity) {
      names_.bind(argument.word, result.entity);
    } else {
      // Otherwise later statements would silently use the label's previous entity.
      names_.unbind(argument.word);
    }
  }
  return outcome;
}

std::string Session::explain_result(const Statement& statement, const Result& result) const {
  if (result.complete()) return {};
  for (const Argument& argument : statement.arguments) {
    if (!argument.entity) continue;
    if (result.flaw == Flaw::type && result.subject == world_.type_of(*argument.entity) &&
        argument.parameter->kind == ParameterKind::item_or_slot &&
        !world_.is_unique(world_.type_of(*argument.entity))) {
      return std::format("`{}` is no unique item; name a counted item by its type or slot",
                         argument.word);
    }
    if (result.flaw != Flaw::stale_handle || world_.exists(*argument.entity)) continue;
    const auto pile = picked_up_piles_.find(*argument.entity);
    if (pile == picked_up_piles_.end()) return std::format("`{}` no longer exists", argument.word);
    return std::format("`{}` was a pile, which is gone once picked up; name the type, `{}`",
                       argument.word, names_.get_shortest_name(pile->second));
  }
  if (result.reason == Reason::condition && !result.inventory) {
    const TypeId ability = result.obstacle ? result.obstacle : result.subject;
    const Graph& rules = world_.graph();
    const MemberId when =
        result.obstacle ? builtin::member::use_when : builtin::member::exchange_when;
    return std::format("{}: `{}` has `when: {}`", world_.describe(result),
                       world_.short_name(ability),
                       rules.to_text(rules.value(world_.get_object(ability), when)));
  }
  return world_.describe(result);
}

CommandResult Session::run_label(const Statement& statement) {
  const Argument& item = statement[1];
  const Graph& graph = names_.graph();
  if (item.entity ? world_.get_pile_count(*item.entity) == 0
                  : !graph.is_a(item.object, builtin::item) || graph.is_abstract(item.object)) {
    return make_refusal(Reason::invalid, std::format("`{}` is not a concrete item", item.word));
  }
  const TypeId type = world_.type(item.object);
  const auto pile =
      std::find_if(recent_entities_.rbegin(), recent_entities_.rend(), [&](Entity entity) {
        return (item.entity ? entity == *item.entity : world_.type_of(entity) == type) &&
               !world_.get_item_location(entity);
      });
  if (pile == recent_entities_.rend()) {
    return make_refusal(Reason::missing, std::format("no `{}` lies on the ground", item.word));
  }
  names_.bind(statement[0].word, *pile);
  return {{.done = true}};
}

void Session::run_checkpoint(const Statement& statement) {
  Expected<World> opened = World::open(names_.graph(), world_.save());
  if (!opened)
    throw ScenarioError{failure_code, statement.text, "the save does not open: " + opened.error()};
  if (const auto difference = world_.first_difference(*opened)) {
    throw ScenarioError{failure_code, statement.text,
                        "the opened save differs: " + difference->description};
  }
  world_ = std::move(*opened);
}

void Session::record_events() {
  for (const Event& event : world_.events()) {
    if (event.kind == EventKind::entity_created) recent_entities_.push_back(event.entity);
    if (event.kind == EventKind::moved && event.item) recent_entities_.push_back(event.item);
    if (event.kind == EventKind::entity_destroyed && event.cause == Cause::pickup) {
      picked_up_piles_.emplace(event.entity, world_.get_object(event.type));
    }
    if (event.kind == EventKind::effect) effects_.push_back(world_.get_object(event.type));
  }
}

void check_expected_result(const Statement& statement, const CommandResult& outcome) {
  const ExpectedResult& expected = statement.expected_result;
  const Result& result = outcome.result;
  const bool same_reason = expected.reason == result.reason;
  const std::int64_t moved = result.done ? result.moved : 0;
  if (expected.text.empty() ? result.complete()
      : expected.moved
          ? moved == *expected.moved && (same_reason || expected.reason == Reason::none)
          : !result.done && same_reason) {
    return;
  }
  const bool counts = moves_items(*statement.syntax) || !result.complete();
  const std::string found =
      result.done && !counts ? "success" : '`' + outcome.format_result() + '`';
  ScenarioError error{failure_code, statement.text, {}, outcome.explanation};
  if (expected.text.empty()) {
    error.message = "expected success in full, found " + found;
    error.notes = {
        std::format("if that is meant, end the line with `-> {}`", outcome.format_result())};
  } else {
    error.range = expected.text;
    error.message = std::format("expected `{}`, found {}", expected.text, found);
  }
  throw ScenarioError{error};
}

std::optional<Diagnostic> run_scenario(const std::string& path, std::string_view text,
                                       Session session) {
  if (auto refused = check_file_text(path, text)) return refused;
  LineReader lines{text};
  while (const std::optional<Line> line = lines.next()) {
    const std::vector<std::string_view> words = line->split_words();
    if (words.empty()) continue;
    try {
      Statement statement = parse_statement(words);
      if (const auto outcome = session.run(statement)) check_expected_result(statement, *outcome);
    } catch (const ScenarioError& error) {
      return make_diagnostic(path, *line, error);
    }
  }
  return {};
}

}  // namespace reliquary::tools::scenario
