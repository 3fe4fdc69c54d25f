#include "state/event_log.hpp"

#include <algorithm>
#include <utility>

namespace reliquary::state {

EventLog& EventLog::operator=(const EventLog& other) {
  if (this == &other) return *this;
  const bool is_viewed = viewed_count_ != not_viewed;
  const std::size_t other_viewed_count = other.viewed_count_;
  restart_with(other.get_pending());
  // If this happens inside the game's event loop, the `clear_events` that ends it must keep every
  // event that no view has returned, such as the spills of a loaded save.
  viewed_count_ = is_viewed && other_viewed_count == not_viewed ? 0 : other_viewed_count;
  return *this;
}

std::span<const Event> EventLog::view_events() const {
  viewed_count_.store(get_pending().size(), std::memory_order_relaxed);
  is_buffer_viewed_.store(true, std::memory_order_relaxed);
  was_ever_viewed_.store(true, std::memory_order_relaxed);
  return get_pending();
}

void EventLog::clear_viewed_events() {
  const std::span pending = get_pending();
  restart_with(
      pending.subspan(std::min(viewed_count_.load(std::memory_order_relaxed), pending.size())));
  viewed_count_.store(not_viewed, std::memory_order_relaxed);
}

void EventLog::restart_with(std::span<const Event> events) {
  if (is_buffer_viewed_.load(std::memory_order_relaxed)) buffer_.swap(spare_buffer_);
  is_buffer_viewed_.store(false, std::memory_order_relaxed);
  next_ = buffer_.data();
  end_ = next_ + buffer_.size();
  for (const Event& event : events) add(event);
}

void EventLog::grow_buffer() {
  const std::size_t size = buffer_.size();
  std::vector<Event> previous =
      std::exchange(buffer_, std::vector<Event>(std::max<std::size_t>(64, 2 * size)));
  next_ = std::ranges::copy(previous, buffer_.data()).out;
  end_ = buffer_.data() + buffer_.size();
  if (was_ever_viewed_.load(std::memory_order_relaxed)) {
    outgrown_buffers_.push_back(std::move(previous));
  }
}

}  // namespace reliquary::state
