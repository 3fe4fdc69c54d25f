#include <istream>
#include <ostream>
#include <utility>

#include "cli/commands.hpp"
#include "cli/prompt.hpp"
#include "cli/recording.hpp"
#include "cli/repl.hpp"

namespace reliquary::tools::cli {
namespace {

int run_interactively(Repl& repl, const Recording& recording, Console& console) {
  console.out << "Type `help` for the commands; Tab completes, and Ctrl+D ends.\n" << std::flush;
  Prompt prompt{[&](std::string_view prefix) { return repl.complete(prefix); }};
  std::uint32_t number = 0;
  bool failure_reported = false;
  while (const std::optional<std::string> text = prompt.read()) {
    if (!repl.run_line({*text, ++number})) return exit_success;
    console.out << std::flush;
    if (recording.has_failed() && !std::exchange(failure_reported, true)) {
      report_usage_error("the recording cannot be written; use `save FILE` to keep it", console);
    }
  }
  console.out << '\n';
  return exit_success;
}

// Flushes the output after each line, so that another program can interact through pipes.
int run_from_stream(Repl& repl, Console& console) {
  std::string text;
  std::uint32_t number = 0;
  for (bool more = true; more;) {
    text.clear();
    char c = 0;
    while (text.size() <= scenario::max_file_bytes && console.in.get(c) && c != '\n') text += c;
    if (text.ends_with('\r')) text.pop_back();
    if (const auto refused = scenario::check_file_text("<input>", text)) {
      return report_errors({&*refused, 1}, console);
    }
    if (!console.in && text.empty()) break;
    scenario::LineReader lines{text};
    for (auto line = lines.next(); line && more; line = lines.next()) {
      line->number = ++number;
      console.out << (line->split_words().empty() ? "" : "> ") +
                         escape_control_characters(line->text) + '\n';
      more = repl.run_line(*line);
    }
    console.out << std::flush;
  }
  return repl.had_errors() ? exit_failure : exit_success;
}

}  // namespace

int run_play(const PlayOptions& options, Console& console) {
  if (!options.record.empty() && disk_files()->kind(options.record) != FileKind::missing) {
    return report_usage_error(
        "`" + options.record + "` is already there, and --record overwrites nothing", console);
  }
  const LoadResult loaded = load_mods(options.mods, console);
  if (!loaded) return report_errors(loaded.diagnostics(), console);
  Recording recording;
  const std::string write_error = "cannot write `" + options.record + '`';
  if (!options.record.empty()) {
    const Expected<void> created = recording.create(options.record);
    if (!created) return report_usage_error(write_error + ": " + created.error(), console);
  }
  Repl repl{options.mods, loaded.graph(), console, recording};
  const int status = console.interactive ? run_interactively(repl, recording, console)
                                         : run_from_stream(repl, console);
  return recording.has_failed() ? report_usage_error(write_error + ": it is incomplete", console)
                                : status;
}

}  // namespace reliquary::tools::cli
