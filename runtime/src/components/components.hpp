#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <variant>

#include "components/fields.hpp"
#include "rules/scope.hpp"

// State that most entities do not have. An entity has at most one component of a type per key.
// `merge` combines two components whose keys become equal because a reload merged their types.
namespace reliquary::components {

// Of grants or exchanges on one entity. Sums of counters cannot overflow.
inline constexpr std::int64_t max_counter = std::int64_t{1} << 44;

// More than any Number of seconds.
inline constexpr std::int64_t max_duration_ms = std::int64_t{1} << 54;

// Present exactly if the entity's type has a durability.
struct Durability {
  static constexpr std::string_view section = "durability";
  std::int64_t remaining = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("remaining", self.remaining, Integer{.min = 1});
  }
  [[nodiscard]] static std::uint64_t get_key() { return 0; }
  void merge(const Durability& other) { remaining = std::max(remaining, other.remaining); }
};

// The exact fraction of a pool at its last change. A full pool has none.
struct PoolFraction {
  static constexpr std::string_view section = "pools";
  static constexpr bool is_discardable = true;
  TypeId pool{};
  std::int64_t amount = 0;
  std::int64_t maximum = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("pool", self.pool, Role::pool);
    visit("maximum", self.maximum, Integer{.min = 1, .unit = Integer::Unit::millionths});
    visit("amount", self.amount,
          Integer{.max = std::max<std::int64_t>(self.maximum, 1) - 1,
                  .unit = Integer::Unit::millionths});
  }
  [[nodiscard]] std::uint64_t get_key() const { return pool.index; }
  void merge(const PoolFraction& other) {
    if (std::pair{other.amount, -other.maximum} > std::pair{amount, -maximum}) *this = other;
  }
};

struct GrantedBonus {
  static constexpr std::string_view section = "grants";
  TypeId bonus{};
  std::int64_t stacks = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("bonus", self.bonus, Role::bonus);
    visit("stacks", self.stacks, Integer{1, max_counter});
  }
  [[nodiscard]] std::uint64_t get_key() const { return bonus.index; }
  void merge(const GrantedBonus& other) { stacks = std::min(max_counter, stacks + other.stacks); }
};

// One stack of `bonus` until the clock reaches `expiry_time_ms`.
struct BonusTimer {
  static constexpr std::string_view section = "timers";
  TypeId effect{};
  TypeId bonus{};
  std::int64_t expiry_time_ms = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("effect", self.effect, Role::effect);
    visit("bonus", self.bonus, Role::bonus);
    visit("expiry_time_ms", self.expiry_time_ms, Integer{.unit = Integer::Unit::milliseconds});
  }
  [[nodiscard]] std::uint64_t get_key() const { return effect.index; }
  [[nodiscard]] std::int64_t get_due_time() const { return expiry_time_ms; }
  void merge(const BonusTimer& other) {
    if (other.expiry_time_ms > expiry_time_ms) *this = other;
  }
};

// How often a vendor has made an exchange.
struct ExchangeCount {
  static constexpr std::string_view section = "exchange_counts";
  static constexpr bool is_discardable = true;
  TypeId exchange{};
  std::int64_t count = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("exchange", self.exchange, Role::exchange);
    visit("count", self.count, Integer{1, max_counter});
  }
  [[nodiscard]] std::uint64_t get_key() const { return exchange.index; }
  void merge(const ExchangeCount& other) { count = std::min(max_counter, count + other.count); }
};

// The charges of a Cooldown that have not returned. With all charges there is none.
struct SpentCharges {
  static constexpr std::string_view section = "cooldowns";
  static constexpr bool is_discardable = true;
  TypeId cooldown{};
  std::uint32_t count = 0;
  std::int64_t return_time_ms = 0;  // of the next charge
  std::int64_t duration_ms = 0;     // for each further charge

  void visit_fields(this auto& self, auto visit) {
    visit("cooldown", self.cooldown, Role::cooldown);
    visit("count", self.count, Integer{1, 1'000'000});
    visit("return_time_ms", self.return_time_ms, Integer{.unit = Integer::Unit::milliseconds});
    visit("duration_ms", self.duration_ms,
          Integer{1, max_duration_ms, Integer::Unit::milliseconds});
  }
  [[nodiscard]] std::uint64_t get_key() const { return cooldown.index; }
  [[nodiscard]] std::int64_t get_due_time() const { return return_time_ms; }
  void merge(const SpentCharges& other) {
    if (std::tie(other.count, other.return_time_ms, other.duration_ms) >
        std::tie(count, return_time_ms, duration_ms)) {
      *this = other;
    }
  }
};

// Present exactly for each active Trigger that has `every`.
struct TriggerTimer {
  static constexpr std::string_view section = "trigger_timers";
  static constexpr bool is_discardable = true;
  TypeId trigger{};
  std::int64_t next_time_ms = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("trigger", self.trigger, Role::trigger);
    visit("next_time_ms", self.next_time_ms, Integer{.unit = Integer::Unit::milliseconds});
  }
  [[nodiscard]] std::uint64_t get_key() const { return trigger.index; }
  [[nodiscard]] std::int64_t get_due_time() const { return next_time_ms; }
  void merge(const TriggerTimer& other) {
    next_time_ms = std::min(next_time_ms, other.next_time_ms);
  }
};

// The entity with the index `member` is in this entity's `link`.
struct LinkMember {
  static constexpr std::string_view section = "links";
  static constexpr bool is_discardable = true;
  TypeId link{};
  std::uint32_t member = 0;

  void visit_fields(this auto& self, auto visit) {
    visit("link", self.link, Role::link);
    visit("member", self.member, Integer{0, 0xffff'fffe, Integer::Unit::entity});
  }
  [[nodiscard]] std::uint64_t get_key() const { return std::uint64_t{link.index} << 32 | member; }
  static void merge(const LinkMember& /*other*/) {}
};

// The remaining components are derived state, so they are not records.

// The inverse of a LinkMember.
struct LinkSource {
  std::uint32_t source = 0;
  TypeId link{};

  [[nodiscard]] std::uint64_t get_key() const { return std::uint64_t{source} << 32 | link.index; }
};

// Stacks of a bonus that the entity sends to the entities of a scope.
struct Emission {
  rules::BonusIndex bonus = 0;
  std::uint8_t player = 0;
  rules::ScopeKind scope{};
  ObjectId scope_object{};
  std::int64_t stacks = 0;

  [[nodiscard]] std::uint64_t get_key() const { return bonus; }
  bool operator==(const Emission&) const = default;
};

// What the entity currently adds to a player's income.
struct Income {
  rules::BonusIndex bonus = 0;
  std::uint8_t player = 0;
  std::int64_t per_second = 0;
  std::int64_t stacks = 0;

  [[nodiscard]] std::uint64_t get_key() const { return bonus; }
  bool operator==(const Income&) const = default;
};

// Tasks that are due at the same instant run in the order of this list.
using Component =
    std::variant<Durability, PoolFraction, GrantedBonus, BonusTimer, ExchangeCount, SpentCharges,
                 TriggerTimer, Emission, Income, LinkSource, LinkMember>;

// A component that the scheduler acts on at `get_due_time()`. Its key is a TypeId's index.
template <class T>
concept Scheduled = requires(const T& component) { component.get_due_time(); };

}  // namespace reliquary::components
