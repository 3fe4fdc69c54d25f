#pragma once

#include <reliquary/export.h>

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <reliquary/commands.hpp>
#include <reliquary/events.hpp>
#include <reliquary/expected.hpp>
#include <reliquary/graph.hpp>
#include <reliquary/output.hpp>
#include <reliquary/preview.hpp>
#include <reliquary/queries.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary {

using Bytes = std::vector<std::uint8_t>;

/// What the sender of a packet may do. Every peer must use the same rights for the same packet.
struct PeerRights {
  PlayerId player{};  ///< the sender
  /// By player index: whose holders `player` may take items from, besides their own.
  std::bitset<PlayerId::count> may_take_from{};
  /// A packet with more commands is refused whole.
  std::size_t max_commands = 4096;
};

/// Entities, players and a clock, over the rules of a graph.
///
/// Every function accepts any argument: a command returns a refusal, and a query returns an empty
/// result or 0 for a stale handle, an unknown id or a player above 255. Results are plain values
/// that the caller owns, unless a function says otherwise.
///
/// A world is for one thread at a time, since even reads fill caches; see `prepare_for_readers`.
/// Copies share only immutable data, so each may be on its own thread. A world that was moved from
/// can only be assigned to or destroyed.
class RELIQUARY_API World {
 public:
  /// Creates an empty world. Throws std::logic_error if `graph` comes from a failed load.
  explicit World(const Graph& graph);
  /// Copies the state and the pending events of `other`.
  World(const World& other);
  World(World&& other) noexcept;
  /// Reuses this world's memory, which makes it the cheap way to roll back. If `other` has other
  /// rules, it raises `reloaded`, or `player_boni_changed` for each player with other Techs. Views
  /// that this world has returned stay valid.
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  // Types and fields. Look ids up once: they are valid in every world of the process.

  /// Returns the type with that qualified name or alias, or an invalid id.
  [[nodiscard]] TypeId type(std::string_view qualified_name) const;
  /// Returns the type of an object of `graph()`.
  [[nodiscard]] TypeId type(ObjectId object) const;
  /// Returns the object in `graph()`, or an invalid id if the current rules lack `type`.
  [[nodiscard]] ObjectId get_object(TypeId type) const;
  /// Returns the qualified name: "relics.Monk.Hands". The view never expires.
  [[nodiscard]] std::string_view name(TypeId type) const;
  /// Returns the name without its mod: "Monk.Hands". The view never expires.
  [[nodiscard]] std::string_view short_name(TypeId type) const;
  /// Returns whether `type` is or descends from `ancestor` under the rules of `player`.
  [[nodiscard]] bool is_a(TypeId type, TypeId ancestor, PlayerId player = {}) const;
  /// Returns whether `item` is a concrete item type whose items are entities.
  [[nodiscard]] bool is_unique(TypeId item) const;
  /// Returns the member `name` of `type`, or an invalid id. It serves every type with that member.
  [[nodiscard]] FieldId field(TypeId type, std::string_view name) const;
  /// Returns a member's value under the rules of `player`; it has no value if `type` lacks `field`.
  /// Its texts and collections are valid until this world's next research or reload.
  [[nodiscard]] Value value(PlayerId player, TypeId type, FieldId field) const;
  /// Returns the rules as loaded. The reference is valid until this world's next research or
  /// reload; a copy of the Graph is cheap, and does not expire.
  [[nodiscard]] const Graph& graph() const;
  /// Returns the rules with the research of `player` applied, with the same lifetime.
  [[nodiscard]] const Graph& graph(PlayerId player) const;

  // Commands. A refused command changes nothing.

  /// Applies `command` and returns its result.
  Result apply(const Command& command);
  /// Applies `commands` in order, and writes as many `results` as fit. In a large world this is
  /// faster than single calls.
  void apply(std::span<const Command> commands, std::span<Result> results);
  /// A dry run: returns what `apply` would, without the handle of a new entity. It runs no
  /// trigger, so it cannot foresee that they stop an Advance.
  Result ask(const Command& command) const;
  /// A dry run that also fills `preview` with the changes to `subject`, which are none after a
  /// refusal. It copies only the entities that the command names, with their carriers, contents and
  /// link sources; for Research, Advance and an effect on a Link or on players it copies the
  /// world. It skips each RandomEffect.
  Result preview(const Command& command, Entity subject, Preview& preview) const;

