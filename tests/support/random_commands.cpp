#include "random_commands.hpp"

#include <algorithm>
#include <limits>
#include <reliquary/builtin.hpp>

namespace reliquary::test {
namespace {

void sort_types_by_name(const World& world, std::vector<TypeId>& types) {
  std::ranges::sort(types, {}, [&](TypeId type) { return world.name(type); });
}

}  // namespace

// Generates one command. Arguments are in braced lists, which are evaluated in order.
class RandomCommands::Generator {
 public:
  Generator(RandomCommands& owner, const World& world)
      : owner_{owner}, random_{owner.random_}, types_{owner.types_}, world_{world} {}

  Command generate_command() {
    if (random_.next_one_in(16)) owner_.old_handle_ = random_.pick_from(entities_);
    // A quarter of the commands for each multiple of the target, so the count cannot diverge.
    const std::size_t target = owner_.target_entity_count_;
    if (random_.next() % 4 < entities_.size() / target) {
      return Destroy{random_.next_one_in(4) ? pick_any_entity() : pick_pile()};
    }
    if (entities_.size() < target / 2 && random_.next_one_in(3)) return generate_spawn();
    const int roll = random_.next_below(116);
    if (roll >= 100) return generate_mechanics_command(roll - 100);
    return roll < 55 ? generate_order(roll) : generate_game_command(roll - 55);
  }

 private:
  static constexpr std::int64_t max_int = std::numeric_limits<std::int64_t>::max();

  Command generate_order(int roll) {
    const Entity holder = pick_holder();
    if (roll < 1) {
      const Entity pile = pick_pile();
      return Pickup{pile, pile};
    }
    if (roll < 11) {
      return Pickup{holder, pick_pile(), pick_count(), pick_inventory(holder), pick_exact()};
    }
    if (roll < 17) {
      return Drop{holder, pick_held_item(holder), pick_count(), pick_inventory(holder),
                  pick_exact()};
    }
    if (roll < 30) return generate_transfer(holder);
    if (roll < 36) {
      const Entity other = random_.next_one_in(6) ? holder : pick_holder();
      return Swap{holder, pick_held_item(holder), other, pick_held_item(other)};
    }
    if (roll < 46) {
      return Use{holder, random_.next_one_in(5) ? ItemRef{pick_pile()} : pick_held_item(holder),
                 random_.next_one_in(3) ? pick_any_entity() : Entity{},
                 random_.next_one_in(4) ? pick_ability(holder, types_.uses) : TypeId{}};
    }
    return generate_exchange(holder);
  }

  Command generate_transfer(Entity giver) {
    const bool is_internal = random_.next_one_in(4);
    const Entity receiver = is_internal ? giver : pick_holder();
    const int odds = is_internal ? 2 : 6;
    return Transfer{giver,
                    receiver,
                    pick_held_item(giver),
                    pick_count(),
                    should_be_invalid() ? pick_any_entity()
                                        : random_.pick_from({Entity{}, Entity{}, giver, receiver}),
                    pick_inventory(giver, odds),
                    pick_inventory(receiver, odds),
                    pick_exact()};
  }

  Command generate_exchange(Entity customer) {
    const Entity vendor = random_.next_one_in(3) ? customer : pick_holder();
    Exchange order{customer, vendor, pick_ability(vendor, types_.exchanges)};
    const ObjectId offer = world_.get_object(order.exchange);
    if (!offer) return order;
    const Graph& graph = world_.graph();
    const auto takes = graph.value(offer, builtin::member::exchange_takes).as_map();
    const std::vector<ItemRef> candidates = list_held_items(customer, [&](TypeId item) {
      return std::ranges::any_of(takes, [&](const MapEntry& entry) {
        return graph.is_a(world_.get_object(item), entry.key.as_object());
      });
    });
    for (int count = random_.pick_from({0, 1, 1, 2}); count > 0; --count) {
      const ItemRef item =
          random_.next_one_in(12) ? pick_held_item(customer) : random_.pick_from(candidates);
      order.items[random_.next() % order.items.size()] = item;
    }
    return order;
  }

  Command generate_game_command(int roll) {
    if (roll < 3) return generate_spawn();
    if (roll < 21) {
      const Entity holder = random_.next_one_in(5) ? pick_carried_container() : pick_holder();
      if (roll < 16) {
        return Give{holder, pick_type(types_.items), pick_amount(), pick_inventory(holder),
                    pick_exact()};
      }
      if (roll < 19) {
        return Take{holder, pick_held_item(holder), pick_count(), pick_inventory(holder),
                    pick_exact()};
      }
      return SwapSlots{holder, pick_inventory(holder, 1), pick_slot(), pick_slot()};
    }
    if (roll < 23) return generate_pile_command();
    if (roll < 25) return Grant{pick_any_entity(), pick_type(types_.boni), pick_amount()};
    if (roll < 27) return generate_revoke();
    if (roll < 29) {
      return ChangeDurability{pick_durable_item(),
                              should_be_invalid() ? pick_extreme() : random_.next_between(-2, 3)};
    }
    if (roll < 32) {
      return ChangePool{pick_holder(), pick_type(types_.pools), pick_number(), pick_exact()};
    }
    if (roll < 34) {
      return ChangeResource{pick_player(), pick_type(types_.resources), pick_number(),
                            pick_exact()};
    }
    if (roll < 35) return Destroy{pick_any_entity()};
    if (roll < 37) return Convert{pick_any_entity(), pick_player()};
    if (roll < 40) {
      const Entity entity = pick_any_entity();
      return Transform{
          entity, pick_type(world_.get_pile_count(entity) > 0 ? types_.items : types_.holders)};
    }
    if (roll < 41 && random_.next_one_in(2))
      return Research{pick_player(), pick_type(types_.techs)};
    return Advance{pick_duration_ms()};
  }

