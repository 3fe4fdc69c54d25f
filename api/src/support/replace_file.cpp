// A writer locks its temporary file from creation until after the rename. The operating system
// releases the lock of a killed process, so a temporary file that is not locked is abandoned.

#include <format>
#include <random>
#include <reliquary/files.hpp>

#include "support/native_files.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace reliquary::support {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".draft-";

#ifdef _WIN32
// An open file cannot be removed or renamed, so the handle is the lock.
bool lock_new_file(std::FILE*) { return true; }
void remove_if_unlocked(const fs::path& path) { _wremove(path.c_str()); }
bool copy_owner(const fs::path&, std::FILE*) { return true; }
bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void prepare_rename(FileHandle& file) { file.reset(); }
#else
// Returns false if another writer removed the file between its creation and the lock.
bool lock_new_file(std::FILE* file) {
  while (flock(fileno(file), LOCK_EX) != 0 && errno == EINTR) {
  }
  struct stat status{};
  return fstat(fileno(file), &status) != 0 || status.st_nlink > 0;
}

void remove_if_unlocked(const fs::path& path) {
  const FileHandle file = open_file(path, "r+b");
  if (file && flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0) unlink(path.c_str());
}

bool copy_owner(const fs::path& source, std::FILE* file) {
  struct stat expected{};
  struct stat actual{};
  if (stat(source.c_str(), &expected) != 0 || fstat(fileno(file), &actual) != 0) return false;
  return (expected.st_uid == actual.st_uid && expected.st_gid == actual.st_gid) ||
         fchown(fileno(file), expected.st_uid, expected.st_gid) == 0;
}

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }
void prepare_rename(FileHandle&) {}
#endif

// The suffix is a random 32-bit number. A short one, as in `.draft-2`, was chosen by a person.
bool is_temporary_name(std::string_view name) {
  if (!name.starts_with(temporary_prefix)) return false;
  name.remove_prefix(temporary_prefix.size());
  return name.size() >= 5 && name.size() <= 10 && name.find_first_not_of("0123456789") == name.npos;
}

void remove_abandoned_files(const fs::path& directory) {
  // Rewriting every file of a large directory must not list it each time, which is quadratic.
  constexpr std::size_t entries_per_call = 256;
  thread_local fs::path last_directory;
  thread_local std::size_t calls_to_skip = 0;
  if (directory == last_directory && calls_to_skip > 0) {
    --calls_to_skip;
    return;
  }
  std::size_t entry_count = 0;
  std::error_code error;
  for (fs::directory_iterator entry{directory, error}; !error && entry != end(entry);
       entry.increment(error)) {
    std::error_code ignored;
    if (is_temporary_name(to_portable_path(entry->path().filename())) &&
        fs::is_regular_file(entry->symlink_status(ignored))) {
      remove_if_unlocked(entry->path());
    }
    ++entry_count;
  }
  last_directory = directory;
  calls_to_skip = entry_count / entries_per_call;
}

// Returns the error message, or an empty string on success.
std::string write_and_rename(const fs::path& path, std::string_view content) {
  std::error_code error;
  std::error_code ignored;
  const fs::path target = follow_links(fs::absolute(path, error), error);
  if (error) return error.message();
  const fs::file_status old_status = fs::status(target, ignored);
  const bool target_exists = fs::exists(old_status);
  if (fs::is_directory(old_status)) return "it is a directory";
  if (fs::is_other(old_status)) return "it is not a regular file";
  if (target_exists && (old_status.permissions() & fs::perms::owner_write) == fs::perms::none) {
    return "it is read-only";
  }

  const fs::path directory = target.parent_path();
  remove_abandoned_files(directory);
  fs::path temporary_path;
  FileHandle file;
  do {
    temporary_path = directory / std::format("{}{:010}", temporary_prefix, std::random_device{}());
    file = open_file(temporary_path, "wbx");
    if (!file) return get_last_error().message();
  } while (!lock_new_file(file.get()));

  const auto abort_with = [&](std::string message) {
    file.reset();
    fs::remove(temporary_path, ignored);
    return message;
  };
  if (target_exists) {
    // The owner comes first, because changing it clears the set-id bits of the mode.
    if (!copy_owner(target, file.get())) {
      return abort_with("its owner and group cannot be preserved: " + get_last_error().message());
    }
    fs::permissions(temporary_path, old_status.permissions(), error);
    if (error) return abort_with(error.message());
  }
  if ((!content.empty() && std::fwrite(content.data(), content.size(), 1, file.get()) != 1) ||
      std::fflush(file.get()) != 0 || !sync_file(file.get())) {
    return abort_with(get_last_error().message());
  }
  prepare_rename(file);
  fs::rename(temporary_path, target, error);
  if (error) return abort_with(error.message());
  if (const FileHandle parent = open_file(directory, "rb")) sync_file(parent.get());
  return {};
}

}  // namespace
}  // namespace reliquary::support

reliquary::Expected<void> reliquary::replace_file(const std::string& path,
                                                  std::string_view content) {
  const std::string error = support::write_and_rename(support::to_native_path(path), content);
  if (!error.empty()) return Error{std::format("cannot write `{}`: {}", path, error)};
  return {};
}
