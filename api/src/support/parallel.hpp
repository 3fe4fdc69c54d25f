#pragma once

#include <cstddef>
#include <functional>

namespace reliquary::support {

// Returns `requested_count`, or for 0 the number of cores, up to 8.
[[nodiscard]] unsigned resolve_thread_count(unsigned requested_count);

// Runs `task(0)` to `task(count - 1)` on the calling thread and up to `thread_count - 1` more. The
// first exception cancels the remaining tasks and is rethrown.
void run_in_parallel(std::size_t count, unsigned thread_count,
                     const std::function<void(std::size_t)>& task);

}  // namespace reliquary::support
