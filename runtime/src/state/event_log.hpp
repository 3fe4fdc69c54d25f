#pragma once

#include <atomic>
#include <cstddef>
#include <reliquary/events.hpp>
#include <span>
#include <vector>

#include "support/inlining.hpp"

namespace reliquary::state {

// The pending events. A view must survive the commands that a game issues while it iterates, so
// once the log has been viewed it never frees a buffer, and after clearing it writes to the other
// of two. Buffers double, which bounds the memory at a constant times the peak.
class EventLog {
 public:
  EventLog() = default;
  EventLog(const EventLog& other) { *this = other; }
  EventLog& operator=(const EventLog& other);
  ~EventLog() = default;

  // Writing an event and discarding it is cheaper than an unpredictable branch.
  RELIQUARY_INLINE void add(const Event& event, bool keep = true) {
    if (next_ == end_) [[unlikely]] {
      grow_buffer();
    }
    *next_ = event;
    next_ += static_cast<int>(keep);
  }

  [[nodiscard]] std::span<const Event> get_pending() const { return {buffer_.data(), next_}; }
  [[nodiscard]] std::span<Event> get_pending() { return {buffer_.data(), next_}; }
  // Also marks the events as viewed. Several threads may call it at once.
  [[nodiscard]] std::span<const Event> view_events() const;
  // Removes the events of the last view, or all if there was none since the last call.
  void clear_viewed_events();

 private:
  static constexpr auto not_viewed = static_cast<std::size_t>(-1);

  void grow_buffer();
  // Replaces the pending events with `events`, and leaves a current view unchanged.
  void restart_with(std::span<const Event> events);

  Event* next_ = nullptr;
  Event* end_ = nullptr;
  std::vector<Event> buffer_;
  std::vector<Event> spare_buffer_;
  std::vector<std::vector<Event>> outgrown_buffers_;
  mutable std::atomic<std::size_t> viewed_count_ = not_viewed;
  mutable std::atomic<bool> is_buffer_viewed_ = false;
  mutable std::atomic<bool> was_ever_viewed_ = false;
};

}  // namespace reliquary::state
