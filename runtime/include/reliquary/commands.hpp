#pragma once

#include <reliquary/c/commands.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <reliquary/detail/fields.hpp>
#include <reliquary/handles.hpp>
#include <reliquary/number.hpp>
#include <reliquary/result.hpp>
#include <variant>
#include <vector>

namespace reliquary {

/// As a count: every available item.
inline constexpr std::int64_t all = INT64_MIN;

/// The limit on commands in one call of `World::encode`, and the default one of `World::decode`.
inline constexpr std::size_t max_packet_commands = RQ_MAX_PACKET_COMMANDS;

/// Identifies an item by its concrete type, by a unique item's handle, or by a slot.
struct ItemRef {
  static constexpr std::uint32_t no_slot = 0xffff'ffff;
  Entity entity{};
  TypeId type{};  ///< the item type, or the inventory type if `slot` is set
  std::uint32_t slot = no_slot;

  constexpr ItemRef() = default;
  constexpr ItemRef(TypeId item) : type{item} {}
  constexpr ItemRef(Entity item) : entity{item} {}
  constexpr ItemRef(const SpawnResult& item) : entity{item.entity} {}
  /// `index` is zero-based.
  constexpr ItemRef(TypeId inventory, std::uint32_t index) : type{inventory}, slot{index} {}
  constexpr bool operator==(const ItemRef&) const = default;
};

// Orders: commands that a player issues to a unit. An empty `into` or `from` means any inventory,
// and `exact` refuses to move fewer than `count` items.

/// Moves items from a pile on the ground into `holder`.
struct Pickup {
  Entity holder{};
  Entity pile{};
  std::int64_t count = all;
  TypeId into{};
  bool exact = false;
  RELIQUARY_COMMAND(RQ_PICKUP, pickup, s.holder, s.pile, s.count, s.into, s.exact)
};

/// Moves items from `holder` to new piles on the ground.
struct Drop {
  Entity holder{};
  ItemRef item{};
  std::int64_t count = all;
  TypeId from{};
  bool exact = false;
  RELIQUARY_COMMAND(RQ_DROP, drop, s.holder, s.item, s.count, s.from, s.exact)
};

/// Moves items between two holders, or between two inventories of one holder.
struct Transfer {
  Entity giver{};
  Entity receiver{};
  ItemRef item{};
  std::int64_t count = all;
  Entity by{};  ///< the unit whose ability is used; `giver` if empty
  TypeId from{};
  TypeId into{};
  bool exact = false;
  RELIQUARY_COMMAND(RQ_TRANSFER, transfer, s.giver, s.receiver, s.item, s.count, s.by, s.from,
                    s.into, s.exact)
};

/// Trades one item of `first` for one item of `second`, atomically.
struct Swap {
  Entity first{};
  ItemRef first_item{};
  Entity second{};
  ItemRef second_item{};
  RELIQUARY_COMMAND(RQ_SWAP, swap, s.first, s.first_item, s.second, s.second_item)
};

/// Applies the effects of a UseItem ability.
struct Use {
  Entity user{};
  ItemRef item{};   ///< may be the handle of a pile
  Entity target{};  ///< `user` if empty
  TypeId with{};    ///< the most specific matching UseItem if empty
  RELIQUARY_COMMAND(RQ_USE, use, s.user, s.item, s.target, s.with)
};

/// Makes a purchase, a sale or a recipe that `vendor` offers, atomically.
struct Exchange {
  static constexpr std::size_t max_items = RQ_MAX_EXCHANGE_ITEMS;

