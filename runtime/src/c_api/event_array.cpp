#include "c_api/event_array.hpp"

#include <algorithm>
#include <utility>

#include "c_api/convert.hpp"

namespace reliquary::c_api {

const rq_event* EventArray::convert_events(std::span<const Event> pending) {
  if (buffer_.size() < pending.size()) {
    // Doubling bounds the outgrown buffers by the size of the current one.
    std::vector<rq_event> larger(std::max(pending.size(), 2 * buffer_.size()));
    outgrown_buffers_.push_back(std::move(buffer_));
    buffer_ = std::move(larger);
    converted_count_ = 0;
  }
  for (; converted_count_ < pending.size(); ++converted_count_) {
    copy_value(buffer_[converted_count_], pending[converted_count_]);
  }
  return buffer_.data();
}

void EventArray::restart() {
  if (std::exchange(converted_count_, 0) > 0) buffer_.swap(spare_buffer_);
}

}  // namespace reliquary::c_api
