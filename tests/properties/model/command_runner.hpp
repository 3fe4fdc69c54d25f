#pragma once

#include <deque>
#include <functional>
#include <reliquary/world.hpp>

#include "evaluator.hpp"
#include "state.hpp"

namespace reliquary::model {

// Thrown by a refused command, whose state is then discarded.
struct Refusal {
  Reason reason;
};

struct Outcome {
  std::int64_t moved = 0;
  Reason reason = Reason::none;  // why the next item did not move
  std::int64_t amount = 0;       // the millionths that were added to a pool or stockpile
};

// Items as a command names them, among the inventories that they may leave.
struct Source {
  Key holder = 0;
  Objects inventories{};
  ObjectId item{};  // invalid for an empty slot
  Key unique = 0;
  std::optional<std::size_t> slot{};
  bool includes_descendants = false;
  bool respects_locks = true;
};

// Executes one command with its effects and triggers, testing the refusal reasons in their
// documented order. `world` only maps between type ids and objects.
class CommandRunner {
 public:
  CommandRunner(const State& initial_state, const World& world)
      : initial_state_{initial_state}, state_{initial_state}, world_{world} {}

  State& state() { return state_; }
  // Game-defined effects and dropped firings change no state, so they are listed here.
  [[nodiscard]] const std::vector<Event>& get_notifications() const { return notifications_; }

  Outcome run_command(const Command& command);
  Outcome reload(const Graph& graph);

 private:
  // orders.cpp
  Outcome execute(const Pickup& order);
  Outcome execute(const Drop& order);
  Outcome execute(const Transfer& order);
  Outcome execute(const Swap& order);
  Outcome execute(const Use& order);
  Outcome execute(const Exchange& order, bool is_order = true);
  [[nodiscard]] EntryCondition make_entry_condition(Key holder, const Stack& item) const;
  Outcome transfer_items(const Source& from, Key receiver, const Objects& into, std::int64_t count);
  void consume_used_items(const Source& from, ObjectId user_type,
                          const std::vector<Stack>& planned);
  Stack take_exchange_items(Key customer, std::vector<Amount> takes,
                            const std::vector<Source>& named_items);
  void require_affordable(Key payer, const std::vector<Amount>& cost,
                          const std::vector<Amount>& price) const;

  // game_commands.cpp
  Outcome execute(const Spawn& command);
  Outcome execute(const Give& command);
  Outcome execute(const Take& command);
  Outcome execute(const Merge& command);
  Outcome execute(const SwapSlots& command);
  Outcome execute(const Grant& command);
  Outcome execute(const Revoke& command);
  Outcome execute(const ChangeDurability& command);
  Outcome execute(const ChangePool& command);
  Outcome execute(const ChangeResource& command);
  Outcome execute(const Destroy& command);
  Outcome execute(const Convert& command);
  Outcome execute(const Transform& command);
  Outcome execute(const Research& command);
  Outcome execute(const SetTeam& command);
  Outcome execute(const SetLink& command);
  Outcome execute(const SetSeed& command);

  // effects.cpp
  Outcome execute(const ApplyEffect& command);
  void run_effects(const Objects& effects, const Context& context);
  void run_effect_action(ObjectId effect, const Context& context);
  void give_items(Key recipient, ObjectId item, std::int64_t count, bool on_ground);
  void drop_items(Key holder, ObjectId type);
  void run_random_effect(ObjectId effect, const Context& context);
  [[nodiscard]] bool would_have_effect(ObjectId effect, const Context& context) const;
  // Returns an empty outcome, and restores the state, if `command` throws a Refusal.
  Outcome try_command(const std::function<Outcome()>& command);

  // triggers.cpp
  struct Firing {
    ObjectId trigger{};  // invalid for the end of the dying `context.self`
    Context context{};
    std::optional<std::size_t> root{};  // in `firing_budgets_`
    bool is_root = false;
  };
  Outcome execute(const SendSignal& command);
  Outcome execute(const Advance& command);
  void run_instant();
  void finish_step();
  void queue_firing(ObjectId trigger, const Context& context);
  void fire_trigger(const Firing& firing);
  void run_queued_firings();
  // `rules` are those of the ability's owner. An invalid `cooldown` always has a charge.
  [[nodiscard]] bool has_charge(Key key, const Rules& rules, ObjectId cooldown) const;
  [[nodiscard]] std::int64_t evaluate_cooldown_ms(ObjectId cooldown, const Context& context) const;
  void spend_charge(Key key, ObjectId cooldown, std::int64_t duration_ms);

  // command_runner.cpp
  static void require(bool condition, Reason reason = Reason::invalid) {
    if (!condition) throw Refusal{reason};
  }
  static void require(Reason reason) { require(reason == Reason::none, reason); }
  static void require_count(std::int64_t count) { require(count >= 1 || count == all); }
  // Calls `move_one` up to `count` times, or `available_count` times if `count` is `all`.
  static Outcome repeat_move(std::int64_t count, std::int64_t available_count, bool exact,
                             const std::function<Reason()>& move_one);

  // These throw a Refusal with `invalid` for a bad argument.
  [[nodiscard]] Key resolve_entity(Entity handle) const;
  [[nodiscard]] ObjectId resolve_type(TypeId type, ObjectId base) const;
  [[nodiscard]] static std::uint32_t resolve_player(PlayerId player);
  [[nodiscard]] Objects get_inventories(Key holder, TypeId named) const;
  [[nodiscard]] Source resolve_source(Key holder, const ItemRef& item, TypeId from) const;

  [[nodiscard]] auto& get_entity(this auto& self, Key key) { return self.state_.entities.at(key); }
  [[nodiscard]] const Rules& get_rules(Key key) const {
    return state_.get_rules(state_.entities.at(key));
  }
  [[nodiscard]] std::int64_t evaluate_member(ObjectId object, MemberId member,
                                             const Context& context) const {
    return Evaluator{state_}.evaluate_member(object, member, context);
  }
  [[nodiscard]] bool is_counted_pile(Key key) const;
  void require_on_ground(std::initializer_list<Key> keys) const;
  void require_ability(Key actor, ObjectId kind, MemberId filter, ObjectId item) const;
  void require_no_inventory_in_use(std::initializer_list<Key> holders) const;

  // Returns the stacks of `source` that may leave, in removal order.
  [[nodiscard]] std::vector<Location> find_stacks(const Source& source) const;
  [[nodiscard]] const Stack& get_stack(const Location& location) const;
  [[nodiscard]] std::int64_t count_removable(const Source& source) const;
  // Includes the locked items.
  [[nodiscard]] std::int64_t count_held(Source source) const;
  // Returns `none` if an item of `source` may leave, and otherwise `missing` or `locked`.
  [[nodiscard]] Reason check_removable(const Source& source) const;
  // Destroys the `count` items whose loss costs least, and returns them. It repairs no inventory.
  std::vector<Stack> destroy_items(const Source& source, std::int64_t count);
  // A pile whose items move elsewhere fires no Destroyed trigger.
  void shrink_pile(Key pile, std::int64_t count, bool are_items_moved);
  void wear_item(Key item, const BigInteger& amount);
  // Returns the amount that was added.
  std::int64_t change_pool(Key key, ObjectId pool, std::int64_t amount);

  const State& initial_state_;
  State state_;
  const World& world_;
  std::deque<Firing> firing_queue_;
  std::vector<int> firing_budgets_;
  std::optional<std::size_t> current_root_;
  std::vector<Event> notifications_;
};

}  // namespace reliquary::model
