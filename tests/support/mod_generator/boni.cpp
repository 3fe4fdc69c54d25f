#include "mod_writer.hpp"

namespace reliquary::test::mod_generator {

void ModWriter::write_stats() {
  declare_object("Weight", "Stat");
  for (const std::string& name : filler_stats_) declare_object(name, "Stat");
  for (const std::string& name : stats_) {
    declare_object(name, name.starts_with("Pool") ? "Pool" : "Stat");
    maybe_write_member(3, "min", random_.next_between(-5, 5));
    maybe_write_member(3, "max", random_.next_between(20, 90));
  }
}

void ModWriter::write_scopes() {
  declare_object("Nearby", "Link");
  declare_object("Battle", Names{"Link", "Nearby"});
  declare_object("Passengers", "Contents") << ", inventory: " << random_.pick_from(inventories_);
}

bool ModWriter::write_stacking_rules(const char* group) {
  if (layout_ == Layout::compact && !random_.next_one_in(4)) return false;
  maybe_write_member(3, "max_stacks", random_.next_between(1, 3));
  maybe_write_member(5, "requires",
                     format_list(plain_entries_ + Names{"Worn", "Worn", "Entry0_0"}, 1, 2));
  maybe_write_member(2, "rank", random_.next_between(-1, 1));
  if (!random_.next_one_in(3)) return false;
  write_member("group") << group;
  return true;
}

void ModWriter::write_boni() {
  for (const char* name : {"Auras", "Wages", "Buff"}) {
    declare_object(name, "Bonus") << ", abstract: true";
  }
  const int odds_factor = layout_ == Layout::compact ? 3 : 1;
  for (const std::string& name : stat_boni_ + Names{"Mark"}) {
    const bool is_mark = name == "Mark";
    declare_object(name, is_mark ? Names{"Bonus"} : Names{"StatBonus", "[StatBonus, Buff]"});
    if (name == stat_boni_[0]) {
      write_member("aliases") << "[" << get_current_name("Zeal", "Ardour") << "]";
    }
    const bool is_grouped = write_stacking_rules("Auras");
    maybe_write_member(4 * odds_factor, "player_wide",
                       format_list(holders_ + Names{"Unit", "Gear", "GameEntity"}, 1, 2));
    if (!bonus_scopes_.empty()) maybe_write_member(2, "scope", random_.pick_from(bonus_scopes_));
    const FormulaAccess access{random_.next_below(4), true, true};
    // The condition of a grouped bonus affects the stats of the whole group.
    if (has_feature(Feature::formulas)) {
      maybe_write_condition(3, is_grouped || is_mark ? FormulaAccess{} : access);
    }
    if (is_mark) continue;
    write_member("stat") << stats_[access.stat_count];
    maybe_write_member(2, "add", pick_formula(access, -10, 20));
    maybe_write_member(2, "percent", pick_formula(access, -60, 60));
    maybe_write_member(3 * odds_factor, "multiply", pick_formula(access, 0, 1));
    if (!has_feature(Feature::formulas)) continue;
    maybe_write_member(6, "at_least", pick_formula(access, 0, 40));
    maybe_write_member(6, "at_most", pick_formula(access, 10, 60));
  }
  for (const std::string& name : incomes_) {
    const FormulaAccess access{4, false, true};
    declare_object(name, "ResourceBonus");
    write_stacking_rules("Wages");
    write_member("resource") << random_.pick_from(resources_);
    write_member("per_second") << pick_formula(access, -3, 3);
    if (has_feature(Feature::formulas)) maybe_write_condition(3, access);
  }
}

}  // namespace reliquary::test::mod_generator
