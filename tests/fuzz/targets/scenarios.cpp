#include "scenario/analysis.hpp"
#include "scenario/session.hpp"
#include "support/mods.hpp"
#include "targets.hpp"

namespace reliquary::fuzz {
namespace {

constexpr std::string_view mod_names[] = {"relics",    "heroes",   "mining", "dungeon",
                                          "roguelike", "warlords", "arena"};

// A first line such as `# heroes` picks the shipped mod.
const Graph& select_graph(std::string_view scenario) {
  static const auto graphs = [] {
    std::map<std::string, Graph> loaded;
    for (const std::string_view mod : mod_names) {
      loaded.emplace("# " + std::string{mod},
                     test::require_graph(load({"mods/" + std::string{mod}})));
    }
    return loaded;
  }();
  const auto found = graphs.find(std::string{scenario.substr(0, scenario.find('\n'))});
  return (found == graphs.end() ? graphs.begin() : found)->second;
}

void run_scenario(const std::string& input) {
  namespace scenario = tools::scenario;
  const Graph& graph = select_graph(input);
  const ModId mod{1};
  require_located(scenario::analyze_scenario("a.scenario", input, graph, mod).diagnostics);
  require(scenario::find_completions(input, graph, mod).begin <= input.size(),
          "the completion offset is in range");
  if (const auto failure = scenario::run_scenario("a.scenario", input, graph, mod)) {
    require_located({&*failure, 1});
  }
}

Inputs make_scenario_seeds() {
  Inputs seeds = extract_doc_examples("scenario");
  for (const std::string_view mod : mod_names) {
    for (const std::string& text :
         read_files_recursively("mods/" + std::string{mod}, ".scenario")) {
      seeds.push_back("# " + std::string{mod} + "\n" + text + "checkpoint\n");
    }
  }
  return seeds;
}

}  // namespace

const Target scenarios{"scenarios", run_scenario, make_scenario_seeds};

}  // namespace reliquary::fuzz