  Command generate_mechanics_command(int roll) {
    if (roll < 1) return SetSeed{random_.next_one_in(2) ? pick_extreme() : pick_amount()};
    if (roll < 3) return SetTeam{pick_player(), pick_player().index};
    const Entity entity = random_.next_one_in(3) ? pick_any_entity() : pick_holder();
    if (roll < 7) {
      SetLink command{entity, pick_type(types_.links), {}};
      for (int count = random_.next_below(5); count > 0; --count) {
        command.members.push_back(random_.next_one_in(2) ? pick_any_entity() : pick_holder());
      }
      return command;
    }
    const Entity target = random_.next_one_in(2) ? pick_any_entity() : Entity{};
    if (roll < 10) return SendSignal{entity, pick_type(types_.signals), target};
    return ApplyEffect{entity, pick_type(types_.effects), target};
  }

  Command generate_spawn() {
    if (random_.next_one_in(2)) {
      return Spawn{pick_type(types_.holders), pick_player(),
                   should_be_invalid() ? pick_extreme() : 1};
    }
    return Spawn{pick_type(types_.items), pick_player(),
                 random_.next_one_in(2) ? 1 : pick_amount()};
  }

  Command generate_pile_command() {
    const Entity pile = pick_pile();
    const TypeId type = world_.type_of(pile);
    if (random_.next_one_in(4)) return Take{pile, type, pick_count(), {}, pick_exact()};
    return Merge{pile, pick_entity([&](Entity other) {
                   return other != pile && world_.type_of(other) == type;
                 }),
                 pick_count(), pick_exact()};
  }

  Command generate_revoke() {
    const Entity entity = pick_any_entity();
    const TypeId bonus = random_.pick_from(world_.get_boni(entity)).type;
    return Revoke{entity, bonus ? bonus : pick_type(types_.boni), pick_count(), pick_exact()};
  }

