#pragma once

#include <reliquary/export.h>

#include <cstdint>
#include <reliquary/detail/fields.hpp>
#include <reliquary/handles.hpp>
#include <reliquary/number.hpp>
#include <string_view>

namespace reliquary {

/// Why a command was refused, or moved fewer items than requested. The values are stable and imply
/// no precedence: new ones are appended.
enum class Reason : std::uint8_t {
  none = 0,
  invalid = 1,            ///< an argument is invalid; see `Result::flaw`
  carried = 2,            ///< a participant is inside an inventory
  no_ability = 3,         ///< no active ability permits the order
  missing = 4,            ///< too few items are available
  locked = 5,             ///< the item's entry is locked
  sold_out = 6,           ///< the exchange has reached its `limit`
  cannot_afford = 7,      ///< the stockpile is below the price
  no_effect = 8,          ///< the use would change nothing
  cycle = 9,              ///< a container would contain itself
  not_allowed = 10,       ///< no entry matches the item
  conflict = 11,          ///< the item conflicts with `Result::obstacle`
  full = 12,              ///< no slot or capacity is left
  inventory_in_use = 13,  ///< an inventory that is not empty would become inactive
  limit = 14,             ///< a limit on entities, slots, nesting or time would be exceeded
  forbidden = 15,         ///< the sender of a packet lacks the right; see `World::check_rights`
  condition = 16,         ///< the `when` of the ability or of the entry does not hold
  cooldown = 17           ///< the Cooldown `Result::obstacle` has no charge
};

/// What is wrong with an `invalid` command. The values are stable: new ones are appended.
enum class Flaw : std::uint8_t {
  none = 0,
  stale_handle = 1,
  count = 2,
  type = 3,
  player = 4,
  inactive_inventory = 5,
  same_inventory = 6,
  actor = 7,
  slot = 8,
  does_not_apply = 9,
  rules_would_not_load = 10,
  changes_uniqueness = 11,
  drops_type = 12
};

/// The result of a command: a plain value that refers to no world. A refused command changes
/// nothing. `World::describe` formats it for the player.
struct [[nodiscard]] Result {
  bool done = false;             ///< the command was applied, in full or in part
  Reason reason = Reason::none;  ///< why it was refused, or what stopped the next item
  Flaw flaw = Flaw::none;
  TypeId subject{};        ///< the item type, or other type, that `reason` concerns
  TypeId obstacle{};       ///< the conflicting item type, or the ability or Cooldown concerned
  TypeId inventory{};      ///< the inventory that `reason` concerns
  std::int64_t moved = 0;  ///< the number of items or stacks, or the milliseconds of an advance
  Entity entity{};         ///< the spawned entity, first unique item given or first pile dropped
  Number amount{};         ///< what was added to a pool or a stockpile
  RELIQUARY_FIELDS(s.done, s.reason, s.flaw, s.subject, s.obstacle, s.inventory, s.moved, s.entity,
                   s.amount)

  constexpr explicit operator bool() const { return done; }
  /// Returns whether the command was applied in full.
  [[nodiscard]] constexpr bool complete() const { return done && reason == Reason::none; }
};

/// The result of a spawn. It converts to the new entity, or after a refusal to an empty handle.
struct [[nodiscard]] SpawnResult : Result {
  constexpr operator Entity() const { return entity; }
};

/// Returns the enumerator's name, such as "no_ability", as a static string. Returns an empty string
/// for any other value.
[[nodiscard]] RELIQUARY_API std::string_view to_string(Reason reason);
[[nodiscard]] RELIQUARY_API std::string_view to_string(Flaw flaw);

}  // namespace reliquary
