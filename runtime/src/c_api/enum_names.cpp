// The names of the public enumerators. An enumerator that is missing here, or whose C constant is
// missing or has another value, is a compile error.

#include <reliquary/reliquary.h>

#include <reliquary/events.hpp>
#include <reliquary/queries.hpp>
#include <reliquary/result.hpp>
#include <reliquary/value.hpp>
#include <utility>

#define RELIQUARY_NAME_CASE(name, c_constant)                      \
  case Enum::name:                                                 \
    static_assert(std::to_underlying(Enum::name) == (c_constant)); \
    return #name

namespace reliquary {

std::string_view to_string(Reason reason) {
  using Enum = Reason;
  switch (reason) {
    RELIQUARY_NAME_CASE(none, RQ_REASON_NONE);
    RELIQUARY_NAME_CASE(invalid, RQ_REASON_INVALID);
    RELIQUARY_NAME_CASE(carried, RQ_REASON_CARRIED);
    RELIQUARY_NAME_CASE(no_ability, RQ_REASON_NO_ABILITY);
    RELIQUARY_NAME_CASE(missing, RQ_REASON_MISSING);
    RELIQUARY_NAME_CASE(locked, RQ_REASON_LOCKED);
    RELIQUARY_NAME_CASE(sold_out, RQ_REASON_SOLD_OUT);
    RELIQUARY_NAME_CASE(cannot_afford, RQ_REASON_CANNOT_AFFORD);
    RELIQUARY_NAME_CASE(no_effect, RQ_REASON_NO_EFFECT);
    RELIQUARY_NAME_CASE(cycle, RQ_REASON_CYCLE);
    RELIQUARY_NAME_CASE(not_allowed, RQ_REASON_NOT_ALLOWED);
    RELIQUARY_NAME_CASE(conflict, RQ_REASON_CONFLICT);
    RELIQUARY_NAME_CASE(full, RQ_REASON_FULL);
    RELIQUARY_NAME_CASE(inventory_in_use, RQ_REASON_INVENTORY_IN_USE);
    RELIQUARY_NAME_CASE(limit, RQ_REASON_LIMIT);
    RELIQUARY_NAME_CASE(forbidden, RQ_REASON_FORBIDDEN);
    RELIQUARY_NAME_CASE(condition, RQ_REASON_CONDITION);
    RELIQUARY_NAME_CASE(cooldown, RQ_REASON_COOLDOWN);
  }
  return "";
}

std::string_view to_string(Flaw flaw) {
  using Enum = Flaw;
  switch (flaw) {
    RELIQUARY_NAME_CASE(none, RQ_FLAW_NONE);
    RELIQUARY_NAME_CASE(stale_handle, RQ_FLAW_STALE_HANDLE);
    RELIQUARY_NAME_CASE(count, RQ_FLAW_COUNT);
    RELIQUARY_NAME_CASE(type, RQ_FLAW_TYPE);
    RELIQUARY_NAME_CASE(player, RQ_FLAW_PLAYER);
    RELIQUARY_NAME_CASE(inactive_inventory, RQ_FLAW_INACTIVE_INVENTORY);
    RELIQUARY_NAME_CASE(same_inventory, RQ_FLAW_SAME_INVENTORY);
    RELIQUARY_NAME_CASE(actor, RQ_FLAW_ACTOR);
    RELIQUARY_NAME_CASE(slot, RQ_FLAW_SLOT);
    RELIQUARY_NAME_CASE(does_not_apply, RQ_FLAW_DOES_NOT_APPLY);
    RELIQUARY_NAME_CASE(rules_would_not_load, RQ_FLAW_RULES_WOULD_NOT_LOAD);
    RELIQUARY_NAME_CASE(changes_uniqueness, RQ_FLAW_CHANGES_UNIQUENESS);
    RELIQUARY_NAME_CASE(drops_type, RQ_FLAW_DROPS_TYPE);
  }
  return "";
}

std::string_view to_string(EventKind kind) {
  using Enum = EventKind;
  switch (kind) {
    RELIQUARY_NAME_CASE(entity_created, RQ_EVENT_ENTITY_CREATED);
    RELIQUARY_NAME_CASE(entity_destroyed, RQ_EVENT_ENTITY_DESTROYED);
    RELIQUARY_NAME_CASE(moved, RQ_EVENT_MOVED);
    RELIQUARY_NAME_CASE(slots_reordered, RQ_EVENT_SLOTS_REORDERED);
    RELIQUARY_NAME_CASE(ability_gained, RQ_EVENT_ABILITY_GAINED);
    RELIQUARY_NAME_CASE(ability_lost, RQ_EVENT_ABILITY_LOST);
    RELIQUARY_NAME_CASE(boni_changed, RQ_EVENT_BONI_CHANGED);
    RELIQUARY_NAME_CASE(player_boni_changed, RQ_EVENT_PLAYER_BONI_CHANGED);
    RELIQUARY_NAME_CASE(timer_ended, RQ_EVENT_TIMER_ENDED);
    RELIQUARY_NAME_CASE(pool_changed, RQ_EVENT_POOL_CHANGED);
    RELIQUARY_NAME_CASE(pool_emptied, RQ_EVENT_POOL_EMPTIED);
    RELIQUARY_NAME_CASE(resource_changed, RQ_EVENT_RESOURCE_CHANGED);
    RELIQUARY_NAME_CASE(used, RQ_EVENT_USED);
    RELIQUARY_NAME_CASE(effect, RQ_EVENT_EFFECT);
    RELIQUARY_NAME_CASE(durability_changed, RQ_EVENT_DURABILITY_CHANGED);
    RELIQUARY_NAME_CASE(item_broken, RQ_EVENT_ITEM_BROKEN);
    RELIQUARY_NAME_CASE(exchanged, RQ_EVENT_EXCHANGED);
    RELIQUARY_NAME_CASE(converted, RQ_EVENT_CONVERTED);
    RELIQUARY_NAME_CASE(transformed, RQ_EVENT_TRANSFORMED);
    RELIQUARY_NAME_CASE(researched, RQ_EVENT_RESEARCHED);
    RELIQUARY_NAME_CASE(reloaded, RQ_EVENT_RELOADED);
    RELIQUARY_NAME_CASE(team_changed, RQ_EVENT_TEAM_CHANGED);
    RELIQUARY_NAME_CASE(link_changed, RQ_EVENT_LINK_CHANGED);
    RELIQUARY_NAME_CASE(signal_sent, RQ_EVENT_SIGNAL_SENT);
    RELIQUARY_NAME_CASE(charges_changed, RQ_EVENT_CHARGES_CHANGED);
    RELIQUARY_NAME_CASE(entity_dying, RQ_EVENT_ENTITY_DYING);
    RELIQUARY_NAME_CASE(loot_dropped, RQ_EVENT_LOOT_DROPPED);
    RELIQUARY_NAME_CASE(trigger_dropped, RQ_EVENT_TRIGGER_DROPPED);
  }
  return "";
}

std::string_view to_string(Cause cause) {
  using Enum = Cause;
  switch (cause) {
    RELIQUARY_NAME_CASE(none, RQ_CAUSE_NONE);
    RELIQUARY_NAME_CASE(pickup, RQ_CAUSE_PICKUP);
    RELIQUARY_NAME_CASE(drop, RQ_CAUSE_DROP);
    RELIQUARY_NAME_CASE(transfer, RQ_CAUSE_TRANSFER);
    RELIQUARY_NAME_CASE(swap, RQ_CAUSE_SWAP);
    RELIQUARY_NAME_CASE(use, RQ_CAUSE_USE);
    RELIQUARY_NAME_CASE(exchange, RQ_CAUSE_EXCHANGE);
    RELIQUARY_NAME_CASE(spawn, RQ_CAUSE_SPAWN);
    RELIQUARY_NAME_CASE(starts_with, RQ_CAUSE_STARTS_WITH);
    RELIQUARY_NAME_CASE(give, RQ_CAUSE_GIVE);
    RELIQUARY_NAME_CASE(take, RQ_CAUSE_TAKE);
    RELIQUARY_NAME_CASE(merge, RQ_CAUSE_MERGE);
    RELIQUARY_NAME_CASE(breakage, RQ_CAUSE_BREAKAGE);
    RELIQUARY_NAME_CASE(destroy, RQ_CAUSE_DESTROY);
    RELIQUARY_NAME_CASE(spill, RQ_CAUSE_SPILL);
  }
  return "";
}

// These enums have C constants but no names.
static_assert(std::to_underlying(BonusSource::Kind::own) == RQ_SOURCE_OWN);
static_assert(std::to_underlying(BonusSource::Kind::item) == RQ_SOURCE_ITEM);
static_assert(std::to_underlying(BonusSource::Kind::grant) == RQ_SOURCE_GRANT);
static_assert(std::to_underlying(BonusSource::Kind::timer) == RQ_SOURCE_TIMER);
static_assert(std::to_underlying(BonusSource::Kind::player_wide) == RQ_SOURCE_PLAYER_WIDE);
static_assert(std::to_underlying(BonusSource::Kind::allied) == RQ_SOURCE_ALLIED);
static_assert(std::to_underlying(BonusSource::Kind::hostile) == RQ_SOURCE_HOSTILE);
static_assert(std::to_underlying(BonusSource::Kind::contents) == RQ_SOURCE_CONTENTS);
static_assert(std::to_underlying(BonusSource::Kind::carrier) == RQ_SOURCE_CARRIER);
static_assert(std::to_underlying(BonusSource::Kind::link) == RQ_SOURCE_LINK);

static_assert(std::to_underlying(StatTerm::Status::active) == RQ_TERM_ACTIVE);
static_assert(std::to_underlying(StatTerm::Status::requirement_unmet) == RQ_TERM_REQUIREMENT_UNMET);
static_assert(std::to_underlying(StatTerm::Status::condition_unmet) == RQ_TERM_CONDITION_UNMET);
static_assert(std::to_underlying(StatTerm::Status::outranked) == RQ_TERM_OUTRANKED);

static_assert(std::to_underlying(Value::Kind::unset) == RQ_VALUE_UNSET);
static_assert(std::to_underlying(Value::Kind::null) == RQ_VALUE_NULL);
static_assert(std::to_underlying(Value::Kind::boolean) == RQ_VALUE_BOOLEAN);
static_assert(std::to_underlying(Value::Kind::integer) == RQ_VALUE_INTEGER);
static_assert(std::to_underlying(Value::Kind::number) == RQ_VALUE_NUMBER);
static_assert(std::to_underlying(Value::Kind::infinity) == RQ_VALUE_INFINITY);
static_assert(std::to_underlying(Value::Kind::text) == RQ_VALUE_TEXT);
static_assert(std::to_underlying(Value::Kind::file) == RQ_VALUE_FILE);
static_assert(std::to_underlying(Value::Kind::object) == RQ_VALUE_OBJECT);
static_assert(std::to_underlying(Value::Kind::set) == RQ_VALUE_SET);
static_assert(std::to_underlying(Value::Kind::map) == RQ_VALUE_MAP);
static_assert(std::to_underlying(Value::Kind::formula) == RQ_VALUE_FORMULA);

}  // namespace reliquary

#undef RELIQUARY_NAME_CASE
