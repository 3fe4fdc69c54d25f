#include "lsp/workspace/workspace.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "lsp/source/paths.hpp"
#include "lsp/workspace/layout.hpp"

namespace reliquary::tools::lsp::workspace {
namespace {

// Sibling mods may be alternatives to each other.
bool has_conflicting_mods(const Project& project) {
  const auto is_conflict = [](const Diagnostic& diagnostic) {
    return diagnostic.code == "incompatible-mods" || diagnostic.code == "duplicate-mod";
  };
  return project.paths.size() > 1 &&
         std::ranges::any_of(project.analysis->get_load_result().diagnostics(), is_conflict);
}

bool depends_on(const Project& project, const std::string& path) {
  return std::ranges::any_of(project.paths,
                             [&](const auto& mod) { return source::is_within(path, mod); }) ||
         project.analysis->find_mod_by_directory(path);
}

void analyze_project(Project& project) {
  const Graph& graph = project.analysis.emplace(project.paths, project.options).get_graph();
  if (!graph.has_errors() || !project.fallback_graph ||
      graph.object_count() >= project.fallback_graph->object_count()) {
    project.fallback_graph = graph;
  }
  project.is_stale = false;
}

}  // namespace

Workspace::Workspace(std::shared_ptr<const FileSystem> files,
                     const std::vector<std::string>& mod_search_paths)
    : buffers_{std::make_shared<Buffers>(std::move(files))} {
  for (const std::string& path : mod_search_paths) {
    explicit_search_paths_.push_back(buffers_->canonical(path));
  }
}

void Workspace::add_root(const std::string& path) {
  roots_.insert(path);
  invalidate_all();
}

void Workspace::remove_root(const std::string& path) {
  roots_.erase(path);
  invalidate_all();
}

void Workspace::set_buffer(const std::string& path, Buffer buffer) {
  // A manifest's content decides where its mod begins, and which dependencies it satisfies.
  if (!buffers_->get_all().contains(path) || get_document_kind(path) == DocumentKind::manifest) {
    invalidate_all();
  }
  buffers_->set_buffer(path, std::move(buffer));
  if (is_layout_stale_) return;
  for (auto& [paths, project] : loaded_projects_) {
    project.is_stale = project.is_stale || depends_on(project, path);
  }
  is_text_stale_ = true;
}

void Workspace::remove_buffer(const std::string& path) {
  buffers_->remove_buffer(path);
  invalidate_all();
}

void Workspace::invalidate_path(const std::string& path) {
  const auto is_affected = [&](const auto& entry) {
    const auto is_below_path = [&](const std::string& mod) { return source::is_within(mod, path); };
    return depends_on(entry.second, path) || std::ranges::any_of(entry.first, is_below_path);
  };
  is_layout_stale_ = is_layout_stale_ || get_document_kind(path) != DocumentKind::none ||
                     buffers_->kind(path) == FileKind::directory ||
                     std::ranges::any_of(loaded_projects_, is_affected);
}

const Project& Workspace::load_project(ProjectMap& old_projects,
                                       const std::vector<std::string>& paths) {
  loaded_projects_.insert(old_projects.extract(paths));
  Project& project = loaded_projects_.try_emplace(paths, Project{paths, {}}).first->second;
  if (!project.options.cache) project.options = {.files = buffers_, .cache = make_parse_cache()};
  project.options.mod_search_paths = search_paths_;
  if (project.is_stale) analyze_project(project);
  return project;
}

void Workspace::reload_stale_projects() {
  if (!is_layout_stale_ && !is_text_stale_) return;
  active_projects_.clear();
  if (is_layout_stale_) {
    std::vector<std::string> open_files;
    for (const auto& [path, buffer] : buffers_->get_all()) open_files.push_back(path);
    Layout layout = find_layout(*buffers_, roots_, open_files);
    groups_ = std::move(layout.groups);
    search_paths_ = explicit_search_paths_;
    search_paths_.append_range(layout.mod_search_paths);
    for (auto& [paths, project] : loaded_projects_) project.is_stale = true;
  }
  ProjectMap old_projects = std::exchange(loaded_projects_, {});
  for (const std::vector<std::string>& group : groups_) {
    const Project& project = load_project(old_projects, group);
    if (!has_conflicting_mods(project)) {
      active_projects_.push_back(&project);
      continue;
    }
    for (const std::string& mod : group) {
      active_projects_.push_back(&load_project(old_projects, {mod}));
    }
  }
  is_layout_stale_ = is_text_stale_ = false;
  ++revision_;
}

const std::vector<const Project*>& Workspace::get_projects() {
  reload_stale_projects();
  return active_projects_;
}

std::size_t Workspace::get_revision() {
  reload_stale_projects();
  return revision_;
}

const Project* Workspace::find_project(const std::string& path) {
  const Project* best_project = nullptr;
  int best_rank = -1;
  for (const Project* project : get_projects()) {
    const Analysis& analysis = *project->analysis;
    const ModId mod = analysis.find_mod(path);
    if (!mod) continue;
    const int rank = (analysis.find_file(path) ? 2 : 0) +
                     (analysis.get_graph().mods()[mod.index].requested ? 1 : 0);
    if (rank > best_rank) std::tie(best_project, best_rank) = std::pair{project, rank};
  }
  return best_project;
}

std::map<std::string, std::vector<const Diagnostic*>> Workspace::get_diagnostics() {
  std::map<std::string, std::vector<const Diagnostic*>> by_path;
  PathCache paths{*buffers_};
  std::set<std::tuple<std::string_view, std::uint32_t, std::string_view>> seen;
  for (const Project* project : get_projects()) {
    for (const Diagnostic& diagnostic : project->analysis->get_diagnostics()) {
      const std::string& path = paths.get_unique_path(diagnostic.location.file);
      if (seen.emplace(path, diagnostic.location.begin, diagnostic.message).second) {
        by_path[path].push_back(&diagnostic);
      }
    }
  }
  return by_path;
}

LoadOptions make_overlay_options(const Project& project,
                                 const std::map<std::string, std::string>& texts) {
  const auto files = std::make_shared<Buffers>(project.options.files);
  for (const auto& [path, text] : texts) files->set_buffer(path, {text});
  LoadOptions options = project.options;
  options.files = files;
  return options;
}

}  // namespace reliquary::tools::lsp::workspace
