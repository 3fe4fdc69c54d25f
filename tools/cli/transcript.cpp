#include "cli/transcript.hpp"

#include <format>

namespace reliquary::tools::cli {

std::string format_transcript_line(const scenario::Line& line, const scenario::Statement& statement,
                                   const std::optional<scenario::CommandResult>& outcome) {
  std::string text{statement.text};
  if (outcome && !outcome->result.complete()) text += " -> " + outcome->format_result();
  if (const std::size_t comment = line.text.find('#'); comment != std::string_view::npos) {
    text.append("  ").append(line.text.substr(comment));
  }
  return text;
}

std::optional<scenario::Line> find_last_command(std::string_view transcript) {
  std::optional<scenario::Line> last;
  scenario::LineReader lines{transcript};
  while (const std::optional<scenario::Line> line = lines.next()) {
    const std::vector<std::string_view> words = line->split_words();
    if (!words.empty() && words[0] != "expect") last = line;
  }
  return last;
}

std::expected<Replay, Diagnostic> replay_transcript(std::string_view transcript, const Graph& graph,
                                                    ModId mod) {
  Replay replay{{graph, mod}};
  scenario::LineReader lines{transcript};
  while (const std::optional<scenario::Line> line = lines.next()) {
    if (line->offset == transcript.size()) break;  // follows the last line terminator
    const std::vector<std::string_view> words = line->split_words();
    std::string text{line->text};
    try {
      if (!words.empty()) {
        scenario::Statement statement = scenario::parse_statement(words);
        const std::optional<scenario::CommandResult> outcome = replay.session.run(statement);
        text = format_transcript_line(*line, statement, outcome);
        if (outcome && text != line->text) {
          replay.differences.push_back(std::format(
              "`{}` now {}", statement.text,
              outcome->result.complete() ? "succeeds" : "gives " + outcome->format_result()));
        }
      }
      replay.transcript.append(text) += '\n';
    } catch (const scenario::ScenarioError& error) {
      if (words[0] != "expect") {
        return std::unexpected{scenario::make_diagnostic("<transcript>", *line, error)};
      }
      replay.differences.push_back(std::format("`{}` is omitted: {}", text, error.message));
    }
  }
  return replay;
}

}  // namespace reliquary::tools::cli
