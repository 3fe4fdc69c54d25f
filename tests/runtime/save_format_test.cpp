// Save format 2, through saves that are written here and not by the library.

#include <algorithm>
#include <map>
#include <msgpack/pack.hpp>
#include <sstream>
#include <variant>

#include "runtime/game.hpp"
#include "support/save_checksum.hpp"

namespace reliquary::test {
namespace {

class SaveFormat : public testing::Test {
 protected:
  using Row = std::vector<std::variant<std::int64_t, std::string>>;
  struct Section {
    std::vector<std::string> columns;
    std::vector<Row> rows;
  };
  // Indexes in the save's table of types.
  enum : std::uint8_t { monk, hands, potion, bag, inside, health, tough, brace, gold };

  [[nodiscard]] Expected<World> open_save() const {
    std::ostringstream stream;
    msgpack::packer packer{stream};
    const auto write_text = [&](std::string_view text) {
      packer.pack_str(text.size()).pack_str_body(text.data(), text.size());
    };
    const auto write_array = [&](const auto& list) {
      packer.pack_array(static_cast<std::uint32_t>(list.size()));
    };
    const std::vector<std::string> types{"m.Monk",  "",       "m.Hands",  "", "m.Potion", "counted",
                                         "m.Bag",   "unique", "m.Inside", "", "m.Health", "",
                                         "m.Tough", "",       "m.Brace",  "", "m.Gold",   ""};
    write_text("reliquary save");
    packer.pack_int(2).pack_map(3);
    write_text("rules");
    packer.pack_int(0);
    write_text("types");
    write_array(types);
    std::ranges::for_each(types, write_text);
    write_text("sections");
    packer.pack_uint64(sections.size());
    for (const auto& [name, section] : sections) {
      packer.pack_map(3);
      for (const std::string& text : {std::string{"section"}, name, std::string{"columns"}}) {
        write_text(text);
      }
      write_array(section.columns);
      std::ranges::for_each(section.columns, write_text);
      write_text("rows");
      packer.pack_uint64(section.rows.size());
      for (const Row& row : section.rows) {
        write_array(row);
        for (const auto& value : row) {
          if (const auto* text = std::get_if<std::string>(&value)) {
            write_text(*text);
          } else {
            packer.pack_int64(std::get<std::int64_t>(value));
          }
        }
      }
    }
    return World::open(graph, append_save_checksum(stream.view()));
  }

  // Returns the error after adding `row` to `section`, and then removes the row.
  std::string get_error_with_row(const std::string& section, Row row) {
    sections.at(section).rows.push_back(std::move(row));
    const std::string error = open_save().error();
    sections.at(section).rows.pop_back();
    return error.empty() ? error : replace_first(error, "cannot open the save: ", "");
  }

