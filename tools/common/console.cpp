#include "common/console.hpp"

#include <format>
#include <ostream>

#include "common/progress.hpp"

namespace reliquary::tools {

LoadResult load_mods(const ModPaths& mods, Console& console, LoadOptions options) {
  Progress progress{console, "Searching for mods"};
  options.mod_search_paths = mods.mod_search_paths;
  options.progress = [&](std::size_t parsed_count, std::size_t file_count) {
    progress.set_message(parsed_count < file_count
                             ? std::format("Reading file {} of {}", parsed_count + 1, file_count)
                             : "Resolving objects");
  };
  return load(mods.paths, options);
}

int report_errors(std::span<const Diagnostic> diagnostics, Console& console) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::error)
      text += to_text(diagnostic, console.err_colour) + '\n';
  }
  console.err << text;
  return exit_failure;
}

int report_usage_error(std::string_view message, Console& console) {
  console.err << (console.err_colour ? "\x1b[1;31merror\x1b[0m: " : "error: ") +
                     escape_control_characters(message)
              << '\n';
  return exit_usage_error;
}

std::string format_count(std::size_t count, std::string_view noun) {
  return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace reliquary::tools
