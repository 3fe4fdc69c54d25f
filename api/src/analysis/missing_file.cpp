#include <format>
#include <map>
#include <set>

#include "analysis/budget.hpp"
#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"
#include "support/characters.hpp"
#include "support/paths.hpp"

namespace reliquary::analysis {
namespace {

enum class Presence : std::uint8_t { present, other_case, absent };

struct SearchResult {
  Presence presence = Presence::absent;
  std::string spelling{};  // as on disk, relative to the mod's directory
  bool unambiguous = true;
  std::string closest_name{};  // for an absent file, a similar name in its directory
};

// Compares names with directory listings, so the result is the same on a case-insensitive file
// system.
class FileFinder {
 public:
  explicit FileFinder(const LoadResult& loaded)
      : files_{loaded.files()}, mods_{loaded.graph().mods()}, budget_{loaded.graph()} {}

  const SearchResult& operator()(Value file) {
    auto [known, is_new] = known_.try_emplace(make_sort_key(file));
    if (is_new) known->second = search(mods_[file.file_mod().index].directory, file.as_text());
    return known->second;
  }

 private:
  using Listing = std::multimap<std::string, DirectoryEntry>;  // by name in lower case

  const Listing& get_listing(const std::string& directory) {
    auto [known, is_new] = listings_.try_emplace(directory);
    if (!is_new) return known->second;
    if (const auto entries = files_.list(directory)) {
      for (const DirectoryEntry& entry : *entries)
        known->second.emplace(support::to_lower_case(entry.name), entry);
    }
    return known->second;
  }

  SearchResult search(const std::string& root, std::string_view path) {
    SearchResult result;
    std::string current_path = root;
    FileKind kind = FileKind::directory;
    for (std::string_view rest = path; !rest.empty();) {
      const std::string_view part = rest.substr(0, rest.find('/'));
      rest.remove_prefix(std::min(rest.size(), part.size() + 1));
      const DirectoryEntry* entry =
          find_best_match(get_listing(current_path), part, result.unambiguous);
      if (entry == nullptr)
        return {.closest_name =
                    rest.empty() ? find_closest_name(get_listing(current_path), part) : ""};
      current_path = support::join_path(current_path, entry->name);
      result.spelling += (result.spelling.empty() ? "" : "/") + entry->name;
      kind = entry->kind;
    }
    if (kind != FileKind::file) return {};
    result.presence = result.spelling == path ? Presence::present : Presence::other_case;
    return result;
  }

  std::string find_closest_name(const Listing& listing, std::string_view name) {
    std::vector<std::string_view> names;
    for (const auto& [lower, entry] : listing) {
      if (budget_.is_exhausted_by_step()) return {};
      if (entry.kind == FileKind::file) names.push_back(entry.name);
    }
    return std::string{find_closest_match(name, names)};
  }

  static const DirectoryEntry* find_best_match(const Listing& listing, std::string_view name,
                                               bool& is_unique) {
    const auto [first, last] = listing.equal_range(support::to_lower_case(name));
    const DirectoryEntry* best = nullptr;
    for (auto match = first; match != last; ++match) {
      if (match->second.name == name) return &match->second;
      if (best == nullptr || match->second.name < best->name) best = &match->second;
    }
    is_unique &= std::distance(first, last) == 1;
    return best;
  }

  const FileSystem& files_;
  std::span<const Mod> mods_;
  Budget budget_;
  std::map<SortKey, SearchResult> known_;
  std::map<std::string, Listing> listings_;
};

// Returns the span of the longest suffix of `path` in the operand, which is relative to its file's
// directory.
std::optional<Span> find_written_part(const Graph& graph, Span operand, std::string_view path) {
  const std::string_view text = get_text(graph, operand);
  while (true) {
    for (auto position = text.find(path); position != text.npos;
         position = text.find(path, position + 1)) {
      const auto end = position + path.size();
      if ((position > 0 && support::is_name_character(text[position - 1])) ||
          (end < text.size() && (support::is_name_character(text[end]) || text[end] == '.'))) {
        continue;
      }
      return Span{operand.file, operand.begin + static_cast<std::uint32_t>(position),
                  operand.begin + static_cast<std::uint32_t>(end)};
    }
    const auto slash = path.find('/');
    if (slash == path.npos) return {};
    path.remove_prefix(slash + 1);
  }
}

Diagnostic make_diagnostic(const Graph& graph, const EvaluationStep& step, std::string_view path,
                           const SearchResult& search) {
  const auto written = find_written_part(graph, step.operand_span, path);
  Diagnostic found = make_warning(graph, "missing-file", written.value_or(step.operand_span),
                                  std::format("the mod has no file `{}`", path),
                                  "a path is relative to the directory of this file");
  if (!search.closest_name.empty())
    found.label = std::format("did you mean `{}`?", search.closest_name);
  if (search.presence != Presence::other_case) return found;

  found.label = std::format("it is `{}`, and letter case counts on Linux", search.spelling);
  if (!written) return found;
  const std::size_t unwritten = path.size() - (written->end - written->begin);
  if (!search.spelling.starts_with(path.substr(0, unwritten))) return found;
  const std::string spelling = search.spelling.substr(unwritten);
  found.fix =
      Fix{std::format("write `{}`", spelling), {{found.location, spelling}}, search.unambiguous};
  return found;
}

}  // namespace

void check_missing_file(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  FileFinder find{context.loaded()};
  std::set<Span> seen;
  const auto is_missing = [&](Value file) {
    return file.kind() == Value::Kind::file && find(file).presence != Presence::present;
  };
  const auto check = [&](const ValueTrace& trace) {
    for (const EvaluationStep& step : trace.steps) {
      if (is_removal(step) || !context.is_requested(step.span) ||
          !seen.insert(step.operand_span).second) {
        continue;
      }
      any_scalar(step.operand, [&](Value file) {
        if (is_missing(file))
          diagnostics.push_back(make_diagnostic(graph, step, file.as_text(), find(file)));
        return false;
      });
    }
  };

  constexpr auto holds_files = [](const MemberType& type) {
    return contains_kind(type, ScalarType::Kind::file);
  };
  const MemberFilter members{graph, holds_files};
  for (ObjectId object{builtin::object_count}; object.index < graph.object_count();
       ++object.index) {
    if (graph.patch_target(object)) continue;
    members.for_each(graph, object, [&](MemberId member) {
      if (find_origin(graph, object, member) == object &&
          any_scalar(graph.value(object, member), is_missing) &&
          std::ranges::binary_search(graph.changed_members(object), member)) {
        check(graph.trace_value(object, member));
      }
    });
  }
  for (const PatchedMember& patched_member : context.get_patched_members()) {
    if (holds_files(graph.field(patched_member.member).type)) check(patched_member.trace);
  }
  for (const DeferredChange& change : context.get_deferred_changes()) {
    if (holds_files(graph.field(change.member).type)) check(change.trace);
  }
}

}  // namespace reliquary::analysis
