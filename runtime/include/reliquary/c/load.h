#pragma once

#include <reliquary/c/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Keeps parsed files from one load to the next. It serves one load at a time.
typedef struct rq_parse_cache rq_parse_cache;
/// Returns an empty cache that the caller frees, or null if the allocation failed.
RELIQUARY_API rq_parse_cache* rq_parse_cache_new(void);
/// Rules that were loaded with `cache` remain valid.
RELIQUARY_API void rq_parse_cache_free(rq_parse_cache* cache);

/// A file held in memory. Its parent directories are implied.
typedef struct rq_file {
  const char* path;
  const char* content;
  size_t size;
} rq_file;

/// All zeros are the defaults.
typedef struct rq_load_options {
  const char* const* mod_search_paths;  ///< directories to search for required mods
  size_t mod_search_path_count;
  const rq_file* files;  ///< if given, these are read instead of the disk
  size_t file_count;
  rq_parse_cache* cache;
  unsigned threads;  ///< 0: one for each core
  bool lint;         ///< adds the lints of `reliquary check` if the mods load
  /// Receives the number of parsed files and their total, on the calling thread.
  void (*progress)(void* context, size_t parsed, size_t total);
  void* context;
} rq_load_options;

/// Loads mods together. A path is a mod directory, a directory of mods or one file. Errors in the
/// mods are returned as diagnostics; the result is null only if the call itself failed. The caller
/// frees it with rq_rules_free. Null `options` are the defaults; no argument is kept.
RELIQUARY_API rq_rules* rq_load(const char* const* paths, size_t count,
                                const rq_load_options* options, rq_error* error);
/// Worlds that were created from `rules` remain valid.
RELIQUARY_API void rq_rules_free(rq_rules* rules);
/// Returns whether the mods loaded without errors, which a world requires.
RELIQUARY_API bool rq_rules_ok(const rq_rules* rules);
/// Returns a hash that is equal for equal rules, whatever their comments, file names and
/// formatting, or 0 after a failed load.
RELIQUARY_API uint64_t rq_rules_hash(const rq_rules* rules);

// The strings below are valid until the rules are freed.

/// A loaded mod, as its manifest describes it.
typedef struct rq_mod {
  const char* name;
  const char* version;
  const char* description;
  const char* directory;
} rq_mod;

/// Lists the mods in load order, with `engine` first.
RELIQUARY_API size_t rq_get_mods(const rq_rules* rules, rq_mod* out, size_t capacity);

/// Lines and columns count from 1, columns in characters. The end is just past the last character.
typedef struct rq_location {
  const char* file;
  uint32_t line;
  uint32_t column;
  uint32_t end_line;
  uint32_t end_column;
} rq_location;

/// An error or a warning. docs/diagnostics.md explains each `code`.
typedef struct rq_diagnostic {
  bool is_error;  ///< else it is a warning
  const char* code;
  const char* message;
  const char* label;  ///< belongs beside the marked text; may be empty
  rq_location location;
} rq_diagnostic;

/// Additional information in a diagnostic.
typedef struct rq_note {
  const char* message;
  rq_location location;  ///< its file is null if the note has no location
} rq_note;

/// Returns the number of errors and warnings. They are sorted by file and position.
RELIQUARY_API size_t rq_get_diagnostic_count(const rq_rules* rules);
/// Writes the diagnostic at `index` to `out`. Returns false if `index` is out of range.
RELIQUARY_API bool rq_get_diagnostic(const rq_rules* rules, size_t index, rq_diagnostic* out);
/// Lists the notes of the diagnostic at `index`.
RELIQUARY_API size_t rq_get_diagnostic_notes(const rq_rules* rules, size_t index, rq_note* out,
                                             size_t capacity);
/// Formats the diagnostic at `index` as the `reliquary` program does.
RELIQUARY_API size_t rq_format_diagnostic(const rq_rules* rules, size_t index, char* out,
                                          size_t capacity);
/// Writes the diagnostics to standard error, and returns an exit status: 1 if any is an error, else
/// 0.
RELIQUARY_API int rq_print_diagnostics(const rq_rules* rules);

#ifdef __cplusplus
}
#endif
