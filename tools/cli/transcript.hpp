#pragma once

#include <cstddef>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/script.hpp"
#include "scenario/session.hpp"

// A transcript is the lines that were played, as a scenario that passes. `undo` and `reload` run it
// again, which is deterministic, so no earlier world needs to be kept.
namespace reliquary::tools::cli {

// Returns `statement` of `line`, with `outcome` as its expected result and with its comment.
[[nodiscard]] std::string format_transcript_line(
    const scenario::Line& line, const scenario::Statement& statement,
    const std::optional<scenario::CommandResult>& outcome);

// Returns the last line of `transcript` that is neither empty, a comment nor an expectation.
[[nodiscard]] std::optional<scenario::Line> find_last_command(std::string_view transcript);

struct Replay {
  scenario::Session session;
  std::string transcript{};  // with the new results, and without the expectations that failed
  std::vector<std::string> differences{};  // one message for each changed or omitted line
};

// Runs `transcript` in a new world of `graph`. Returns the error of the first command that is
// invalid there.
[[nodiscard]] std::expected<Replay, Diagnostic> replay_transcript(std::string_view transcript,
                                                                  const Graph& graph, ModId mod);

}  // namespace reliquary::tools::cli
