#include <algorithm>
#include <reliquary/files.hpp>

#include "support/native_files.hpp"

namespace reliquary::support {
namespace {

namespace fs = std::filesystem;

FileKind to_file_kind(const fs::file_status& status) {
  if (fs::is_regular_file(status)) return FileKind::file;
  if (fs::is_directory(status)) return FileKind::directory;
  return fs::exists(status) ? FileKind::other : FileKind::missing;
}

class DiskFiles final : public FileSystem {
 public:
  [[nodiscard]] FileKind kind(const std::string& path) const override {
    std::error_code error;
    return to_file_kind(fs::status(to_native_path(path), error));
  }

  Expected<std::vector<DirectoryEntry>> list(const std::string& directory) const override {
    std::vector<DirectoryEntry> entries;
    std::error_code error;
    for (fs::directory_iterator entry{to_native_path(directory), error};
         !error && entry != end(entry); entry.increment(error)) {
      std::error_code ignored;
      // The listing already identifies regular files, whereas a status costs a system call.
      const FileKind kind =
          entry->is_regular_file(ignored) ? FileKind::file : to_file_kind(entry->status(ignored));
      entries.push_back(
          {to_portable_path(entry->path().filename()), kind, entry->is_symlink(ignored)});
    }
    if (error) return Error{error.message()};
    return entries;
  }

  Expected<std::string> read(const std::string& path, std::size_t max_bytes) const override {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(to_native_path(path), error);
    if (error) return Error{error.message()};
    const FileHandle file = open_file(to_native_path(path), "rb");
    if (!file) return Error{get_last_error().message()};
    std::string text(static_cast<std::size_t>(std::min<std::uintmax_t>(size, max_bytes)), '\0');
    text.resize(std::fread(text.data(), 1, text.size(), file.get()));
    if (std::ferror(file.get()) != 0) return Error{get_last_error().message()};
    return text;
  }

  [[nodiscard]] std::string canonical(const std::string& path) const override {
    std::error_code error;
    const fs::path absolute = fs::absolute(to_native_path(path), error);
    const fs::path result = fs::weakly_canonical(follow_links(absolute, error), error);
    return to_portable_path(error ? absolute.lexically_normal() : result);
  }
};

}  // namespace
}  // namespace reliquary::support

std::shared_ptr<const reliquary::FileSystem> reliquary::disk_files() {
  return std::make_shared<support::DiskFiles>();
}
