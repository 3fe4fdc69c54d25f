#include "mods/listing.hpp"

#include <algorithm>
#include <format>
#include <set>
#include <utility>

#include "mods/file_types.hpp"
#include "mods/path_diagnostics.hpp"
#include "support/paths.hpp"

namespace reliquary::mods {
namespace {

std::vector<DirectoryEntry> filter_visible(std::vector<DirectoryEntry> entries) {
  std::erase_if(entries, [](const DirectoryEntry& entry) { return entry.name.starts_with('.'); });
  std::ranges::sort(entries, {}, &DirectoryEntry::name);
  return entries;
}

bool is_manifest_entry(const DirectoryEntry& entry) {
  return is_manifest(entry.name) && entry.kind != FileKind::directory;
}

// Paths are relative to the mod's directory unless their name says otherwise.
class DirectoryWalker {
 public:
  DirectoryWalker(const FileSystem& files, const std::string& root) : files_{files}, root_{root} {}

  ObjectFiles walk() && {
    add_entry("", FileKind::directory, files_.canonical(root_));
    // Links come last, so that a file that also has a direct path is listed under that path.
    // NOLINTNEXTLINE(modernize-loop-convert): add_entry appends to links_
    for (std::size_t i = 0; i < links_.size(); ++i) {
      const auto [path, kind] = links_[i];
      if (check_inside_mod(files_, get_full_path(path), root_, result_.diagnostics))
        add_entry(path, kind, files_.canonical(get_full_path(path)));
    }
    result_.is_mod |= has_manifest_;
    for (const std::string& manifest : nested_manifests_) report_nested_mod(manifest);
    std::ranges::sort(result_.paths);
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string get_full_path(const std::string& path) const {
    return path.empty() ? root_ : support::join_path(root_, path);
  }

  void add_entry(const std::string& path, FileKind kind, const std::string& canonical_path) {
    if (!visited_.insert(canonical_path).second) return;
    if (kind == FileKind::directory) return add_directory(path, canonical_path);
    if (kind != FileKind::file) {
      return report_unreadable(path, kind == FileKind::missing ? "the link's target does not exist"
                                                               : "it is not a regular file");
    }
    result_.paths.push_back(path);
    result_.is_mod = true;
  }

  void add_directory(const std::string& directory, const std::string& canonical_path) {
    auto listing = files_.list(get_full_path(directory));
    if (!listing) return report_unreadable(directory, listing.error());
    const std::vector<DirectoryEntry> entries = filter_visible(*std::move(listing));
    const auto manifest = std::ranges::find_if(entries, is_manifest_entry);
    const bool is_root = directory.empty();
    if (is_root) {
      has_manifest_ = manifest != entries.end();
    } else if (manifest != entries.end() && manifest->kind == FileKind::file &&
               !manifest->is_link) {
      std::string path = support::join_path(directory, manifest->name);
      if (has_manifest_content(files_, get_full_path(path))) {
        return nested_manifests_.push_back(std::move(path));
      }
    }
    for (const DirectoryEntry& entry : entries) {
      const std::string path = support::join_path(directory, entry.name);
      if (is_root && is_manifest_entry(entry)) {
        visited_.insert(files_.canonical(get_full_path(path)));
        if (&entry == &*manifest) continue;
        result_.diagnostics.push_back(make_path_diagnostic(
            get_full_path(path),
            {"manifest", "this mod has a second manifest", "keep only `mod.yaml`"}));
      } else if (entry.kind != FileKind::directory &&
                 detect_language(path) == SourceLanguage::none) {
        // Without a manifest, the directory may be meant as a directory of mods.
        if (is_root && !has_manifest_ && is_archive(path)) {
          result_.diagnostics.push_back(make_archive_warning(get_full_path(path)));
        }
        if (auto warning = check_unloaded_file(files_, get_full_path(path), entry)) {
          result_.diagnostics.push_back(*std::move(warning));
        }
      } else if (entry.is_link) {
        links_.emplace_back(path, entry.kind);
      } else {
        add_entry(path, entry.kind, support::join_path(canonical_path, entry.name));
      }
    }
  }

  void report_unreadable(const std::string& path, std::string_view reason) {
    result_.diagnostics.push_back(make_unreadable_error(get_full_path(path), reason));
    result_.is_mod = true;
  }

  void report_nested_mod(const std::string& manifest) {
    const std::string& mod =
        result_.nested_mods.emplace_back(get_full_path(support::get_parent_path(manifest)));
    const char* advice = "move that directory up, or give its path directly";
    result_.diagnostics.push_back(
        result_.is_mod
            ? make_path_diagnostic(
                  get_full_path(manifest),
                  {"manifest",
                   std::format("this manifest makes `{}` a mod, but it is inside the mod `{}`", mod,
                               root_),
                   advice})
            : make_path_diagnostic(
                  get_full_path(manifest),
                  {"ignored-file",
                   std::format("the mod `{}` is not read, because it is {} too deep", mod,
                               std::ranges::count(manifest, '/') > 2 ? "several directories"
                                                                     : "one directory"),
                   advice}));
  }

  const FileSystem& files_;
  const std::string& root_;
  bool has_manifest_ = false;
  std::set<std::string> visited_;  // canonical paths
  std::vector<std::pair<std::string, FileKind>> links_;
  std::vector<std::string> nested_manifests_;
  ObjectFiles result_;
};

}  // namespace

std::vector<DirectoryEntry> list_visible_entries(const FileSystem& files,
                                                 const std::string& directory) {
  return filter_visible(files.list(directory).value_or(std::vector<DirectoryEntry>{}));
}

std::string find_manifest(const FileSystem& files, const std::string& directory) {
  const std::vector<DirectoryEntry> entries = list_visible_entries(files, directory);
  const auto manifest = std::ranges::find_if(entries, is_manifest_entry);
  return manifest == entries.end() ? "" : support::join_path(directory, manifest->name);
}

bool check_inside_mod(const FileSystem& files, const std::string& path,
                      const std::string& mod_directory, std::vector<Diagnostic>& diagnostics) {
  if (support::is_within(files.canonical(path), files.canonical(mod_directory))) return true;
  diagnostics.push_back(make_path_diagnostic(
      path, {"link-outside-mod",
             std::format("the link `{}` points outside its mod", support::get_file_name(path)),
             "replace it with a copy"}));
  return false;
}

ObjectFiles list_object_files(const FileSystem& files, const std::string& directory) {
  return DirectoryWalker{files, directory}.walk();
}

}  // namespace reliquary::mods
