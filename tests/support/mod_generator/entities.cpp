#include <algorithm>

#include "mod_writer.hpp"

namespace reliquary::test::mod_generator {

// An entry of inventory `level` enables only later inventories, so there is no cycle. Unless
// `may_reject`, it admits any starting items.
void ModWriter::write_entry(const std::string& name, int level, bool may_reject) {
  declare_object(name, Names{"InventoryItem", "Worn"})
      << ", item: " << random_.pick_from(item_filters_);
  maybe_write_member(2, "items_per_slot", random_.next_between(1, 4));
  if (may_reject)
    maybe_write_member(3, "conflicts", format_list(Names{"Gear", "Food"} + items_, 1, 2));
  write_member("boni") << format_list(boni_, 0, 2);
  Names enabled = pick_names(holder_abilities_, 0, 2);
  if (layout_ != Layout::compact && level < 5 && random_.next_one_in(2)) {
    enabled = enabled + pick_names({inventories_.begin() + level + 1, inventories_.end()}, 1, 2);
  }
  write_member("enable_abilities") << format_list(enabled);
  maybe_write_member(
      3, "disable_abilities",
      format_list(abilities_ + Names{"Attack", "Attack", "UseItem", "Trigger"}, 1, 2));
  maybe_write_member(2, "priority", random_.next_between(-1, 1));
  maybe_write_member(8, "locked", "true");
  maybe_write_member(4, "dies_with_holder", "true");
  if (has_feature(Feature::equipment) || has_feature(Feature::carrier_scope)) {
    maybe_write_member(2, "equips", "true");
  }
  if (has_feature(Feature::entry_conditions)) maybe_write_condition(3, entry_access);
  if (may_reject && has_feature(Feature::reservations)) {
    const Names targets = inventories_ + Names{"Inventory", "Inventory", inventories_[level]};
    maybe_write_member(3, "occupies", format_map(pick_names(targets, 1, 2), [&] {
                         return random_.pick_from({0, 1, 1, 1, 2});
                       }));
  }
}

// Items have only the last two inventories, which start with no container that has them.
void ModWriter::write_inventory(int level) {
  const std::string& name = inventories_[level];
  const Names own = make_names("Entry" + std::to_string(level) + "_", 4);
  const bool has_filler = layout_ == Layout::wide && level == 3;
  const bool has_starting_items =
      has_filler || mix_bits(options_.seed + static_cast<std::uint64_t>(level)) % 3 == 0;
  for (const std::string& entry : own) write_entry(entry, level, !has_starting_items);
  if (level < 3) write_entry(plain_entries_[level], 5, false);

  declare_object(name, "Inventory");
  Names entries = pick_names(plain_entries_, 0, 2);
  entries = entries + pick_names(own, 3, 6);
  if (!random_.next_one_in(3))
    entries.insert(entries.begin(),
                   "Any: {is: InventoryItem, item: Item, equips: " +
                       std::string{has_feature(Feature::equipment) ? "true}" : "false}"});
  const int slots =
      has_starting_items ? random_.next_between(4, 7) : random_.pick_from({0, 1, 2, 2, 3, 4, 6, 9});
  write_member("slots") << (has_filler ? slots + 62 : slots);
  const std::string extra_capacity =
      !has_starting_items && random_.next_one_in(3) ? "Stat0: 30, " : "";
  int capacity = random_.next_between(-1, 11);
  if (has_filler) {
    write_member("starts_with") << "{FillerItem: 62}";
    entries.emplace_back("Filler: {is: InventoryItem, item: FillerItem, dies_with_holder: true}");
    capacity = 12;
  } else if (has_starting_items) {
    const Names bags = level < 4 ? containers_ : level == 4 ? Names{"Bag1"} : Names{};
    const Names items = pick_names(counted_ + tools_ + bags + bags, 1, 2);
    write_member("starts_with") << format_map(items, [&] { return random_.next_between(0, 2); });
    entries.insert(entries.begin(), "Start: {is: InventoryItem, item: Item}");
    // The most that four items can weigh, with their own starting items.
    const bool has_container = std::ranges::find_first_of(items, bags) != items.end();
    capacity = !has_container ? 12 : level == 4 ? 60 : 300;
  }
  maybe_write_member(2, "capacity",
                     "{" + extra_capacity + "Weight: " + std::to_string(capacity) + "}");
  write_member("allowed_items") << format_list(entries);
}

// An item may inherit from another, so it writes all that it must not inherit.
void ModWriter::write_item(const std::string& name, const Names& parents, int stack_size,
                           const Names& stats, const Names& abilities) {
  declare_object(name, parents);
  write_member("stack_size") << (stack_size > 0 ? stack_size : random_.pick_from({1, 2, 3, 5}));
  write_member("stats") << "{set: {Weight: " << random_.pick_from({"0", "1", "1.5", "3", "-1"});
  for (const std::string& stat : stats) *out_ << ", " << stat << ": " << pick_number(1, 40);
  write_member("Stat0") << pick_number(-5, 20) << "}}";
  write_member("boni") << "{set: " << format_list(boni_, 0, 1) << "}";
  write_member("abilities") << "{set: " << format_list(abilities + pick_names(abilities_, 0, 2))
                            << "}";
  write_member("value") << random_.next_between(1, 4);
  if (!has_feature(Feature::equipment)) return;
  write_member("equip_stats") << "{set: " << format_map(pick_names(stats_, 0, 2), [&] {
    return pick_number(-5, 9);
  }) << "}";
  write_member("equip_boni") << "{set: " << format_list(boni_, 0, 1) << "}";
  write_member("equip_abilities") << "{set: " << format_list(holder_abilities_, 0, 1) << "}";
}

void ModWriter::write_items() {
  for (const char* name : {"Gear", "Food"}) declare_object(name, "Item") << ", abstract: true";
  declare_object("Worn", "InventoryItem") << ", abstract: true";
  const Names bases{"Item", "Gear", "Food", "[Gear, Food]"};
  for (int i = 0; i < 5; ++i) write_item(counted_[i], bases + take_first(counted_, i), 0);
  write_member("aliases") << "[" << get_current_name("Curio", "Trinket") << "]";
  for (const std::string& name : take_first(tools_, 2)) {
    write_item(name, bases + take_first(counted_, 2), 1);
    write_member("durability") << random_.next_between(1, 5);
  }
  write_item("Charm", bases, 1);
  write_member("unique") << "true";
  write_item("Egg", bases, 1, {"Pool0"});
  write_item("Bag0", bases, 1, {}, {"Inventory4"});
  maybe_write_member(3, "durability", 3);
  write_item("Bag1", bases, 1, {}, {"Inventory5"});
  write_item("Rider", {"[Unit, Item]", "[Unit, Gear]"}, 1, pools_, {"Inventory5", "Inventory4"});
  if (layout_ == Layout::wide) declare_object("FillerItem", "Item");
  if (options_.revision % 2 == 1) write_item("Novelty", bases, 0);
  if (options_.has_huge_stacks) write_item("Sand", bases, 1'000'000'000);
}

void ModWriter::write_holders() {
  for (const std::string& name : holders_) {
    declare_object(name, Names{"Unit", "Unit", "Building", "Ambient"});
    std::string stats =
        format_map(filler_stats_ + pick_names(stats_, 2, 6), [&] { return pick_number(-2, 60); });
    const bool has_flux =
        has_feature(Feature::triggers) && name == holders_[0] && options_.seed % 2 == 0;
    if (has_flux) stats.insert(1, "Flux: 1050, ");
    write_member("stats") << stats;
    write_member("boni") << format_list(boni_, 0, 2);
    Names abilities = filler_abilities_ + pick_names(take_first(inventories_, 4), 1,
                                                     layout_ == Layout::compact ? 1 : 3);
    if (has_flux) abilities.emplace_back("OnFlux");
    for (const std::string& ability :
         holder_abilities_ + select_if(Feature::triggers, {"OnCraft"})) {
      const bool is_basic = ability.ends_with("Item");
      if (random_.next_below(6) < (is_basic ? 5 : 2)) abilities.push_back(ability);
    }
    write_member("abilities") << format_list(abilities);
  }
}

}  // namespace reliquary::test::mod_generator
