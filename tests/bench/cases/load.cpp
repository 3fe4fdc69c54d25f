#include <yaml-cpp/yaml.h>

#include <optional>
#include <reliquary/load.hpp>

#include "bench/bench.hpp"
#include "load_workload.hpp"
#include "support/heap.hpp"
#include "support/mods.hpp"

namespace reliquary::bench {
namespace {

// Both checksums count the objects, and add every item's value and every inventory's slots.
std::uint64_t compute_checksum(const Graph& graph) {
  const MemberId value = *graph.find_member(graph.find_object("engine.Item"), "value");
  const MemberId slots = *graph.find_member(graph.find_object("engine.Inventory"), "slots");
  std::int64_t sum = 0;
  for (ObjectId object{0}; object.index < graph.object_count(); ++object.index) {
    if (graph.mod(object).index == 0) continue;
    sum += 1 + graph.value(object, value).as_int() + graph.value(object, slots).as_int();
  }
  return static_cast<std::uint64_t>(sum);
}

std::uint64_t compute_checksum(const YAML::Node& objects) {
  std::uint64_t sum = 0;
  for (const auto& named : objects) {
    const YAML::Node& object = named.second;
    sum += 1 + object["value"].as<std::uint64_t>(0) + object["slots"].as<std::uint64_t>(0);
    for (const YAML::Node& ability : object["abilities"])
      sum += ability.IsMap() ? compute_checksum(ability) : 0;
  }
  return sum;
}

Sample measure_mod_load(const std::string& mod) {
  std::optional<LoadResult> loaded;
  const double ns = measure_ns([&] { loaded = load({mod}); });
  return {ns, compute_checksum(test::require_graph(*loaded))};
}

// The peer frees each file before the next, outside the measurement, which spares it the cost of
// fresh memory.
Sample measure_yaml_cpp_load(const LoadWorkload& workload) {
  Sample total;
  for (const std::string& path : workload.get_yaml_files()) {
    std::optional<YAML::Node> file;
    total.ns += measure_ns([&] { file.emplace(YAML::LoadFile(path)); });
    total.checksum += compute_checksum(*file);
  }
  return total;
}

double measure_peak_bytes(const std::function<void()>& work) {
  const test::HeapMeter meter;
  work();
  return static_cast<double>(meter.get_peak_bytes());
}

struct LoadCase {
  std::string name;
  std::size_t objects;
  std::size_t objects_per_file;
};

void run_load_cases(Bench& bench) {
  const LoadCase cases[] = {{"/10k", 10'000, 100},
                            {"/100k", 100'000, 100},
                            {"-one-file/10k", 10'000, 10'000},
                            {"-one-file/100k", 100'000, 100'000}};
  for (const std::string language : {"load", "load-nyan"}) {
    for (const LoadCase& size : cases) {
      if (!bench.is_selected(language + size.name)) continue;
      const LoadWorkload workload{size.objects, bench.seed(), size.objects_per_file};
      const std::string mod = language == "load" ? workload.get_yaml_mod_directory()
                                                 : workload.get_nyan_mod_directory();
      bench.compare(language + size.name, [&] { return measure_mod_load(mod); },
                    {{"yaml-cpp", [&] { return measure_yaml_cpp_load(workload); }}});
    }
  }
}

void run_load_memory_cases(Bench& bench) {
  const LoadCase cases[] = {{"-100k", 100'000, 100}, {"-one-file-100k", 100'000, 100'000}};
  for (const std::string language : {"memory/load", "memory/load-nyan"}) {
    for (const LoadCase& size : cases) {
      if (!bench.is_selected(language + size.name)) continue;
      const LoadWorkload workload{size.objects, bench.seed(), size.objects_per_file};
      const std::string mod = language == "memory/load" ? workload.get_yaml_mod_directory()
                                                        : workload.get_nyan_mod_directory();
      const double peer_value = measure_peak_bytes([&] {
        std::vector<YAML::Node> files;
        for (const std::string& path : workload.get_yaml_files())
          files.push_back(YAML::LoadFile(path));
      });
      bench.compare_bytes(language + size.name, measure_peak_bytes([&] { measure_mod_load(mod); }),
                          "yaml-cpp", peer_value);
    }
  }
}

const Suite loads{20, run_load_cases};
const Suite load_memory{95, run_load_memory_cases};

}  // namespace
}  // namespace reliquary::bench
