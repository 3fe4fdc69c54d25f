#include <algorithm>
#include <format>
#include <map>
#include <ostream>
#include <reliquary/mods.hpp>
#include <set>

#include "cli/commands.hpp"
#include "cli/requirements.hpp"
#include "common/paths.hpp"
#include "common/progress.hpp"
#include "scenario/files.hpp"
#include "scenario/script.hpp"
#include "scenario/session.hpp"

namespace reliquary::tools::cli {
namespace {

struct Suite {
  std::string mod;
  std::map<std::string, std::string> scenarios;  // by canonical path
};

class TestRunner {
 public:
  TestRunner(const ModPaths& mods, Console& console) : console_{console} {
    for (const std::string& path : mods.paths) add(path);
    std::vector<std::string> given;
    std::set<std::string> parent_directories;
    for (const Suite& suite : suites_) {
      given.push_back(suite.mod);
      parent_directories.insert(get_parent_directory(suite.mod));
    }
    search_paths_ = given;
    search_paths_.append_range(parent_directories);
    search_paths_.append_range(mods.mod_search_paths);
    if (suites_.size() == 1) return;
    load_options_.cache = make_parse_cache();
    requirements_.emplace(given, mods.mod_search_paths);
  }

  int run() {
    for (const Suite& suite : suites_) run(suite);
    std::string summary = pass_count_ + failure_count_ == 0 && load_failure_count_ == 0
                              ? "There are no *.scenario files to run"
                              : std::format("{} passed, {} failed", pass_count_, failure_count_);
    if (load_failure_count_ > 0)
      summary += std::format(", {} did not load", format_count(load_failure_count_, "mod"));
    console_.out << summary << ".\n";
    return failure_count_ + load_failure_count_ > 0 ? exit_failure : exit_success;
  }

 private:
  void add(const std::string& path) {
    if (scenario::is_scenario(path) && disk_->kind(path) == FileKind::file) {
      return add(find_enclosing_mod(path, *disk_).value_or(get_parent_directory(path)), {path});
    }
    const std::vector<std::string> mods = find_mods(path, *disk_);
    if (mods.empty()) add(path, {});  // the loader reports the error
    for (const std::string& mod : mods) {
      add(mod, scenario::find_scenario_files(*disk_, mod));
      for (const std::string& file : scenario::list_files_recursively(*disk_, mod)) {
        if (const auto explanation = scenario::get_skip_reason(*disk_, file, mod);
            !explanation.empty())
          report_skipped(file, explanation);
      }
    }
    if (std::any_of(mods.begin(), mods.end(), [&](const std::string& mod) {
          return disk_->canonical(mod) != disk_->canonical(path);
        })) {
      warn_of_scenarios_outside_mods(path);
    }
  }

  void add(const std::string& mod, const std::vector<std::string>& scenarios) {
    const auto [entry, is_new] = index_.try_emplace(disk_->canonical(mod), suites_.size());
    if (is_new) suites_.push_back({mod, {}});
    for (const std::string& path : scenarios) {
      suites_[entry->second].scenarios.emplace(disk_->canonical(path), path);
    }
  }

  void warn_of_scenarios_outside_mods(const std::string& directory) {
    const auto entries = disk_->list(directory);
    if (!entries) return;
    std::set<std::string> paths;
    for (const DirectoryEntry& entry : *entries) {
      if (scenario::is_scenario(entry.name)) paths.insert(join_path(directory, entry.name));
    }
    for (const std::string& path : paths) report_skipped(path, "it is in no mod's directory");
  }

  void report_skipped(const std::string& path, std::string_view explanation) {
    console_.err << std::format("warning: {} is not run, because {}\n",
                                escape_control_characters(path), explanation);
  }

  void run(const Suite& suite) {
    const auto paths = requirements_ ? requirements_->paths_for(suite.mod) : std::vector{suite.mod};
    const LoadResult loaded = load_mods({paths, search_paths_}, console_, load_options_);
    if (!loaded) {
      ++load_failure_count_;
      for (const Diagnostic& each : loaded.diagnostics()) {
        // Mods that require one broken mod would each repeat its errors.
        const std::string text = to_text(each, console_.colour);
        if (each.severity == Severity::error && reported_.insert(text).second) {
          console_.out << text << '\n';
        }
      }
      return;
    }
    // All the others are required by it, so it loads last.
    const ModId mod{static_cast<std::uint32_t>(loaded.graph().mods().size() - 1)};
    if (suite.scenarios.empty()) return;
    const scenario::Session initial_session{loaded.graph(),
                                            mod};  // a copy shares the compiled rules
    for (const auto& entry : suite.scenarios) {
      const std::optional<Diagnostic> failure = run(entry.second, initial_session);
      ++(failure ? failure_count_ : pass_count_);
      const std::string_view status = failure ? "FAIL" : "ok  ";
      console_.out << (console_.colour ? std::format("\x1b[{}m{}\x1b[0m", failure ? 31 : 32, status)
                                       : std::string{status})
                   << ' ' << escape_control_characters(entry.second) << '\n';
      if (failure) console_.out << to_text(*failure, console_.colour) << '\n';
    }
  }

  [[nodiscard]] std::optional<Diagnostic> run(const std::string& path,
                                              const scenario::Session& initial_session) const {
    const Progress progress{console_, "Running a long scenario"};
    const Expected<std::string> text = disk_->read(path, scenario::max_file_bytes + 1);
    if (text) return scenario::run_scenario(path, *text, initial_session);
    Diagnostic read_error{.code = std::string{scenario::file_error_code},
                          .message = "this scenario cannot be read: " + text.error()};
    read_error.location.file = path;
    return read_error;
  }

  Console& console_;
  std::shared_ptr<const FileSystem> disk_ = disk_files();
  LoadOptions load_options_;
  std::vector<Suite> suites_;
  std::map<std::string, std::size_t> index_;
  std::vector<std::string> search_paths_;  // for required mods
  std::optional<Requirements> requirements_;
  std::set<std::string> reported_;
  std::size_t pass_count_ = 0;
  std::size_t failure_count_ = 0;
  std::size_t load_failure_count_ = 0;
};

}  // namespace

int run_test(const TestOptions& options, Console& console) {
  return TestRunner{options.mods, console}.run();
}

}  // namespace reliquary::tools::cli
