// The program as a modder runs it: whole processes, from start to exit.

#include <cstdlib>
#include <format>
#include <fstream>
#include <optional>

#include "bench/bench.hpp"
#include "load_workload.hpp"
#include "support/mods.hpp"

namespace reliquary::bench {
namespace {

Run make_process_run(const std::string& arguments) {
  return [call = std::format("exec '{}' {} >/dev/null 2>&1", RELIQUARY_PROGRAM, arguments)] {
    int status = 0;
    // NOLINTNEXTLINE(bugprone-command-processor): the call is the benchmark's own
    const double ns = measure_ns([&] { status = std::system(call.c_str()); });
    if (status != 0) throw std::runtime_error{"command failed: " + call};
    return Sample{ns};
  };
}

// Measures `process/NAME/COMMAND` for each of the three commands. `mod` returns the directory.
void compare_cli_commands(Bench& bench, const std::string& name,
                          const std::function<std::string()>& mod, const std::string& shown_object,
                          const Peer& peer, int rounds) {
  for (const std::string command : {"check", "test", "show"}) {
    const std::string full_name = std::format("process/{}/{}", name, command);
    if (!bench.is_selected(full_name)) continue;
    const std::string call =
        std::format("{} {} '{}'", command, command == "show" ? shown_object : "", mod());
    bench.compare(full_name, make_process_run(call), {peer}, rounds);
  }
}

void run_process_cases(Bench& bench) {
  compare_cli_commands(
      bench, "relics", [] { return RELIQUARY_MODS "/relics"; }, "Monk",
      {"--version", make_process_run("--version")}, 21);
  for (const bool one_file : {false, true}) {
    for (const std::size_t objects : {1'000U, 10'000U, 100'000U}) {
      std::optional<LoadWorkload> workload;
      const auto get_mod_directory = [&] {
        if (!workload) {
          workload.emplace(objects, bench.seed(), one_file ? objects : 100);
          std::ofstream{workload->get_yaml_mod_directory() + "/give.scenario"}
              << "spawn unit Unit0_0\ngive unit Item0_0\nexpect holds unit Item0_0 1\n";
        }
        return workload->get_yaml_mod_directory();
      };
      const auto measure_load = [&] {
        return Sample{measure_ns([&] { test::require_graph(load({get_mod_directory()})); })};
      };
      compare_cli_commands(bench, (one_file ? "one-file/" : "files/") + format_size(objects),
                           get_mod_directory, "Unit0_0", {"load alone", measure_load}, 3);
    }
  }
}

const Suite processes{70, run_process_cases};

}  // namespace
}  // namespace reliquary::bench
