#pragma once

#include <reliquary/c/events.h>

#include <reliquary/events.hpp>
#include <span>
#include <vector>

namespace reliquary::c_api {

// A world's pending events in their C form. An array that it has returned lives as long as the view
// of `World::events` does: no buffer is freed, and a restart continues in the other of two.
class EventArray {
 public:
  // Returns `pending`, converted. It must extend the argument of the last call, unless `restart`
  // was called since.
  const rq_event* convert_events(std::span<const Event> pending);
  // Must be called whenever events were removed from the world, or replaced.
  void restart();

 private:
  std::size_t converted_count_ = 0;
  std::vector<rq_event> buffer_;
  std::vector<rq_event> spare_buffer_;
  std::vector<std::vector<rq_event>> outgrown_buffers_;
};

}  // namespace reliquary::c_api
