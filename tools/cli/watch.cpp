#include "cli/watch.hpp"

#include <reliquary/load.hpp>

#include "common/paths.hpp"
#include "scenario/files.hpp"

namespace reliquary::tools::cli {

void FileWatcher::add_path(const std::string& path) {
  if (!snapshots_.contains(path)) snapshots_.emplace(path, take_snapshot(path));
}

bool FileWatcher::poll_changes() {
  bool has_changed = false;
  for (auto& [path, snapshot] : snapshots_) {
    const Snapshot previous = std::exchange(snapshot, take_snapshot(path));
    has_changed = has_changed || snapshot != previous;
  }
  return has_changed;
}

FileWatcher::Snapshot FileWatcher::take_snapshot(const std::string& path) {
  const auto disk = disk_files();
  Snapshot snapshot;
  for (const std::string& file : disk->kind(path) == FileKind::file
                                     ? std::vector{path}
                                     : scenario::list_files_recursively(*disk, path)) {
    auto& state = snapshot[file];
    // Of other files only the name matters, and one of them may be this program's own output.
    if (detect_language(file) == SourceLanguage::none) continue;
    std::error_code ignored;
    state = {last_write_time(to_native_path(file), ignored),
             file_size(to_native_path(file), ignored)};
  }
  return snapshot;
}

}  // namespace reliquary::tools::cli
