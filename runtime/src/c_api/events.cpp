#include "c_api/bridge.hpp"

using namespace reliquary;
using namespace reliquary::c_api;

const rq_event* rq_events(rq_world* world, size_t* count) {
  if (!count) return nullptr;
  *count = 0;
  return run_query(world, [&](const World& w) -> const rq_event* {
    const std::span<const Event> pending = w.events();
    const rq_event* converted = world->events.convert_events(pending);
    *count = pending.size();
    return pending.empty() ? nullptr : converted;
  });
}

void rq_clear_events(rq_world* world) {
  run_query(world, [&](World& w) {
    world->events.restart();
    w.clear_events();  // allocates if it keeps more events than its other buffer holds
    return true;
  });
}

rq_text rq_event_name(rq_event_kind kind) {
  return convert_to<rq_text>(to_string(convert_to<EventKind>(kind)));
}

rq_text rq_cause_name(rq_cause cause) {
  return convert_to<rq_text>(to_string(convert_to<Cause>(cause)));
}