  // The same, without the dispatch on the kind of command.
  Result apply(const Pickup& order);
  Result apply(const Drop& order);
  Result apply(const Transfer& order);
  Result ask(const Transfer& order) const;

  // Shorthands for `apply`. The structs in commands.hpp explain the arguments, and have more.

  Result pickup(Entity holder, Entity pile, std::int64_t count = all) {
    return apply(Pickup{holder, pile, count});
  }
  Result drop(Entity holder, ItemRef item, std::int64_t count = all) {
    return apply(Drop{holder, item, count});
  }
  Result transfer(Entity giver, Entity receiver, ItemRef item, std::int64_t count = all) {
    return apply(Transfer{giver, receiver, item, count});
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): an order, not std::swap
  Result swap(Entity first, ItemRef first_item, Entity second, ItemRef second_item) {
    return apply(Swap{first, first_item, second, second_item});
  }
  Result use(Entity user, ItemRef item, Entity target = {}) {
    return apply(Use{user, item, target});
  }
  Result exchange(Entity customer, Entity vendor, TypeId offer) {
    return apply(Exchange{customer, vendor, offer});
  }
  SpawnResult spawn(TypeId type, PlayerId player = {}, std::int64_t count = 1) {
    return {apply(Spawn{type, player, count})};
  }
  Result give(Entity holder, TypeId item, std::int64_t count = 1) {
    return apply(Give{holder, item, count});
  }
  Result take(Entity holder, ItemRef item, std::int64_t count = all) {
    return apply(Take{holder, item, count});
  }
  Result destroy(Entity entity) { return apply(Destroy{entity}); }
  Result convert(Entity entity, PlayerId player) { return apply(Convert{entity, player}); }
  Result transform(Entity entity, TypeId type) { return apply(Transform{entity, type}); }
  Result research(PlayerId player, TypeId tech) { return apply(Research{player, tech}); }
  Result advance(std::int64_t milliseconds) { return apply(Advance{milliseconds}); }
  /// Applies a SetLink without copying `members`.
  Result set_link(Entity entity, TypeId link, std::span<const Entity> members);

  /// Replaces the rules with `graph`, matching types by qualified name and alias. It is refused
  /// whole if `graph` comes from a failed load or lacks a type that is in use.
  Result reload(const Graph& graph);

  /// Formats `result` for the player: "There is no room for Iron helm in Knight.Head". A type is
  /// shown by its `name` member as loaded, or by its short name if that is empty.
  [[nodiscard]] std::string describe(const Result& result) const;

  // Events.

  /// Returns the pending events. Commands and assignment leave the view unchanged, so a loop over
  /// it may issue commands; their events are returned by the next call. The view is valid until
  /// a later call is followed by `clear_events` or an assignment, or the world is destroyed.
  [[nodiscard]] std::span<const Event> events() const;
  /// Removes the events that the last call of `events` returned, and keeps newer ones. If `events`
  /// was not called since the last `clear_events`, it removes all.
  void clear_events();

  // Entities. Each list is available as a new vector, or written to an Output without allocating;
  // that form returns the size of the whole list.

  /// Returns false if `entity` is empty or stale.
  [[nodiscard]] bool exists(Entity entity) const;
  /// Returns the number of entities, including carried ones.
  [[nodiscard]] std::size_t get_entity_count() const;
  /// All entities, including carried ones, sorted by handle.
  std::size_t get_entities(Output<Entity> out) const;
  [[nodiscard]] std::vector<Entity> get_entities() const;
  /// Returns the concrete type of `entity`.
  [[nodiscard]] TypeId type_of(Entity entity) const;
  /// Returns the player that owns `entity`.
  [[nodiscard]] PlayerId get_owner(Entity entity) const;
  /// Returns how many items `pile` stands for: 1 for a unique item, and 0 if it is no item.
  [[nodiscard]] std::int64_t get_pile_count(Entity pile) const;
  /// Returns the slot that holds `item`, or nullopt if it is on the ground.
  [[nodiscard]] std::optional<ItemLocation> get_item_location(Entity item) const;
  /// Returns the remaining durability, or nullopt if the type of `item` has none.
  [[nodiscard]] std::optional<std::int64_t> get_durability(Entity item) const;
  /// Returns how often `vendor` has made `exchange`.
  [[nodiscard]] std::int64_t get_exchange_count(Entity vendor, TypeId exchange) const;
  /// Returns the game's own 64 bits, which start as 0. They are saved but not hashed.
  [[nodiscard]] std::uint64_t user_value(Entity entity) const;
  /// Replaces them, or returns a refusal if `entity` is stale. It raises no event.
  Result set_user_value(Entity entity, std::uint64_t value);

