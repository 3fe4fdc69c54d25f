#pragma once

#include <cstdint>
#include <optional>
#include <reliquary/commands.hpp>
#include <reliquary/handles.hpp>
#include <reliquary/number.hpp>
#include <string>
#include <vector>

// The results of a World's queries: plain values that stay valid when the world changes.
namespace reliquary {

/// One slot of an inventory. A free slot has no `item` and a count of 0.
struct Slot {
  TypeId item{};
  std::int64_t count = 0;
  Entity entity{};            ///< the handle of a unique item
  TypeId entry{};             ///< the element of `allowed_items` that admits `item`
  std::int64_t capacity = 0;  ///< the maximum `count` of `item` in this slot

  bool operator==(const Slot&) const = default;
};

/// The slot that holds a unique item.
struct ItemLocation {
  Entity holder{};
  TypeId inventory{};
  std::uint32_t slot = 0;  ///< zero-based

  bool operator==(const ItemLocation&) const = default;
};

/// A number of items of one type, or of stacks of one bonus.
struct TypeCount {
  TypeId type{};
  std::int64_t count = 0;

  bool operator==(const TypeCount&) const = default;
};

/// The origin of some stacks of a bonus.
struct BonusSource {
  enum class Kind : std::uint8_t {
    own,          ///< the entity's type
    item,         ///< the held item `type`
    grant,        ///< a Grant
    timer,        ///< the timed effect `type`
    player_wide,  ///< the entities of its owner, through the scope Owned
    allied,       ///< the entities of its team, through Allied
    hostile,      ///< the entities of other teams, through Hostile
    contents,     ///< the held item `entity`, through Carrier
    carrier,      ///< its carrier `entity`, through Contents
    link          ///< `entity`, in whose Link it is
  };

  Kind kind = Kind::own;
  TypeId type{};            ///< of the item, of `entity` or of the timer's effect
  std::int64_t stacks = 0;  ///< before `max_stacks` caps their sum
  Entity entity{};          ///< empty for a counted item, and for the sum over a player's entities

  bool operator==(const BonusSource&) const = default;
};

/// A bonus on a stat. The numbers are those of one stack, evaluated on the current state.
struct StatTerm {
  enum class Status : std::uint8_t {
    active,
    requirement_unmet,  ///< see the bonus's `requires`
    condition_unmet,    ///< see its `when`
    outranked           ///< another bonus of its `group` is in effect
  };

  TypeId bonus{};           ///< the StatBonus, or the item whose `equip_stats` give `add`
  std::int64_t stacks = 0;  ///< the number in effect
  Number add{};
  Number percent{};
  Number multiply{};
  std::vector<BonusSource> sources{};
  std::optional<Number> at_least{};
  std::optional<Number> at_most{};
  Status status = Status::active;

  bool operator==(const StatTerm&) const = default;
};

/// The derivation of a stat's value, for a tooltip.
struct StatTerms {
  Number base{};                           ///< before any bonus
  Number value{};                          ///< what `World::get_stat` returns
  std::vector<StatTerm> terms{};           ///< those in effect, sorted by qualified name
  std::vector<StatTerm> inactive_terms{};  ///< those that reach the entity but are off, likewise

  bool operator==(const StatTerms&) const = default;
};

/// The charges that one entity has of a Cooldown.
struct CooldownState {
  std::int64_t charges = 0;
  std::int64_t max_charges = 0;
  std::int64_t remaining_ms = 0;  ///< until the next charge returns; 0 if none is spent
  std::int64_t duration_ms = 0;   ///< of that charge; 0 if none is spent

  bool operator==(const CooldownState&) const = default;
};

/// What the terms of a formula refer to. A term of an absent subject is 0.
struct FormulaSubjects {
  Entity self{};
  Entity target{};  ///< `self` if empty
  ItemRef item{};   ///< a slot is one of `self`
};

/// A running timed effect.
struct Timer {
  TypeId effect{};
  TypeId bonus{};                   ///< what `effect` grants until it expires
  std::int64_t expiry_time_ms = 0;  ///< on the clock of `World::get_time_ms`

  bool operator==(const Timer&) const = default;
};

/// The first difference between two worlds.
struct Difference {
  Entity entity{};                      ///< empty if it is in the rules, the clock or a player
  TypeId inventory{};                   ///< invalid unless it is in an inventory
  std::optional<std::uint32_t> slot{};  ///< zero-based
  std::string description{};            ///< such as "clock: 100 ms here, 200 ms there"
};

}  // namespace reliquary
