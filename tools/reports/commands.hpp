#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/console.hpp"

// Each command is a struct of options and a function that returns the exit status.
namespace reliquary::tools::reports {

struct ExplainOptions {
  std::string code{};  // empty lists every code
};
int run_explain(const ExplainOptions& options, Console& console);

struct DiffOptions {
  std::string before{};
  std::string after{};    // either this path
  std::string without{};  // or the name of a mod in `before`
  std::vector<std::string> mod_search_paths{};
  OutputFormat format = OutputFormat::text;  // or json
};
int run_diff(const DiffOptions& options, Console& console);

enum class GraphKind : std::uint8_t { inheritance, mods, holders };

struct GraphOptions {
  ModPaths mods{};
  GraphKind kind = GraphKind::inheritance;
};
int run_graph(const GraphOptions& options, Console& console);

struct DocOptions {
  ModPaths mods{};
  std::string output_directory{};
};
int run_doc(const DocOptions& options, Console& console);

struct SchemaOptions {
  ModPaths mods{.paths = {}};  // without paths, only the built-in objects are described
  bool manifest = false;       // describe mod.yaml instead of object files
};
int run_schema(const SchemaOptions& options, Console& console);

}  // namespace reliquary::tools::reports
