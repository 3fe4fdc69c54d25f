#include "cli/mod_arguments.hpp"

#include <format>
#include <reliquary/load.hpp>
#include <reliquary/mods.hpp>
#include <set>

#include "common/paths.hpp"
#include "scenario/files.hpp"

namespace reliquary::tools::cli {

Expected<std::string> ModArgumentResolver::resolve(const std::string& path) {
  const auto disk = disk_files();
  const FileKind kind = disk->kind(path);
  if (kind == FileKind::missing)
    return Error{std::format("there is no file or directory `{}`", path)};
  // An archive is a packaged mod, and not a file of the mod that it was saved in.
  if (kind == FileKind::file && has_extension(path, ".zip")) {
    return Error{std::format("`{}` is an archive; extract it, and give the directory", path)};
  }
  const std::size_t name_offset = path.rfind('/') + 1;
  const bool is_visible_file = kind != FileKind::directory && path[name_offset] != '.';
  const auto [entry, is_new] =
      enclosing_mods_.try_emplace(is_visible_file ? path.substr(0, name_offset) + '*' : path);
  std::optional<std::string>& mod = entry->second;
  if (is_new) mod = find_enclosing_mod(path, *disk);
  if (mod) return *mod;
  if (kind == FileKind::directory || detect_language(path) != SourceLanguage::none) return path;
  if (scenario::is_scenario(path)) return get_parent_directory(path);
  return Error{std::format(
      "`{}` is neither a directory nor a .yaml, .yml or .nyan file, and is in no mod", path)};
}

std::vector<std::string> ModArgumentResolver::resolve_all(const std::vector<std::string>& paths,
                                                          bool keep_scenarios) {
  std::vector<std::string> resolved_paths;
  std::set<std::string> unique_paths;
  for (const std::string& path : paths) {
    std::string resolved =
        keep_scenarios && scenario::is_scenario(path) ? path : resolve(path).value_or(path);
    if (unique_paths.insert(resolved).second) resolved_paths.push_back(std::move(resolved));
  }
  return resolved_paths;
}

}  // namespace reliquary::tools::cli