  /// The active inventories, in the order in which items enter them.
  std::size_t get_inventories(Entity holder, Output<TypeId> out) const;
  [[nodiscard]] std::vector<TypeId> get_inventories(Entity holder) const;
  /// Every slot of `inventory`, free ones too; none if it is not active.
  std::size_t get_slots(Entity holder, TypeId inventory, Output<Slot> out) const;
  [[nodiscard]] std::vector<Slot> get_slots(Entity holder, TypeId inventory) const;
  /// Returns how many of the free slots of `inventory` the `occupies` of held items reserve.
  [[nodiscard]] std::int64_t count_reserved_slots(Entity holder, TypeId inventory) const;
  /// Returns how many items of type `item` or its descendants `holder` has in `inventory`, or by
  /// default in all inventories. The contents of containers are not counted.
  [[nodiscard]] std::int64_t count_items(Entity holder, TypeId item, TypeId inventory = {}) const;

  /// The active abilities: own ones as listed, then those that items enable by qualified name.
  std::size_t get_abilities(Entity entity, Output<TypeId> out) const;
  [[nodiscard]] std::vector<TypeId> get_abilities(Entity entity) const;
  /// Returns the first active ability that is or descends from `ability`, or an invalid id.
  [[nodiscard]] TypeId find_ability(Entity entity, TypeId ability) const;
  /// Returns whether `find_ability` finds one.
  [[nodiscard]] bool has_ability(Entity entity, TypeId ability) const;

  /// The boni in effect on `entity` after `requires`, `max_stacks` and `group` are applied, with
  /// their stacks, sorted by qualified name.
  std::size_t get_boni(Entity entity, Output<TypeCount> out) const;
  [[nodiscard]] std::vector<TypeCount> get_boni(Entity entity) const;
  /// Returns the stacks of `bonus` in that list, or 0.
  [[nodiscard]] std::int64_t get_stack_count(Entity entity, TypeId bonus) const;
  /// The stacks that were granted to `entity` with no timer, wherever they land, sorted likewise.
  std::size_t get_grants(Entity entity, Output<TypeCount> out) const;
  [[nodiscard]] std::vector<TypeCount> get_grants(Entity entity) const;
  /// The running timers, sorted by the effect's qualified name.
  std::size_t get_timers(Entity entity, Output<Timer> out) const;
  [[nodiscard]] std::vector<Timer> get_timers(Entity entity) const;
  /// The stats and pools that `entity` has, in written order.
  std::size_t get_stats(Entity entity, Output<TypeId> out) const;
  [[nodiscard]] std::vector<TypeId> get_stats(Entity entity) const;
  /// Returns `stat` with all boni, or nullopt if `entity` lacks it. For a pool, it is the maximum.
  [[nodiscard]] std::optional<Number> get_stat(Entity entity, TypeId stat) const {
    const std::int64_t millionths = get_stat_millionths(entity, stat);
    return millionths == no_stat ? std::nullopt
                                 : std::optional{Number::from_millionths(millionths)};
  }
  /// Returns the base, the value and each bonus of `stat`, or nullopt if `entity` lacks it. It
  /// allocates.
  [[nodiscard]] std::optional<StatTerms> stat_terms(Entity entity, TypeId stat) const;
  /// Returns the current amount of `pool`, or nullopt if `entity` lacks it.
  [[nodiscard]] std::optional<Number> get_pool(Entity entity, TypeId pool) const;
  /// Returns nullopt if `entity` is stale or `cooldown` is not a concrete Cooldown.
  [[nodiscard]] std::optional<CooldownState> get_cooldown(Entity entity, TypeId cooldown) const;
  /// The members of exactly the Link `link` of `entity`, sorted by handle.
  std::size_t get_link_members(Entity entity, TypeId link, Output<Entity> out) const;
  [[nodiscard]] std::vector<Entity> get_link_members(Entity entity, TypeId link) const;

  /// Evaluates a `formula` member under the rules of the owner of `subjects.self`, and clamps it to
  /// the member's range. Returns nullopt if the member has no value of that type.
  [[nodiscard]] std::optional<Number> evaluate(TypeId type, FieldId field,
                                               const FormulaSubjects& subjects) const;
  /// Evaluates a number or a formula of this world's current rules, such as a value of a map.
  [[nodiscard]] std::optional<Number> evaluate(Value formula,
                                               const FormulaSubjects& subjects) const;

