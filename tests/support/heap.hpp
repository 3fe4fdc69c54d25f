#pragma once

#include <cstdint>

namespace reliquary::test {

// Measures every global operator new and delete, on all threads, during its lifetime. Only one may
// exist at a time, and the program must link `reliquary_heap_meter`.
class HeapMeter {
 public:
  HeapMeter();
  HeapMeter(const HeapMeter&) = delete;
  HeapMeter& operator=(const HeapMeter&) = delete;
  ~HeapMeter();

  [[nodiscard]] std::int64_t get_allocation_count() const;
  // Returns bytes allocated minus bytes freed, including the allocator's rounding.
  [[nodiscard]] std::int64_t get_live_bytes() const;
  [[nodiscard]] std::int64_t get_peak_bytes() const;
};

}  // namespace reliquary::test
