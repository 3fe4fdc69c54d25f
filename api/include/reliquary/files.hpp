#pragma once

#include <reliquary/export.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <reliquary/expected.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary {

/// What a path refers to after symbolic links are followed. `missing` includes a dangling link, and
/// `other` is a device, a pipe or a socket.
enum class FileKind : std::uint8_t { missing, file, directory, other };

/// One entry of a directory listing.
struct DirectoryEntry {
  std::string name;                   ///< without the directory's path
  FileKind kind = FileKind::missing;  ///< for a symbolic link, the kind of its target
  bool is_link = false;               ///< whether the entry itself is a symbolic link
};

/// The loader's only access to files; implement it to load mods from an archive or a network.
/// Paths are UTF-8 with `/` as the separator. The loader calls these functions from several threads
/// at once. Every result is owned by the caller and stays valid after the file system is destroyed.
class RELIQUARY_API FileSystem {
 public:
  virtual ~FileSystem() = default;

  /// Returns the kind of `path`, or `FileKind::missing` if it does not exist or is inaccessible.
  [[nodiscard]] virtual FileKind kind(const std::string& path) const = 0;
  /// Returns the entries of `directory` in any order, without `.` and `..`, or why it cannot be
  /// listed.
  virtual Expected<std::vector<DirectoryEntry>> list(const std::string& directory) const = 0;
  /// Returns the first `max_bytes` bytes of the file at `path`, or why it cannot be read. To detect
  /// a file that exceeds a limit, pass the limit plus one.
  virtual Expected<std::string> read(const std::string& path, std::size_t max_bytes) const = 0;
  /// Returns the unique spelling of `path`, with symbolic links resolved. `path` need not exist.
  /// The loader compares these results to confine a mod to its directory.
  [[nodiscard]] virtual std::string canonical(const std::string& path) const = 0;
};

/// Returns the operating system's file system. It caches nothing, and resolves a relative path
/// against the working directory at the time of each call.
[[nodiscard]] RELIQUARY_API std::shared_ptr<const FileSystem> disk_files();

/// Returns an immutable file system that owns `files`, a map from path to content, for as long as
/// any copy of the pointer exists. The parent directories of each path exist implicitly.
[[nodiscard]] RELIQUARY_API std::shared_ptr<const FileSystem> memory_files(
    std::map<std::string, std::string> files);

/// Atomically creates or replaces the file at `path` with `content`, and flushes it to disk.
/// Follows a symbolic link at `path`. An existing file keeps its owner, group and mode; another
/// hard link to it keeps the old content. Threads and processes may write concurrently: the last
/// one wins.
///
/// The content goes through a temporary file `.draft-N` in the same directory. Later calls remove
/// those that killed writers left there.
///
/// Returns an error, and leaves the old file unchanged, if the file is read-only or not a regular
/// file, if its owner cannot be preserved, or if writing fails.
RELIQUARY_API Expected<void> replace_file(const std::string& path, std::string_view content);

}  // namespace reliquary
