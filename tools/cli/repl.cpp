#include "cli/repl.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ostream>
#include <reliquary/assert.hpp>
#include <reliquary/builtin.hpp>
#include <reliquary/tooltip.hpp>
#include <set>

#include "common/text.hpp"

namespace reliquary::tools::cli {
namespace {

using namespace scenario;

constexpr auto repl_commands = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"look [NAME...]", "Shows everything in short, or these in full"},
     {"tooltip HOLDER ITEM [TARGET]", "Shows what an item does for a holder"},
     {"undo", "Takes back the last command"},
     {"reload", "Loads the mods again, and repeats what was played under the new rules"},
     {"help [COMMAND]", "Lists the commands, or explains one"},
     {"save FILE", "Writes what was played as a new scenario file"},
     {"quit", "Ends the game, as does Ctrl+D"}});

void require_no_arguments(std::span<const std::string_view> words) {
  if (words.size() == 1) return;
  throw ScenarioError{syntax_error_code, words[1], std::format("`{}` takes no argument", words[0])};
}

std::string_view get_first_word(std::string_view syntax) {
  return syntax.substr(0, syntax.find(' '));
}

// Returns an invalid id if several mods were requested.
ModId find_only_requested_mod(const Graph& graph) {
  ModId only;
  for (ModId mod{0}; mod.index < graph.mods().size(); ++mod.index) {
    if (!graph.mods()[mod.index].requested) continue;
    if (only) return {};
    only = mod;
  }
  return only;
}

}  // namespace

Repl::Repl(ModPaths mods, const Graph& graph, Console& console, Recording& recording)
    : console_{console},
      recording_{recording},
      mod_paths_{std::move(mods)},
      mod_{find_only_requested_mod(graph)},
      session_{graph, mod_},
      status_types_{session_.world()} {}

bool Repl::run_line(const Line& line) {
  const std::vector<std::string_view> words = line.split_words();
  try {
    if (words.empty()) {
      record_line(line.text);
    } else if (words[0] == "quit" || words[0] == "exit") {
      return false;
    } else if (words[0] == "look") {
      print_entities(Words{words}.subspan(1));
    } else if (words[0] == "tooltip") {
      print_tooltip(words);
    } else if (words[0] == "undo") {
      undo_command(words);
    } else if (words[0] == "reload") {
      reload_mods(words);
    } else if (words[0] == "help") {
      print_help(Words{words}.subspan(1));
    } else if (words[0] == "save") {
      save_transcript(words);
    } else {
      run_statement(line, words);
    }
  } catch (const ScenarioError& error) {
    had_errors_ = true;
    console_.out << to_text(make_diagnostic("<input>", line, error), console_.colour);
  }
  return true;
}

void Repl::run_statement(const Line& line, Words words) {
  if (find_syntaxes(words).empty() && words[0] != "expect" && words[0].size() <= max_line_bytes) {
    std::vector<std::string_view> known = get_command_keywords();
    for (const auto& own : repl_commands) known.push_back(get_first_word(own.first));
    throw add_suggestion({syntax_error_code, words[0],
                          std::format("there is no command `{}`", words[0]), "`help` lists them"},
                         known);
  }
  Statement statement = parse_statement(words);
  const std::optional<CommandResult> outcome = session_.run(statement);
  // Before any output, since a closed pipe ends the process.
  record_line(format_transcript_line(line, statement, outcome));
  if (!outcome) return print_line("as expected");
  if (outcome->result.done) print_changes(statement);
  if (!outcome->result.complete())
    print_line(outcome->format_result() + ": " + outcome->explanation);
  if (!statement.expected_result.text.empty()) check_expected_result(statement, *outcome);
}

void Repl::print_changes(const Statement& statement) {
  const World& world = session_.world();
  const WorldFormatter formatter{session_, status_types_};
  const Verb verb = statement.syntax->verb;
  if (verb == Verb::checkpoint) return print_line("saved, and opened that save");
  if (verb == Verb::label) return print_entities(std::array{statement[0].word});
  if (std::holds_alternative<Advance>(statement.syntax->default_command))
    print_line(formatter.format_time());
  for (const std::string& event : formatter.format_events()) print_line(event);
  std::set<Entity> affected_entities;
  std::set<std::uint32_t> players;
  for (const Argument& argument : statement.arguments)
    affected_entities.insert(argument.entity.value_or(Entity{}));
  for (const Event& event : world.events()) {
    affected_entities.insert({event.entity, event.target_entity, event.item});
    if (event.kind == EventKind::player_boni_changed) players.insert(event.player);
  }
  if (!players.empty()) {
    for (const auto& [label, entity] : session_.names().labels()) {
      if (players.contains(world.get_owner(entity).index)) affected_entities.insert(entity);
    }
  }
  for (const Entity entity : affected_entities) {
    if (!world.exists(entity)) {
      if (entity) last_printed_.erase(entity);
    } else if (!session_.names().find_label(entity).empty()) {
      print_changed_lines(entity, formatter.format_status(entity));
    }
  }
  print_changed_lines({}, formatter.format_players());
}

