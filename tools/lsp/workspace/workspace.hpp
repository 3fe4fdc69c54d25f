#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lsp/workspace/analysis.hpp"
#include "lsp/workspace/buffers.hpp"

namespace reliquary::tools::lsp::workspace {

// Mods that are loaded together.
struct Project {
  std::vector<std::string> paths;
  LoadOptions options;
  std::optional<Analysis> analysis{};  // set in every project that a Workspace returns
  // The latest graph that had no errors or lost no objects, for completion after a syntax error.
  std::optional<Graph> fallback_graph{};
  bool is_stale = true;
};

// The client's workspace folders and buffers, and the mods in them. A change only marks projects as
// stale. The next query reloads them, and invalidates the pointers that earlier queries returned.
class Workspace {
 public:
  Workspace(std::shared_ptr<const FileSystem> files,
            const std::vector<std::string>& mod_search_paths);

  void add_root(const std::string& path);
  void remove_root(const std::string& path);
  void set_buffer(const std::string& path, Buffer buffer);
  void remove_buffer(const std::string& path);
  // Call if any file may have been created, changed or deleted.
  void invalidate_all() { is_layout_stale_ = true; }
  // Call if the file or directory at `path` was created, changed or deleted.
  void invalidate_path(const std::string& path);

  [[nodiscard]] const Buffers& get_buffers() const { return *buffers_; }
  [[nodiscard]] const std::vector<const Project*>& get_projects();
  // Returns a project that has the file, preferably in a requested mod, or null.
  [[nodiscard]] const Project* find_project(const std::string& path);
  // Returns the diagnostics of all projects by path, without duplicates.
  [[nodiscard]] std::map<std::string, std::vector<const Diagnostic*>> get_diagnostics();
  // Returns a number that increases with each reload.
  [[nodiscard]] std::size_t get_revision();

 private:
  using ProjectMap = std::map<std::vector<std::string>, Project>;

  void reload_stale_projects();
  // Reuses the project for `paths` from `old_projects`, if it is there.
  const Project& load_project(ProjectMap& old_projects, const std::vector<std::string>& paths);

  std::shared_ptr<Buffers> buffers_;
  std::set<std::string> roots_;
  std::vector<std::string> explicit_search_paths_;
  std::vector<std::string> search_paths_;
  std::set<std::vector<std::string>> groups_;
  ProjectMap loaded_projects_;
  std::vector<const Project*> active_projects_;
  std::size_t revision_ = 0;
  bool is_layout_stale_ = true;
  bool is_text_stale_ = false;
};

// Returns options that load `project` with the contents of some files replaced by `texts`.
[[nodiscard]] LoadOptions make_overlay_options(const Project& project,
                                               const std::map<std::string, std::string>& texts);

}  // namespace reliquary::tools::lsp::workspace
