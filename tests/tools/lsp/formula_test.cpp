#include <gtest/gtest.h>

#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "client.hpp"

namespace reliquary::test {
namespace {

Files make_formula_mod() {
  return {{"m/mod.yaml", "name: m\n"},
          {"m/stats.yaml", R"(Might: {is: Stat, doc: Raw force}
Mana: {is: Pool}
Speed: {is: Stat}
Gold: {is: Resource}
Sword: {is: Item, doc: Sharp, equip_stats: {Might: 2}, equip_boni: [Vigor]}
Gear: {is: Inventory, slots: 1, allowed_items: [Worn: {is: InventoryItem, item: Item, equips: true}]}
Hero: {is: Unit, stats: {Might: 1, Mana: 9}, abilities: [Gear]}
Squire: {is: Hero}
)"},
          {"m/boni.yaml", R"(Vigor:
  is: StatBonus
  stat: Mana
  add: 25 * Might + carrier.base(m.Might)
  when: >
    total(Speed, Gear) > 0 and
    Might > 1
Double: {patch: Vigor, add: {multiply: 2}}
)"},
          {"m/more.nyan", "Drain(ChangePool):\n    pool = Mana\n    amount = \"-target.Might\"\n"}};
}

std::set<std::string> split_labels(const std::string& text) {
  std::istringstream words{text};
  std::set<std::string> labels;
  for (std::string word; words >> word;) labels.insert(word);
  return labels;
}

TEST(FormulaCompletion, ListsWhatTheContextAllows) {
  const std::string terms =
      "Mana Might Speed amount base count durability has is max_durability stacks total unique "
      "value ";
  const std::string bonus_operands =
      terms + "self carrier abs ceil floor if max min round true false not ";
  const std::string operands = bonus_operands + "resource target item ";
  const std::vector<std::pair<std::string, std::string>> yaml_cases{
      {"A: {is: Vigor, add: $}", bonus_operands},
      {"A: {is: Vigor, at_most: $}", bonus_operands + "null"},
      {"A: {is: Vigor, at_most: 2 * $}", bonus_operands},
      {"A: {is: Vigor, add: {add: 1 + Mi$}}", bonus_operands},
      {"A:\n  is: Vigor\n  add:\n    2 * $", bonus_operands},
      {"A:\n  is: Vigor\n  add: min(1, $", bonus_operands},
      {"A:\n  is: Vigor\n  add: >\n    1 +\n    carrier.$\n", terms},
      {"A: {is: Vigor, add: \"\\x31 + amount($)\"}", "Mana"},
      {"A: {is: Vigor, add: 'total(Might, $)'}", "Gear Inventory"},
      {"A: {is: Vigor, add: count($)}", "Item Sword"},
      {"A: {is: Vigor, when: Might $}", "and or"},
      {"A: {is: Vigor, add: 1.$}", ""},
      {"A: {is: Exchange, price: {Gold: -$}}", operands},
      {"A: {is: Ability, fields: {x: {type: formula, default: 1 + $}}}", operands}};
  const std::vector<std::pair<std::string, std::string>> nyan_cases{
      {"A(Vigor):\n    add = \"2 * $\"\n", bonus_operands},
      {"A(Vigor):\n    add = \"2 * $\n", bonus_operands},
      {"A(Vigor):\n    add += \"self.Mi$\"\n", terms},
      {"A(Exchange):\n    price = {Gold: \"resource($)\"}\n", "Gold"},
      {"A(Vigor):\n    name = \"2 * $\"\n", ""}};
  for (const auto& [path, cases] :
       {std::pair{"m/new.yaml", yaml_cases}, {"m/new.nyan", nyan_cases}}) {
    for (const auto& [text, expected] : cases) {
      Client client{make_formula_mod()};
      client.set_text(path, text);
      EXPECT_EQ(client.get_completion_labels(), split_labels(expected)) << text;
    }
  }
}

TEST(FormulaCompletion, KeepsSubjectAndInsertsItsDot) {
  Client client{make_formula_mod()};
  const auto find_edit = [&](const std::string& text, const std::string& label) {
    client.set_text("m/new.yaml", text);
    const Json response = client.request_at_cursor("completion");
    for (const Json& item : response.at("result").at("items")) {
      if (item.at("label") == label) return item.at("textEdit");
    }
    return Json{};
  };
  EXPECT_EQ(find_edit("A: {is: Vigor, add: carrier.Mi$}", "Might")["range"]["start"]["character"],
            28);
  EXPECT_EQ(find_edit("A: {is: Vigor, add: car$}", "carrier")["newText"], "carrier.");
  EXPECT_EQ(find_edit("A: {is: Vigor, add: car$.Might}", "carrier")["newText"], "carrier");
}

TEST(FormulaHover, DescribesNamesAndKeywords) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"25 * Mi$ght", "m.Might is Stat\n\nRaw force"},
      {"car$rier", "carrier\n\nThe entity that holds `self`."},
      {"ba$se(", "base\n\nbase(Stat): the value in `stats`, without boni."},
      {"0 a$nd", "and\n\na and b: 1 if neither is 0, else 0."}};
  for (const auto& [marked, expected] : cases) {
    Client client{make_formula_mod()};
    client.set_cursor("m/boni.yaml", marked);
    EXPECT_EQ(client.get_hover(), expected);
  }
  Client client{make_formula_mod()};
  client.set_cursor("m/more.nyan", "tar$get");
  EXPECT_TRUE(client.get_hover().starts_with("target\n\nThe target of")) << client.get_hover();
}

