#include "cli/fix.hpp"

#include <algorithm>
#include <format>
#include <optional>
#include <ranges>
#include <reliquary/assert.hpp>
#include <reliquary/lint.hpp>
#include <reliquary/syntax.hpp>
#include <set>
#include <tuple>
#include <utility>

#include "cli/overlay_files.hpp"
#include "common/paths.hpp"
#include "reports/comparison.hpp"
#include "reports/objects.hpp"

namespace reliquary::tools::cli {
namespace {

using FixList = std::span<const Diagnostic* const>;

// Returns the text of each file of the requested mods, by path.
std::map<std::string_view, std::string_view> collect_editable_files(const Graph& graph) {
  std::map<std::string_view, std::string_view> texts;
  for (FileId id{0}; id.index < graph.file_count(); ++id.index) {
    const SourceFile file = graph.file(id);
    if (graph.mods()[file.mod.index].requested) texts.emplace(file.path, file.text);
  }
  return texts;
}

// The ranges of one file that can still be edited.
class EditableRanges {
 public:
  EditableRanges(std::string_view path, std::string_view text)
      : text_size_{text.size()}, tree_{syntax::parse(std::string{text}, detect_language(path))} {}

  // Returns false if `location` touches a reserved range, or if aliases may copy its text.
  [[nodiscard]] bool can_edit(const Location& location) const {
    RELIQUARY_ASSERT(location.begin <= location.end && location.end <= text_size_);
    const auto next = reserved_.lower_bound(location.begin);
    const syntax::Node* node = tree_.find_node_at(location.begin);
    return (node == nullptr || !node->is_anchored) &&
           (next == reserved_.end() || next->first > location.end) &&
           (next == reserved_.begin() || std::prev(next)->second < location.begin);
  }
  void reserve(const Location& location) { reserved_.emplace(location.begin, location.end); }

 private:
  std::size_t text_size_;
  syntax::Tree tree_;
  std::map<std::uint32_t, std::uint32_t> reserved_;  // end offset by begin offset
};

// The mods as they load with `files` in place.
struct Revision {
  FixedFiles files;
  LoadResult loaded;
  std::vector<Diagnostic> diagnostics;  // including the lints
};

FixedFiles apply_edits(const Revision& base, FixList fixes) {
  const auto texts = collect_editable_files(base.loaded.get_partial_graph());
  FixedFiles files = base.files;
  std::map<std::string, std::map<std::uint32_t, const Edit*>> edits_by_path;
  for (const Diagnostic* diagnostic : fixes) {
    const std::string& path = diagnostic->fix->edits[0].location.file;
    for (const Edit& edit : diagnostic->fix->edits)
      edits_by_path[path].emplace(edit.location.begin, &edit);
    const auto [file, is_new] = files.try_emplace(path);
    if (is_new) file->second.old_text = texts.at(path);
    ++file->second.fix_count;
  }
  for (const auto& [path, edits] : edits_by_path) {
    const std::string_view text = texts.at(path);
    std::string edited_text;
    std::size_t offset = 0;
    for (const auto& [begin, edit] : edits) {
      RELIQUARY_ASSERT(offset <= begin);
      edited_text.append(text, offset, begin - offset).append(edit->replacement);
      offset = edit->location.end;
    }
    files[path].new_text = std::move(edited_text.append(text, offset));
  }
  return files;
}

std::vector<Diagnostic> find_added_errors(const Revision& before, const Revision& after) {
  const auto get_key = [](const Diagnostic& diagnostic) {
    return std::tie(diagnostic.location.file, diagnostic.code, diagnostic.message);
  };
  std::multiset known_errors{std::from_range, before.diagnostics | std::views::transform(get_key)};
  std::vector<Diagnostic> added;
  // The lints do not run on mods that fail to load, so in that case their errors are not new.
  for (const Diagnostic& diagnostic :
       before.loaded ? after.diagnostics : after.loaded.diagnostics()) {
    if (diagnostic.severity == Severity::error && !known_errors.extract(get_key(diagnostic))) {
      added.push_back(diagnostic);
    }
  }
  return added;
}

bool contains_file_path(Value value) {
  return value.kind() == Value::Kind::file ||
         std::ranges::any_of(value.as_set(), contains_file_path) ||
         std::ranges::any_of(value.as_map(), [](const MapEntry& entry) {
           return contains_file_path(entry.key) || contains_file_path(entry.value);
         });
}

// In mods that load, a fix only respells a name or corrects the path of a file.
bool has_same_values(const Graph& before, const Graph& after) {
  if (before.hash() == after.hash()) return true;
  const reports::Comparison comparison{before, after};
  return std::ranges::all_of(reports::list_objects(before), [&](ObjectId object) {
    const ObjectId new_object = comparison.get_new_object(object);
    return new_object && comparison.are_equal(before.parents(object), after.parents(new_object)) &&
           std::ranges::all_of(comparison.find_changes(before, after, object), contains_file_path,
                               &reports::MemberChange::before);
  });
}

class FixPlanner {
 public:
  FixPlanner(const ModPaths& mods, LoadOptions options)
      : mods_{mods}, options_{std::move(options)} {
    options_.mod_search_paths = mods.mod_search_paths;
  }

  FixedFiles plan() {
    Revision base = load_revision({});
    // A fix can uncover a warning that has a fix of its own.
    for (int round = 0; round < max_rounds; ++round) {
      accepted_.clear();
      accept_valid_fixes(base, select_candidates(base, base.diagnostics));
      if (!best_) break;
      base = *std::exchange(best_, std::nullopt);
    }
    return std::move(base.files);
  }

