#include "lsp/workspace/layout.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <reliquary/load.hpp>
#include <reliquary/mods.hpp>

#include "common/paths.hpp"
#include "lsp/source/paths.hpp"
#include "scenario/files.hpp"

namespace reliquary::tools::lsp::workspace {
namespace {

using source::is_within;

// A root may be as large as a home directory.
constexpr std::size_t max_searched_directories = 2000;

// Keyed by canonical path, so that a mod with several paths loads once.
using ModPaths = std::map<std::string, std::string>;

using ModsByParent = std::map<std::string, std::set<std::string>>;

bool is_manifest_entry(const DirectoryEntry& entry) {
  return entry.kind == FileKind::file && is_manifest(entry.name);
}

// Adds the mod that `path` is part of. Returns false if there is none.
bool add_enclosing_mod(const FileSystem& files, const std::string& path, ModPaths& mods) {
  const std::optional<std::string> mod = find_enclosing_mod(path, files);
  if (mod) mods.try_emplace(files.canonical(*mod), *mod);
  return mod.has_value();
}

void search_root(const FileSystem& files, const std::string& root, ModPaths& mods) {
  if (add_enclosing_mod(files, root, mods)) return;
  std::deque<std::string> queue{root};
  for (std::size_t count = 0; !queue.empty() && count < max_searched_directories; ++count) {
    const std::string directory = std::move(queue.front());
    queue.pop_front();
    Expected<std::vector<DirectoryEntry>> entries = files.list(directory);
    if (!entries) continue;
    if (std::ranges::any_of(*entries, is_manifest_entry) &&
        add_enclosing_mod(files, directory, mods)) {
      continue;
    }
    std::ranges::sort(*entries, {}, &DirectoryEntry::name);
    for (const DirectoryEntry& entry : *entries) {
      if (entry.kind != FileKind::directory || entry.name.starts_with('.')) continue;
      const std::string path = join_path(directory, entry.name);
      if (!entry.is_link || find_manifest(files, path)) queue.push_back(path);
    }
  }
}

// Adds the mod without a manifest that contains `file`, if the loader finds one beside `mods`.
bool add_sibling_mod(const FileSystem& files, const std::string& file, const std::string& root,
                     ModsByParent& mods) {
  for (auto& [parent, group] : mods) {
    if (!is_within(file, parent) || !is_within(parent, root)) continue;
    for (const std::string& mod : find_mods(parent, files)) {
      if (mod == parent || !is_within(file, mod)) continue;
      group.insert(mod);
      return true;
    }
  }
  return false;
}

// Returns the outermost directory in `root` that contains `file` and none of `mods`, or else
// `file`. Returns nullopt if `file` probably belongs to no mod.
std::optional<std::string> find_implicit_mod(const std::string& file, const std::string& root,
                                             const ModPaths& mods) {
  const auto contains_mods = [&](const std::string& directory) {
    return std::ranges::any_of(mods,
                               [&](const auto& mod) { return is_within(mod.second, directory); });
  };
  // In a workspace that has manifests, other YAML is probably another tool's configuration.
  if (get_document_kind(file) == DocumentKind::yaml && contains_mods(root)) return {};
  if (file.find("/.", root.size()) != std::string::npos) return {};
  std::string path = file;
  while (path != root && !contains_mods(get_parent_directory(path))) {
    path = get_parent_directory(path);
  }
  return path;
}

}  // namespace

DocumentKind get_document_kind(std::string_view path) {
  if (is_manifest(source::get_file_name(path))) return DocumentKind::manifest;
  if (detect_language(path) == SourceLanguage::yaml) return DocumentKind::yaml;
  if (detect_language(path) == SourceLanguage::nyan) return DocumentKind::nyan;
  return scenario::is_scenario(path) ? DocumentKind::scenario : DocumentKind::none;
}

std::optional<std::string> find_manifest(const FileSystem& files, const std::string& directory) {
  const Expected<std::vector<DirectoryEntry>> entries = files.list(directory);
  if (!entries) return {};
  const auto manifest = std::ranges::find_if(*entries, is_manifest_entry);
  if (manifest == entries->end()) return {};
  return join_path(directory, manifest->name);
}

Layout find_layout(const FileSystem& files, const std::set<std::string>& roots,
                   const std::vector<std::string>& open_files) {
  ModPaths mods;
  for (const std::string& root : roots) search_root(files, root, mods);
  std::vector<std::string> unassigned_files;
  for (const std::string& file : open_files) {
    if (get_document_kind(file) != DocumentKind::none && !add_enclosing_mod(files, file, mods)) {
      unassigned_files.push_back(file);
    }
  }

  Layout layout;
  ModsByParent by_parent;
  for (const auto& [canonical_path, mod] : mods) by_parent[get_parent_directory(mod)].insert(mod);
  for (const std::string& file : unassigned_files) {
    const auto root =
        std::ranges::find_if(roots, [&](const std::string& path) { return is_within(file, path); });
    if (root != roots.end() && add_sibling_mod(files, file, *root, by_parent)) continue;
    const auto path = root == roots.end() ? file : find_implicit_mod(file, *root, mods);
    if (path && (*path != file || !scenario::is_scenario(file))) layout.groups.insert({*path});
  }
  for (const auto& [parent, group] : by_parent) {
    layout.mod_search_paths.push_back(parent);
    layout.groups.emplace(group.begin(), group.end());
  }
  return layout;
}

}  // namespace reliquary::tools::lsp::workspace
