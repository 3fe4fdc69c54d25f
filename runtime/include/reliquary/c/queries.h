#pragma once

// A query that returns bool and takes `out` returns whether it wrote a value; `out` may be null.
// Results are plain values that stay valid when the world changes. No query allocates, unless it
// says so. <reliquary/queries.hpp> documents the members of the structs.

#include <reliquary/c/base.h>
#include <reliquary/c/commands.h>
#include <reliquary/c/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A free slot has no `item` and a count of 0.
typedef struct rq_slot {
  rq_type item;
  int64_t count;
  rq_entity entity;  ///< of a unique item
  rq_type entry;
  int64_t capacity;  ///< how many of `item` fit here
} rq_slot;

/// The location of a carried unique item.
typedef struct rq_item_location {
  rq_entity holder;
  rq_type inventory;
  uint32_t slot;
} rq_item_location;

/// A number of items, or of stacks of a bonus.
typedef struct rq_type_count {
  rq_type type;
  int64_t count;
} rq_type_count;

typedef struct rq_timer {
  rq_type effect;
  rq_type bonus;
  int64_t expiry_time_ms;  ///< on the world's clock
} rq_timer;

typedef struct rq_optional_number {
  bool has_value;
  rq_number value;
} rq_optional_number;

typedef uint8_t rq_term_status;
enum {
  RQ_TERM_ACTIVE = 0,
  RQ_TERM_REQUIREMENT_UNMET = 1,
  RQ_TERM_CONDITION_UNMET = 2,
  RQ_TERM_OUTRANKED = 3
};

/// A bonus on a stat. The numbers are those of one stack.
typedef struct rq_stat_term {
  rq_type bonus;  ///< or the item whose `equip_stats` give `add`
  int64_t stacks;
  rq_number add, percent, multiply;
  rq_optional_number at_least, at_most;
  rq_term_status status;
} rq_stat_term;

typedef uint8_t rq_source_kind;
enum {
  RQ_SOURCE_OWN = 0,
  RQ_SOURCE_ITEM = 1,
  RQ_SOURCE_GRANT = 2,
  RQ_SOURCE_TIMER = 3,
  RQ_SOURCE_PLAYER_WIDE = 4,
  RQ_SOURCE_ALLIED = 5,
  RQ_SOURCE_HOSTILE = 6,
  RQ_SOURCE_CONTENTS = 7,
  RQ_SOURCE_CARRIER = 8,
  RQ_SOURCE_LINK = 9
};

typedef struct rq_bonus_source {
  rq_source_kind kind;
  rq_type type;    ///< of the item, of `entity` or of the timer's effect
  int64_t stacks;  ///< before `max_stacks` caps their sum
  rq_entity entity;
} rq_bonus_source;

typedef struct rq_cooldown_state {
  int64_t charges, max_charges;
  int64_t remaining_ms;  ///< until the next charge returns; 0 if none is spent
  int64_t duration_ms;
} rq_cooldown_state;

typedef struct rq_formula_subjects {
  rq_entity self;
  rq_entity target;  ///< `self` if zero
  rq_item item;
} rq_formula_subjects;

// Entities.

/// Returns false if `entity` is zero or stale.
RELIQUARY_API bool rq_exists(const rq_world* world, rq_entity entity);
/// Returns the number of entities, including carried ones.
RELIQUARY_API size_t rq_get_entity_count(const rq_world* world);
/// Lists all entities, including carried ones, sorted by handle.
RELIQUARY_API size_t rq_get_entities(const rq_world* world, rq_entity* out, size_t capacity);
/// Returns the concrete type of `entity`.
RELIQUARY_API rq_type rq_type_of(const rq_world* world, rq_entity entity);
/// Returns the player that owns `entity`.
RELIQUARY_API rq_player rq_get_owner(const rq_world* world, rq_entity entity);
/// Returns the item count of an item entity, and 0 for any other entity.
RELIQUARY_API int64_t rq_get_pile_count(const rq_world* world, rq_entity pile);
/// Gets the slot that holds `item`. Returns false if it is on the ground.
RELIQUARY_API bool rq_get_item_location(const rq_world* world, rq_entity item,
                                        rq_item_location* out);
/// Gets the remaining durability. Returns false if the type of `item` has none.
RELIQUARY_API bool rq_get_durability(const rq_world* world, rq_entity item, int64_t* out);
/// Returns how many times `vendor` has made `exchange`.
RELIQUARY_API int64_t rq_get_exchange_count(const rq_world* world, rq_entity vendor,
                                            rq_type exchange);
/// Returns the game's own 64 bits, which start as 0. They are saved but not hashed.
RELIQUARY_API uint64_t rq_user_value(const rq_world* world, rq_entity entity);
/// Replaces them, or returns a refusal if `entity` is stale. It raises no event.
RELIQUARY_API rq_result rq_set_user_value(rq_world* world, rq_entity entity, uint64_t value);

/// Lists the active inventories, in the order in which items enter them.
RELIQUARY_API size_t rq_get_inventories(const rq_world* world, rq_entity holder, rq_type* out,
                                        size_t capacity);
/// Lists every slot of `inventory`, free ones too; none if it is not active.
RELIQUARY_API size_t rq_get_slots(const rq_world* world, rq_entity holder, rq_type inventory,
                                  rq_slot* out, size_t capacity);
