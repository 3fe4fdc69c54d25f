#include <reliquary/files.hpp>

#include "support/paths.hpp"

namespace reliquary {
namespace {

class MemoryFiles final : public FileSystem {
 public:
  explicit MemoryFiles(std::map<std::string, std::string>&& files) {
    for (auto& [path, content] : files) {
      const std::string normal_path = support::normalize_path(path);
      files_[normal_path] = std::move(content);
      add_entry(normal_path, FileKind::file);
    }
  }

  [[nodiscard]] FileKind kind(const std::string& path) const override {
    const std::string normal_path = support::normalize_path(path);
    if (files_.contains(normal_path)) return FileKind::file;
    return directories_.contains(normal_path) ? FileKind::directory : FileKind::missing;
  }

  Expected<std::vector<DirectoryEntry>> list(const std::string& directory) const override {
    const auto entry = directories_.find(support::normalize_path(directory));
    if (entry == directories_.end()) return Error{"there is no such directory"};
    return entry->second;
  }

  Expected<std::string> read(const std::string& path, std::size_t max_bytes) const override {
    const auto entry = files_.find(support::normalize_path(path));
    if (entry == files_.end()) return Error{"there is no such file"};
    return entry->second.substr(0, max_bytes);
  }

  [[nodiscard]] std::string canonical(const std::string& path) const override {
    return support::normalize_path(path);
  }

 private:
  void add_entry(const std::string& path, FileKind kind) {
    const std::string_view name = support::get_file_name(path);
    if (name.empty() || name == "." || name == "..") return;
    const auto [directory, is_new] = directories_.try_emplace(support::get_parent_path(path));
    directory->second.push_back({std::string{name}, kind});
    if (is_new) add_entry(directory->first, FileKind::directory);
  }

  std::map<std::string, std::string> files_;
  std::map<std::string, std::vector<DirectoryEntry>> directories_{{".", {}}};
};

}  // namespace

std::shared_ptr<const FileSystem> memory_files(std::map<std::string, std::string> files) {
  return std::make_shared<MemoryFiles>(std::move(files));
}

}  // namespace reliquary
