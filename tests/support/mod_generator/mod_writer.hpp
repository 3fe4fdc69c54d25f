#pragma once

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "support/random.hpp"
#include "support/random_mod.hpp"

namespace reliquary::test::mod_generator {

using Names = std::vector<std::string>;

Names make_names(const std::string& prefix, int count);
Names operator+(Names left, const Names& right);
Names take_first(const Names& names, int count);
// The elements of a braced list are evaluated in order, unlike the operands of `+`.
std::string concatenate(std::initializer_list<std::string> parts);

// The runtime stores small holders, and the first few abilities and stats, inline.
enum class Layout {
  compact,  // one small inventory a holder, and mostly plain boni
  nested,   // inventories that enable each other
  wide      // the same, with filler that pushes them past 64 abilities, 16 stats and 64 slots
};

// The runtime skips the work for features that a mod lacks, and the work for one feature can hide
// an omission in another. So most mods have a random subset.
enum class Feature {
  equipment,
  reservations,
  entry_conditions,
  formulas,
  amount_terms,
  carrier_terms,
  total_terms,
  carrier_scope,
  contents_scope,
  team_scopes,
  link_scopes,
  effects,
  triggers,
  costs,
};

// What a formula may read. Stats are ordered, and a bonus reads only earlier ones than its own, so
// no revision or Tech can create a cycle.
struct FormulaAccess {
  int stat_count = 0;
  bool reads_own_stat = false;  // the next stat, of the carrier or as a total
  bool reads_marks = false;     // `stacks(Mark)`
  bool is_bonus = true;         // if not, it may read all boni and the stockpiles
  bool has_item = false;
  bool has_target = false;
};

// Each object has its own random stream, and the constraints between objects depend only on their
// names. So a revision can regenerate any object, and the mod still loads.
class ModWriter {
 public:
  explicit ModWriter(const RandomModOptions& options) : options_{options} {}

  std::string write_mod();

 private:
  static constexpr FormulaAccess entry_access{4, false, true, false, true};
  static constexpr FormulaAccess effect_access{4, false, true, false, true, true};

  // random_mod.cpp

  [[nodiscard]] bool has_feature(Feature feature) const;
  [[nodiscard]] Layout pick_layout() const;
  // Returns `names` if the mod has `feature`, and else none.
  [[nodiscard]] Names select_if(Feature feature, Names names) const;
  // Odd revisions rename the object.
  [[nodiscard]] std::string get_current_name(const char* even, const char* odd) const;
  // Starts an object; its parent is a random one of `parents`.
  std::ostream& declare_object(const std::string& name, const Names& parents);
  std::ostream& declare_object(const std::string& name, const char* parent);
  std::ostream& write_member(const char* name) { return *out_ << ", " << name << ": "; }
  // Writes the member with a probability of 1 / `odds`.
  void maybe_write_member(int odds, const char* name, const auto& value) {
    if (random_.next_one_in(odds)) write_member(name) << value;
  }
  Names pick_names(const Names& names, int min, int max);
  static std::string format_list(const Names& names);
  std::string format_list(const Names& names, int min, int max);
  static std::string format_map(const Names& keys, auto generate_value) {
    std::ostringstream text;
    for (const std::string& key : keys) {
      text << (key == keys[0] ? "" : ", ") << key << ": " << generate_value();
    }
    return "{" + text.str() + "}";
  }
  // Returns an integer or a decimal. One mod in eight also has numbers near the end of the range.
  std::string pick_number(int min, int max);

  // formulas.cpp

  std::string pick_term(const FormulaAccess& access);
  std::string pick_expression(const FormulaAccess& access, int depth);
  std::string pick_comparison(const FormulaAccess& access);
  // Returns a quoted formula or, more often, a number from `min` to `max`.
  std::string pick_formula(const FormulaAccess& access, int min, int max);
  void maybe_write_condition(int odds, const FormulaAccess& access);

  // boni.cpp

  void write_stats();
  void write_scopes();
  // Returns whether the bonus is in `group`.
  bool write_stacking_rules(const char* group);
  void write_boni();

  // abilities.cpp

