#include "reports/site/output_directory.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <format>
#include <fstream>
#include <reliquary/assert.hpp>
#include <reliquary/files.hpp>

#include "common/paths.hpp"
#include "common/text.hpp"
#include "reports/site/icons.hpp"

namespace reliquary::tools::reports::site {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view marker_name = ".reliquary-site";
constexpr std::string_view staging_name = ".reliquary-staging";
constexpr std::array top_level_names{"index.html", "search-index.js", "search.js", "style.css"};
// Each subdirectory, and text near the start of every file that is generated there.
constexpr std::array<std::pair<const char*, std::string_view>, 2> subdirectories{
    {{"pages", "default-src 'none'; base-uri 'none'; img-src 'self' data:;"},
     {"icons", icon_file_prefix}}};

// Postpones Ctrl+C and termination requests until the end of the scope.
class DeferredSignals {
 public:
  DeferredSignals() {
    for (auto& [number, handler] : handlers_) {
      handler = std::signal(number, [](int received) { pending_signal = received; });
    }
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() {
    for (const auto& [number, handler] : handlers_) std::signal(number, handler);
    const int number = pending_signal;
    pending_signal = 0;
    if (number != 0) std::raise(number);
  }

 private:
  static inline volatile std::sig_atomic_t pending_signal = 0;
  std::array<std::pair<int, void (*)(int)>, 2> handlers_{{{SIGINT, nullptr}, {SIGTERM, nullptr}}};
};

void write_file(const fs::path& path, std::string_view content) {
  std::ofstream file{path, std::ios::binary};
  file << content;
  file.close();
  if (!file) throw fs::filesystem_error{"write", path, {errno, std::generic_category()}};
}

bool entry_exists(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

}  // namespace

void OutputDirectory::run_unless_failed(const auto& action) {
  try {
    if (!has_failed()) action();
  } catch (const fs::filesystem_error& error) {
    error_ = std::format("cannot write to `{}`: {}", path_, error.code().message());
  }
}

OutputDirectory::OutputDirectory(std::string path)
    : path_{std::move(path)}, root_{to_native_path(path_)} {
  run_unless_failed([this] { open(); });
}

OutputDirectory::~OutputDirectory() {
  std::error_code ignored;
  if (!staging_.empty()) fs::remove_all(staging_, ignored);
}

void OutputDirectory::open() {
  fs::create_directories(root_);
  fs::remove_all(root_ / staging_name);  // left by an interrupted run
  if (!fs::is_empty(root_) && !fs::is_regular_file(fs::symlink_status(root_ / marker_name))) {
    error_ = std::format(
        "`{}` holds files that are not a site; give --out a new or empty directory", path_);
    return;
  }
  staging_ = root_ / staging_name;
  for (const auto& [directory, signature] : subdirectories) {
    const fs::file_status status = fs::symlink_status(root_ / directory);
    if (fs::exists(status) && !fs::is_directory(status)) {
      error_ = std::format("`{}` is not a directory; move it away", join_path(path_, directory));
      return;
    }
    fs::create_directories(staging_ / directory);
  }
  find_generated_files();
}

// The marker may come from a stranger, so its names only filter what the directory contains. A page
// or an icon must also still have generated content, since the user may have replaced it.
void OutputDirectory::find_generated_files() {
  std::set<std::string> listed_names;
  std::ifstream marker{root_ / marker_name};
  std::string line;
  std::getline(marker, line);  // the heading
  while (marker >> line) listed_names.insert(line);
  // A marker may have a heading only. The content then decides alone.
  const auto is_listed = [&](const std::string& name) {
    return listed_names.empty() || listed_names.contains(name);
  };

  const auto disk = disk_files();
  for (const std::string name : top_level_names) {
    if (is_listed(name) && !fs::is_directory(fs::symlink_status(root_ / name)))
      old_names_.insert(name);
  }
  for (const auto& [directory, signature] : subdirectories) {
    const auto entries = disk->list(join_path(path_, directory));
    if (!entries) continue;
    for (const DirectoryEntry& entry : *entries) {
      const std::string name = join_path(directory, entry.name);
      if (entry.is_link || entry.kind != FileKind::file || !is_listed(name)) continue;
      if (disk->read(join_path(path_, name), 512).value_or("").contains(signature))
        old_names_.insert(name);
    }
  }
}

void OutputDirectory::stage_file(const std::string& name, std::string_view content) {
  RELIQUARY_ASSERT(!name.contains("..") && !name.contains(' '));
  run_unless_failed([&] {
    if (entry_exists(root_ / name) && !old_names_.contains(name)) {
      error_ = std::format(
          "`{}` was not written by `doc`, which would overwrite it; move it, or "
          "give --out another directory",
          join_path(path_, name));
      return;
    }
    write_file(staging_ / name, content);
    new_names_.push_back(name);
  });
}

void OutputDirectory::write_marker(const std::set<std::string>& names) {
  write_file(staging_ / marker_name,
             std::format("`reliquary doc` wrote these files, and replaces only these:\n{}\n",
                         join_text(names, "\n")));
  fs::rename(staging_ / marker_name, root_ / marker_name);
}

// Even if the process is killed here, every link resolves: files are added, then replaced, then
// removed, and the marker lists each of them for as long as it exists.
void OutputDirectory::publish_files() {
  const DeferredSignals deferred_signals;
  const std::set<std::string> current_names{new_names_.begin(), new_names_.end()};
  std::set<std::string> all_names = current_names;
  all_names.insert_range(old_names_);
  write_marker(all_names);
  for (const auto& [directory, signature] : subdirectories) fs::create_directory(root_ / directory);
  std::ranges::stable_partition(
      new_names_, [&](const std::string& name) { return !old_names_.contains(name); });
  for (const std::string& name : new_names_) fs::rename(staging_ / name, root_ / name);
  for (const std::string& name : old_names_) {
    if (!current_names.contains(name)) fs::remove(root_ / to_native_path(name));
  }
  write_marker(current_names);
  fs::remove_all(staging_);
}

Expected<void> OutputDirectory::commit() {
  run_unless_failed([this] { publish_files(); });
  if (has_failed()) return Error{error_};
  return {};
}

}  // namespace reliquary::tools::reports::site
