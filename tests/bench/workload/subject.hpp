#pragma once

#include <memory>

#include "checksum.hpp"
#include "workload.hpp"

namespace reliquary::bench {

struct Totals {
  std::uint64_t moved = 0;
  std::uint64_t reads = 0;
};

// An implementation under test. It holds the units of a workload, and runs its orders once.
class BenchmarkSubject {
 public:
  virtual ~BenchmarkSubject() = default;
  virtual Totals transfer() = 0;
  // Reads a stat and an ability of the receiver after each order.
  virtual Totals transfer_and_read() = 0;
  [[nodiscard]] virtual std::uint64_t compute_end_checksum(std::uint64_t moved) const = 0;
};

using SubjectFactory = std::unique_ptr<BenchmarkSubject> (*)(const Workload&);

std::unique_ptr<BenchmarkSubject> make_library(const Workload& workload);
std::unique_ptr<BenchmarkSubject> make_batching_library(const Workload& workload);
std::unique_ptr<BenchmarkSubject> make_arrays(const Workload& workload);
std::unique_ptr<BenchmarkSubject> make_entt_inline(const Workload& workload);
std::unique_ptr<BenchmarkSubject> make_entt_items(const Workload& workload);

}  // namespace reliquary::bench