  Graph graph = load_graph(R"(
Health: {is: Pool}
Gold: {is: Resource}
Tough: {is: StatBonus, stat: Health, add: 10}
Brace: {is: GrantBonus, bonus: Tough, seconds: 1}
Any: {is: InventoryItem, item: Item}
Inside: {is: Inventory, slots: 2, allowed_items: [Any]}
Hands: {is: Inventory, slots: 3, allowed_items: [Any]}
Potion: {is: Item, stack_size: 10}
Bag: {is: Item, abilities: [Inside]}
Monk: {is: Unit, stats: {Health: 30}, abilities: [Hands]}
)");
  std::map<std::string, Section> sections{
      {"clock", {{"time_ms"}, {{500}}}},
      {"stockpiles", {{"player", "resource", "billionths"}, {{2, gold, "1500000000"}}}},
      {"entities",
       {{"entity", "generation", "type", "owner", "pile_count"},
        {{0, 1, monk, 2}, {1, 3, bag, 2, 1}, {2, 1, bag, 0, 1}}}},
      {"stacks",
       {{"entity", "inventory", "slot", "item", "count", "item_entity"},
        {{0, hands, 0, potion, 7}, {0, hands, 2, bag, 1, 1}}}},
      {"pools", {{"entity", "pool", "maximum", "amount"}, {{0, health, 4, 1}}}},
      {"grants", {{"entity", "bonus", "stacks"}, {{0, tough, 2}}}},
      {"timers", {{"entity", "effect", "bonus", "expiry_time_ms"}, {{0, brace, tough, 900}}}}};
  const Entity monk_handle{0, 1};
};

TEST_F(SaveFormat, SectionsAreReadByName) {
  const Game game{*open_save()};
  EXPECT_EQ(game.get_time_ms(), 500);
  EXPECT_EQ(game.format_stockpile(2, "Gold"), "1.5");
  EXPECT_EQ(game.get_owner(monk_handle), PlayerId{2});
  EXPECT_EQ(game.format_contents(monk_handle), "Potion*7 - Bag");
  EXPECT_EQ(game.get_item_location({1, 3})->holder, monk_handle);
  EXPECT_EQ(game.format_stat(monk_handle, "Health"), "15/60");
  EXPECT_EQ(game.get_timers(monk_handle), (std::vector{Timer{game["Brace"], game["Tough"], 900}}));
}

TEST_F(SaveFormat, ColumnsAreReadByName) {
  const std::uint64_t hash = open_save()->hash();
  sections["grants"] = {{"entity", "stacks", "bonus"}, {{0, 2, tough}}};
  EXPECT_EQ(open_save()->hash(), hash);
}

TEST_F(SaveFormat, MissingSectionsAndColumnsTakeDefaults) {
  std::erase_if(sections, [](const auto& section) { return section.first != "entities"; });
  sections["entities"] = {{"entity", "generation", "type"}, {{0, 1, monk}}};
  sections["stacks"] = {{"entity", "inventory", "item"}, {{0, hands, potion}}};
  Game expected{World{graph}};
  expected.give_item(expected.spawn_entity("Monk", 0), "Potion");
  EXPECT_EQ(open_save()->save(), expected.save());
}

TEST_F(SaveFormat, MissingColumnWithoutAValidDefaultIsRefusedByName) {
  sections["grants"] = {{"entity", "stacks"}, {{0, 2}}};
  EXPECT_EQ(open_save().error(),
            "cannot open the save: a value of `grants.bonus` is missing or out of range");
}

TEST_F(SaveFormat, UnknownSectionIsRefusedByName) {
  sections["weather"] = {{"rain"}, {{1}}};
  EXPECT_EQ(open_save().error(),
            "cannot open the save: it contains `weather`, which only a later release can read");
}

TEST_F(SaveFormat, UnknownOrRepeatedColumnIsRefusedByName) {
  sections["grants"].columns.emplace_back("source");
  EXPECT_EQ(
      open_save().error(),
      "cannot open the save: it contains `grants.source`, which only a later release can read");
  sections["grants"].columns.back() = "stacks";
  EXPECT_EQ(open_save().error(), "cannot open the save: `grants` has the column `stacks` twice");
}

TEST_F(SaveFormat, ValuesOutOfRangeAreRefused) {
  const auto format_error = [](const std::string& column) {
    return "a value of `" + column + "` is missing or out of range";
  };
  EXPECT_EQ(get_error_with_row("clock", {-1}), format_error("clock.time_ms"));
  EXPECT_EQ(get_error_with_row("grants", {1, tough, INT64_MAX}), format_error("grants.stacks"));
  EXPECT_EQ(get_error_with_row("pools", {0, health, 4, 5}), format_error("pools.amount"));
  EXPECT_EQ(get_error_with_row("pools", {0, health, 0, 0}), format_error("pools.maximum"));
  EXPECT_EQ(get_error_with_row("stacks", {2, inside, 4096, potion}), format_error("stacks.slot"));
  EXPECT_EQ(get_error_with_row("stacks", {2, inside, 0, potion, 0}), format_error("stacks.count"));
  EXPECT_EQ(get_error_with_row("stockpiles", {1, gold, "-5"}),
            format_error("stockpiles.billionths"));
  EXPECT_EQ(get_error_with_row("timers", {1, brace, tough, 500}),
            "a row of `timers` is due before the clock");
  EXPECT_EQ(get_error_with_row("grants", {1, tough, 1, 1}),
            "a row of `grants` has the wrong number of values");
  EXPECT_EQ(get_error_with_row("grants", {}), "a row of `grants` has the wrong number of values");
  EXPECT_EQ(get_error_with_row("grants", {1, gold, 1}),
            "`m.Gold` is now abstract, or another kind of object");
}

TEST_F(SaveFormat, InconsistentReferencesAreRefused) {
  EXPECT_EQ(get_error_with_row("entities", {2, 1, monk}),
            "the handle of entity 2 is repeated or invalid");
  EXPECT_EQ(get_error_with_row("entities", {16'000'000, 1, monk}),
            "the handle of entity 16000000 is repeated or invalid");
  EXPECT_EQ(get_error_with_row("entities", {3, 1, potion}), "entity 3 cannot have a count of 0");
  EXPECT_EQ(get_error_with_row("grants", {9, tough, 1}),
            "`grants` refers to entity 9, which is missing");
  EXPECT_EQ(get_error_with_row("stacks", {2, inside, 0, bag, 1, 1}),
            "entity 1 cannot be in entity 2");
  EXPECT_EQ(get_error_with_row("stacks", {2, inside, 0, bag, 1, 0}),
            "entity 0 cannot be in entity 2");
  EXPECT_EQ(get_error_with_row("stacks", {2, inside, 0, bag, 1, 2}),
            "entity 2 is inside itself, or inside more than 32 containers");
}

TEST_F(SaveFormat, OverfullAndOverlappingStacksLoseNoItem) {
  sections["stacks"].rows.push_back({0, hands, 0, potion, 25});
  const Game game{*open_save()};
  std::int64_t count = game.count_items(monk_handle, game["Potion"]);
  for (const Entity entity : game.get_entities()) {
    if (game.type_of(entity) == game["Potion"]) count += game.get_pile_count(entity);
  }
  EXPECT_EQ(count, 32);
  EXPECT_EQ(validate_world(game).error(), "");
}

}  // namespace
}  // namespace reliquary::test
