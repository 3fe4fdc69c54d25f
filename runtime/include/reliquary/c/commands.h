#pragma once

#include <reliquary/c/base.h>
#include <reliquary/c/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/// As a count: every available item. A count of 0 is refused.
#define RQ_ALL INT64_MIN

#define RQ_MAX_EXCHANGE_ITEMS 8

/// The limit on commands in one call of rq_encode or rq_decode.
#define RQ_MAX_PACKET_COMMANDS 1048576

/// Identifies an item in one of three ways; leave the other members zero. A `type` together with an
/// `inventory`, or a `slot` without one, makes the command RQ_REASON_INVALID.
typedef struct rq_item {
  rq_type type;       ///< by its concrete type,
  rq_entity entity;   ///< by a unique item's handle,
  rq_type inventory;  ///< or by a slot of this inventory
  uint32_t slot;      ///< zero-based
} rq_item;

// Orders: commands that a player issues to a unit. A zero `into` or `from` means any inventory, and
// `exact` refuses to move fewer than `count` items. <reliquary/commands.hpp> documents each
// command.

typedef struct rq_pickup_command {
  rq_entity holder, pile;
  int64_t count;
  rq_type into;
  bool exact;
} rq_pickup_command;

typedef struct rq_drop_command {
  rq_entity holder;
  rq_item item;
  int64_t count;
  rq_type from;
  bool exact;
} rq_drop_command;

typedef struct rq_transfer_command {
  rq_entity giver, receiver;
  rq_item item;
  int64_t count;
  rq_entity by;  ///< the giver if zero
  rq_type from, into;
  bool exact;
} rq_transfer_command;

typedef struct rq_swap_command {
  rq_entity first;
  rq_item first_item;
  rq_entity second;
  rq_item second_item;
} rq_swap_command;

typedef struct rq_use_command {
  rq_entity user;
  rq_item item;      ///< may be a pile's handle
  rq_entity target;  ///< the user if zero
  rq_type with;      ///< the most specific matching UseItem if zero
} rq_use_command;

typedef struct rq_exchange_command {
  rq_entity customer, vendor;
  rq_type exchange;
  /// Items of the customer that pay for `takes`, used in this order. Zero elements are skipped.
  /// What they do not cover is paid with the copies whose loss costs least.
  rq_item items[RQ_MAX_EXCHANGE_ITEMS];
} rq_exchange_command;

// Game commands: they require no ability and ignore locks.

typedef struct rq_spawn_command {
  rq_type type;
  rq_player player;
  int64_t count;
} rq_spawn_command;

typedef struct rq_give_command {
  rq_entity holder;
  rq_type item;
  int64_t count;
  rq_type into;
  bool exact;
} rq_give_command;

typedef struct rq_merge_command {
  rq_entity from, onto;
  int64_t count;
  bool exact;
} rq_merge_command;

typedef struct rq_swap_slots_command {
  rq_entity holder;
  rq_type inventory;
  uint32_t first, second;
} rq_swap_slots_command;

typedef struct rq_grant_command {
  rq_entity entity;
  rq_type bonus;
  int64_t count;
} rq_grant_command;

typedef struct rq_revoke_command {
  rq_entity entity;
  rq_type bonus;
  int64_t count;
  bool exact;
} rq_revoke_command;

typedef struct rq_change_durability_command {
  rq_entity item;
  int64_t amount;  ///< subtracted, so a negative amount repairs
} rq_change_durability_command;

typedef struct rq_change_pool_command {
  rq_entity entity;
  rq_type pool;
  rq_number amount;
  bool exact;
} rq_change_pool_command;

typedef struct rq_change_resource_command {
  rq_player player;
  rq_type resource;
  rq_number amount;
  bool exact;
} rq_change_resource_command;

typedef struct rq_destroy_command {
  rq_entity entity;
} rq_destroy_command;

typedef struct rq_convert_command {
  rq_entity entity;
  rq_player player;
} rq_convert_command;

typedef struct rq_transform_command {
  rq_entity entity;
  rq_type type;
} rq_transform_command;

typedef struct rq_research_command {
  rq_player player;
  rq_type tech;
} rq_research_command;

typedef struct rq_advance_command {
  int64_t milliseconds;
} rq_advance_command;

typedef struct rq_set_team_command {
  rq_player player;
  uint32_t team;
} rq_set_team_command;

/// Refers to the caller's array, which is read only during a call.
typedef struct rq_entity_list {
  const rq_entity* data;
  size_t count;
} rq_entity_list;

typedef struct rq_set_link_command {
  rq_entity entity;
  rq_type link;
  rq_entity_list members;
} rq_set_link_command;

typedef struct rq_send_signal_command {
  rq_entity entity;
  rq_type signal;
  rq_entity target;  ///< `entity` if zero
} rq_send_signal_command;

typedef struct rq_apply_effect_command {
  rq_entity entity;
  rq_type effect;
  rq_entity target;  ///< `entity` if zero
} rq_apply_effect_command;

typedef struct rq_set_seed_command {
  int64_t seed;
} rq_set_seed_command;

