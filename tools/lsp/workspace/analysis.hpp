#pragma once

#include <reliquary/load.hpp>
#include <string>
#include <vector>

namespace reliquary::tools::lsp::workspace {

// The result of loading and linting mods, with their scenarios. Scenarios have FileIds too, which
// follow those of the graph.
class Analysis {
 public:
  Analysis(const std::vector<std::string>& paths, LoadOptions options);

  [[nodiscard]] const LoadResult& get_load_result() const { return load_result_; }
  [[nodiscard]] const Graph& get_graph() const { return load_result_.get_partial_graph(); }
  [[nodiscard]] const std::vector<Diagnostic>& get_diagnostics() const { return diagnostics_; }

  [[nodiscard]] SourceFile get_file(FileId file) const;
  // Returns an invalid id if no mod has the file at `path`.
  [[nodiscard]] FileId find_file(const std::string& path) const;
  // Returns the mod that has the file at `path`, or else `find_mod_by_directory(path)`.
  [[nodiscard]] ModId find_mod(const std::string& path) const;
  // Returns the mod whose directory contains `path`, or an invalid id.
  [[nodiscard]] ModId find_mod_by_directory(const std::string& path) const;
  // Returns the references in `file`, or in all files if it is invalid.
  [[nodiscard]] std::vector<Reference> get_references(FileId file = {}) const;

 private:
  struct Scenario {
    std::string path;
    std::string text;
    ModId mod;
  };

  void add_scenario(const std::string& path, ModId mod);

  LoadResult load_result_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<Scenario> scenarios_;
  std::vector<Reference> scenario_references_;
};

// Returns whether `file` is the embedded file of built-in objects, which an editor cannot open.
[[nodiscard]] inline bool is_builtin_file(const SourceFile& file) { return file.mod == ModId{0}; }

}  // namespace reliquary::tools::lsp::workspace
