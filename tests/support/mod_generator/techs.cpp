#include "mod_writer.hpp"

namespace reliquary::test::mod_generator {

// Some of these produce rules that would not load, or change which items are unique.
void ModWriter::write_patch() {
  const auto patch = [&](const Names& targets, const char* name) -> std::ostream& {
    return *out_ << "{patch: " << random_.pick_from(targets) << ", " << name << ": ";
  };
  const Names entries = plain_entries_ + Names{"Entry0_0", "Entry0_1", "Entry1_0", "Entry2_0"};
  const int value = random_.next_between(1, 4);
  const int kind = random_.next_below(34);
  // A patch for a feature that the mod lacks becomes the default one.
  constexpr Feature features[] = {Feature::equipment, Feature::equipment,   Feature::reservations,
                                  Feature::formulas,  Feature::link_scopes, Feature::costs,
                                  Feature::triggers,  Feature::triggers};
  switch (kind < 26 || has_feature(features[kind - 26]) ? kind : 25) {
    case 0:
      patch(inventories_, "slots") << value * 2;
      break;
    case 1:
      patch(inventories_, "slots") << value - 1;
      break;
    case 2:
      patch(inventories_, "capacity") << "{with: {Weight: " << value << "}}";
      break;
    case 3:
      patch(inventories_, "allowed_items") << "{add: " << format_list(plain_entries_, 1, 1) << "}";
      break;
    case 4:
      patch(entries, "items_per_slot") << value;
      break;
    case 5:
      patch(entries, "conflicts") << "{add: " << format_list(item_filters_, 1, 1) << "}";
      break;
    case 6:
      patch(entries, "boni") << "{add: " << format_list(boni_, 1, 2) << "}";
      break;
    case 7:
      patch(entries, "enable_abilities") << "{set: " << format_list(abilities_, 0, 1) << "}";
      break;
    case 8:
      patch(counted_, "stack_size") << value;
      break;
    case 9:
      patch(tools_ + take_first(counted_, 1), "durability") << value;
      break;
    case 10:
      patch(holders_, "abilities") << "{remove: " << format_list(inventories_, 1, 2) << "}";
      break;
    case 11:
      patch(holders_, "stats") << "{with: {Pool0: " << pick_number(1, 80) << "}}";
      break;
    case 12:
      patch(stat_boni_, "player_wide") << "{set: " << format_list(holders_, 0, 2) << "}";
      break;
    case 13:
      patch(incomes_, "per_second") << pick_number(-2, 4);
      break;
    case 14:
      patch(exchanges_, "limit") << value;
      break;
    case 15:
      patch({"Grant0", "Grant1"}, "seconds") << value;
      break;
    case 16:
      patch(entries, "item") << random_.pick_from(item_filters_);
      break;
    case 17:
      patch(entries, random_.pick_from({"locked", "dies_with_holder"})) << "true";
      break;
    case 18:
      patch(entries, "priority") << value - 2;
      break;
    case 19:
      patch(items_, "stats") << "{with: {Weight: " << value << "}}";
      break;
    case 20:
      patch(uses_ + Names{"Grab", "Toss", "Pass"}, "item") << random_.pick_from(item_filters_);
      break;
    case 21:
      patch({"Mend0", "Mend1", "Pay"}, "amount") << pick_number(-20, 20);
      break;
    case 22:
      patch(stat_boni_, random_.pick_from({"add", "multiply", "max_stacks", "rank"})) << value;
      break;
    case 23:
      patch(holders_, "abilities")
          << "{add: " << format_list(inventories_ + abilities_, 1, 2) << "}";
      break;
    case 24:
      patch({"Grant0", "Grant1"}, "bonus") << random_.pick_from(boni_);
      break;
    case 26:
      patch(entries, "equips") << random_.pick_from({"true", "false"});
      break;
    case 27:
      patch(items_, "equip_stats")
          << "{with: {" << random_.pick_from(stats_) << ": " << value << "}}";
      break;
    case 28:
      patch(entries, "occupies") << "{with: {Inventory: 1}}";
      break;
    case 29:
      patch(stat_boni_, random_.pick_from({"add", "percent"})) << "{multiply: -0.5}";
      break;
    case 30:
      patch(stat_boni_, "scope") << random_.pick_from(bonus_scopes_ + Names{"Self", "Owned"});
      break;
    case 31:
      patch(cooldowns_, random_.pick_from({"seconds", "charges"})) << value;
      break;
    case 32:
      patch(periodic_triggers_, "every") << value;
      break;
    case 33:
      patch(item_triggers_, "effects") << "{set: " << format_list(finite_effects_, 0, 2) << "}";
      break;
    default:
      patch(stats_, "max") << value * 10;
  }
  *out_ << "}";
}

void ModWriter::write_tech(const std::string& name) {
  declare_object(name, "Tech") << ", patches: [";
  for (int i = random_.next_below(4); i >= 0; --i) {
    *out_ << "Change" << i << ": ";
    write_patch();
    *out_ << (i > 0 ? ", " : "]");
  }
}

}  // namespace reliquary::test::mod_generator