/// Returns how many of the free slots of `inventory` the `occupies` of held items reserve.
RELIQUARY_API int64_t rq_count_reserved_slots(const rq_world* world, rq_entity holder,
                                              rq_type inventory);
/// Returns how many items of type `item` or its descendants `holder` has in `inventory`, or in all
/// inventories if that is zero. The contents of containers are not counted.
RELIQUARY_API int64_t rq_count_items(const rq_world* world, rq_entity holder, rq_type item,
                                     rq_type inventory);

/// Lists the active abilities: own ones as listed, then those that items enable by qualified name.
RELIQUARY_API size_t rq_get_abilities(const rq_world* world, rq_entity entity, rq_type* out,
                                      size_t capacity);
/// Returns the first active ability that is or descends from `ability`, or a zero id.
RELIQUARY_API rq_type rq_find_ability(const rq_world* world, rq_entity entity, rq_type ability);
/// Returns whether rq_find_ability finds one.
RELIQUARY_API bool rq_has_ability(const rq_world* world, rq_entity entity, rq_type ability);

/// Lists the boni in effect on `entity`, sorted by qualified name.
RELIQUARY_API size_t rq_get_boni(const rq_world* world, rq_entity entity, rq_type_count* out,
                                 size_t capacity);
/// Returns the stacks of `bonus` in that list, or 0.
RELIQUARY_API int64_t rq_get_stack_count(const rq_world* world, rq_entity entity, rq_type bonus);
/// Lists the stacks that were granted to `entity` with no timer, wherever they land.
RELIQUARY_API size_t rq_get_grants(const rq_world* world, rq_entity entity, rq_type_count* out,
                                   size_t capacity);
/// Lists the running timers, sorted by the qualified name of the effect.
RELIQUARY_API size_t rq_get_timers(const rq_world* world, rq_entity entity, rq_timer* out,
                                   size_t capacity);
/// Lists stats and pools, in declaration order.
RELIQUARY_API size_t rq_get_stats(const rq_world* world, rq_entity entity, rq_type* out,
                                  size_t capacity);
/// Gets `stat` with all boni. Returns false if `entity` lacks it.
RELIQUARY_API bool rq_get_stat(const rq_world* world, rq_entity entity, rq_type stat,
                               rq_number* out);
/// Gets `stat` before any bonus. This and the next three functions are for tooltips, and allocate.
RELIQUARY_API bool rq_get_stat_base(const rq_world* world, rq_entity entity, rq_type stat,
                                    rq_number* out);
/// Lists the boni that apply to `stat`, sorted by qualified name.
RELIQUARY_API size_t rq_stat_terms(const rq_world* world, rq_entity entity, rq_type stat,
                                   rq_stat_term* out, size_t capacity);
/// Lists the boni on `stat` that reach `entity` but are off; `status` says why.
RELIQUARY_API size_t rq_get_inactive_stat_terms(const rq_world* world, rq_entity entity,
                                                rq_type stat, rq_stat_term* out, size_t capacity);
/// Lists the sources of the stacks of `bonus`, one of the terms of `stat`.
RELIQUARY_API size_t rq_get_stat_sources(const rq_world* world, rq_entity entity, rq_type stat,
                                         rq_type bonus, rq_bonus_source* out, size_t capacity);
/// Gets the current amount; rq_get_stat gets the maximum.
RELIQUARY_API bool rq_get_pool(const rq_world* world, rq_entity entity, rq_type pool,
                               rq_number* out);
/// Returns false if `entity` is stale or `cooldown` is not a concrete Cooldown.
RELIQUARY_API bool rq_get_cooldown(const rq_world* world, rq_entity entity, rq_type cooldown,
                                   rq_cooldown_state* out);
/// Lists the members of exactly the Link `link` of `entity`, sorted by handle.
RELIQUARY_API size_t rq_get_link_members(const rq_world* world, rq_entity entity, rq_type link,
                                         rq_entity* out, size_t capacity);
/// Evaluates a `formula` member under the rules of the owner of `subjects.self`, and clamps it to
/// the member's range. Returns false if the member has no value of that type.
RELIQUARY_API bool rq_evaluate(const rq_world* world, rq_type type, rq_field field,
                               rq_formula_subjects subjects, rq_number* out);

// Players and the clock.

/// Returns the sum of all advance commands.
RELIQUARY_API int64_t rq_get_time_ms(const rq_world* world);
/// Returns the team of `player`, which is at first the player's own number.
RELIQUARY_API uint32_t rq_get_team(const rq_world* world, rq_player player);
/// Returns the stockpile of `player`, rounded down to millionths.
RELIQUARY_API rq_number rq_resource(const rq_world* world, rq_player player, rq_type resource);
/// Returns the net income per second.
RELIQUARY_API rq_number rq_get_income(const rq_world* world, rq_player player, rq_type resource);
/// Lists the items that the entities of `player` hold, sorted by qualified name. It visits each of
/// those entities, and allocates past 64 item types.
RELIQUARY_API size_t rq_get_player_item_counts(const rq_world* world, rq_player player,
                                               rq_type_count* out, size_t capacity);
/// Lists the Techs of `player`, in research order.
RELIQUARY_API size_t rq_get_techs(const rq_world* world, rq_player player, rq_type* out,
                                  size_t capacity);

#ifdef __cplusplus
}
#endif
