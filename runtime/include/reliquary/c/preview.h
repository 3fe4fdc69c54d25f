#pragma once

// What a command would do to one entity, for tooltips and AI.

#include <reliquary/c/base.h>
#include <reliquary/c/commands.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Holds the changes that the last rq_preview_command found. Keep it between calls: it reuses its
/// memory. It stays valid when the world changes or is freed, and serves one thread at a time.
typedef struct rq_preview rq_preview;

/// Returns an empty preview that the caller frees, or null if the allocation failed.
RELIQUARY_API rq_preview* rq_preview_new(void);
RELIQUARY_API void rq_preview_free(rq_preview* preview);

/// Returns what rq_ask does, and fills `preview` with the changes to `subject`, which are none
/// after a refusal. It copies only the entities that `command` names, with their carriers and
/// contents; for RQ_RESEARCH, RQ_ADVANCE and an effect on a Link or on players it copies the world.
RELIQUARY_API rq_result rq_preview_command(const rq_world* world, const rq_command* command,
                                           rq_entity subject, rq_preview* preview);

/// A value that a command would change. A stat that the entity lacks counts as 0.
typedef struct rq_value_change {
  rq_type stat;
  rq_number before, after;
} rq_value_change;

/// Lists the stats that would change, in written order; for a pool, its maximum.
RELIQUARY_API size_t rq_preview_get_stats(const rq_preview* preview, rq_value_change* out,
                                          size_t capacity);
/// Lists the pools whose current amount would change.
RELIQUARY_API size_t rq_preview_get_pools(const rq_preview* preview, rq_value_change* out,
                                          size_t capacity);
/// Lists the abilities that would become active, in the order of rq_get_abilities.
RELIQUARY_API size_t rq_preview_get_gained_abilities(const rq_preview* preview, rq_type* out,
                                                     size_t capacity);
/// Lists the abilities that would become inactive, likewise.
RELIQUARY_API size_t rq_preview_get_lost_abilities(const rq_preview* preview, rq_type* out,
                                                   size_t capacity);

#ifdef __cplusplus
}
#endif
