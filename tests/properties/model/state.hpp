#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <reliquary/handles.hpp>
#include <reliquary/result.hpp>
#include <set>

#include "rules.hpp"
#include "support/random.hpp"

namespace reliquary::model {

using BigInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;

// The model's id of an entity; 0 is invalid.
using Key = int;

struct Stack {
  ObjectId item{};
  std::int64_t count = 0;
  Key unique = 0;
};

using Slots = std::vector<Stack>;

struct Fraction {
  std::int64_t amount = 1;
  std::int64_t maximum = 1;
};

struct ModelTimer {
  ObjectId bonus{};
  std::int64_t expiry_time_ms = 0;
};

struct SpentCharges {
  std::int64_t count = 0;
  std::int64_t return_time_ms = 0;
  std::int64_t duration_ms = 0;
};

using Counts = std::map<ObjectId, std::int64_t>;

struct ModelEntity {
  Entity handle{};
  ObjectId type{};
  std::uint32_t owner = 0;
  std::int64_t count = 0;
  bool is_dying = false;
  std::optional<std::int64_t> durability{};
  std::map<ObjectId, Slots> contents{};  // of any length; slots beyond it are free
  Counts grants{};
  Counts exchange_counts{};
  std::map<ObjectId, ModelTimer> timers{};
  std::map<ObjectId, Fraction> pools{};
  std::map<ObjectId, std::set<Key>> links{};
  std::map<ObjectId, SpentCharges> cooldowns{};
  std::map<ObjectId, std::int64_t> trigger_times_ms{};  // of the active periodic triggers

  [[nodiscard]] const Slots& get_slots(ObjectId inventory) const;
};

struct Player {
  Rules rules;
  std::uint32_t team = 0;
  Objects techs{};
  std::map<ObjectId, BigInteger> billionths{};
};

struct Location {
  Key holder = 0;
  ObjectId inventory{};
  std::size_t slot = 0;
};

// A stack with the entry that admits it.
struct HeldStack : Stack {
  ObjectId inventory{};
  ObjectId entry{};
};

// Slots that a stack in `source` reserves. `target` is invalid if the holder has no such inventory.
struct Reservation {
  ObjectId source{};
  ObjectId target{};
  std::int64_t slot_count = 0;
};

// The subjects of a formula. `item_key` is 0 for an item that is not an entity.
struct Context {
  Key self = 0;
  std::uint32_t player = 0;  // whose rules define the formula
  Key target = 0;
  ObjectId item{};
  Key item_key = 0;
  Key former_carrier = 0;  // of a dying `self`
};

struct Signal {
  ObjectId type{};
  Context context{};
  ObjectId pool{};
};

// Returns whether an order may bring the item into an inventory. Empty for a game command.
using EntryCondition = std::function<bool(ObjectId inventory)>;

struct State {
  Rules base_rules;
  std::map<std::uint32_t, Player> players{};
  std::map<Key, ModelEntity> entities{};
  Key last_key = 0;
  std::int64_t time_ms = 0;
  test::Random random{0};

  // The rules do not specify the handle of a new entity, so the model takes those that the world
  // assigned during the command, by type and in order.
  std::map<ObjectId, std::deque<Entity>> new_handles{};
  std::vector<std::pair<Key, Key>> spilled_piles{};  // of the command: the source and the pile
  // Of the current step, which is a command's own change or one effect on one recipient.
  std::vector<Signal> signals{};
  std::map<Key, Objects> abilities_before_step{};  // of the entities that it changed

  [[nodiscard]] const Rules& get_player_rules(std::uint32_t player) const;
  [[nodiscard]] const Rules& get_rules(const ModelEntity& entity) const {
    return get_player_rules(entity.owner);
  }
  Player& get_player(std::uint32_t index);
  [[nodiscard]] std::uint32_t get_team(std::uint32_t player) const;
  [[nodiscard]] std::int64_t get_stockpile(std::uint32_t player, ObjectId resource) const;
  [[nodiscard]] Key find_key(Entity handle) const;
  [[nodiscard]] std::vector<Key> sort_by_handle(std::vector<Key> keys) const;
  [[nodiscard]] std::vector<Key> get_keys_by_handle() const;
  [[nodiscard]] std::optional<Location> find_location(Key item) const;

  // abilities.cpp

  // Returns the stacks that have an entry, in no particular order of inventories.
  [[nodiscard]] std::vector<HeldStack> get_held_stacks(const ModelEntity& holder) const;
  [[nodiscard]] Objects get_abilities(const ModelEntity& entity) const;
  [[nodiscard]] Objects get_inventories(const ModelEntity& holder) const;
  // The same stacks in inventory order. Every non-empty inventory must be active.
  [[nodiscard]] std::vector<HeldStack> get_ordered_stacks(const ModelEntity& holder) const;
  // Call it before a change that can affect the entity's abilities.
  void record_abilities(Key key);
  // Starts and stops the periodic triggers of the recorded entities.
  void update_trigger_times();

  // inventories.cpp

  // Puts one item into the first of `inventories` that admits it. It raises no signal.
  Reason add_item(Key holder, const Objects& inventories, const Stack& item,
                  const EntryCondition& condition = {});
  Reason add_new_item(Key holder, const Objects& inventories, ObjectId item,
                      const EntryCondition& condition = {});
  // Removes one item. It raises no signal.
  Stack remove_item(const Location& from);
  [[nodiscard]] std::vector<Reservation> get_reservations(const ModelEntity& holder) const;
  [[nodiscard]] Objects find_invalid_inventories(const ModelEntity& holder) const;
  void repair_inventories(Key holder);

  // state.cpp

  // Either holder may be 0.
  void signal_move(Key source, Key target, const Stack& stack);
  Key create_entity(ObjectId type, std::uint32_t owner, std::int64_t count);
  // Puts a stack that has left `source`, which may be 0, on the ground.
  void spill_stack(Key source, const Stack& stack);
  // Destroys an entity that is in no slot, or marks it as dying if it has a Destroyed trigger.
  void begin_destruction(Key key, Key former_carrier);
  void finish_destruction(Key key);
  // `key` may be carried or on the ground.
  void destroy_entity(Key key);
  void migrate_entity(Key key);
  void migrate_all_entities();
  void change_resource(std::uint32_t player, ObjectId resource, const BigInteger& amount);
};

template <class Mapped>
Objects get_keys(const std::map<ObjectId, Mapped>& map) {
  Objects objects;
  for (const auto& [object, mapped] : map) objects.push_back(object);
  return objects;
}

std::int64_t saturate(const BigInteger& exact);

// Converts millionths of a second, rounding up.
inline std::int64_t to_milliseconds(std::int64_t millionths) {
  return saturate((BigInteger{millionths} + 999) / 1000);
}

// Returns the position of a reason in the order in which a move tests them.
std::ptrdiff_t get_precedence(Reason reason);

}  // namespace reliquary::model
