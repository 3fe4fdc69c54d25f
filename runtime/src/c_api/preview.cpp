#include "c_api/bridge.hpp"

using namespace reliquary;
using namespace reliquary::c_api;

struct rq_preview : Preview {};

rq_preview* rq_preview_new() {
  return run_with_error(nullptr, [] { return new rq_preview; });
}

void rq_preview_free(rq_preview* preview) { delete preview; }

rq_result rq_preview_command(const rq_world* world, const rq_command* command, rq_entity subject,
                             rq_preview* preview) {
  if (!preview) return make_refusal(RQ_FLAW_NULL_ARGUMENT);
  // A null argument or an unknown kind is refused before `World::preview` would clear these.
  preview->stats.clear();
  preview->pools.clear();
  preview->gained_abilities.clear();
  preview->lost_abilities.clear();
  return run_with_command(world, command, [&](const World& w, const auto& converted) {
    return w.preview(converted, to_cpp(subject), *preview);
  });
}

size_t rq_preview_get_stats(const rq_preview* preview, rq_value_change* out, size_t capacity) {
  return preview ? write_list(preview->stats, out, capacity) : 0;
}

size_t rq_preview_get_pools(const rq_preview* preview, rq_value_change* out, size_t capacity) {
  return preview ? write_list(preview->pools, out, capacity) : 0;
}

size_t rq_preview_get_gained_abilities(const rq_preview* preview, rq_type* out, size_t capacity) {
  return preview ? write_list(preview->gained_abilities, out, capacity) : 0;
}

size_t rq_preview_get_lost_abilities(const rq_preview* preview, rq_type* out, size_t capacity) {
  return preview ? write_list(preview->lost_abilities, out, capacity) : 0;
}