// Prints the lines that changed since the last call for `subject`, which is empty for the players.
void Repl::print_changed_lines(Entity subject, std::vector<StatusLine> status_lines,
                               bool has_events) {
  std::vector<StatusLine>& printed_lines = last_printed_[subject];
  const std::string start =
      subject ? std::format("{}: ", session_.names().find_label(subject)) : "";
  for (const StatusLine& status_line : status_lines) {
    if (std::ranges::contains(printed_lines, status_line.text, &StatusLine::text)) continue;
    if (has_events && !printed_lines.empty() && status_line.text.starts_with("abilities:"))
      continue;  // events report these
    print_line(&status_line == status_lines.data() ? status_line.text : start + status_line.text);
  }
  for (const StatusLine& old : printed_lines) {
    if (old.removal_text.empty()) continue;
    if (!std::ranges::contains(status_lines, old.removal_text, &StatusLine::removal_text))
      print_line(start + old.removal_text);
  }
  printed_lines = std::move(status_lines);
}

void Repl::print_tooltip(Words words) {
  if (words.size() < 3 || words.size() > 4) {
    throw ScenarioError{syntax_error_code, join_ranges(words.front(), words.back()),
                        "expected `tooltip HOLDER ITEM [TARGET]`"};
  }
  const NameResolver& names = session_.names();
  const World& world = session_.world();
  const auto get_entity = [&](std::string_view label) {
    const Entity entity = names.get_labeled_entity(label);
    if (world.exists(entity)) return entity;
    throw ScenarioError{name_error_code, label, std::format("`{}` no longer exists", label)};
  };
  const Entity holder = get_entity(words[1]);
  ItemRef item;
  if (names.labels().contains(words[2])) {
    item = get_entity(words[2]);
  } else if (const Expected<ObjectId> type = names.find(words[2], builtin::item)) {
    item = world.type(*type);
  } else {
    throw ScenarioError{name_error_code, words[2], type.error()};
  }
  const ObjectId type = world.get_object(item.type ? item.type : world.type_of(item.entity));
  if (!world.graph().is_a(type, builtin::item) || world.graph().is_abstract(type)) {
    throw ScenarioError{name_error_code, words[2],
                        std::format("`{}` is not a concrete item", words[2])};
  }
  const Tooltip tooltip =
      make_tooltip(world, holder, item, words.size() == 4 ? get_entity(words[3]) : Entity{});
  for (const TooltipLine& line : tooltip.lines) print_line(to_text(line));
  if (tooltip.is_truncated) print_line("…");
  if (tooltip.lines.empty()) {
    print_line(tooltip.inventory ? "it is only carried"
                                 : std::format("{} can neither hold nor use it", words[1]));
  }
}

void Repl::undo_command(Words words) {
  require_no_arguments(words);
  const std::optional<Line> last = find_last_command(transcript_);
  if (!last) return print_line("there is no command to undo");
  const std::string message = std::format("undid `{}`", last->text);
  // The expectations after the command are removed with it.
  auto replay = replay_transcript(std::string_view{transcript_}.substr(0, last->offset),
                                  session_.names().graph(), mod_);
  RELIQUARY_ASSERT(replay.has_value() && replay->differences.empty());
  print_line(message);
  restore_replay(std::move(replay).value());
}

void Repl::reload_mods(Words words) {
  require_no_arguments(words);
  const auto report_failure = [&](std::span<const Diagnostic> diagnostics) {
    had_errors_ = true;
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.severity == Severity::error)
        console_.out << to_text(diagnostic, console_.colour);
    }
    print_line("the old rules stay");
  };
  const LoadResult loaded = load_mods(mod_paths_, console_);
  if (!loaded) return report_failure(loaded.diagnostics());
  const ModId mod = find_only_requested_mod(loaded.graph());
  auto replay = replay_transcript(transcript_, loaded.graph(), mod);
  if (!replay) return report_failure({&replay.error(), 1});
  print_line(loaded.graph().hash() == session_.names().graph().hash()
                 ? "reloaded the mods; the rules are the same"
                 : "reloaded the mods");
  for (const std::string& difference : replay->differences) print_line(difference);
  mod_ = mod;
  restore_replay(*std::move(replay));
}

