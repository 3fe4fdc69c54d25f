#include <algorithm>
#include <chrono>
#include <format>
#include <ostream>
#include <reliquary/lint.hpp>
#include <reliquary/mods.hpp>
#include <thread>

#include "cli/commands.hpp"
#include "cli/fix.hpp"
#include "cli/formats.hpp"
#include "cli/watch.hpp"
#include "common/progress.hpp"

namespace reliquary::tools::cli {
namespace {

class CheckCommand {
 public:
  CheckCommand(const CheckOptions& options, Console& console)
      : options_{options}, console_{console} {
    if (options.watch || options.fix) load_options_.cache = make_parse_cache();
  }

  int run_once() {
    const WriteResult fixed = options_.fix ? fix_files() : WriteResult{};
    if (fixed.fix_count > 0)
      console_.err << "Fixed " << format_count(fixed.fix_count, "problem") << ".\n";
    const LoadResult loaded = load_mods(options_.mods, console_, load_options_);
    const std::vector<Diagnostic> diagnostics = run_lints(loaded);
    if (options_.format == OutputFormat::text) write_text(diagnostics, loaded.get_partial_graph());
    if (options_.format == OutputFormat::json) write_json(console_.out, diagnostics);
    if (options_.format == OutputFormat::sarif) write_sarif(console_.out, diagnostics);
    if (options_.format == OutputFormat::github) write_github(console_.out, diagnostics);
    const bool has_failed = options_.deny_warnings ? !diagnostics.empty() : has_errors(diagnostics);
    int status = has_failed ? exit_failure : exit_success;
    for (const std::string& error : fixed.errors) status = report_usage_error(error, console_);
    return status;
  }

  int run_on_each_change() {
    constexpr std::chrono::milliseconds poll_interval{200};
    const ModPaths& mods = options_.mods;
    FileWatcher watcher;
    for (const std::string& path : mods.paths) watcher.add_path(path);
    for (const std::string& path : mods.mod_search_paths) watcher.add_path(path);
    while (true) {
      if (const auto locations = locate_mods(mods.paths, mods.mod_search_paths, *disk_files())) {
        for (const ModLocation& mod : *locations) watcher.add_path(mod.path);
      }
      if (console_.colour) console_.out << "\x1b[H\x1b[2J";
      const int status = run_once();
      if (!console_.out.flush()) return status;
      console_.err << "Watching for changes; Ctrl+C ends it.\n" << std::flush;
      do {
        std::this_thread::sleep_for(poll_interval);
      } while (!watcher.poll_changes());
    }
  }

 private:
  WriteResult fix_files() {
    const Progress progress{console_, "Verifying fixes"};
    return write_fixes(plan_fixes(options_.mods, load_options_));
  }

  std::vector<Diagnostic> run_lints(const LoadResult& loaded) {
    const Progress progress{console_, "Running lints"};
    return collect_diagnostics(loaded);
  }

  void write_text(const std::vector<Diagnostic>& diagnostics, const Graph& graph) {
    std::ostream& out = console_.out;
    if (diagnostics.empty()) {
      const auto mod_count = std::ranges::count_if(graph.mods(), &Mod::requested);
      out << "Checked " << format_count(static_cast<std::size_t>(mod_count), "mod")
          << ": no problems.\n";
      return;
    }
    std::size_t error_count = 0;
    for (const Diagnostic& diagnostic : diagnostics) {
      out << to_text(diagnostic, console_.colour) + '\n';
      error_count += diagnostic.severity == Severity::error ? 1 : 0;
    }
    out << std::format("Found {} and {}.", format_count(error_count, "error"),
                       format_count(diagnostics.size() - error_count, "warning"));
    const std::size_t fix_count = options_.fix ? 0 : select_fixes(graph, diagnostics).size();
    if (fix_count > 0) out << std::format(" `--fix` may fix {}.", fix_count);
    const auto most_severe = std::ranges::min_element(diagnostics, {}, &Diagnostic::severity);
    out << std::format(" For more, try `reliquary explain {}`.\n", most_severe->code);
  }

  const CheckOptions& options_;
  Console& console_;
  LoadOptions load_options_;
};

}  // namespace

int run_check(const CheckOptions& options, Console& console) {
  CheckCommand command{options, console};
  return options.watch ? command.run_on_each_change() : command.run_once();
}

}  // namespace reliquary::tools::cli
