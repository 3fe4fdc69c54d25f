// The verdict of `diff` on a change of rules must match that of World::open on a save that uses
// every object.

#include "reports/save_compatibility.hpp"

#include <gtest/gtest.h>

#include <format>
#include <reliquary/world.hpp>

#include "support/mods.hpp"

namespace reliquary::tools::reports {
namespace {

// An object's name and its members. One names another only where it must, so that most edits load.
using Objects = std::map<std::string, std::string>;

const Objects old_objects{
    {"Ride", "is: Ability"},
    {"Pace", "is: Stat"},
    {"Health", "is: Pool"},
    {"Gold", "is: Resource"},
    {"Apple", "is: Item"},
    {"Whip", "is: Item, unique: true"},
    {"Stall", "is: Building"},
    {"Luck", "is: Bonus"},
    {"Haste", "is: Bonus"},
    {"Rush", "is: GrantBonus, bonus: Haste, seconds: 9"},
    {"Eat", "is: UseItem, item: Item, effects: [Rush]"},
    {"Pick", "is: Exchange, limit: 2"},
    {"Any", "is: InventoryItem, item: Item"},
    {"Bags", "is: Inventory, slots: 9, allowed_items: [Any]"},
    {"Horse", "is: Unit, stats: {Health: 9, Pace: 1}, abilities: [Bags, Eat, Pick, Ride]"},
    {"Racing", "is: Tech, patches: [P: {patch: Bags, slots: {subtract: 2}}]"},
    {"Thrift", "is: Tech, patches: [P: {patch: Bags, slots: {subtract: 2}}]"},
};

// The same without any link between them, so that each can be dropped or changed alone.
Objects make_unlinked_objects() {
  Objects objects = old_objects;
  objects["Rush"] = "is: Effect";
  objects["Eat"] = "is: UseItem, item: Item";
  objects["Bags"] = "is: Inventory, slots: 9, allowed_items: []";
  objects["Horse"] = "is: Unit";
  objects["Racing"] = objects["Thrift"] = "is: Tech, patches: []";
  return objects;
}

Graph load_objects(const Objects& objects) {
  std::string text;
  for (const auto& [name, members] : objects) text += std::format("{}: {{{}}}\n", name, members);
  return test::load_graph(text);
}

class SaveCompatibility : public testing::Test {
 protected:
  void SetUp() override {
    World world{before_};
    const auto type = [&](const char* name) { return world.type(std::string{"m."} + name); };
    const PlayerId player{1};
    const Entity horse = world.spawn(type("Horse"), player);
    for (const Command& command : std::initializer_list<Command>{
             Spawn{type("Stall")}, Give{horse, type("Apple"), 2}, Give{horse, type("Whip")},
             Use{horse, type("Apple")}, Exchange{horse, horse, type("Pick")},
             Grant{horse, type("Luck")},
             ChangePool{horse, type("Health"), Number::from_integer(-1)},
             ChangeResource{player, type("Gold"), Number::from_integer(1)},
             Research{player, type("Racing")}, Research{player, type("Thrift")}}) {
      ASSERT_TRUE(world.apply(command).complete()) << command.index();
    }
    save_ = world.save();
  }

  std::vector<std::string> check_against_open(const Objects& objects) const {
    const Graph after = load_objects(objects);
    std::vector<std::string> reasons = find_save_incompatibilities(before_, after);
    const Expected<World> opened = World::open(after, save_);
    EXPECT_EQ(reasons.empty(), static_cast<bool>(opened))
        << (opened ? reasons.at(0) : std::string{opened.error()});
    return reasons;
  }

 private:
  Graph before_ = load_objects(old_objects);
  Bytes save_;
};

TEST_F(SaveCompatibility, AgreesWithOpenOnRemovedRenamedAndRetypedObjects) {
  for (const auto& [name, members] : make_unlinked_objects()) {
    SCOPED_TRACE(name);
    Objects objects = make_unlinked_objects();
    objects.erase(name);
    check_against_open(objects);

    objects["Renamed"] = std::format("{}, aliases: [{}]", members, name);
    EXPECT_TRUE(check_against_open(objects).empty());
    objects.erase("Renamed");

    objects[name] = members + ", abstract: true";
    check_against_open(objects);
    for (const auto& [other, others_members] : make_unlinked_objects()) {
      SCOPED_TRACE("like " + other);
      objects[name] = others_members;
      check_against_open(objects);
    }
  }
}

TEST_F(SaveCompatibility, ReportsTechsThatNoLongerApply) {
  using Reasons = std::vector<std::string>;
  Objects objects = old_objects;
  objects["Bags"] = "is: Inventory, slots: 4, allowed_items: [Any]";
  EXPECT_EQ(check_against_open(objects), Reasons{});
  objects["Bags"] = "is: Inventory, slots: 3, allowed_items: [Any]";
  EXPECT_EQ(check_against_open(objects),
            Reasons{"m.Thrift can no longer be researched together with all other Techs"});
  objects["Racing"] = "is: Tech, patches: [P: {patch: Apple, unique: true}]";
  EXPECT_EQ(check_against_open(objects), Reasons{"m.Racing can no longer be researched"});
}

}  // namespace
}  // namespace reliquary::tools::reports