TEST(FormulaHover, ShowsTooltipOfItem) {
  Client client{make_formula_mod()};
  client.set_cursor("m/stats.yaml", "Sw$ord");
  EXPECT_TRUE(
      client.get_hover().starts_with("m.Sword is Item\n\nSharp\n\nHero, Squire: +2 Might. +("))
      << client.get_hover();
}

TEST(FormulaNavigation, FindsDefinitionAndReferences) {
  Client client{make_formula_mod()};
  client.set_cursor("m/boni.yaml", "Ge$ar");
  EXPECT_EQ(client.format_location(client.request_at_cursor("definition").at("result")),
            "m/stats.yaml:6 Gear");
  client.set_cursor("m/more.nyan", "Mi$ght");
  const Json response =
      client.request_at_cursor("references", {{"context", {{"includeDeclaration", false}}}});
  Lines locations;
  for (const Json& location : response.at("result")) {
    locations.push_back(client.format_location(location));
  }
  EXPECT_EQ(locations,
            (Lines{"m/boni.yaml:4 Might", "m/boni.yaml:4 Might", "m/boni.yaml:7 Might",
                   "m/more.nyan:3 Might", "m/stats.yaml:5 Might", "m/stats.yaml:7 Might"}));
}

TEST(FormulaRename, EditsYamlAndNyanFormulas) {
  Client client{make_formula_mod()};
  client.set_cursor("m/boni.yaml", "25 * Mi$ght");
  client.apply_edit(client.request_at_cursor("rename", {{"newName", "Force"}}).at("result"));
  EXPECT_TRUE(client.get_text("m/boni.yaml").contains("add: 25 * Force + carrier.base(m.Force)\n"));
  EXPECT_TRUE(client.get_text("m/boni.yaml").contains("and\n    Force > 1\n"));
  EXPECT_TRUE(client.get_text("m/more.nyan").contains("\"-target.Force\""));
}

TEST(FormulaRename, RejectsNameThatIsATerm) {
  for (const char* name : {"value", "not"}) {
    Client client{make_formula_mod()};
    client.set_cursor("m/stats.yaml", "$Might");
    EXPECT_TRUE(client.request_at_cursor("rename", {{"newName", name}}).contains("error")) << name;
  }
}

}  // namespace
}  // namespace reliquary::test
