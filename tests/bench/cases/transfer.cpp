#include <optional>
#include <reliquary/handles.hpp>
#include <stdexcept>

#include "bench/bench.hpp"
#include "bench/workload/subject.hpp"
#include "support/heap.hpp"

namespace reliquary::bench {
namespace {

// Measures only the orders, in a fresh world. Every round must reach the reference's totals.
// The checksum of the end state takes longer than the orders do, so it is taken once.
Run make_timed_run(const Workload& workload, SubjectFactory make, bool reads) {
  return [&workload, make, reads, end = std::optional<std::uint64_t>{}]() mutable {
    const std::unique_ptr<BenchmarkSubject> subject = make(workload);
    Totals totals;
    const double ns =
        measure_ns([&] { totals = reads ? subject->transfer_and_read() : subject->transfer(); });
    if (!end) end = subject->compute_end_checksum(totals.moved);
    if (totals.moved != workload.total_moved || (reads && totals.reads != workload.sum_of_reads) ||
        end != workload.end_checksum) {
      throw std::runtime_error{"a checksum differs from that of the reference model"};
    }
    return Sample{ns / static_cast<double>(workload.orders.size()), *end};
  };
}

void run_transfer_cases(Bench& bench) {
  for (const int units : {1'000, 100'000, 1'000'000}) {
    std::optional<Workload> workload;
    const auto compare = [&](const std::string& group, SubjectFactory ours, bool reads,
                             std::initializer_list<std::pair<const char*, SubjectFactory>> others) {
      const std::string name = group + format_size(units);
      if (!bench.is_selected(name)) return;
      if (!workload) workload = make_workload(bench.seed(), units);
      std::vector<Peer> peers;
      for (const auto& [peer, make] : others) {
        peers.push_back({peer, make_timed_run(*workload, make, reads)});
      }
      bench.compare(name, make_timed_run(*workload, ours, reads), peers);
    };
    const std::pair entt_items{"entt_items", &make_entt_items};
    const std::pair arrays{"arrays", &make_arrays};
    compare("transfer/", make_library, false, {entt_items, arrays});
    compare("transfer-read/", make_library, true, {entt_items, arrays});
    if (units == 1'000'000) {
      compare("batch/", make_batching_library, false,
              {entt_items, {"entt_inline", make_entt_inline}, arrays});
    }
  }
}

// Returns the subject's heap usage, including its rules, after every stat was read.
double measure_heap_bytes(const Workload& workload, SubjectFactory make) {
  const test::HeapMeter meter;
  const std::unique_ptr<BenchmarkSubject> subject = make(workload);
  if (subject->compute_end_checksum(0) != workload.end_checksum) {
    throw std::runtime_error{"a checksum differs from that of the reference model"};
  }
  return static_cast<double>(meter.get_live_bytes());
}

void run_holder_memory_cases(Bench& bench) {
  if (!bench.is_selected("memory/holder")) return;
  constexpr int units = 500'000;
  const Workload workload = make_workload(bench.seed(), units, 0);
  // The list of handles is the game's, not the world's.
  const double ours = measure_heap_bytes(workload, make_library) / units - sizeof(Entity);
  bench.compare_bytes("memory/holder", ours, "entt_items",
                      measure_heap_bytes(workload, make_entt_items) / units);
}

const Suite transfers{10, run_transfer_cases};
const Suite holder_memory{90, run_holder_memory_cases};

}  // namespace
}  // namespace reliquary::bench
