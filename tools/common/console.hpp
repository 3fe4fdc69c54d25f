#pragma once

#include <cstdint>
#include <iosfwd>
#include <reliquary/load.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary::tools {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;  // the mods or scenarios have errors
inline constexpr int exit_usage_error = 2;

enum class OutputFormat : std::uint8_t { text, json, sarif, github };

// The streams of a command. Tests pass string streams.
struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  bool colour = false;       // for `out`
  bool err_colour = false;   // for `err`
  bool progress = false;     // `err` is a terminal
  bool interactive = false;  // `in` and `out` are terminals
};

// The PATH… and --mods of a command.
struct ModPaths {
  std::vector<std::string> paths{"."};
  std::vector<std::string> mod_search_paths{};
};

// Loads from disk, showing progress if that takes long. It prints no diagnostics.
LoadResult load_mods(const ModPaths& mods, Console& console, LoadOptions options = {});

// Writes the errors, but no warnings, to `err`, and returns `exit_failure`.
int report_errors(std::span<const Diagnostic> diagnostics, Console& console);

// Writes "error: message" to `err`, with control characters escaped, and returns
// `exit_usage_error`.
int report_usage_error(std::string_view message, Console& console);

// Returns "1 error" or "2 errors".
std::string format_count(std::size_t count, std::string_view noun);

}  // namespace reliquary::tools