/// The values are stable: new ones are appended.
typedef uint32_t rq_command_kind;
enum {
  RQ_PICKUP = 1,
  RQ_DROP = 2,
  RQ_TRANSFER = 3,
  RQ_SWAP = 4,
  RQ_USE = 5,
  RQ_EXCHANGE = 6,
  RQ_SPAWN = 7,
  RQ_GIVE = 8,
  RQ_TAKE = 9,
  RQ_MERGE = 10,
  RQ_SWAP_SLOTS = 11,
  RQ_GRANT = 12,
  RQ_REVOKE = 13,
  RQ_CHANGE_DURABILITY = 14,
  RQ_CHANGE_POOL = 15,
  RQ_CHANGE_RESOURCE = 16,
  RQ_DESTROY = 17,
  RQ_CONVERT = 18,
  RQ_TRANSFORM = 19,
  RQ_RESEARCH = 20,
  RQ_ADVANCE = 21,
  RQ_SET_TEAM = 22,
  RQ_SET_LINK = 23,
  RQ_SEND_SIGNAL = 24,
  RQ_APPLY_EFFECT = 25,
  RQ_SET_SEED = 26
};

/// A command as a value. `kind` selects the member of `as`.
typedef struct rq_command {
  rq_command_kind kind;
  union {
    rq_pickup_command pickup;
    rq_drop_command drop;
    rq_transfer_command transfer;
    rq_swap_command swap;
    rq_use_command use;
    rq_exchange_command exchange;
    rq_spawn_command spawn;
    rq_give_command give;
    rq_drop_command take;
    rq_merge_command merge;
    rq_swap_slots_command swap_slots;
    rq_grant_command grant;
    rq_revoke_command revoke;
    rq_change_durability_command change_durability;
    rq_change_pool_command change_pool;
    rq_change_resource_command change_resource;
    rq_destroy_command destroy;
    rq_convert_command convert;
    rq_transform_command transform;
    rq_research_command research;
    rq_advance_command advance;
    rq_set_team_command set_team;
    rq_set_link_command set_link;
    rq_send_signal_command send_signal;
    rq_apply_effect_command apply_effect;
    rq_set_seed_command set_seed;
  } as;
} rq_command;

/// Applies `command` and returns its result. A refused command changes nothing.
RELIQUARY_API rq_result rq_apply(rq_world* world, const rq_command* command);
/// Applies `commands` in order, faster than single calls in a large world. `results` is null or has
/// `count` elements. Returns false if an argument is null or an allocation failed.
RELIQUARY_API bool rq_apply_batch(rq_world* world, const rq_command* commands, size_t count,
                                  rq_result* results);
/// A dry run: returns what rq_apply would, without the handle of a new entity.
RELIQUARY_API rq_result rq_ask(const rq_world* world, const rq_command* command);

// Shorthands that return the result of rq_apply. Each parameter is the member of that name in the
// command's struct, which may have further options.

RELIQUARY_API rq_result rq_pickup(rq_world* world, rq_entity holder, rq_entity pile, int64_t count);
RELIQUARY_API rq_result rq_drop(rq_world* world, rq_entity holder, rq_item item, int64_t count);
RELIQUARY_API rq_result rq_transfer(rq_world* world, rq_entity giver, rq_entity receiver,
                                    rq_item item, int64_t count);
RELIQUARY_API rq_result rq_swap(rq_world* world, rq_entity first, rq_item first_item,
                                rq_entity second, rq_item second_item);
RELIQUARY_API rq_result rq_use(rq_world* world, rq_entity user, rq_item item, rq_entity target);
RELIQUARY_API rq_result rq_exchange(rq_world* world, rq_entity customer, rq_entity vendor,
                                    rq_type exchange);
RELIQUARY_API rq_result rq_spawn(rq_world* world, rq_type type, rq_player player, int64_t count);
RELIQUARY_API rq_result rq_give(rq_world* world, rq_entity holder, rq_type item, int64_t count);
RELIQUARY_API rq_result rq_take(rq_world* world, rq_entity holder, rq_item item, int64_t count);
RELIQUARY_API rq_result rq_merge(rq_world* world, rq_entity from, rq_entity onto, int64_t count);
RELIQUARY_API rq_result rq_swap_slots(rq_world* world, rq_entity holder, rq_type inventory,
                                      uint32_t first, uint32_t second);
RELIQUARY_API rq_result rq_grant(rq_world* world, rq_entity entity, rq_type bonus, int64_t count);
RELIQUARY_API rq_result rq_revoke(rq_world* world, rq_entity entity, rq_type bonus, int64_t count);
RELIQUARY_API rq_result rq_change_durability(rq_world* world, rq_entity item, int64_t amount);
RELIQUARY_API rq_result rq_change_pool(rq_world* world, rq_entity entity, rq_type pool,
                                       rq_number amount);
RELIQUARY_API rq_result rq_change_resource(rq_world* world, rq_player player, rq_type resource,
                                           rq_number amount);
RELIQUARY_API rq_result rq_destroy(rq_world* world, rq_entity entity);
RELIQUARY_API rq_result rq_convert(rq_world* world, rq_entity entity, rq_player player);
RELIQUARY_API rq_result rq_transform(rq_world* world, rq_entity entity, rq_type type);
RELIQUARY_API rq_result rq_research(rq_world* world, rq_player player, rq_type tech);
RELIQUARY_API rq_result rq_advance(rq_world* world, int64_t milliseconds);
RELIQUARY_API rq_result rq_set_team(rq_world* world, rq_player player, uint32_t team);
RELIQUARY_API rq_result rq_set_link(rq_world* world, rq_entity entity, rq_type link,
                                    rq_entity_list members);
RELIQUARY_API rq_result rq_send_signal(rq_world* world, rq_entity entity, rq_type signal,
                                       rq_entity target);
RELIQUARY_API rq_result rq_apply_effect(rq_world* world, rq_entity entity, rq_type effect,
                                        rq_entity target);
RELIQUARY_API rq_result rq_set_seed(rq_world* world, int64_t seed);

#ifdef __cplusplus
}
#endif
