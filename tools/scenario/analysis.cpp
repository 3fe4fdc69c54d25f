#include "scenario/analysis.hpp"

#include "scenario/command_builder.hpp"
#include "scenario/name_resolver.hpp"
#include "scenario/script.hpp"

namespace reliquary::tools::scenario {
namespace {

// Bounds the time spent on suggestions for a file that is not a scenario.
constexpr std::size_t max_diagnostics = 200;

void analyze_line(const std::string& path, const Line& line, Statement statement,
                  const NameResolver& names, Analysis& analysis) {
  for (std::size_t i = 0; i < statement.arguments.size(); ++i) {
    const Argument& argument = statement[i];
    try {
      names.resolve(statement, i, names.graph());
      const std::string explanation = check_argument_kind(argument);
      if (!explanation.empty() && statement.expected_result.reason != Reason::invalid) {
        throw ScenarioError{name_error_code, argument.name, explanation};
      }
    } catch (const ScenarioError& error) {
      analysis.diagnostics.push_back(make_diagnostic(path, line, error));
    }
    if (!argument.object && !argument.member) continue;
    const std::uint32_t begin = line.get_offset(argument.name);
    const auto end = static_cast<std::uint32_t>(begin + argument.name.size());
    analysis.mentions.push_back({begin, end, argument.object, argument.member});
  }
}

}  // namespace

Analysis analyze_scenario(const std::string& path, std::string_view text, const Graph& graph,
                          ModId mod) {
  if (const auto refused = check_file_text(path, text)) return {{*refused}, {}};
  Analysis analysis;
  NameResolver names{graph, mod};
  LineReader lines{text};
  while (const std::optional<Line> line = lines.next()) {
    if (analysis.diagnostics.size() >= max_diagnostics) break;
    const std::vector<std::string_view> words = line->split_words();
    try {
      if (!words.empty()) analyze_line(path, *line, parse_statement(words), names, analysis);
    } catch (const ScenarioError& error) {
      analysis.diagnostics.push_back(make_diagnostic(path, *line, error));
    }
    for (const std::string_view label : find_new_labels(words)) names.bind(label, {});
  }
  return analysis;
}

}  // namespace reliquary::tools::scenario
