#include "lsp/workspace/analysis.hpp"

#include <reliquary/assert.hpp>
#include <reliquary/lint.hpp>

#include "lsp/source/paths.hpp"
#include "scenario/analysis.hpp"
#include "scenario/files.hpp"
#include "scenario/script.hpp"

namespace reliquary::tools::lsp::workspace {
namespace {

LoadResult load_with_references(const std::vector<std::string>& paths, LoadOptions options) {
  RELIQUARY_ASSERT(!paths.empty());
  options.keep_references = true;
  return load(paths, options);
}

}  // namespace

Analysis::Analysis(const std::vector<std::string>& paths, LoadOptions options)
    : load_result_{load_with_references(paths, std::move(options))},
      diagnostics_{collect_diagnostics(load_result_)} {
  const FileSystem& files = load_result_.files();
  if (files.kind(paths.front()) == FileKind::file) return;  // a single-file mod has no scenarios
  const std::span<const Mod> mods = get_graph().mods();
  for (ModId mod{1}; mod.index < mods.size(); ++mod.index) {
    if (!mods[mod.index].requested) continue;
    for (const std::string& path :
         scenario::find_scenario_files(files, mods[mod.index].directory)) {
      add_scenario(path, mod);
    }
  }
}

void Analysis::add_scenario(const std::string& path, ModId mod) {
  Expected<std::string> text = load_result_.files().read(path, scenario::max_file_bytes + 1);
  if (!text) {
    diagnostics_.push_back({.code = std::string{scenario::file_error_code},
                            .message = text.error(),
                            .location{.file = path, .excerpt = ""}});
    return;
  }
  const FileId file{static_cast<std::uint32_t>(get_graph().file_count() + scenarios_.size())};
  const auto result = scenario::analyze_scenario(path, *text, get_graph(), mod);
  // After a failed load, an unknown name in a scenario may be a cascading error.
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (load_result_ || diagnostic.code != scenario::name_error_code) {
      diagnostics_.push_back(diagnostic);
    }
  }
  for (const scenario::Reference& reference : result.mentions) {
    scenario_references_.push_back(
        {{file, reference.begin, reference.end}, {}, reference.object, reference.member});
  }
  scenarios_.push_back({path, *std::move(text), mod});
}

SourceFile Analysis::get_file(FileId file) const {
  const std::size_t graph_file_count = get_graph().file_count();
  RELIQUARY_ASSERT(file.index < graph_file_count + scenarios_.size());
  if (file.index < graph_file_count) return get_graph().file(file);
  const auto& [path, text, mod] = scenarios_[file.index - graph_file_count];
  return {path, text, mod};
}

FileId Analysis::find_file(const std::string& path) const {
  const std::size_t file_count = get_graph().file_count() + scenarios_.size();
  for (FileId id{0}; id.index < file_count; ++id.index) {
    if (get_file(id).path == path) return id;
  }
  const FileSystem& files = load_result_.files();
  const std::string canonical_path = files.canonical(path);
  for (FileId id{0}; id.index < file_count; ++id.index) {
    const SourceFile file = get_file(id);
    if (!is_builtin_file(file) && files.canonical(std::string{file.path}) == canonical_path) {
      return id;
    }
  }
  return {};
}

ModId Analysis::find_mod(const std::string& path) const {
  const FileId file = find_file(path);
  return file ? get_file(file).mod : find_mod_by_directory(path);
}

ModId Analysis::find_mod_by_directory(const std::string& path) const {
  const FileSystem& files = load_result_.files();
  const std::string canonical_path = files.canonical(path);
  const std::span<const Mod> mods = get_graph().mods();
  for (ModId mod{1}; mod.index < mods.size(); ++mod.index) {
    if (source::is_within(canonical_path, files.canonical(mods[mod.index].directory))) return mod;
  }
  return {};
}

std::vector<Reference> Analysis::get_references(FileId file) const {
  std::vector<Reference> result;
  for (const auto references : {load_result_.references(), std::span{scenario_references_}}) {
    for (const Reference& reference : references) {
      if (!file || reference.span.file == file) result.push_back(reference);
    }
  }
  return result;
}

}  // namespace reliquary::tools::lsp::workspace