  Entity customer{};
  Entity vendor{};
  TypeId exchange{};
  /// Items of the customer that pay for `takes`, used in this order. Empty elements are skipped.
  /// What they do not cover is paid with the copies whose loss costs least.
  std::array<ItemRef, max_items> items{};
  RELIQUARY_COMMAND(RQ_EXCHANGE, exchange, s.customer, s.vendor, s.exchange, s.items)
};

// Game commands: they require no ability and ignore locks.

/// Creates an entity, or a pile of `count` items.
struct Spawn {
  TypeId type{};
  PlayerId player{};
  std::int64_t count = 1;
  RELIQUARY_COMMAND(RQ_SPAWN, spawn, s.type, s.player, s.count)
};

/// Creates items in `holder`.
struct Give {
  Entity holder{};
  TypeId item{};
  std::int64_t count = 1;
  TypeId into{};
  bool exact = false;
  RELIQUARY_COMMAND(RQ_GIVE, give, s.holder, s.item, s.count, s.into, s.exact)
};

/// Destroys items in `holder`, which may be a pile.
struct Take {
  Entity holder{};
  ItemRef item{};
  std::int64_t count = all;
  TypeId from{};
  bool exact = false;
  RELIQUARY_COMMAND(RQ_TAKE, take, s.holder, s.item, s.count, s.from, s.exact)
};

/// Moves items from one pile onto another.
struct Merge {
  Entity from{};
  Entity onto{};
  std::int64_t count = all;
  bool exact = false;
  RELIQUARY_COMMAND(RQ_MERGE, merge, s.from, s.onto, s.count, s.exact)
};

/// Swaps the contents of two slots, given by zero-based index.
struct SwapSlots {
  Entity holder{};
  TypeId inventory{};
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  RELIQUARY_COMMAND(RQ_SWAP_SLOTS, swap_slots, s.holder, s.inventory, s.first, s.second)
};

/// Adds `count` permanent stacks of `bonus`.
struct Grant {
  Entity entity{};
  TypeId bonus{};
  std::int64_t count = 1;
  RELIQUARY_COMMAND(RQ_GRANT, grant, s.entity, s.bonus, s.count)
};

/// Removes up to `count` granted stacks of `bonus`, or `all`.
struct Revoke {
  Entity entity{};
  TypeId bonus{};
  std::int64_t count = 1;
  bool exact = false;
  RELIQUARY_COMMAND(RQ_REVOKE, revoke, s.entity, s.bonus, s.count, s.exact)
};

/// Subtracts `amount` from the durability of `item`.
struct ChangeDurability {
  Entity item{};
  std::int64_t amount = 0;  ///< a negative amount repairs
  RELIQUARY_COMMAND(RQ_CHANGE_DURABILITY, change_durability, s.item, s.amount)
};

/// Adds `amount`, which may be negative, to a pool. If the pool's bounds cut it short, the reason
/// is `missing` or `full`; with `exact` that is a refusal. `Result::amount` is the part that
/// applied.
struct ChangePool {
  Entity entity{};
  TypeId pool{};
  Number amount{};
  bool exact = false;
  RELIQUARY_COMMAND(RQ_CHANGE_POOL, change_pool, s.entity, s.pool, s.amount, s.exact)
};

/// Adds `amount`, which may be negative, to a player's stockpile. If that runs out, the reason is
/// `cannot_afford`; with `exact` that is a refusal. `Result::amount` is the part that applied.
struct ChangeResource {
  PlayerId player{};
  TypeId resource{};
  Number amount{};
  bool exact = false;
  RELIQUARY_COMMAND(RQ_CHANGE_RESOURCE, change_resource, s.player, s.resource, s.amount, s.exact)
};

/// Destroys `entity`. Its items spill to the ground.
struct Destroy {
  Entity entity{};
  RELIQUARY_COMMAND(RQ_DESTROY, destroy, s.entity)
};

/// Changes the owner of `entity`.
struct Convert {
  Entity entity{};
  PlayerId player{};
  RELIQUARY_COMMAND(RQ_CONVERT, convert, s.entity, s.player)
};

/// Changes the type of `entity`. Its handle stays valid.
struct Transform {
  Entity entity{};
  TypeId type{};
  RELIQUARY_COMMAND(RQ_TRANSFORM, transform, s.entity, s.type)
};

/// Applies the patches of `tech` for one player.
struct Research {
  PlayerId player{};
  TypeId tech{};
  RELIQUARY_COMMAND(RQ_RESEARCH, research, s.player, s.tech)
};

/// Advances the simulation time. `Result::moved` is the time that passed, which is less than
/// `milliseconds` only if triggers reached a limit.
struct Advance {
  std::int64_t milliseconds = 0;
  RELIQUARY_COMMAND(RQ_ADVANCE, advance, s.milliseconds)
};

/// Puts `player` into `team`, which is 0 to 255.
struct SetTeam {
  PlayerId player{};
  std::uint32_t team = 0;
  RELIQUARY_COMMAND(RQ_SET_TEAM, set_team, s.player, s.team)
};

/// Replaces the members of the Link `link` of `entity`. Their order and repeats do not matter.
struct SetLink {
  Entity entity{};
  TypeId link{};
  std::vector<Entity> members{};
  RELIQUARY_COMMAND(RQ_SET_LINK, set_link, s.entity, s.link, s.members)
};

/// Sends a Signal that a mod declares to the triggers of `entity`.
struct SendSignal {
  Entity entity{};
  TypeId signal{};
  Entity target{};  ///< `entity` if empty
  RELIQUARY_COMMAND(RQ_SEND_SIGNAL, send_signal, s.entity, s.signal, s.target)
};

/// Runs `effect` with `entity` as `self`.
struct ApplyEffect {
  Entity entity{};
  TypeId effect{};
  Entity target{};  ///< `entity` if empty
  RELIQUARY_COMMAND(RQ_APPLY_EFFECT, apply_effect, s.entity, s.effect, s.target)
};

/// Restarts the random generator. A new world has the seed 0.
struct SetSeed {
  std::int64_t seed = 0;
  RELIQUARY_COMMAND(RQ_SET_SEED, set_seed, s.seed)
};

/// The stable number of an alternative is its `command_kind`, not its index in this list.
using Command =
    std::variant<Pickup, Drop, Transfer, Swap, Use, Exchange, Spawn, Give, Take, Merge, SwapSlots,
                 Grant, Revoke, ChangeDurability, ChangePool, ChangeResource, Destroy, Convert,
                 Transform, Research, Advance, SetTeam, SetLink, SendSignal, ApplyEffect, SetSeed>;

}  // namespace reliquary
