#include <reliquary/lint.hpp>

#include "bench/bench.hpp"
#include "load_workload.hpp"

namespace reliquary::bench {
namespace {

// A load with all lints against the load alone.
void run_check_cases(Bench& bench) {
  for (const std::size_t size : {10'000U, 100'000U}) {
    const std::string name = "check/" + format_size(size);
    if (!bench.is_selected(name)) continue;
    const LoadWorkload workload{size, bench.seed()};
    const auto run = [&](bool lints) {
      std::optional<LoadResult> loaded;
      std::vector<Diagnostic> found;
      const double ns = measure_ns([&] {
        loaded = load({workload.get_yaml_mod_directory()});
        if (lints) found = collect_diagnostics(*loaded);
      });
      return Sample{ns, loaded->graph().object_count()};
    };
    bench.compare(name, [&] { return run(true); }, {{"load", [&] { return run(false); }}});
  }
}

const Suite checks{21, run_check_cases};

}  // namespace
}  // namespace reliquary::bench