 private:
  static constexpr int max_rounds = 16;
  // Bounds the time that a mod with thousands of invalid fixes can take.
  static constexpr int max_rejections = 200;

  [[nodiscard]] Revision load_revision(FixedFiles files) const {
    LoadOptions options = options_;
    options.files = std::make_shared<OverlayFiles>(files);
    LoadResult loaded = load(mods_.paths, options);
    std::vector<Diagnostic> diagnostics = collect_diagnostics(loaded);
    return {std::move(files), std::move(loaded), std::move(diagnostics)};
  }

  // A single-file mod may be one file of a directory that has no manifest. A name that is unknown
  // in the file alone, but valid together with its sibling files, has two readings.
  [[nodiscard]] std::vector<const Diagnostic*> select_candidates(
      const Revision& revision, std::span<const Diagnostic> diagnostics) const {
    std::vector<const Diagnostic*> fixes =
        select_fixes(revision.loaded.get_partial_graph(), diagnostics);
    if (fixes.empty() || revision.loaded) return fixes;
    std::set<std::string> directories;
    for (const std::string& path : mods_.paths) {
      if (disk_files()->kind(path) == FileKind::file)
        directories.insert(get_parent_directory(path));
    }
    for (const std::string& directory : directories) {
      const LoadResult together =
          load({directory}, {.files = std::make_shared<OverlayFiles>(
                                 revision.files, OverlayFiles::Depth::without_subdirectories),
                             .keep_references = true});
      std::set<std::pair<std::string_view, std::uint32_t>> valid_names;
      for (const Reference& reference : together.references()) {
        valid_names.emplace(together.get_partial_graph().file(reference.span.file).path,
                            reference.span.begin);
      }
      std::erase_if(fixes, [&](const Diagnostic* diagnostic) {
        return diagnostic->severity == Severity::error &&
               valid_names.contains({diagnostic->location.file, diagnostic->location.begin});
      });
    }
    return fixes;
  }

  // Returns the revision after `fixes`, or nullopt if it is worse than `base`. An error that the
  // fixes uncover is tolerated only if it can be fixed in turn.
  [[nodiscard]] std::optional<Revision> try_fixes(const Revision& base, FixList fixes) const {
    Revision revision = load_revision(apply_edits(base, fixes));
    for (int round = 0; round < max_rounds; ++round) {
      const std::vector<Diagnostic> added = find_added_errors(base, revision);
      if (added.empty()) {
        if (base.loaded && !has_same_values(base.loaded.graph(), revision.loaded.graph())) break;
        return revision;
      }
      const std::vector<const Diagnostic*> follow_ups = select_candidates(revision, added);
      if (follow_ups.empty()) break;
      revision = load_revision(apply_edits(revision, follow_ups));
    }
    return {};
  }

  // Bisects `fixes`, so that one invalid fix among n costs about 2 log n loads.
  void accept_valid_fixes(const Revision& base, FixList fixes) {
    if (fixes.empty() || rejection_count_ == max_rejections) return;
    accepted_.append_range(fixes);
    if (std::optional<Revision> revision = try_fixes(base, accepted_)) {
      best_ = std::move(revision);
      return;
    }
    ++rejection_count_;
    accepted_.resize(accepted_.size() - fixes.size());
    if (fixes.size() == 1) return;
    accept_valid_fixes(base, fixes.first(fixes.size() / 2));
    accept_valid_fixes(base, fixes.subspan(fixes.size() / 2));
  }

  const ModPaths& mods_;
  LoadOptions options_;
  std::vector<const Diagnostic*> accepted_;  // in the current round
  std::optional<Revision> best_;             // the result of `accepted_`
  int rejection_count_ = 0;
};

}  // namespace

std::vector<const Diagnostic*> select_fixes(const Graph& graph,
                                            std::span<const Diagnostic> diagnostics) {
  const auto texts = collect_editable_files(graph);
  std::map<std::string_view, EditableRanges> ranges_by_path;
  std::vector<const Diagnostic*> fixes;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!diagnostic.fix || !diagnostic.fix->is_unambiguous || diagnostic.fix->edits.empty())
      continue;
    const std::vector<Edit>& edits = diagnostic.fix->edits;
    const std::string& path = edits[0].location.file;
    const auto text = texts.find(path);
    if (text == texts.end()) continue;
    EditableRanges& ranges = ranges_by_path.try_emplace(path, path, text->second).first->second;
    // A fix within one file is written atomically.
    const auto is_valid = [&](const Edit& edit) {
      return edit.location.file == path && ranges.can_edit(edit.location);
    };
    if (!std::ranges::all_of(edits, is_valid)) continue;
    for (const Edit& edit : edits) ranges.reserve(edit.location);
    fixes.push_back(&diagnostic);
  }
  return fixes;
}

FixedFiles plan_fixes(const ModPaths& mods, LoadOptions options) {
  return FixPlanner{mods, std::move(options)}.plan();
}

WriteResult write_fixes(const FixedFiles& files) {
  WriteResult result;
  for (const auto& [path, file] : files) {
    const Expected<std::string> current_text = disk_files()->read(path, file.old_text.size() + 1);
    const Expected<void> written =
        current_text && *current_text == file.old_text
            ? replace_file(path, file.new_text)
            : Error{std::format("`{}` has changed since it was checked, so it is not fixed", path)};
    if (written) {
      result.fix_count += file.fix_count;
    } else {
      result.errors.push_back(written.error());
    }
  }
  return result;
}

}  // namespace reliquary::tools::cli
