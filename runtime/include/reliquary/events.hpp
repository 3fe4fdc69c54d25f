#pragma once

#include <reliquary/export.h>

#include <cstdint>
#include <reliquary/detail/fields.hpp>
#include <reliquary/handles.hpp>
#include <reliquary/number.hpp>
#include <string_view>

namespace reliquary {

/// Each comment names the fields of Event that the kind sets, besides those that accompany `entity`
/// and `target_entity`. The values are stable: new ones are appended.
enum class EventKind : std::uint8_t {
  /// `entity` of `type` was created for `cause`. It starts without items or abilities, even if it
  /// is a pile: events for those follow.
  entity_created = 0,
  /// `entity` of `type` was destroyed for `cause`, with its abilities. The events for its items
  /// precede this.
  entity_destroyed = 1,
  /// `count` items of `type` moved for `cause` from `source_inventory` of `entity` to
  /// `target_inventory` of `target_entity`; `item` is set for a unique item. An endpoint without an
  /// inventory is a pile. An endpoint without an entity means that items were created or destroyed.
  moved = 2,
  /// The stacks in the inventory `type` of `entity` changed slots.
  slots_reordered = 3,
  /// The ability `type` of `entity` became active.
  ability_gained = 4,
  /// The ability `type` of `entity` became inactive.
  ability_lost = 5,
  /// The boni, and so the stats and pools, of `entity` may have changed.
  boni_changed = 6,
  /// The income of `player`, or the boni of any entity of that player, may have changed.
  player_boni_changed = 7,
  /// The timer of the effect `type` on `entity` expired.
  timer_ended = 8,
  /// The pool `type` of `entity` changed by `change`, and now holds `amount`.
  pool_changed = 9,
  /// The pool `type` of `entity` reached 0, by `change`. It follows a `pool_changed`.
  pool_emptied = 10,
  /// A command, not income, changed the stockpile `type` of `player` by `change`, to `amount`.
  resource_changed = 11,
  /// `entity` used an item of `type` on `target_entity` with `ability`; `item` is set if the item
  /// is an entity.
  used = 12,
  /// `entity` applied the game-defined effect `type` to `target_entity`.
  effect = 13,
  /// `entity` of `type` now has `durability` left.
  durability_changed = 14,
  /// The durability of `entity` of `type` reached 0. Its destruction follows.
  item_broken = 15,
  /// `entity` made the exchange `type` with the vendor `target_entity`.
  exchanged = 16,
  /// `entity` of `type` passed from `previous_player` to `player`.
  converted = 17,
  /// `entity`, which may be carried, changed from `previous_type` to `type`.
  transformed = 18,
  /// `player` researched the Tech `type`.
  researched = 19,
  /// The rules were replaced, by a reload or by assigning a world with other rules.
  reloaded = 20,
  /// `player` joined another team.
  team_changed = 21,
  /// The members of the Link `type` of `entity` changed.
  link_changed = 22,
  /// The game sent the Signal `type` to `entity`, with `target_entity` as its target.
  signal_sent = 23,
  /// `entity` now has `count` charges of the Cooldown `type`.
  charges_changed = 24,
  /// `entity` of `type` is being destroyed for `cause`, and has left `target_entity` if that is
  /// set.
  /// The events of its `Destroyed` triggers follow, and then `entity_destroyed`.
  entity_dying = 25,
  /// An effect on `entity` created `item`, a pile of `type`, on the ground beside it.
  loot_dropped = 26,
  /// The Trigger or Effect `type` of `entity` did not run, because a chain reached its limit.
  trigger_dropped = 27
};

/// Why items moved, or why an entity was created or destroyed. The values are stable: new ones are
/// appended.
enum class Cause : std::uint8_t {
  none = 0,
  pickup = 1,
  drop = 2,
  transfer = 3,
  swap = 4,
  use = 5,
  exchange = 6,
  spawn = 7,
  starts_with = 8,
  give = 9,
  take = 10,
  merge = 11,
  breakage = 12,
  destroy = 13,
  spill = 14
};

/// A change to the world. It holds the values from the moment of the change, so it stays meaningful
/// after its entities are destroyed. A field that the kind does not set is empty or 0.
struct Event {
  EventKind kind = EventKind::entity_created;
  Cause cause = Cause::none;
  std::uint16_t player = 0;  ///< whom the event is about: the owner of `entity`, if that is set
  TypeId type{};             ///< the type that the event is about

  Entity entity{};               ///< the entity that changed or acted
  std::uint64_t user_value = 0;  ///< of `entity`
  TypeId entity_type{};          ///< of `entity`

  std::uint16_t previous_player = 0;  ///< the former owner of `entity`
  std::uint16_t target_player = 0;    ///< the owner of `target_entity`
  Entity target_entity{};             ///< the entity that received something or was acted on
  std::uint64_t target_user_value = 0;

  TypeId source_inventory{};  ///< of `entity`
  TypeId target_inventory{};  ///< of `target_entity`
  std::int64_t count = 0;     ///< a number of items or charges
  Entity item{};              ///< the item that was moved or used
  TypeId ability{};           ///< the UseItem of `used`, or the Trigger that caused the event
  TypeId previous_type{};     ///< the former type of `entity`
  Number amount{};            ///< of a pool or stockpile, after the change
  Number change{};            ///< what was added to `amount`
  std::int64_t durability = 0;
  RELIQUARY_FIELDS(s.kind, s.cause, s.player, s.type, s.entity, s.user_value, s.entity_type,
                   s.previous_player, s.target_player, s.target_entity, s.target_user_value,
                   s.source_inventory, s.target_inventory, s.count, s.item, s.ability,
                   s.previous_type, s.amount, s.change, s.durability)

  constexpr bool operator==(const Event&) const = default;
};

/// Returns the enumerator's name, such as "ability_lost", as a static string. Returns an empty
/// string for any other value.
[[nodiscard]] RELIQUARY_API std::string_view to_string(EventKind kind);
[[nodiscard]] RELIQUARY_API std::string_view to_string(Cause cause);

}  // namespace reliquary
