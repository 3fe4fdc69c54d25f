#include "mods/discovery.hpp"

#include <utf8.h>

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <reliquary/mods.hpp>
#include <set>
#include <utility>

#include "mods/file_types.hpp"
#include "mods/listing.hpp"
#include "mods/mod_paths.hpp"
#include "mods/path_diagnostics.hpp"
#include "support/characters.hpp"
#include "support/limits.hpp"
#include "support/paths.hpp"

namespace reliquary {
namespace mods {
namespace {

// Returns the name of a mod that has no manifest. Writing `_` for an accented letter leaves a Latin
// name recognizable. In any other name it would erase the difference between two mods, so the code
// points are spelled out.
std::string derive_mod_name(const std::string& stem) {
  constexpr char32_t end_of_latin = 0x370;
  const std::u32string characters = utf8::utf8to32(utf8::replace_invalid(stem));
  const bool is_latin =
      std::ranges::all_of(characters, [](char32_t c) { return c < end_of_latin; }) &&
      std::ranges::any_of(support::to_lower_case(stem),
                          [](char c) { return c >= 'a' && c <= 'z'; });
  if (is_latin) return to_mod_name(stem);
  std::string name;
  for (const std::uint32_t c : characters) {
    name += c < 0x80 ? std::string(1, static_cast<char>(c)) : std::format("u{:04x}", c);
  }
  return to_mod_name(name);
}

FoundMod open_mod(const std::string& path, const FileSystem& files) {
  const bool is_file = files.kind(path) == FileKind::file;
  std::string name{support::get_file_name(path)};
  if (name == "." || name == "..") name = support::get_file_name(files.canonical(path));
  if (is_file) name.erase(name.rfind('.'));
  name = name.empty() || name == "." ? "mod" : derive_mod_name(name);

  const std::string manifest_path = is_file ? "" : find_manifest(files, path);
  const bool has_manifest = !manifest_path.empty();
  FoundMod mod{.path = path,
               .manifest = {.source = std::make_shared<support::Source>(
                                has_manifest ? manifest_path : path, ""),
                            .name = name},
               .is_file = is_file,
               .has_manifest = has_manifest};
  if (!has_manifest) return mod;
  if (check_inside_mod(files, manifest_path, path, mod.manifest.diagnostics)) {
    Expected<std::string> text = files.read(manifest_path, support::limits::file_size + 1);
    if (text) {
      mod.manifest =
          read_manifest(std::make_shared<support::Source>(manifest_path, *std::move(text)), name);
      return mod;
    }
    mod.manifest.diagnostics.push_back(make_unreadable_error(manifest_path, text.error()));
  }
  mod.manifest.incomplete = true;
  mod.manifest.version.reset();
  return mod;
}

class ModDiscovery {
 public:
  ModDiscovery(const std::vector<std::string>& paths, const std::vector<std::string>& search_paths,
               const FileSystem& files, std::vector<Diagnostic>& diagnostics)
      : paths_{paths}, search_paths_{search_paths}, files_{files}, diagnostics_{diagnostics} {}

  std::vector<FoundMod> discover() && {
    std::set<std::string> requested_paths;
    for (const std::string& path : paths_)
      requested_paths.insert_range(expand_mod_path(path, files_, diagnostics_));
    for (const std::string& path : requested_paths) {
      if (!opened_paths_.insert(files_.canonical(path)).second) continue;
      FoundMod mod = open_mod(path, files_);
      mod.requested = true;
      select_mod(std::move(mod));
    }
    // NOLINTNEXTLINE(modernize-loop-convert): select_dependencies appends to worklist_
    for (std::size_t i = 0; i < worklist_.size(); ++i) select_dependencies(*worklist_[i]);
    return selected_ | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
  }

 private:
  // Among candidates with the same name, those of the first priority that has any are selected.
  enum Priority : std::uint8_t {
    is_search_path,
    beside_given_path,
    in_search_path,
    without_manifest
  };

  void select_mod(FoundMod mod) {
    const std::string name = mod.manifest.name;
    const auto existing = selected_.find(name);
    if (existing == selected_.end()) {
      return worklist_.push_back(&selected_.emplace(name, std::move(mod)).first->second);
    }
    FoundMod& other = existing->second;
    mod.make_reporter()
        .error(mod.manifest.name_range,
               {"duplicate-mod",
                std::format("two mods are named `{}`: `{}` and `{}`", name, other.path, mod.path),
                mod.has_manifest ? "remove one, or give it another name"
                                 : "a mod without `mod.yaml` is named after its path; rename it"})
        .notes.push_back({"the other is here", other.locate(other.manifest.name_range)});
    diagnostics_.append_range(mod.manifest.diagnostics);
    other.manifest.incomplete = true;
    other.manifest.version.reset();
  }

  void select_dependencies(FoundMod& mod) {
    for (const auto& dependency : mod.manifest.required) {
      const std::string& name = dependency.name;
      if (name == "engine" || selected_.contains(name) || select_candidate(name)) continue;
      mod.manifest.incomplete = true;
      support::DiagnosticMessage message{
          "missing-mod",
          std::format("`{}` requires the mod `{}`, which is missing", mod.manifest.name,
                      support::truncate_text(name)),
          explain_unloadable_mod(name)};
      if (message.label.empty()) {
        message.label = "put it beside this mod, or name its directory with `--mods`";
        message =
            support::add_suggestion(std::move(message), name, list_known_names(mod.manifest.name));
      }
      mod.make_reporter().error(dependency.range, std::move(message));
    }
  }

