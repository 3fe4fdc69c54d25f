#pragma once

#include <reliquary/c/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Why a command was refused, or moved fewer items than requested; see <reliquary/result.hpp>. The
/// values are stable and imply no precedence: new ones are appended.
typedef uint8_t rq_reason;
enum {
  RQ_REASON_NONE = 0,
  RQ_REASON_INVALID = 1,
  RQ_REASON_CARRIED = 2,
  RQ_REASON_NO_ABILITY = 3,
  RQ_REASON_MISSING = 4,
  RQ_REASON_LOCKED = 5,
  RQ_REASON_SOLD_OUT = 6,
  RQ_REASON_CANNOT_AFFORD = 7,
  RQ_REASON_NO_EFFECT = 8,
  RQ_REASON_CYCLE = 9,
  RQ_REASON_NOT_ALLOWED = 10,
  RQ_REASON_CONFLICT = 11,
  RQ_REASON_FULL = 12,
  RQ_REASON_INVENTORY_IN_USE = 13,
  RQ_REASON_LIMIT = 14,
  RQ_REASON_FORBIDDEN = 15,
  RQ_REASON_CONDITION = 16,
  RQ_REASON_COOLDOWN = 17
};

/// What is wrong with an invalid command. The values are stable: new ones are appended.
typedef uint8_t rq_flaw;
enum {
  RQ_FLAW_NONE = 0,
  RQ_FLAW_STALE_HANDLE = 1,
  RQ_FLAW_COUNT = 2,
  RQ_FLAW_TYPE = 3,
  RQ_FLAW_PLAYER = 4,
  RQ_FLAW_INACTIVE_INVENTORY = 5,
  RQ_FLAW_SAME_INVENTORY = 6,
  RQ_FLAW_ACTOR = 7,
  RQ_FLAW_SLOT = 8,
  RQ_FLAW_DOES_NOT_APPLY = 9,
  RQ_FLAW_RULES_WOULD_NOT_LOAD = 10,
  RQ_FLAW_CHANGES_UNIQUENESS = 11,
  RQ_FLAW_DROPS_TYPE = 12,
  // The following exist only in the C interface.
  RQ_FLAW_NULL_ARGUMENT = 253,
  RQ_FLAW_KIND = 254,          ///< an unknown command kind
  RQ_FLAW_OUT_OF_MEMORY = 255  ///< the world may be inconsistent: free it, or assign to it
};

/// The result of a command. A refused command changes nothing.
typedef struct rq_result {
  bool done;         ///< the command was applied, in full or in part
  rq_reason reason;  ///< why it was refused, or what stopped the next item
  rq_flaw flaw;
  rq_type subject;    ///< the item type, or other type, that `reason` concerns
  rq_type obstacle;   ///< the conflicting item type, or the ability or Cooldown concerned
  rq_type inventory;  ///< the inventory that `reason` concerns
  int64_t moved;      ///< the number of items or stacks, or the milliseconds of an advance
  rq_entity entity;   ///< the spawned entity, first unique item given or first pile dropped
  rq_number amount;   ///< what was added to a pool or a stockpile
} rq_result;

/// Returns a static string such as "no_ability", or an empty one for an unknown value.
RELIQUARY_API rq_text rq_reason_name(rq_reason reason);

/// Formats `result` for the player, with display names: "Holy relic is locked". Returns the
/// length of the whole text. `result` may come from any world.
RELIQUARY_API size_t rq_describe(const rq_world* world, rq_result result, char* out,
                                 size_t capacity);

#ifdef __cplusplus
}
#endif