  std::ostream& declare_effect(const std::string& name, const char* parent,
                               bool may_be_wide = true);
  void write_effects();
  void write_item_effects();
  void write_cooldowns();
  void write_abilities();
  void write_trigger(const std::string& name, const Names& conditions, const Names& effects);
  void write_triggers();

  // entities.cpp

  void write_entry(const std::string& name, int level, bool may_reject);
  void write_inventory(int level);
  void write_item(const std::string& name, const Names& parents, int stack_size,
                  const Names& stats = {}, const Names& abilities = {});
  void write_items();
  void write_holders();

  // techs.cpp

  void write_patch();
  void write_tech(const std::string& name);

  RandomModOptions options_;
  Layout layout_ = pick_layout();
  Random random_{0};
  std::map<std::uint64_t, std::ostringstream> objects_;
  std::ostream* out_ = nullptr;

  const Names filler_stats_ = make_names("FillerStat", layout_ == Layout::wide ? 15 : 0);
  const Names filler_abilities_ = make_names("FillerAbility", layout_ == Layout::wide ? 58 : 0);
  const Names resources_ = make_names("Resource", 2);
  const Names pools_ = make_names("Pool", 2);
  const Names stats_{"Stat0", "Pool0", "Stat1", "Pool1"};
  const Names stat_boni_ = Names{get_current_name("Ardour", "Zeal")} + make_names("Bonus", 6);
  const Names incomes_ = make_names("Income", 3);
  const Names boni_ = stat_boni_ + incomes_ + Names{"Mark"};
  const Names bonus_scopes_ = select_if(Feature::carrier_scope, {"Carrier", "Carrier"}) +
                              select_if(Feature::contents_scope, {"Contents", "Passengers"}) +
                              select_if(Feature::team_scopes, {"Allied", "Hostile"}) +
                              select_if(Feature::link_scopes, {"Nearby", "Battle"});
  const Names cooldowns_ = make_names("Cooldown", 3);

  // Only the last two lists create items, so the triggers that list the others always end.
  const Names leaf_effects_ =
      make_names("Mend", 3) + make_names("Grant", 3) + Names{"Pay", "Flash"} +
      select_if(Feature::effects, {"Dispel", "Wear", "Consume", "Disarm", "Morph", "Kill"});
  const Names finite_effects_ = leaf_effects_ + select_if(Feature::effects, {"Batch", "Roll"});
  const Names loot_effects_ = select_if(Feature::effects, {"Loot"});
  const Names effects_ =
      finite_effects_ + loot_effects_ + select_if(Feature::effects, {"Gift", "Combine", "Lottery"});

  const Names skills_ = make_names("Skill", 4);
  const Names uses_ = make_names("Use", 5);
  const Names exchanges_ = make_names("Trade", 4);
  const Names item_triggers_ = make_names("OnItem", 3);
  const Names periodic_triggers_ = make_names("OnTick", 2);
  const Names abilities_ =
      Names{"PickupItem", "DropItem", "TransferItem", "Grab", "Toss", "Pass"} + skills_ + uses_ +
      exchanges_ +
      select_if(Feature::triggers, item_triggers_ + periodic_triggers_ +
                                       Names{"OnSpawn", "OnDeath", "OnPool", "OnSignal"});
  // No item has these as its own, so loot cannot drop more loot.
  const Names holder_abilities_ = abilities_ + select_if(Feature::triggers, {"OnLoot"});
  const Names inventories_ = make_names("Inventory", 6);
  const Names plain_entries_ = make_names("Plain", 3);
  const Names counted_ = make_names("Item", 4) + Names{get_current_name("Trinket", "Curio")};
  const Names tools_ = make_names("Tool", 2) + Names{"Charm", "Egg"};
  const Names containers_{"Bag0", "Bag1", "Rider"};
  const Names items_ = counted_ + counted_ + tools_ + containers_;
  const Names abstract_items_{"Item", "Item", "Item", "Gear", "Gear", "Food", "Food"};
  const Names item_filters_ = items_ + abstract_items_;
  const Names holders_ = make_names("Holder", 4);
};

}  // namespace reliquary::test::mod_generator
