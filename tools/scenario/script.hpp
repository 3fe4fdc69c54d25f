#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <reliquary/diagnostic.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Splits a scenario into lines and words, and maps a word back to its source location.
namespace reliquary::tools::scenario {

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_line_bytes = 4096;  // excluding comments

struct Line {
  std::string_view text;  // without the line terminator
  std::uint32_t number = 0;
  std::uint32_t offset = 0;

  // Returns the words before any comment. Stops at the first word that exceeds `max_line_bytes`.
  [[nodiscard]] std::vector<std::string_view> split_words() const;
  [[nodiscard]] std::uint32_t get_offset(std::string_view part) const;
};

class LineReader {
 public:
  explicit LineReader(std::string_view text);
  std::optional<Line> next();

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  std::uint32_t number_ = 0;
};

// An error in one line. The parser, resolver and session throw it to the loop that reads lines.
struct ScenarioError {
  std::string_view code;
  std::string_view range;  // a substring of the line
  std::string message;
  std::string label{};
  std::vector<std::string> notes{};
  std::string replacement{};  // the suggested text for `range`
};

inline constexpr std::string_view syntax_error_code = "scenario-syntax";
inline constexpr std::string_view name_error_code = "scenario-name";
inline constexpr std::string_view failure_code = "scenario-failed";
inline constexpr std::string_view file_error_code = "scenario-file";

// Adds the candidate closest to `error.range` as a suggestion, if one is close enough.
ScenarioError add_suggestion(ScenarioError error, std::span<const std::string_view> candidates);

// Returns the substring of a line from the start of `first` to the end of `last`.
std::string_view join_ranges(std::string_view first, std::string_view last);

Diagnostic make_diagnostic(const std::string& path, const Line& line, const ScenarioError& error);

// Returns an error if `text` is too large or is UTF-16.
std::optional<Diagnostic> check_file_text(const std::string& path, std::string_view text);

}  // namespace reliquary::tools::scenario
