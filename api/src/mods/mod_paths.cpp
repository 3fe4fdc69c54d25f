#include "mods/mod_paths.hpp"

#include <algorithm>
#include <reliquary/mods.hpp>

#include "mods/file_types.hpp"
#include "mods/listing.hpp"
#include "mods/path_diagnostics.hpp"
#include "support/paths.hpp"

namespace reliquary {
namespace mods {
namespace {

// Returns whether `directory` has no manifest, but one of its subdirectories does.
bool is_directory_of_mods(const std::string& directory, const FileSystem& files) {
  return find_manifest(files, directory).empty() &&
         std::ranges::any_of(
             list_visible_entries(files, directory), [&](const DirectoryEntry& entry) {
               return entry.kind == FileKind::directory &&
                      !find_manifest(files, support::join_path(directory, entry.name)).empty();
             });
}

std::vector<std::string> list_mod_directories(const std::string& directory, const FileSystem& files,
                                              std::vector<Diagnostic>& diagnostics) {
  std::vector<std::string> mod_paths;
  for (const DirectoryEntry& entry : list_visible_entries(files, directory)) {
    const std::string path = support::join_path(directory, entry.name);
    if (entry.kind != FileKind::directory) {
      if (is_archive(path)) {
        diagnostics.push_back(make_archive_warning(path));
      } else if (detect_language(path) != SourceLanguage::none ||
                 check_unloaded_file(files, path, entry)) {
        diagnostics.push_back(make_ignored_file_warning(
            path, "this file is not read, because it is beside the mods and in none of them",
            "move it into a mod's directory"));
      }
      continue;
    }
    if (!find_manifest(files, path).empty()) {
      mod_paths.push_back(path);
      continue;
    }
    if (is_directory_of_mods(path, files)) {
      diagnostics.push_back(make_ignored_file_warning(
          path, "the mods in this directory are not read, because they are one directory too deep",
          "move them up, or give this directory's path too"));
    } else if (ObjectFiles listing = list_object_files(files, path); listing.is_mod) {
      mod_paths.push_back(path);
    } else {
      // What a directory that is not a mod contains must not stop the mods beside it.
      for (Diagnostic& diagnostic : listing.diagnostics) {
        diagnostic.severity = Severity::warning;
        if (diagnostic.code == "ignored-file") diagnostics.push_back(std::move(diagnostic));
      }
    }
  }
  return mod_paths;
}

}  // namespace

std::vector<std::string> expand_mod_path(const std::string& given_path, const FileSystem& files,
                                         std::vector<Diagnostic>& diagnostics) {
  // Removing `..` changes the meaning of a path in which it follows a symbolic link.
  const std::string normal_path = support::normalize_path(given_path);
  const bool is_equivalent =
      !given_path.contains("..") || files.canonical(normal_path) == files.canonical(given_path);
  const std::string& path = is_equivalent ? normal_path : given_path;
  const FileKind kind = files.kind(path);
  if (kind == FileKind::directory) {
    if (is_directory_of_mods(path, files)) return list_mod_directories(path, files, diagnostics);
    return {path};
  }
  if (kind == FileKind::file && is_manifest(support::get_file_name(path)))
    return {support::get_parent_path(path)};
  if (kind == FileKind::file && detect_language(path) != SourceLanguage::none) return {path};
  diagnostics.push_back(make_unreadable_error(
      path, kind == FileKind::missing
                ? "there is no such file or directory"
                : "it is neither a directory nor a `.yaml`, `.yml` or `.nyan` file"));
  return {};
}

}  // namespace mods

std::vector<std::string> find_mods(const std::string& path, const FileSystem& files) {
  std::vector<Diagnostic> ignored;
  return mods::expand_mod_path(path, files, ignored);
}

std::optional<std::string> find_enclosing_mod(const std::string& path, const FileSystem& files) {
  const bool is_directory = files.kind(path) == FileKind::directory;
  const std::string_view name = support::get_file_name(path);
  if (!is_directory && name.starts_with('.')) return {};
  std::string spelling = is_directory ? path : path.substr(0, path.size() - name.size());
  // The canonical path decides, since a parent as it is spelled may be that of a link.
  std::string directory = files.canonical(spelling.empty() ? "." : spelling);
  spelling = support::normalize_path(spelling);

  std::optional<std::string> mod;
  while (true) {
    if (const std::string manifest = mods::find_manifest(files, directory); !manifest.empty()) {
      mod = files.canonical(spelling) == directory ? spelling : directory;
      // Otherwise it is either a broken manifest or an object file of a mod further up.
      if (mods::has_manifest_content(files, manifest)) break;
    }
    std::string parent = support::get_parent_path(directory);
    if (parent == directory || support::get_file_name(directory).starts_with('.')) break;
    directory = std::move(parent);
    spelling = support::get_parent_path(spelling);
  }
  if (mod && is_directory && mods::is_directory_of_mods(path, files)) {
    const auto is_real_mod = [&](const std::string& child) {
      return mods::has_manifest_content(files, mods::find_manifest(files, child));
    };
    if (std::ranges::any_of(find_mods(path, files), is_real_mod)) return {};
  }
  return mod;
}

}  // namespace reliquary
