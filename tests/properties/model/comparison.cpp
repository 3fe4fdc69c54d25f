#include "comparison.hpp"

#include "evaluator.hpp"
#include "properties/checks/format.hpp"
#include "properties/checks/violation.hpp"
#include "support/random_commands.hpp"

namespace reliquary::model {
namespace {

class Comparison {
 public:
  Comparison(const State& state, const World& world) : state_{state}, world_{world} {}

  void compare_player(PlayerId player) {
    const auto require_same = [&](bool condition, const char* description) {
      test::require(condition, "the model differs in the {} of player {}", description,
                    player.index);
    };
    std::map<ObjectId, BigInteger> income = evaluator_.compute_income(player.index);
    for (const TypeId type : test::find_concrete_types(world_, builtin::resource)) {
      const ObjectId resource = world_.get_object(type);
      require_same(
          world_.resource(player, type).millionths == state_.get_stockpile(player.index, resource),
          "stockpile");
      require_same(world_.get_income(player, type).millionths == saturate(income[resource]),
                   "income");
    }
    Counts item_counts;
    for (const auto& [key, entity] : state_.entities) {
      if (entity.owner != player.index) continue;
      for (const auto& [item, count] : count_held_items(entity)) item_counts[item] += count;
    }
    require_same(world_.get_player_item_counts(player) == to_type_counts(item_counts),
                 "item counts");
    require_same(world_.get_team(player) == state_.get_team(player.index), "team");
    const bool known = state_.players.contains(player.index);
    require_same(world_.get_techs(player) ==
                     to_types(known ? state_.players.at(player.index).techs : Objects{}),
                 "techs");
  }

  void compare_entity(Key key, const ModelEntity& entity) {
    const Entity handle = entity.handle;
    require_same(entity, world_.type_of(handle) == world_.type(entity.type), "type");
    require_same(entity, world_.get_owner(handle).index == entity.owner, "owner");
    require_same(entity, world_.get_pile_count(handle) == entity.count, "count");
    require_same(entity, world_.get_durability(handle) == entity.durability, "durability");
    require_same(entity, world_.get_item_location(handle) == get_item_location(key), "carrier");
    for (const auto& [offer, exchange_count] : entity.exchange_counts) {
      require_same(entity, world_.get_exchange_count(handle, world_.type(offer)) == exchange_count,
                   "exchange counts");
    }
    compare_inventories(entity);
    compare_abilities(entity);
    compare_timers(entity);
    compare_links(entity);
    compare_cooldowns(entity);
    compare_stats(key, entity);
  }

 private:
  void require_same(const ModelEntity& entity, bool condition, std::string_view description) const {
    if (condition) return;
    throw test::Violation{std::format(
        "the model differs in the {} of {}, which in the world is\n{}", description,
        test::format_handle(entity.handle), test::format_entity(world_, entity.handle))};
  }

  [[nodiscard]] std::vector<TypeId> to_types(const Objects& objects) const {
    std::vector<TypeId> types;
    for (const ObjectId object : objects) types.push_back(world_.type(object));
    return types;
  }

  [[nodiscard]] std::vector<TypeCount> to_type_counts(const Counts& counts) const {
    std::vector<TypeCount> type_counts;
    for (const ObjectId object : state_.base_rules.sort_by_name(get_keys(counts))) {
      type_counts.push_back({world_.type(object), counts.at(object)});
    }
    return type_counts;
  }

  static Counts count_held_items(const ModelEntity& holder) {
    Counts counts;
    for (const auto& [inventory, slots] : holder.contents) {
      for (const Stack& stack : slots) {
        if (stack.item) counts[stack.item] += stack.count;
      }
    }
    return counts;
  }

  [[nodiscard]] std::optional<ItemLocation> get_item_location(Key key) const {
    const std::optional<Location> location = state_.find_location(key);
    if (!location) return std::nullopt;
    return ItemLocation{state_.entities.at(location->holder).handle,
                        world_.type(location->inventory),
                        static_cast<std::uint32_t>(location->slot)};
  }

  void compare_inventories(const ModelEntity& entity) const {
    const Rules& rules = state_.get_rules(entity);
    const Objects active = state_.get_inventories(entity);
    require_same(entity, world_.get_inventories(entity.handle) == to_types(active), "inventories");
    Counts reserved_slots;
    for (const Reservation& reservation : state_.get_reservations(entity)) {
      reserved_slots[reservation.target] += reservation.slot_count;
    }
    for (const ObjectId inventory : active) {
      require_same(entity,
                   world_.count_reserved_slots(entity.handle, world_.type(inventory)) ==
                       reserved_slots[inventory],
                   "reserved slots");
      std::vector<Slot> slots(rules.get_amount(inventory, member::inventory_slots));
      const Slots& stacks = entity.get_slots(inventory);
      for (std::size_t i = 0; i < stacks.size(); ++i) {
        const auto& [item, count, unique] = stacks[i];
        if (!item) continue;
        slots.at(i) = {world_.type(item), count,
                       unique == 0 ? Entity{} : state_.entities.at(unique).handle,
                       world_.type(rules.find_entry(inventory, item)),
                       rules.get_items_per_slot(inventory, item)};
      }
      if (world_.get_slots(entity.handle, world_.type(inventory)) != slots) {
        require_same(entity, false,
                     std::format("{} ({})", rules.graph().name(inventory),
                                 test::format_slots(world_, slots)));
      }
    }
    Counts with_subtypes;
    for (const auto& [item, count] : count_held_items(entity)) {
      for (const ObjectId type : rules.graph().linearization(item)) {
        if (rules.is_a(type, builtin::item)) with_subtypes[type] += count;
      }
    }
    for (const auto& [type, count] : with_subtypes) {
      require_same(entity, world_.count_items(entity.handle, world_.type(type)) == count, "counts");
    }
  }

