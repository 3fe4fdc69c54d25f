// The one translation unit that needs EnTT.

#include "arrays.hpp"
#include "bench/workload/subject.hpp"
#include "entt_inline.hpp"
#include "entt_items.hpp"

namespace reliquary::bench {
namespace {

template <Inventories Peer>
class PeerSubject final : public BenchmarkSubject {
 public:
  explicit PeerSubject(const Workload& workload)
      : workload_{workload}, peer_{workload.rules, workload.units} {}

  Totals transfer() override { return run<false>(); }
  Totals transfer_and_read() override { return run<true>(); }
  [[nodiscard]] std::uint64_t compute_end_checksum(std::uint64_t moved) const override {
    return compute_checksum(peer_, workload_.units.size(), moved);
  }

 private:
  template <bool reads>
  Totals run() {
    std::uint64_t moved = 0;
    std::uint64_t sum_of_reads = 0;
    for (const UnitOrder& order : workload_.orders) {
      moved += peer_.transfer(order);
      if constexpr (reads) sum_of_reads += read_receiver(peer_, order);
    }
    return {moved, sum_of_reads};
  }

  const Workload& workload_;
  Peer peer_;
};

}  // namespace

std::unique_ptr<BenchmarkSubject> make_arrays(const Workload& workload) {
  return std::make_unique<PeerSubject<Arrays>>(workload);
}

std::unique_ptr<BenchmarkSubject> make_entt_inline(const Workload& workload) {
  return std::make_unique<PeerSubject<EnttInline>>(workload);
}

std::unique_ptr<BenchmarkSubject> make_entt_items(const Workload& workload) {
  return std::make_unique<PeerSubject<EnttItems>>(workload);
}

}  // namespace reliquary::bench
