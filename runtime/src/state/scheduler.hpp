#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <reliquary/handles.hpp>
#include <vector>

#include "support/inlining.hpp"

namespace reliquary::state {

// Refers to a `Scheduled` component. It is obsolete once that is gone or has another due time.
struct Task {
  std::int64_t time_ms;
  std::uint8_t component;  // its `component_index`
  Entity entity;
  TypeId key;

  RELIQUARY_INLINE auto operator<=>(const Task&) const = default;
};

// The one queue of all that is timed. It is derived from the components, and never saved. Tasks
// are not cancelled: obsolete ones are skipped when due, and swept when they dominate the heap.
class Scheduler {
 public:
  void add_task(const Task& task, const auto& is_obsolete) {
    if (heap_.size() > 2 * size_after_sweep_ + 64) {
      std::erase_if(heap_, is_obsolete);
      std::ranges::sort(heap_);  // ascending order is a valid heap
      heap_.erase(std::ranges::unique(heap_).begin(), heap_.end());
      size_after_sweep_ = heap_.size();
    }
    heap_.push_back(task);
    std::ranges::push_heap(heap_, std::greater{});
  }

  // Replaces `batch` with the earliest tasks that differ only in their key. Returns false, with
  // `batch` empty, if no task is due by `time_ms`.
  bool pop_due_tasks(std::int64_t time_ms, auto& batch) {
    batch.clear();
    while (!heap_.empty() && heap_.front().time_ms <= time_ms) {
      const Task& next = heap_.front();
      if (!batch.empty() && (next.time_ms != batch[0].time_ms || next.entity != batch[0].entity ||
                             next.component != batch[0].component)) {
        break;
      }
      batch.push_back(next);
      std::ranges::pop_heap(heap_, std::greater{});
      heap_.pop_back();
    }
    return !batch.empty();
  }

  void clear() {
    heap_.clear();
    size_after_sweep_ = 0;
  }

  // In no particular order, with the obsolete ones.
  [[nodiscard]] const std::vector<Task>& tasks() const { return heap_; }

 private:
  std::vector<Task> heap_;
  std::size_t size_after_sweep_ = 0;
};

}  // namespace reliquary::state