  void compare_abilities(const ModelEntity& entity) const {
    const Objects active = state_.get_abilities(entity);
    require_same(entity, world_.get_abilities(entity.handle) == to_types(active), "abilities");
    for (const ObjectId kind : {builtin::inventory, builtin::use_item, builtin::drop_item}) {
      bool has = false;
      for (const ObjectId ability : active) has |= state_.base_rules.is_a(ability, kind);
      require_same(entity, world_.has_ability(entity.handle, world_.type(kind)) == has,
                   "kinds of ability");
    }
  }

  void compare_timers(const ModelEntity& entity) const {
    std::vector<Timer> timers;
    for (const ObjectId effect : state_.base_rules.sort_by_name(get_keys(entity.timers))) {
      const auto [bonus, expiry_time_ms] = entity.timers.at(effect);
      timers.push_back({world_.type(effect), world_.type(bonus), expiry_time_ms});
    }
    require_same(entity, world_.get_timers(entity.handle) == timers, "timers");
  }

  void compare_links(const ModelEntity& entity) const {
    for (const auto& [link, members] : entity.links) {
      std::vector<Entity> handles;
      for (const Key key : state_.sort_by_handle({members.begin(), members.end()})) {
        handles.push_back(state_.entities.at(key).handle);
      }
      require_same(entity, world_.get_link_members(entity.handle, world_.type(link)) == handles,
                   "links");
    }
  }

  void compare_cooldowns(const ModelEntity& entity) const {
    for (const TypeId type : cooldowns_) {
      const ObjectId cooldown = world_.get_object(type);
      const SpentCharges spent = entity.cooldowns.contains(cooldown)
                                     ? entity.cooldowns.at(cooldown)
                                     : SpentCharges{.return_time_ms = state_.time_ms};
      const std::int64_t max_charges =
          state_.get_rules(entity).get_amount(cooldown, member::cooldown_charges);
      const auto actual = world_.get_cooldown(entity.handle, type).value();
      require_same(entity,
                   actual.charges == std::max<std::int64_t>(0, max_charges - spent.count) &&
                       (actual.remaining_ms == spent.return_time_ms - state_.time_ms),
                   "cooldowns");
    }
  }

  void compare_stats(Key key, const ModelEntity& entity) {
    const Rules& rules = state_.get_rules(entity);
    const Counts boni = evaluator_.get_boni(key);
    require_same(entity, world_.get_boni(entity.handle) == to_type_counts(boni), "boni");
    for (const auto& [stat, base] : rules.get_map(entity.type, member::game_entity_stats)) {
      const TypeId type = world_.type(stat);
      const Number value = Number::from_millionths(*evaluator_.get_stat(key, stat));
      require_same(entity, world_.get_stat(entity.handle, type) == value,
                   std::format("{} ({})", rules.graph().name(stat), to_string(value)));
      const std::optional<Number> pool = world_.get_pool(entity.handle, type);
      require_same(entity,
                   pool.value_or(Number::from_millionths(-1)).millionths ==
                       evaluator_.get_pool_amount(key, stat).value_or(-1),
                   "pools");
      Counts terms = boni;
      std::erase_if(terms, [&, stat = stat](const auto& term) {
        return rules.get_object(term.first, member::stat_bonus_stat) != stat;
      });
      const StatTerms terms_result = world_.stat_terms(entity.handle, type).value();
      std::vector<TypeCount> listed;
      listed.reserve(terms_result.terms.size());
      for (const StatTerm& term : terms_result.terms) {
        const bool is_equipment = !rules.is_a(world_.get_object(term.bonus), builtin::bonus);
        if (!is_equipment) listed.push_back({term.bonus, term.stacks});
      }
      require_same(entity,
                   terms_result.base.millionths == base && terms_result.value == value &&
                       listed == to_type_counts(terms),
                   "terms");
    }
  }

  const State& state_;
  const World& world_;
  Evaluator evaluator_{state_};
  std::vector<TypeId> cooldowns_ = test::find_concrete_types(world_, builtin::cooldown);
};

}  // namespace

void compare_state(const State& state, const World& world) {
  Comparison comparison{state, world};
  for (const auto& [key, entity] : state.entities) comparison.compare_entity(key, entity);
  for (const PlayerId player : test::used_players) comparison.compare_player(player);
  test::require(
      world.get_entity_count() == state.entities.size() && world.get_time_ms() == state.time_ms,
      "the model differs in the clock or the number of entities");
}

}  // namespace reliquary::model
