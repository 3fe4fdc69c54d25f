#pragma once

#include <reliquary/files.hpp>
#include <utility>

#include "cli/fix.hpp"

namespace reliquary::tools::cli {

// The disk, with the planned text in place of each fixed file.
class OverlayFiles final : public FileSystem {
 public:
  enum class Depth : std::uint8_t { recursive, without_subdirectories };

  explicit OverlayFiles(FixedFiles files, Depth depth = Depth::recursive)
      : files_{std::move(files)}, depth_{depth} {}

  [[nodiscard]] FileKind kind(const std::string& path) const override { return disk_->kind(path); }
  Expected<std::vector<DirectoryEntry>> list(const std::string& directory) const override {
    auto entries = disk_->list(directory);
    if (entries && depth_ == Depth::without_subdirectories) {
      std::erase_if(*entries, [](const auto& entry) { return entry.kind == FileKind::directory; });
    }
    return entries;
  }
  Expected<std::string> read(const std::string& path, std::size_t max_bytes) const override {
    const auto file = files_.find(path);
    if (file == files_.end()) return disk_->read(path, max_bytes);
    return file->second.new_text.substr(0, max_bytes);
  }
  [[nodiscard]] std::string canonical(const std::string& path) const override {
    return disk_->canonical(path);
  }

 private:
  std::shared_ptr<const FileSystem> disk_ = disk_files();
  FixedFiles files_;
  Depth depth_;
};

}  // namespace reliquary::tools::cli
