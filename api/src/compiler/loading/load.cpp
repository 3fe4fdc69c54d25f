#include <algorithm>
#include <format>
#include <map>
#include <reliquary/assert.hpp>
#include <reliquary/load.hpp>
#include <stdexcept>
#include <tuple>

#include "compiler/loading/parsing.hpp"
#include "compiler/resolve/resolve.hpp"
#include "mods/listing.hpp"
#include "mods/order.hpp"
#include "mods/path_diagnostics.hpp"
#include "support/limits.hpp"
#include "support/paths.hpp"

namespace reliquary {
namespace loading {
namespace {

using mods::FoundMod;
using resolve::FileToResolve;
using resolve::ModToResolve;

void append(std::vector<Diagnostic>& all, std::vector<Diagnostic> more) {
  all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

// A YAML alias repeats the errors of its anchor.
void sort_and_deduplicate(std::vector<Diagnostic>& all) {
  const auto key = [](const Diagnostic& d) {
    return std::tie(d.location.file, d.location.begin, d.severity, d.code, d.message);
  };
  std::ranges::stable_sort(all, {}, key);
  all.erase(std::ranges::unique(all, {}, key).begin(), all.end());
}

ModToResolve make_engine_mod() {
  static const SharedFile parsed = parse(
      std::make_shared<support::Source>("engine.yaml", std::string{resolve::get_builtin_text()}),
      1);
  ModToResolve engine;
  engine.mod.name = "engine";
  engine.mod.version = mods::format_version({});
  engine.files.push_back({parsed, parsed->source->path(), "engine"});
  return engine;
}

// Converts discovered mods, in load order, to the resolver's input.
class LoadPlan {
 public:
  LoadPlan(const FileSystem& files, std::vector<Diagnostic>& diagnostics)
      : files_{files}, diagnostics_{diagnostics} {}

  void add(FoundMod found) {
    append(diagnostics_, std::move(found.manifest.diagnostics));
    ModToResolve& added = mods_.emplace_back();
    added.mod = {.name = found.manifest.name,
                 .version = mods::format_version(found.manifest.version.value_or(mods::Version{})),
                 .description = found.manifest.description,
                 .directory = found.is_file ? support::get_parent_path(found.path) : found.path,
                 .required = find_mod_ids(found.manifest.required),
                 .after = find_mod_ids(found.manifest.after),
                 .requested = found.requested};
    added.incomplete = found.manifest.incomplete;
    ids_.emplace(added.mod.name, ModId{static_cast<std::uint32_t>(mods_.size() - 1)});
    for (std::string& path : list_file_paths(found, added)) {
      std::string name_space =
          make_namespace(found, path, support::join_path(added.mod.directory, path));
      paths_.push_back(support::join_path(added.mod.directory, path));
      added.files.push_back({nullptr, std::move(path), std::move(name_space)});
    }
  }

  std::vector<ModToResolve> parse_all(const LoadOptions& options) && {
    const std::vector<SharedFile> parsed = parse_files(paths_, files_, options, diagnostics_);
    auto next = parsed.begin();
    for (ModToResolve& mod : std::span{mods_}.subspan(1)) {
      for (FileToResolve& file : mod.files) {
        file.parsed = *next++;
        if (file.parsed) append(diagnostics_, file.parsed->diagnostics);
        mod.incomplete |=
            !file.parsed || file.parsed->source_text.size() > support::limits::file_size;
      }
      std::erase_if(mod.files, [](const FileToResolve& file) { return !file.parsed; });
    }
    return std::move(mods_);
  }

 private:
  [[nodiscard]] std::vector<ModId> find_mod_ids(
      const std::vector<mods::Dependency>& dependencies) const {
    std::vector<ModId> ids;
    for (const mods::Dependency& dependency : dependencies) {
      const auto found = ids_.find(dependency.name);
      if (found != ids_.end() && !std::ranges::contains(ids, found->second))
        ids.push_back(found->second);
    }
    return ids;
  }

  std::vector<std::string> list_file_paths(const FoundMod& found, ModToResolve& mod) {
    if (found.is_file) return {std::string{support::get_file_name(found.path)}};
    mods::ObjectFiles listed = mods::list_object_files(files_, found.path);
    mod.incomplete |= has_errors(listed.diagnostics);
    if (listed.paths.empty() && listed.diagnostics.empty() && !found.has_manifest) {
      listed.diagnostics.push_back(mods::make_path_diagnostic(
          found.path,
          {"no-mod",
           std::format("`{}` holds no `mod.yaml`, and no `.yaml` or `.nyan` file", found.path)},
          Severity::warning));
    }
    append(diagnostics_, std::move(listed.diagnostics));
    return std::move(listed.paths);
  }

  std::string make_namespace(const FoundMod& found, const std::string& path,
                             const std::string& full_path) {
    const std::string& mod = found.manifest.name;
    if (detect_language(path) == SourceLanguage::yaml) {
      if (mod != "engine" || found.has_manifest) return mod;
      diagnostics_.push_back(mods::make_path_diagnostic(
          found.path,
          {"manifest",
           "this mod would be named `engine`, which is reserved for the built-in objects",
           "rename it, or give it a `mod.yaml` with another `name`"}));
      return "engine_";
    }
    std::string dotted = path.substr(0, path.rfind('.'));
    if (dotted.contains('.')) {
      diagnostics_.push_back(mods::make_path_diagnostic(
          full_path,
          {"bad-name",
           std::format("the path `{}` is this file's namespace, so it may have no further dot",
                       path),
           "rename the file or directory"}));
    }
    std::ranges::replace(dotted, '/', '.');
    // The imports in openage's `engine` directory start with its name, even when it is the path
    // given.
    const bool prefixed = found.has_manifest || (mod == "engine" && !found.is_file);
    return prefixed ? mod + '.' + dotted : dotted;
  }

  const FileSystem& files_;
  std::vector<Diagnostic>& diagnostics_;
  std::vector<ModToResolve> mods_{make_engine_mod()};
  std::map<std::string, ModId> ids_;
  std::vector<std::string> paths_;
};

}  // namespace
}  // namespace loading

LoadResult::LoadResult(Graph partial_graph, std::vector<Diagnostic> diagnostics,
                       std::vector<Reference> references, std::shared_ptr<const FileSystem> files)
    : partial_graph_{std::move(partial_graph)},
      diagnostics_{std::move(diagnostics)},
      references_{std::move(references)},
      files_{std::move(files)},
      succeeded_{!has_errors(diagnostics_)} {
  RELIQUARY_ASSERT(succeeded_ != partial_graph_.has_errors());
}

const Graph& LoadResult::graph() const {
  if (!succeeded_) throw std::logic_error{"the mods have errors, so there is no graph"};
  return partial_graph_;
}

LoadResult load(const std::vector<std::string>& paths, const LoadOptions& options) {
  const std::shared_ptr<const FileSystem> files = options.files ? options.files : disk_files();
  std::vector<Diagnostic> diagnostics;
  loading::LoadPlan plan{*files, diagnostics};
  for (mods::FoundMod& mod : mods::sort_by_load_order(
           mods::discover_mods(paths, options.mod_search_paths, *files, diagnostics))) {
    plan.add(std::move(mod));
  }
  std::vector<resolve::ModToResolve> parsed = std::move(plan).parse_all(options);
  std::vector<std::shared_ptr<const declarations::ParsedFile>> parsed_files;
  for (const resolve::ModToResolve& mod : parsed) {
    for (const resolve::FileToResolve& file : mod.files) parsed_files.push_back(file.parsed);
  }
  resolve::Resolution resolved = resolve::resolve_mods(
      std::move(parsed), *files, options.keep_references, has_errors(diagnostics));
  loading::append(diagnostics, std::move(resolved.diagnostics));
  declarations::apply_deferred_errors(parsed_files, diagnostics);
  loading::sort_and_deduplicate(diagnostics);
  return {std::move(resolved.graph), std::move(diagnostics), std::move(resolved.references), files};
}

}  // namespace reliquary
