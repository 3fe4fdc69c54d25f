#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

namespace reliquary::support {

unsigned resolve_thread_count(unsigned requested_count) {
  // Each thread reserves about 72 MiB of address space, for its stack and its malloc arena.
  constexpr unsigned max_default_count = 8;
  if (requested_count != 0) return requested_count;
  return std::clamp(std::thread::hardware_concurrency(), 1U, max_default_count);
}

void run_in_parallel(std::size_t count, unsigned thread_count,
                     const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers;
  while (workers.size() + 1 < std::min<std::size_t>(thread_count, count)) {
    try {
      workers.push_back(std::async(std::launch::async, work));
    } catch (const std::system_error&) {
      break;  // the running threads take all tasks
    }
  }
  work();
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace reliquary::support