  // Returns advice if the mod `name` is nearby, but too deep or in an archive; else an empty
  // string.
  std::string explain_unloadable_mod(const std::string& name) {
    if (!nested_mods_) {
      nested_mods_.emplace();
      for (const auto& [key, candidate] : candidates_) {
        if (candidate.has_manifest || candidate.is_file) continue;
        for (const DirectoryEntry& entry : list_visible_entries(files_, candidate.path)) {
          const std::string path = support::join_path(candidate.path, entry.name);
          if (entry.kind != FileKind::directory || find_manifest(files_, path).empty()) continue;
          nested_mods_->emplace(open_mod(path, files_).manifest.name, path);
        }
      }
    }
    if (const auto nested = nested_mods_->find(name); nested != nested_mods_->end()) {
      return std::format("`{}` is one directory too deep; move it up, or name it with `--mods`",
                         nested->second);
    }
    const auto archive = archives_.lower_bound(name);
    if (archive == archives_.end() || !archive->first.starts_with(name)) return {};
    return std::format("archives are not read; if `{}` contains it, extract that", archive->second);
  }

  [[nodiscard]] std::vector<std::string_view> list_known_names(std::string_view excluded) const {
    std::vector<std::string_view> names{std::from_range, selected_ | std::views::keys};
    for (const auto& [key, mod] : candidates_) {
      if (key.second != without_manifest) names.emplace_back(key.first);
    }
    std::erase(names, excluded);
    return names;
  }

  bool select_candidate(const std::string& name) {
    if (!std::exchange(has_collected_candidates_, true)) collect_candidates();
    for (const Priority priority :
         {is_search_path, beside_given_path, in_search_path, without_manifest}) {
      for (auto [entry, end] = candidates_.equal_range({name, priority}); entry != end; ++entry) {
        const FoundMod& mod = entry->second;
        if (mod.has_manifest || mod.is_file || list_object_files(files_, mod.path).is_mod)
          select_mod(mod);
      }
      if (selected_.contains(name)) return true;
    }
    return false;
  }

  void collect_candidates() {
    std::set<std::pair<Priority, std::string>> candidate_paths;
    const auto add_entries = [&](const std::string& directory, Priority priority) {
      for (const DirectoryEntry& entry : list_visible_entries(files_, directory)) {
        std::string path = support::join_path(directory, entry.name);
        const bool is_object_file = entry.kind == FileKind::file && !is_manifest(entry.name) &&
                                    detect_language(entry.name) != SourceLanguage::none;
        if (entry.kind == FileKind::directory || is_object_file) {
          candidate_paths.emplace(priority, std::move(path));
        } else if (is_archive(entry.name)) {
          archives_.emplace(to_mod_name(entry.name), std::move(path));
        }
      }
    };
    std::set<std::string> parents;
    for (const std::string& path : paths_) {
      const std::string parent = support::get_parent_path(path);
      parents.insert(is_manifest(support::get_file_name(path)) ? support::get_parent_path(parent)
                                                               : parent);
    }
    for (const std::string& parent : parents) add_entries(parent, beside_given_path);
    for (const std::string& search_path : search_paths_) {
      const std::string path = support::normalize_path(search_path);
      const FileKind kind = files_.kind(path);
      if (kind == FileKind::missing) continue;
      if (kind == FileKind::directory || detect_language(path) != SourceLanguage::none)
        candidate_paths.emplace(is_search_path, path);
      if (find_manifest(files_, path).empty()) add_entries(path, in_search_path);
    }
    for (const auto& [priority, path] : candidate_paths) {
      if (!opened_paths_.insert(files_.canonical(path)).second) continue;
      FoundMod mod = open_mod(path, files_);
      std::pair key{mod.manifest.name, mod.has_manifest ? priority : without_manifest};
      candidates_.emplace(std::move(key), std::move(mod));
    }
  }

  const std::vector<std::string>& paths_;
  const std::vector<std::string>& search_paths_;
  const FileSystem& files_;
  std::vector<Diagnostic>& diagnostics_;
  std::set<std::string> opened_paths_;        // canonical
  std::map<std::string, FoundMod> selected_;  // by name
  std::vector<FoundMod*> worklist_;           // the selected mods, in order of selection
  // Mods that were not requested but can satisfy a dependency.
  std::multimap<std::pair<std::string, Priority>, FoundMod> candidates_;
  bool has_collected_candidates_ = false;
  // Paths by mod name, which explain a missing dependency.
  std::map<std::string, std::string> archives_;
  std::optional<std::map<std::string, std::string>> nested_mods_;
};

}  // namespace

std::vector<FoundMod> discover_mods(const std::vector<std::string>& paths,
                                    const std::vector<std::string>& search_paths,
                                    const FileSystem& files, std::vector<Diagnostic>& diagnostics) {
  return ModDiscovery{paths, search_paths, files, diagnostics}.discover();
}

}  // namespace mods

Expected<std::vector<ModLocation>> locate_mods(const std::vector<std::string>& paths,
                                               const std::vector<std::string>& mod_search_paths,
                                               const FileSystem& files) {
  std::vector<Diagnostic> diagnostics;
  std::vector<ModLocation> locations;
  for (const mods::FoundMod& mod :
       mods::discover_mods(paths, mod_search_paths, files, diagnostics)) {
    ModLocation& location = locations.emplace_back(mod.manifest.name, mod.path);
    location.is_single_file = mod.is_file;
    for (const auto& dependency : mod.manifest.required)
      location.required.push_back(dependency.name);
  }
  const auto duplicate = std::ranges::find(diagnostics, "duplicate-mod", &Diagnostic::code);
  if (duplicate != diagnostics.end()) return Error{duplicate->message};
  return locations;
}

}  // namespace reliquary
