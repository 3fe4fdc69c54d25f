#pragma once

#include <reliquary/export.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <reliquary/diagnostic.hpp>
#include <reliquary/files.hpp>
#include <reliquary/graph.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary {

/// Caches parsed files between loads, so that only changed files are parsed again. It holds only
/// the files of the last load, and must not be used by two loads at once.
class ParseCache;
/// Returns an empty cache for `LoadOptions::cache`.
[[nodiscard]] RELIQUARY_API std::shared_ptr<ParseCache> make_parse_cache();

struct LoadOptions {
  std::vector<std::string> mod_search_paths{};  ///< more directories to search for required mods
  std::shared_ptr<const FileSystem> files{};    ///< the disk if null
  std::shared_ptr<ParseCache> cache{};          ///< may be null
  unsigned threads = 0;                         ///< 0: one for each core
  bool keep_references = false;                 ///< see `LoadResult::references`
  /// Called on the calling thread with the number of files parsed so far, and their total.
  std::function<void(std::size_t, std::size_t)> progress{};
};

/// A name in a file, and the object or member that it resolves to.
struct Reference {
  Span span;                   ///< of the whole dotted name
  ObjectId from;               ///< the object whose declaration contains it; invalid in an import
  ObjectId object;             ///< invalid if it names a member
  MemberId member;             ///< invalid if it names an object
  bool through_alias = false;  ///< it is a former name
};

/// The result of `load`, which converts to true if there is no error. The references and spans that
/// it returns are valid as long as it exists; copy the Graph to keep that longer.
class [[nodiscard]] LoadResult {
 public:
  /// For the loader.
  RELIQUARY_API LoadResult(Graph partial_graph, std::vector<Diagnostic> diagnostics,
                           std::vector<Reference> references,
                           std::shared_ptr<const FileSystem> files);

  explicit operator bool() const { return succeeded_; }
  /// Returns the graph. Throws std::logic_error if the load failed.
  [[nodiscard]] RELIQUARY_API const Graph& graph() const;
  /// Returns the errors and warnings, sorted by file and position.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

  /// Returns whatever resolved, even after errors, for editors. Its `has_errors` is true if the
  /// load failed, and a World then refuses it.
  [[nodiscard]] const Graph& get_partial_graph() const { return partial_graph_; }
  /// Returns every resolved name if `keep_references` was set, else only the former names.
  [[nodiscard]] std::span<const Reference> references() const { return references_; }
  /// Returns the file system that the mods were read from.
  [[nodiscard]] const FileSystem& files() const { return *files_; }

 private:
  Graph partial_graph_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<Reference> references_;
  std::shared_ptr<const FileSystem> files_;
  bool succeeded_;
};

enum class SourceLanguage : std::uint8_t { none, yaml, nyan };

/// Returns the language that the extension of `path` indicates, in any letter case.
[[nodiscard]] RELIQUARY_API SourceLanguage detect_language(std::string_view path);
/// Returns whether a file named `name` at the top of a mod's directory is its manifest.
[[nodiscard]] RELIQUARY_API bool is_manifest(std::string_view name);

/// Returns the sorted paths of the mods that `load` would load for `path`.
[[nodiscard]] RELIQUARY_API std::vector<std::string> find_mods(const std::string& path,
                                                               const FileSystem& files);

/// Loads the mods at `paths` and those that they require. Each path is a mod directory, a directory
/// of mod directories or one file. Problems in the input are diagnostics, not exceptions.
RELIQUARY_API LoadResult load(const std::vector<std::string>& paths,
                              const LoadOptions& options = {});

}  // namespace reliquary
