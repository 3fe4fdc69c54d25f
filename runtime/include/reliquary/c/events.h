#pragma once

#include <reliquary/c/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// <reliquary/events.hpp> lists the members that each kind sets; the others are zero. The values
/// are stable: new ones are appended.
typedef uint8_t rq_event_kind;
enum {
  RQ_EVENT_ENTITY_CREATED = 0,
  RQ_EVENT_ENTITY_DESTROYED = 1,
  RQ_EVENT_MOVED = 2,
  RQ_EVENT_SLOTS_REORDERED = 3,
  RQ_EVENT_ABILITY_GAINED = 4,
  RQ_EVENT_ABILITY_LOST = 5,
  RQ_EVENT_BONI_CHANGED = 6,
  RQ_EVENT_PLAYER_BONI_CHANGED = 7,
  RQ_EVENT_TIMER_ENDED = 8,
  RQ_EVENT_POOL_CHANGED = 9,
  RQ_EVENT_POOL_EMPTIED = 10,
  RQ_EVENT_RESOURCE_CHANGED = 11,
  RQ_EVENT_USED = 12,
  RQ_EVENT_EFFECT = 13,
  RQ_EVENT_DURABILITY_CHANGED = 14,
  RQ_EVENT_ITEM_BROKEN = 15,
  RQ_EVENT_EXCHANGED = 16,
  RQ_EVENT_CONVERTED = 17,
  RQ_EVENT_TRANSFORMED = 18,
  RQ_EVENT_RESEARCHED = 19,
  RQ_EVENT_RELOADED = 20,
  RQ_EVENT_TEAM_CHANGED = 21,
  RQ_EVENT_LINK_CHANGED = 22,
  RQ_EVENT_SIGNAL_SENT = 23,
  RQ_EVENT_CHARGES_CHANGED = 24,
  RQ_EVENT_ENTITY_DYING = 25,
  RQ_EVENT_LOOT_DROPPED = 26,
  RQ_EVENT_TRIGGER_DROPPED = 27
};

/// Why items moved, or why an entity was created or destroyed. The values are stable.
typedef uint8_t rq_cause;
enum {
  RQ_CAUSE_NONE = 0,
  RQ_CAUSE_PICKUP = 1,
  RQ_CAUSE_DROP = 2,
  RQ_CAUSE_TRANSFER = 3,
  RQ_CAUSE_SWAP = 4,
  RQ_CAUSE_USE = 5,
  RQ_CAUSE_EXCHANGE = 6,
  RQ_CAUSE_SPAWN = 7,
  RQ_CAUSE_STARTS_WITH = 8,
  RQ_CAUSE_GIVE = 9,
  RQ_CAUSE_TAKE = 10,
  RQ_CAUSE_MERGE = 11,
  RQ_CAUSE_BREAKAGE = 12,
  RQ_CAUSE_DESTROY = 13,
  RQ_CAUSE_SPILL = 14
};

/// A change to the world, with the values from the moment of the change. <reliquary/events.hpp>
/// documents each member.
typedef struct rq_event {
  rq_event_kind kind;
  rq_cause cause;
  uint16_t player;
  rq_type type;
  rq_entity entity;
  uint64_t user_value;
  rq_type entity_type;
  uint16_t previous_player;
  uint16_t target_player;
  rq_entity target_entity;
  uint64_t target_user_value;
  rq_type source_inventory;
  rq_type target_inventory;
  int64_t count;
  rq_entity item;
  rq_type ability;
  rq_type previous_type;
  rq_number amount;
  rq_number change;
  int64_t durability;
} rq_event;

/// Returns the pending events and sets `count` to their number; null if there is none. Commands,
/// rq_world_assign and rq_load_save leave the array unchanged, so a loop over it may call them; the
/// next rq_events returns their events. The array is valid until a later rq_events is followed by
/// rq_clear_events, an assignment or a load, or `world` is freed.
RELIQUARY_API const rq_event* rq_events(rq_world* world, size_t* count);
/// Removes the events that the last rq_events returned, and keeps newer ones. If rq_events was not
/// called since the last rq_clear_events, it removes all.
RELIQUARY_API void rq_clear_events(rq_world* world);

/// Each returns a static string, which is empty for an unknown value.
RELIQUARY_API rq_text rq_event_name(rq_event_kind kind);
RELIQUARY_API rq_text rq_cause_name(rq_cause cause);

#ifdef __cplusplus
}
#endif
