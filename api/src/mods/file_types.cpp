#include "mods/file_types.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <reliquary/syntax.hpp>

#include "mods/manifest.hpp"
#include "mods/path_diagnostics.hpp"
#include "support/characters.hpp"
#include "support/limits.hpp"
#include "support/paths.hpp"

namespace reliquary {

SourceLanguage detect_language(std::string_view path) {
  const std::string extension =
      support::to_lower_case(path.substr(std::min(path.rfind('.'), path.size())));
  if (extension == ".yaml" || extension == ".yml") return SourceLanguage::yaml;
  return extension == ".nyan" ? SourceLanguage::nyan : SourceLanguage::none;
}

bool is_manifest(std::string_view name) {
  return support::equal_ignoring_case(name, "mod.yaml") ||
         support::equal_ignoring_case(name, "mod.yml");
}

namespace mods {
namespace {

// Enough of a file to classify it.
constexpr std::size_t sample_size = 64 << 10;

bool declares_objects(const FileSystem& files, const std::string& path) {
  // Most JSON in a mod is other data and may be large, so it is not parsed without cause.
  const Expected<std::string> sample = files.read(path, sample_size);
  if (!sample || !(sample->contains(R"("is")") || sample->contains(R"("patch")"))) return false;
  const syntax::Tree tree = syntax::parse(
      files.read(path, support::limits::file_size + 1).value_or(""), SourceLanguage::yaml);
  const auto is_declaration = [&](const syntax::Node& name) {
    // A dotted name, as in a table of resolved values, cannot be declared.
    if (name.role != syntax::Role::key || tree.get_value(name).contains('.')) return false;
    const syntax::Node& node = name.get_mapped_value();
    if (node.kind != syntax::NodeKind::mapping) return false;
    return std::ranges::any_of(std::array{"is", "patch"}, [&](const char* key) {
      const syntax::Node* value = tree.find_value(node, key);
      // In JSON a name is quoted, unlike the number in `"version": {"patch": 3}`.
      return value != nullptr && (value->kind == syntax::NodeKind::sequence ||
                                  value->style == syntax::Style::double_quoted);
    });
  };
  return std::ranges::any_of(tree.get_roots(), [&](const syntax::Node& root) {
    return root.kind == syntax::NodeKind::mapping &&
           std::ranges::any_of(root.get_children(), is_declaration);
  });
}

}  // namespace

bool has_manifest_content(const FileSystem& files, const std::string& path) {
  Expected<std::string> text = files.read(path, sample_size);
  if (!text) return false;
  const Manifest manifest =
      read_manifest(std::make_shared<support::Source>(path, *std::move(text)), "");
  return !manifest.name.empty() || (manifest.version && manifest.version_range.end != 0);
}

bool is_archive(std::string_view name) {
  constexpr std::array extensions{".zip",    ".7z",     ".rar",     ".tar",    ".tgz",
                                  ".tar.gz", ".tar.xz", ".tar.bz2", ".tar.zst"};
  return std::ranges::any_of(extensions,
                             [lower_name = support::to_lower_case(name)](const char* extension) {
                               return lower_name.ends_with(extension);
                             });
}

Diagnostic make_archive_warning(std::string path) {
  return make_ignored_file_warning(std::move(path),
                                   "this archive is not read, because a mod must be a directory",
                                   "if it contains a mod, extract it here");
}

std::optional<Diagnostic> check_unloaded_file(const FileSystem& files, const std::string& path,
                                              const DirectoryEntry& entry) {
  // Editors on Windows append `.txt`, and its file manager hides that extension.
  constexpr std::pair<std::string_view, std::string_view> corrections[] = {
      {".txt", ""},       {".yam", ".yaml"}, {".ymal", ".yaml"}, {".yalm", ".yaml"},
      {".nayn", ".nyan"}, {".nyn", ".nyan"}, {".json", ".yaml"}};
  const std::string lower_name = support::to_lower_case(entry.name);
  for (const auto& [extension, correction] : corrections) {
    if (!lower_name.ends_with(extension)) continue;
    const std::string new_name =
        entry.name.substr(0, entry.name.size() - extension.size()).append(correction);
    if (detect_language(new_name) == SourceLanguage::none) break;
    const bool is_json = extension == ".json";
    // A link is not opened, since it may point outside the mod.
    if (is_json &&
        (entry.is_link || entry.kind != FileKind::file || !declares_objects(files, path)))
      break;
    return make_ignored_file_warning(
        path, std::format("this file is not read, because its name ends in `{}`", extension),
        std::format("rename it to `{}`{}", new_name, is_json ? "; JSON is valid YAML" : ""));
  }
  return {};
}

}  // namespace mods
}  // namespace reliquary