// Continues from `replay`, and prints how its state differs.
void Repl::restore_replay(Replay replay) {
  const std::int64_t previous_time_ms = session_.world().get_time_ms();
  session_ = std::move(replay.session);
  transcript_ = std::move(replay.transcript);
  recording_.replace(transcript_);
  const World& world = session_.world();
  status_types_ = StatusTypes{world};

  const WorldFormatter formatter{session_, status_types_};
  if (world.get_time_ms() != previous_time_ms) print_line(formatter.format_time());
  std::set<Entity> entities;
  for (const auto& [label, entity] : session_.names().labels()) {
    if (world.exists(entity)) entities.insert(entity);
  }
  std::erase_if(last_printed_,
                [&](const auto& entry) { return entry.first && !entities.contains(entry.first); });
  for (const Entity entity : entities) {
    print_changed_lines(entity, formatter.format_status(entity), false);
  }
  print_changed_lines({}, formatter.format_players());
}

void Repl::print_entities(Words labels) {
  const WorldFormatter formatter{session_, status_types_};
  if (labels.empty()) {
    print_line(formatter.format_time());
    for (const std::string& line : formatter.format_entities()) print_line(line);
    for (const StatusLine& status_line : formatter.format_players()) print_line(status_line.text);
  }
  for (const std::string_view label : labels) {
    const std::vector<StatusLine> status_lines =
        formatter.format_status(session_.names().get_labeled_entity(label));
    for (const StatusLine& status_line : status_lines)
      print_line((&status_line == status_lines.data() ? "" : "  ") + status_line.text);
  }
}

void Repl::print_help(Words topic) {
  const std::string start = join_text(topic, " ");
  bool any = false;
  const auto describe = [&](std::string_view syntax, std::string_view summary) {
    if (!syntax.starts_with(start)) return;
    any = true;
    print_line(syntax);
    if (!topic.empty()) print_line("    " + std::string{summary});
  };
  for (const Syntax& syntax : get_syntaxes()) describe(format_usage(syntax), syntax.summary);
  for (const auto& [syntax, summary] : repl_commands) describe(syntax, summary);
  if (!any)
    throw ScenarioError{syntax_error_code, topic[0],
                        std::format("there is no command `{}`", start)};
}

void Repl::save_transcript(Words words) {
  if (words.size() == 1) throw ScenarioError{syntax_error_code, words[0], "`save` lacks its FILE"};
  const std::string_view word = join_ranges(words[1], words.back());
  const std::string path{word};
  if (disk_files()->kind(path) != FileKind::missing) {
    throw ScenarioError{file_error_code, word,
                        "that file is already there, and `save` overwrites nothing"};
  }
  const Expected<void> written = replace_file(path, transcript_);
  if (!written) throw ScenarioError{file_error_code, word, written.error()};
  print_line("wrote " + path);
}

Completions Repl::complete(std::string_view prefix) const {
  // A label completes as the argument of `destroy` does, and an item as that of `use`.
  const std::string_view word = prefix.substr(prefix.rfind(' ') + 1);
  std::string line{prefix};
  if (prefix.starts_with("look ")) line = "destroy " + std::string{word};
  if (prefix.starts_with("tooltip ")) {
    line = std::ranges::count(prefix, ' ') == 2 ? "use" + line.substr(line.find(' '))
                                                : "destroy " + std::string{word};
  }
  const std::string text = transcript_ + line;
  Completions found = scenario::find_completions(text, session_.names().graph(), mod_);
  found.begin = static_cast<std::uint32_t>(prefix.size() - (text.size() - found.begin));
  for (const auto& [syntax, summary] : repl_commands) {
    const std::string_view name = get_first_word(syntax);
    if (name.starts_with(prefix)) found.words.emplace_back(name);
  }
  std::sort(found.words.begin(), found.words.end());
  return found;
}

void Repl::record_line(std::string_view text) {
  transcript_.append(text) += '\n';
  recording_.append(std::string{text} + '\n');
}

void Repl::print_line(std::string_view text) {
  console_.out << "  " + escape_control_characters(text) + '\n';
}

}  // namespace reliquary::tools::cli
