#include <functional>
#include <map>
#include <reliquary/lint.hpp>
#include <string>

#include "c_api/bridge.hpp"

using namespace reliquary;
using namespace reliquary::c_api;

struct rq_parse_cache {
  std::shared_ptr<ParseCache> cache = make_parse_cache();
};

namespace {

std::vector<std::string> copy_strings(const char* const* list, size_t count, const char* name) {
  std::vector<std::string> result;
  for (const char* text : require_non_null(list, count, name))
    result.emplace_back(require_non_null(text, name));
  return result;
}

std::shared_ptr<const FileSystem> make_file_system(const rq_load_options& options) {
  std::map<std::string, std::string> files;
  for (const rq_file& file : require_non_null(options.files, options.file_count, "files")) {
    const auto content = require_non_null(file.content, file.size, "content");
    if (!files.try_emplace(require_non_null(file.path, "path"), content.begin(), content.end())
             .second) {
      throw std::invalid_argument{"`files` has " + escape_control_characters(file.path) + " twice"};
    }
  }
  return options.files ? memory_files(std::move(files)) : nullptr;
}

LoadOptions convert_options(const rq_load_options& from) {
  LoadOptions options{.mod_search_paths = copy_strings(
                          from.mod_search_paths, from.mod_search_path_count, "mod_search_paths"),
                      .files = make_file_system(from),
                      .cache = from.cache ? from.cache->cache : nullptr,
                      .threads = from.threads};
  if (from.progress) options.progress = std::bind_front(from.progress, from.context);
  return options;
}

rq_location convert_location(const Location& location) {
  return {location.file.c_str(), location.line, location.column, location.end_line,
          location.end_column};
}

const Diagnostic* find_diagnostic(const rq_rules* rules, size_t index) {
  return index < rq_get_diagnostic_count(rules) ? &rules->diagnostics[index] : nullptr;
}

}  // namespace

rq_parse_cache* rq_parse_cache_new() {
  return run_with_error(nullptr, [] { return new rq_parse_cache; });
}

void rq_parse_cache_free(rq_parse_cache* cache) { delete cache; }

rq_rules* rq_load(const char* const* paths, size_t count, const rq_load_options* options,
                  rq_error* error) {
  return run_with_error(error, [&] {
    const rq_load_options c_options = options ? *options : rq_load_options{};
    LoadResult loaded = load(copy_strings(paths, count, "paths"), convert_options(c_options));
    std::vector<Diagnostic> diagnostics =
        c_options.lint ? collect_diagnostics(loaded) : loaded.diagnostics();
    return new rq_rules{std::move(loaded), std::move(diagnostics)};
  });
}

void rq_rules_free(rq_rules* rules) { delete rules; }

bool rq_rules_ok(const rq_rules* rules) { return rules && rules->loaded; }

uint64_t rq_rules_hash(const rq_rules* rules) {
  return run_query(rules, [](const rq_rules& r) { return r.loaded ? r.loaded.graph().hash() : 0; });
}

size_t rq_get_mods(const rq_rules* rules, rq_mod* out, size_t capacity) {
  return run_query(rules, [&](const rq_rules& r) {
    std::vector<rq_mod> mods;
    for (const Mod& mod : r.loaded.get_partial_graph().mods()) {
      mods.push_back(
          {mod.name.c_str(), mod.version.c_str(), mod.description.c_str(), mod.directory.c_str()});
    }
    return write_list(mods, out, capacity);
  });
}

size_t rq_get_diagnostic_count(const rq_rules* rules) {
  return rules ? rules->diagnostics.size() : 0;
}

bool rq_get_diagnostic(const rq_rules* rules, size_t index, rq_diagnostic* out) {
  const Diagnostic* found = find_diagnostic(rules, index);
  if (found && out) {
    *out = {found->severity == Severity::error, found->code.c_str(), found->message.c_str(),
            found->label.c_str(), convert_location(found->location)};
  }
  return found != nullptr;
}

size_t rq_get_diagnostic_notes(const rq_rules* rules, size_t index, rq_note* out, size_t capacity) {
  return run_query(find_diagnostic(rules, index), [&](const Diagnostic& diagnostic) {
    std::vector<rq_note> notes;
    notes.reserve(diagnostic.notes.size());
    for (const Note& note : diagnostic.notes) {
      notes.push_back(
          {note.message.c_str(), note.location ? convert_location(*note.location) : rq_location{}});
    }
    return write_list(notes, out, capacity);
  });
}

size_t rq_format_diagnostic(const rq_rules* rules, size_t index, char* out, size_t capacity) {
  write_text("", out, capacity);
  return run_query(find_diagnostic(rules, index), [&](const Diagnostic& diagnostic) {
    return write_text(to_text(diagnostic), out, capacity);
  });
}

int rq_print_diagnostics(const rq_rules* rules) {
  return run_query(rules, [](const rq_rules& r) { return print(r.diagnostics) == 0; }) ? 0 : 1;
}
