#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>

namespace reliquary::tools::cli {

// Detects files that are created, removed or modified, by polling.
class FileWatcher {
 public:
  // Watches the file or directory tree at `path`, from the first call with that path on.
  void add_path(const std::string& path);
  // Returns whether anything has changed since the previous call.
  bool poll_changes();

 private:
  // Modification time and size by file path.
  using Snapshot =
      std::map<std::string, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
  static Snapshot take_snapshot(const std::string& path);

  std::map<std::string, Snapshot> snapshots_;
};

}  // namespace reliquary::tools::cli