  // Players and the clock.

  /// Returns the sum of all `advance` commands.
  [[nodiscard]] std::int64_t get_time_ms() const;
  /// Returns the team of `player`, which is at first the player's own number.
  [[nodiscard]] std::uint32_t get_team(PlayerId player) const;
  /// Returns the stockpile of `player`, rounded down to millionths.
  [[nodiscard]] Number resource(PlayerId player, TypeId resource) const;
  /// Returns the net income per second.
  [[nodiscard]] Number get_income(PlayerId player, TypeId resource) const;
  /// The items in the inventories of all entities of `player`, sorted by qualified name. It visits
  /// each of those entities, and allocates past 64 item types.
  std::size_t get_player_item_counts(PlayerId player, Output<TypeCount> out) const;
  [[nodiscard]] std::vector<TypeCount> get_player_item_counts(PlayerId player) const;
  /// The Techs of `player`, in research order.
  std::size_t get_techs(PlayerId player, Output<TypeId> out) const;
  [[nodiscard]] std::vector<TypeId> get_techs(PlayerId player) const;

  /// Fills every cache. Until the next non-const call, any number of threads may then call the
  /// const functions.
  void prepare_for_readers();
  /// Allocates memory for `entity_count` entities in all.
  void reserve(std::size_t entity_count);

  // Saves and multiplayer.

  /// Returns a hash of the rules and of all state that decides the future. It is equal on every
  /// machine that runs the same release.
  [[nodiscard]] std::uint64_t hash() const;
  /// Returns nullopt if both worlds have the same hashed state.
  [[nodiscard]] std::optional<Difference> first_difference(const World& other) const;

  /// Returns the whole state except for pending events.
  [[nodiscard]] Bytes save() const;
  /// Writes `save()` to `path`. After an error the old file is unchanged.
  Expected<void> save_file(const std::string& path) const;
  /// Returns the saved world under the rules of `graph`. If those have changed since, its events
  /// report what spilled.
  static Expected<World> open(const Graph& graph, std::span<const std::uint8_t> save);
  /// The same for the file at `path`.
  static Expected<World> open_file(const Graph& graph, const std::string& path);
  /// Replaces this world's state with the saved one, under the current rules, as an assignment
  /// does. After an error the world is unchanged.
  Expected<void> load_save(std::span<const std::uint8_t> save);
  /// The same for the file at `path`.
  Expected<void> load_save_file(const std::string& path);

  /// Returns a portable packet for the network or a replay. Throws std::length_error if `decode`
  /// would refuse it as too large: over `max_packet_commands` commands, 65,536 types or 64 MiB.
  [[nodiscard]] Bytes encode(std::span<const Command> commands) const;
  /// Returns the commands of a packet, which may be of any kind. It refuses a packet of more than
  /// `max_commands` commands before it reads any of them.
  Expected<std::vector<Command>> decode(std::span<const std::uint8_t> packet,
                                        std::size_t max_commands = max_packet_commands) const;
  /// Returns a refusal with `Reason::forbidden` unless `command` is an order, its actor belongs to
  /// `rights.player`, and it takes items only where `rights` allow. It tests nothing else.
  Result check_rights(const Command& command, const PeerRights& rights) const;
  /// Decodes a peer's packet, and applies each command that passes `check_rights` at its turn.
  /// Returns one result per command, or an error and no change if the packet is malformed.
  Expected<std::vector<Result>> apply_packet(std::span<const std::uint8_t> packet,
                                             const PeerRights& rights);

  /// Checks every internal invariant, in a time proportional to the size of `world`. An error
  /// describes a defect of the library. For tests and debugging.
  friend RELIQUARY_API Expected<void> validate_world(const World& world);

 private:
  // Compilers return an optional through memory, which costs as much as the read itself.
  static constexpr std::int64_t no_stat = INT64_MIN;
  [[nodiscard]] std::int64_t get_stat_millionths(Entity entity, TypeId stat) const;

  explicit World(std::unique_ptr<detail::WorldData> data);

  std::unique_ptr<detail::WorldData> data_;
};

RELIQUARY_API Expected<void> validate_world(const World& world);

}  // namespace reliquary
