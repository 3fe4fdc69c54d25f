#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/recording.hpp"
#include "cli/transcript.hpp"
#include "common/console.hpp"
#include "scenario/analysis.hpp"
#include "scenario/script.hpp"
#include "scenario/session.hpp"
#include "scenario/world_formatter.hpp"

namespace reliquary::tools::cli {

// The interpreter of `play`: it runs lines, prints their effects, and continues after errors.
class Repl {
 public:
  // `graph` was loaded from `mods`. `recording` is kept equal to the transcript.
  Repl(ModPaths mods, const Graph& graph, Console& console, Recording& recording);

  // Returns false if `line` ends the session.
  bool run_line(const scenario::Line& line);
  [[nodiscard]] scenario::Completions complete(std::string_view prefix) const;

  [[nodiscard]] bool had_errors() const { return had_errors_; }

 private:
  using Words = std::span<const std::string_view>;

  void run_statement(const scenario::Line& line, Words words);
  void print_changes(const scenario::Statement& statement);
  void print_changed_lines(Entity subject, std::vector<scenario::StatusLine> status_lines,
                           bool has_events = true);
  void print_tooltip(Words words);
  void undo_command(Words words);
  void reload_mods(Words words);
  void restore_replay(Replay replay);
  void print_entities(Words labels);
  void print_help(Words topic);
  void save_transcript(Words words);
  void record_line(std::string_view text);
  void print_line(std::string_view text);

  Console& console_;
  Recording& recording_;
  ModPaths mod_paths_;
  ModId mod_;
  scenario::Session session_;
  scenario::StatusTypes status_types_;
  std::string transcript_;  // the lines so far, as a scenario that passes
  std::map<Entity, std::vector<scenario::StatusLine>> last_printed_;
  bool had_errors_ = false;
};

}  // namespace reliquary::tools::cli
