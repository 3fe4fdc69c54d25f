// Abilities other than inventories, and the effects and cooldowns that they name.

#include "mod_writer.hpp"

namespace reliquary::test::mod_generator {

// A wide scope reaches all entities of a player.
std::ostream& ModWriter::declare_effect(const std::string& name, const char* parent,
                                        bool may_be_wide) {
  declare_object(name, parent);
  if (!has_feature(Feature::effects)) return *out_;
  Names scopes{"Self", "Self", "UsedItem", "Carrier", "Contents", "Passengers", "Nearby"};
  if (may_be_wide) scopes.append_range(Names{"Owned", "Allied", "Hostile"});
  maybe_write_member(2, "scope", random_.pick_from(scopes));
  maybe_write_condition(4, effect_access);
  return *out_;
}

void ModWriter::write_effects() {
  declare_effect("Flash", "Effect");
  for (const std::string& name : make_names("Mend", 3)) {
    declare_effect(name, "ChangePool") << ", pool: " << random_.pick_from(pools_);
    write_member("amount") << pick_formula(effect_access, -20, 20);
  }
  declare_effect("Pay", "ChangeResource") << ", resource: " << random_.pick_from(resources_);
  write_member("amount") << pick_formula(effect_access, -20, 10);
  for (const std::string& name : make_names("Grant", 3)) {
    declare_effect(name, "GrantBonus") << ", bonus: " << random_.pick_from(boni_);
    if (name == "Grant0") continue;
    write_member("seconds") << random_.pick_from<std::string>(
        {"0.0015", "1", "2", "7.5", pick_formula(effect_access, 1, 4)});
  }
}

void ModWriter::write_item_effects() {
  const auto pick_count = [&] {
    return random_.pick_from<std::string>(
        {"1", "2", "3.5", concatenate({"\"min(3, ", pick_expression(effect_access, 1), ")\""})});
  };
  declare_effect("Dispel", "RevokeBonus");
  write_member("bonus") << random_.pick_from(boni_ + Names{"Buff", "Buff", "Buff", "Bonus"});
  declare_effect("Wear", "ChangeDurability") << ", amount: " << pick_formula(effect_access, -3, 1);
  declare_effect("Consume", "TakeItems", false);
  write_member("items") << format_map(pick_names(item_filters_, 1, 2), pick_count);
  declare_effect("Disarm", "DropItems", false) << ", item: " << random_.pick_from(item_filters_);
  declare_effect("Morph", "TransformEntity", false);
  write_member("into") << random_.pick_from(holders_ + holders_ + tools_ + containers_);
  declare_effect("Kill", "DestroyEntity", false);
  declare_effect("Batch", "EffectList", false) << ", effects: " << format_list(leaf_effects_, 1, 3);
  const auto pick_weight = [&] { return pick_formula(effect_access, 0, 3); };
  declare_effect("Roll", "RandomEffect", false);
  write_member("weights") << format_map(pick_names(leaf_effects_ + Names{"Batch"}, 1, 4),
                                        pick_weight);

  for (const auto& [name, items] : {std::pair{"Loot", counted_}, std::pair{"Gift", items_}}) {
    declare_effect(name, "GiveItems", false);
    write_member("items") << format_map(pick_names(items, 1, 2), pick_count);
    maybe_write_member(4, "on_ground", "true");
  }
  declare_effect("Combine", "ApplyExchange", false);
  write_member("exchange") << random_.pick_from({"Exchange", "Exchange", "Trade0"});
  declare_effect("Lottery", "RandomEffect", false);
  write_member("weights") << format_map({"Gift", "Roll", "Combine"}, pick_weight);
}

// Only `Cooldown0` is never 0 seconds, which makes it a bound on firings.
void ModWriter::write_cooldowns() {
  for (const std::string& name : cooldowns_) {
    declare_object(name, "Cooldown");
    write_member("seconds") << (name == "Cooldown0" ? random_.pick_from({"0.5005", "2", "6"})
                                                    : pick_formula(effect_access, 0, 12));
    maybe_write_member(2, "charges", random_.next_between(1, 3));
  }
}

void ModWriter::write_abilities() {
  declare_object("Attack", "Ability") << ", abstract: true";
  declare_object("Hit", "Signal");
  declare_object("CriticalHit", "Hit");
  for (const std::string& name : filler_abilities_) declare_object(name, "Attack");
  for (int i = 0; i < 4; ++i) {
    declare_object(skills_[i], Names{"Attack", "Ability"} + take_first(skills_, i));
  }
  declare_object("Grab", "PickupItem") << ", item: " << random_.pick_from(item_filters_);
  declare_object("Toss", "DropItem") << ", item: " << random_.pick_from(item_filters_);
  declare_object("Pass", "TransferItem") << ", item: " << random_.pick_from(item_filters_);
  const auto pick_price = [&] { return pick_formula(effect_access, -5, 10); };
  const auto write_restrictions = [&] {
    maybe_write_condition(4, effect_access);
    maybe_write_member(2, "cooldown", random_.pick_from(cooldowns_));
  };
  for (const std::string& name : uses_) {
    declare_object(name, "UseItem")
        << ", item: " << random_.pick_from(item_filters_ + abstract_items_);
    write_member("effects") << format_list(effects_, 0, 3);
    maybe_write_member(2, "consumes", random_.next_between(0, 3));
    maybe_write_member(5, "always", "true");
    if (!has_feature(Feature::costs)) continue;
    write_restrictions();
    maybe_write_member(3, "cost", format_map(pick_names(pools_, 1, 2), [&] {
                         return pick_formula(effect_access, 0, 8);
                       }));
    maybe_write_member(3, "price", format_map(pick_names(resources_, 1, 2), pick_price));
  }
  const auto pick_count = [&] { return random_.pick_from({0, 1, 1, 1, 1, 2, 3}); };
  for (const std::string& name : exchanges_) {
    declare_object(name, "Exchange");
    write_member("takes") << format_map(pick_names(item_filters_, 0, 2), pick_count);
    write_member("gives") << format_map(pick_names(items_, 0, 2), pick_count);
    write_member("price") << format_map(pick_names(resources_, 0, 2), pick_price);
    maybe_write_member(3, "limit", random_.next_between(0, 4));
    if (has_feature(Feature::costs)) write_restrictions();
  }
}

// `conditions` are the alternatives for the members that say when it fires.
void ModWriter::write_trigger(const std::string& name, const Names& conditions,
                              const Names& effects) {
  declare_object(name, "Trigger");
  const std::string condition = random_.pick_from(conditions);
  *out_ << ", " << condition;
  write_member("effects") << format_list(effects, 1, 2);
  maybe_write_member(3, "item", random_.pick_from(item_filters_));
  maybe_write_member(3, "pool", random_.pick_from(pools_));
  maybe_write_condition(3, effect_access);
  if (!condition.contains("cooldown"))
    maybe_write_member(3, "cooldown", random_.pick_from(cooldowns_));
}

void ModWriter::write_triggers() {
  for (const std::string& name : item_triggers_) {
    write_trigger(name, {"event: ItemAdded", "event: ItemRemoved"}, finite_effects_);
  }
  for (const std::string& name : periodic_triggers_) {
    write_trigger(name, {"every: 0.6665", "every: 1", "every: 2"}, finite_effects_);
  }
  write_trigger("OnSpawn", {"event: Spawned"}, finite_effects_);
  write_trigger("OnDeath", {"event: Destroyed"}, finite_effects_);
  write_trigger("OnPool",
                {"event: PoolChanged, cooldown: Cooldown0",
                 "event: PoolEmptied, cooldown: Cooldown0", "event: Signal, cooldown: Cooldown0"},
                finite_effects_);
  write_trigger("OnSignal", {"event: Hit", "event: CriticalHit", "event: ItemUsed"}, effects_);
  write_trigger("OnLoot", {"event: Destroyed", "event: Destroyed", "every: 2"},
                loot_effects_ + loot_effects_ + Names{"Flash"});
  write_trigger("OnCraft", {"event: ItemAdded, cooldown: Cooldown0"},
                select_if(Feature::effects, {"Combine", "Combine"}) + Names{"Pay"});

  // This one feeds itself, and so reaches the limit on firings.
  declare_object("Flux", "Pool");
  declare_object("Drain", "ChangePool") << ", pool: Flux, amount: -1";
  declare_object("OnFlux", "Trigger") << ", event: PoolChanged, pool: Flux, effects: [Drain]";
}

}  // namespace reliquary::test::mod_generator
