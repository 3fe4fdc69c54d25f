#pragma once

#include <reliquary/export.h>

#include <cstdint>
#include <optional>
#include <reliquary/ids.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary {

/// A half-open range of byte offsets in one source file, as the file is stored.
struct SourceRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  constexpr auto operator<=>(const SourceRange&) const = default;
};

/// A SourceRange in a file of a graph. `Graph::locate` converts it to a Location.
struct Span {
  FileId file{};
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  constexpr auto operator<=>(const Span&) const = default;
};

/// A range in a file, independent of any graph. Lines and columns count from 1, and columns count
/// characters.
struct Location {
  std::string file;
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  std::uint32_t end_line = 1;
  std::uint32_t end_column = 1;  ///< just past the last character
  std::uint32_t begin = 0;       ///< in bytes of the file as it is stored
  std::uint32_t end = 0;
  std::string excerpt;               ///< the first line, or the nearby part of a long one
  std::uint32_t excerpt_column = 1;  ///< where `excerpt` starts

  bool operator==(const Location&) const = default;
};

enum class Severity : std::uint8_t { error, warning };

/// Additional information in a diagnostic, often about a second location.
struct Note {
  std::string message;
  std::optional<Location> location{};
};

/// Replaces the bytes from `location.begin` to `location.end`.
struct Edit {
  Location location;
  std::string replacement;
};

/// A suggested correction, whose edits must be applied together.
struct Fix {
  std::string title;
  std::vector<Edit> edits;
  bool is_unambiguous = false;  ///< the text has exactly one plausible reading
};

/// An error or warning. It owns all its text, and docs/diagnostics.md explains each `code`.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string code;
  std::string message;
  Location location{};
  std::string label{};  ///< printed beside the marked text, such as "did you mean `slots`?"
  std::vector<Note> notes{};
  std::optional<Fix> fix{};
};

/// Returns whether any of `diagnostics` is an error.
[[nodiscard]] RELIQUARY_API bool has_errors(std::span<const Diagnostic> diagnostics);

/// Formats `diagnostic` as the `reliquary` program does, with ANSI colours if `colour`. Control
/// characters from the mod are escaped.
[[nodiscard]] RELIQUARY_API std::string to_text(const Diagnostic& diagnostic, bool colour = false);

/// Writes `diagnostics` to standard error. Returns an exit status: 1 if any is an error, else 0.
RELIQUARY_API int print(std::span<const Diagnostic> diagnostics);

/// Returns `text` with control characters and invalid UTF-8 escaped, so that it is safe to print to
/// a terminal.
[[nodiscard]] RELIQUARY_API std::string escape_control_characters(std::string_view text);

/// Returns the element of `candidates` that `word` is most likely a misspelling of, or an empty
/// view if none is within a small edit distance.
[[nodiscard]] RELIQUARY_API std::string_view find_closest_match(
    std::string_view word, std::span<const std::string_view> candidates);

}  // namespace reliquary