  bool should_be_invalid() { return random_.next_one_in(50); }
  bool pick_exact() { return random_.next_one_in(6); }
  std::int64_t pick_extreme() {
    return random_.pick_from<std::int64_t>(
        {0, -1, 1'000'000'000, 1LL << 32, max_int, -max_int, all});
  }
  std::int64_t pick_amount() {
    return should_be_invalid() ? pick_extreme() : random_.pick_from({1, 1, 1, 2, 2, 3, 5, 9});
  }
  std::int64_t pick_count() { return random_.next_one_in(2) ? all : pick_amount(); }
  std::uint32_t pick_slot() {
    return should_be_invalid() ? random_.pick_from({4096U, 1U << 31})
                               : random_.pick_from({0U, 0U, 1U, 1U, 2U, 3U});
  }
  Number pick_number() {
    return Number::from_millionths(
        should_be_invalid() ? pick_extreme() : random_.next_between(-25'000'000, 25'000'000));
  }
  PlayerId pick_player() {
    return PlayerId{should_be_invalid() ? random_.pick_from({255U, 256U, ~0U})
                                        : random_.pick_from({0U, 1U, 1U, 2U})};
  }
  std::int64_t pick_duration_ms() {
    if (!should_be_invalid()) return random_.pick_from({0, 1, 16, 333, 1000, 1000, 2500});
    // The clock must not reach its maximum, after which no timer would expire.
    // Periodic triggers make the cost of an advance proportional to its length.
    return random_.pick_from<std::int64_t>({-1, all, types_.triggers.empty() ? 1LL << 36 : 5000,
                                            world_.get_time_ms() > 0 ? max_int : 1});
  }

  TypeId pick_type(const std::vector<TypeId>& valid_types) {
    if (!should_be_invalid()) return random_.pick_from(valid_types);
    return random_.pick_from({random_.pick_from(types_.all), TypeId{}, TypeId{1U << 30}});
  }

  // Returns the first entity after a random index that satisfies `predicate`, or else any.
  Entity pick_entity(auto predicate) {
    if (should_be_invalid() || entities_.empty()) {
      return random_.pick_from({owner_.old_handle_, random_.pick_from(entities_), Entity{},
                                Entity{~0U, 1}, Entity{0, ~0U}});
    }
    const std::size_t start = random_.next() % entities_.size();
    for (std::size_t i = 0; i < entities_.size(); ++i) {
      const Entity entity = entities_[(start + i) % entities_.size()];
      if (predicate(entity)) return entity;
    }
    return entities_[start];
  }
  Entity pick_any_entity() {
    return pick_entity([](Entity) { return true; });
  }
  Entity pick_pile() {
    return pick_entity([&](Entity entity) {
      return world_.get_pile_count(entity) > 0 && !world_.get_item_location(entity);
    });
  }
  Entity pick_durable_item() {
    return pick_entity([&](Entity entity) { return world_.get_durability(entity).has_value(); });
  }
  Entity pick_carried_container() {
    return pick_entity([&](Entity entity) {
      return world_.get_item_location(entity) && !world_.get_inventories(entity).empty();
    });
  }
  Entity pick_holder() {
    const bool may_be_item = random_.next_one_in(4);
    return pick_entity([&](Entity entity) {
      if (world_.get_pile_count(entity) == 0) return true;
      return may_be_item && !world_.get_item_location(entity) &&
             !world_.get_inventories(entity).empty();
    });
  }

  // Returns a valid id with a probability of 1 / `odds`.
  TypeId pick_inventory(Entity holder, int odds = 6) {
    if (!random_.next_one_in(odds)) return {};
    return random_.next_one_in(12) ? pick_type(types_.inventories)
                                   : random_.pick_from(world_.get_inventories(holder));
  }

  TypeId pick_ability(Entity entity, const std::vector<TypeId>& candidates) {
    std::vector<TypeId> active = world_.get_abilities(entity);
    std::erase_if(active, [&](TypeId type) { return !std::ranges::contains(candidates, type); });
    return pick_type(active.empty() || random_.next_one_in(10) ? candidates : active);
  }

  // Returns each stack whose type satisfies `predicate`, in every form of ItemRef.
  std::vector<ItemRef> list_held_items(Entity holder, auto predicate) const {
    std::vector<ItemRef> items;
    for (const TypeId inventory : world_.get_inventories(holder)) {
      const std::vector<Slot> slots = world_.get_slots(holder, inventory);
      for (std::uint32_t i = 0; i < slots.size(); ++i) {
        if (slots[i].count == 0 || !predicate(slots[i].item)) continue;
        items.emplace_back(inventory, i);
        items.emplace_back(slots[i].item);
        items.push_back(slots[i].entity ? ItemRef{slots[i].entity} : ItemRef{slots[i].item});
      }
    }
    return items;
  }

  ItemRef pick_held_item(Entity holder) {
    if (should_be_invalid()) return pick_any_entity();
    if (should_be_invalid()) return ItemRef{pick_inventory(holder, 1), pick_slot()};
    const std::vector<ItemRef> items = list_held_items(holder, [](TypeId) { return true; });
    return items.empty() || random_.next_one_in(16) ? ItemRef{pick_type(types_.items)}
                                                    : random_.pick_from(items);
  }

  RandomCommands& owner_;
  Random& random_;
  const Types& types_;
  const World& world_;
  std::vector<Entity> entities_ = world_.get_entities();
};

std::vector<TypeId> find_concrete_types(const World& world, ObjectId base) {
  const Graph& graph = world.graph();
  std::vector<TypeId> types;
  for (ObjectId object{0}; object.index < graph.object_count(); ++object.index) {
    if (graph.is_a(object, base) && !graph.is_abstract(object)) types.push_back(world.type(object));
  }
  sort_types_by_name(world, types);
  return types;
}

RandomCommands::RandomCommands(const World& world, std::uint64_t seed,
                               std::size_t target_entity_count)
    : random_{seed},
      target_entity_count_{target_entity_count},
      types_{.all = {},
             .holders = find_concrete_types(world, builtin::game_entity),
             .items = find_concrete_types(world, builtin::item),
             .inventories = find_concrete_types(world, builtin::inventory),
             .uses = find_concrete_types(world, builtin::use_item),
             .exchanges = find_concrete_types(world, builtin::exchange),
             .boni = find_concrete_types(world, builtin::bonus),
             .pools = find_concrete_types(world, builtin::pool),
             .resources = find_concrete_types(world, builtin::resource),
             .techs = find_concrete_types(world, builtin::tech),
             .links = find_concrete_types(world, builtin::link),
             .signals = find_concrete_types(world, builtin::signal),
             .effects = find_concrete_types(world, builtin::effect),
             .triggers = find_concrete_types(world, builtin::trigger)} {
  std::erase_if(types_.signals,
                [&](TypeId type) { return builtin::is_builtin(world.get_object(type)); });
  std::erase_if(types_.holders,
                [&](TypeId type) { return world.is_a(type, world.type(builtin::item)); });
  for (std::uint32_t i = 0; i < world.graph().object_count(); ++i) {
    types_.all.push_back(world.type(ObjectId{i}));
  }
  sort_types_by_name(world, types_.all);
}

Command RandomCommands::generate_command(const World& world) {
  return Generator{*this, world}.generate_command();
}

}  // namespace reliquary::test
