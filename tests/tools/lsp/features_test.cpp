#include <gtest/gtest.h>

#include "sample_mods.hpp"

namespace reliquary::test {
namespace {

std::string join_labels(const std::set<std::string>& labels) {
  std::string text;
  for (const std::string& label : labels) text += (text.empty() ? "" : " ") + label;
  return text;
}

struct CursorCase {
  const char* path;
  const char* text;
  const char* expected;
};

TEST(Completion, ListsOnlyValidItems) {
  const char* const yaml = "big/new.yaml";
  const char* const nyan = "big/new.nyan";
  const char* const abilities = "Club DropItem Heal Monk.Hands PickupItem Staff TransferItem";
  const std::vector<CursorCase> cases{
      {yaml, "A:\n  is: Inventory\n  slots: 1\n  $",
       "abstract aliases allowed_items capacity description doc fields icon name patch "
       "starts_with"},
      {yaml, "A: {is: Attack, doc: x, name: y, ra$",
       "abstract aliases damage description fields icon patch range"},
      {yaml, "A: {$, patch: Staff, name: y}",
       "abstract aliases damage description doc fields icon is range"},
      {yaml, "A: {is: InventoryItem, item: $}", "Coin Item Relic"},
      {yaml, "A:\r\n  is: InventoryItem\r\n  item: \"Re$\r\n", "Coin Item Relic"},
      {yaml, "A: {is: InventoryItem, item: base.$}", "base.Coin base.Relic"},
      {yaml, "A: {is: Unit, abilities: [Monk.$]}", "Monk.Hands"},
      {yaml, "A: {patch: Roomy, slots: {$}}", "add divide multiply set subtract"},
      {nyan, "import $", "big.extra"},
      {nyan, "import big.extra as x\nA(x.$", "x.Dean x.Prior"},
      {nyan, "Cup(Item):\n    pass\nA(InventoryItem):\n    Cup():\n        pass\n    item = $",
       "Coin Item Relic new.Cup"},
      {yaml, "A:\n  is: Unit\n  abilities: [Heal, $\nB: {is: Item}", abilities},
      {yaml, "A:\n  is: Unit\n  abilities:\n  - Heal\n  - $", abilities},
      {yaml, "A:\n  is: Unit\n  abilities: [\n    Heal,\n    $\n  ]", abilities},
      {yaml, "A: {is: Monk, abilities: {remove: [$]}}", abilities},
      {yaml, "A: {is: Monk, abilities: {$}}", "add keep remove set"},
      {yaml, "A:\n  is: Staff\n  damage:\n    $", "add divide multiply set subtract"},
      {yaml, "A: {is: Monk, stats: {$}}", "Armor keep remove set with"},
      {yaml, "A: {is: Monk, stats: {with: {$}}}", "Armor"},
      {yaml, "A: {is: Monk, stats: {remove: [$]}}", "Armor"},
      {yaml, "A: {is: Monk, stats: {with: {Armor: {$", "add divide multiply set subtract"},
      {yaml, "A: {is: Item, unique: $}", "false true"},
      {yaml, "A: {is: Item, durability: $}", "null"},
      {yaml, "A:\n  is: Unit\n  boni:\n    - B:\n        is: $", "Bonus ResourceBonus StatBonus"},
      {yaml, "A: {is: Unit, boni: [B: {is: ResourceBonus, resource: [$]}]}\nGold: {is: Resource}",
       "Gold"},
      {yaml, "A:\n  is: Item\n  fields:\n    x: {type: int, $", "aliases default doc max min"},
      {yaml, "A:\n  is: Item\n  doc: |\n    it$", ""},
      {yaml, "A:\n  is: Item  # it$", ""},
      {yaml, "A:\n  is:$", ""},
      {yaml, "A$", ""},
      {yaml, "A:\n  is: Attack\n  name: a\n  doc: b\n  $",
       "abstract aliases damage description fields icon patch range"},
      {yaml, "A:\n  name: a\n  doc: b\n  da$\n  is: Attack\n",
       "abstract aliases damage description fields icon patch range"},
      {yaml, "A:\n  $\n  is: Attack\n  name: a\n  doc: b\n",
       "abstract aliases damage description fields icon patch range"},
      {yaml, "A:\n  is: InventoryItem\n  item:\n    $", "Coin Item Relic set"},
      {yaml, "A:\n  doc: a folded\n    scalar, item:x\n  is: InventoryItem\n  item: $",
       "Coin Item Relic"},
      {yaml, R"({"A":{"is":"InventoryItem","item":"$"}})", "Coin Item Relic"},
      {yaml, "---\nA: !!map\n  'is': !!str InventoryItem\n  ? item\n  : $\n", "Coin Item Relic"},
      {yaml, "A: {is: Unit, boni: [{B: {is: $}}]}", "Bonus ResourceBonus StatBonus"},
      {yaml, "B: {is: &p InventoryItem}\nA: {is: *p, <<: {item: $}}", "Coin Item Relic"},
      {nyan, "$", "import"},
      {nyan, "A(Staff):\n    pass\nim$", "import"},
      {nyan, "A(Staff):\n    pass$", "damage description icon name pass range"},
      {nyan, "A(Staff):\n    damage = 1  # $", ""},
      {nyan, "A<Staff>[Monk.$", "Monk.Hands Monk.Hands.Held"},
      {nyan, "A(Monk):\n    abilities += {\n        Heal\n        $\n    }\n", abilities},
      {nyan, "A<Monk>():\n    stats += {Armor: $", ""},
      {"big/mod.yaml", "$", "after description incompatible name requires version"},
      {"base/new.yaml", "A: {is: Unit, abilities: [$",
       "DropItem Heal Monk.Hands PickupItem Staff TransferItem"},
      {nyan, "A(Staff):\n    $", "damage description icon name pass range"},
      {nyan, "A(Staff):\n    damage $", "*= += -= /= ="},
      {nyan, "A(Staff):\n    name = \"a $", ""},
      {nyan, "A(Item):\n    unique = $", "False True"},
      {nyan, "A(InventoryItem):\n    item = R$\n", "Coin Item Relic"},
      {nyan, "A(Monk):\n    abilities += {\n        Heal,\n        $\n", abilities},
      {nyan, "A<Monk>():\n    stats += {$", "Armor"},
      {"big/mod.yaml", "name: big\n$", "after description incompatible requires version"},
      {"big/mod.yaml", "name: big\nrequires: [$", "base"},
      {"big/a.scenario", "tra$", "transfer transform"},
      {"big/a.scenario", "spawn monk Monk\ngive $", "monk"},
      {"big/a.scenario", "spawn monk Monk\ngive monk Re$", "Relic"}};
  for (const CursorCase& test_case : cases) {
    Client client{make_sample_mods()};
    client.set_text(test_case.path, test_case.text);
    EXPECT_EQ(join_labels(client.get_completion_labels()), test_case.expected) << test_case.text;
  }
}

TEST(Completion, ListsTypes) {
  Client client{make_sample_mods()};
  client.set_text("big/new.yaml", "A:\n  is: Item\n  fields:\n    x: set of $");
  EXPECT_TRUE(client.get_completion_labels().contains("number") &&
              client.get_completion_labels().contains("Relic"));
  client.set_text("big/new.nyan", "A():\n    x : set($");
  EXPECT_TRUE(client.get_completion_labels().contains("float") &&
              client.get_completion_labels().contains("Relic"));
}

TEST(Completion, ListsObjectsAfterSyntaxError) {
  const std::string rest = "\nCup: {is: Item}\n";
  Client fresh{make_sample_mods()};
  fresh.set_text("big/new.yaml", "A: {is: InventoryItem, item: '$" + rest);
  EXPECT_EQ(join_labels(fresh.get_completion_labels()), "Coin Cup Item Relic");

  Client client{make_sample_mods()};
  client.set_text("big/new.yaml", rest);
  client.set_text("big/new.yaml", "B: \"[\nA: {is: InventoryItem, item: $" + rest);
  EXPECT_EQ(join_labels(client.get_completion_labels()), "Coin Cup Item Relic");
}

TEST(Completion, QualifiesShadowedNames) {
  Client client{make_sample_mods()};
  client.set_text("big/new.yaml", "Relic: {is: Item}\nA: {is: InventoryItem, item: $}");
  EXPECT_EQ(join_labels(client.get_completion_labels()), "Coin Item Relic base.Relic");
  client.set_cursor("base/monk.yaml", "- $Heal");
  EXPECT_TRUE(client.get_completion_labels().contains("Hands"));
}

TEST(Completion, ReplacesPrefixAndAppendsColon) {
  Client client{make_sample_mods()};
  client.set_text("big/new.yaml", "A: {doc: 😀, is: Attack, ra$}");
  const Json items = client.request_at_cursor("completion")["result"]["items"];
  EXPECT_EQ(items.at(4).dump(),
            R"({"detail":"number","documentation":"Reach in tiles","kind":5,"label":"range",)"
            R"("textEdit":{"newText":"range: ","range":{"end":{"character":27,"line":0},)"
            R"("start":{"character":25,"line":0}}}})");
}

TEST(Completion, FiltersLongListByPrefix) {
  std::string items;
  for (int n = 0; n < 1000; ++n) items += "Gem" + std::to_string(n) + ": {is: Item}\n";
  Client client{make_sample_mods()};
  client.set_text("big/new.yaml", items + "A: {is: InventoryItem, item: $}");
  EXPECT_EQ(client.request_at_cursor("completion")["result"]["isIncomplete"], true);
  EXPECT_EQ(client.get_completion_labels().size(), 200U);
  client.set_text("big/new.yaml", items + "A: {is: InventoryItem, item: gem999$}");
  EXPECT_EQ(join_labels(client.get_completion_labels()), "Gem999");
}

TEST(Hover, DescribesWordAtCursor) {
  const std::vector<CursorCase> cases{
      {"base/items.yaml", "ra$nge",
       "Attack.range: number, min 0\n\nReach in tiles\n\n"
       "base.Attack.range = 1\n  = 1  (base.Attack, items.yaml:9)"},
      {"big/more.yaml", "dam$age",
       "Attack.damage: int\n\nbig.Club.damage = 6\n  = 3  (base.Staff, items.yaml:10)\n"
       "  multiply 2 → 6  (big.Club, more.yaml:3)"},
      {"big/more.yaml", "St$aff", "base.Staff is Attack\n\ndamage = 3\nrange = 1"},
      {"base/carry.scenario", "Rel$ic", "base.Relic is Item\n\nA holy *thing*"},
      {"big/more.yaml", "mul$tiply", "multiply\n\nMultiplies a number."},
      {"big/more.yaml", "$patch", "patch\n\nMakes it a patch that changes the named object."},
      {"big/mod.yaml", "[ba$se", "mod base 1.2.0\n\nMonks and relics"},
      {"base/items.yaml", "damage: $3",
       "Attack.damage: int\n\nbase.Staff.damage = 3\n  = 3  (base.Staff, items.yaml:10)"},
      {"big/extra.nyan", "pa$ss", "pass\n\nThe body of an object that has no members."},
      {"base/items.yaml", "ho$ly", ""}};
  for (const CursorCase& test_case : cases) {
    Client client{make_sample_mods()};
    client.set_cursor(test_case.path, test_case.text);
    EXPECT_EQ(client.get_hover(), test_case.expected) << test_case.text;
  }
}

TEST(Hover, DescribesMemberAroundValue) {
  const std::vector<CursorCase> cases{
      {"big/new.yaml", "A:\n  is: Item\n  'name': a folded\n    sca$lar\n", "a folded scalar"},
      {"big/new.nyan", "A(Item):\n    name = \"a te$xt\"\n", "a text"}};
  for (const CursorCase& test_case : cases) {
    Client client{make_sample_mods()};
    client.set_text(test_case.path, test_case.text);
    EXPECT_TRUE(client.get_hover().contains(std::string{"A.name = \""} + test_case.expected))
        << client.get_hover();
  }
}

TEST(Hover, DescribesImportKeyword) {
  Client client{make_sample_mods()};
  client.set_text("big/new.nyan", "imp$ort big.extra\n");
  EXPECT_TRUE(client.get_hover().starts_with("import\n\nMakes the objects")) << client.get_hover();
}

TEST(Hover, ShowsPatchesAndScenarioCommands) {
  Client client{make_sample_mods()};
  for (const char* path : {"base/monk.yaml", "big/more.yaml"}) {
    client.set_cursor(path, "sl$ots");
    EXPECT_TRUE(
        client.get_hover().ends_with("base.Monk.Hands.slots = 3\n"
                                     "  = 1  (base.Monk.Hands, monk.yaml:8)\n"
                                     "  add 2 → 3  (big.Roomy, more.yaml:1)"))
        << client.get_hover();
  }
  client.set_cursor("base/carry.scenario", "gi$ve");
  EXPECT_TRUE(client.get_hover().starts_with("give HOLDER ITEM")) << client.get_hover();
}

TEST(Hover, EscapesMarkdown) {
  Client client{make_sample_mods(),
                Json::parse(R"({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})")};
  client.set_text("big/new.yaml", "$A: {is: Item, doc: '![x](y) <b>', name: '```'}");
  EXPECT_EQ(
      client.get_hover(),
      "```text\nbig.A is Item\n```\n\n!\\[x\\](y) \\<b\\>\n\n``````text\nname = \"```\"\n``````");
}

TEST(Definition, ResolvesAcrossModsAndLanguages) {
  const std::vector<CursorCase> cases{{"big/more.yaml", "Monk.Ha$nds", "base/monk.yaml:6 Hands"},
                                      {"big/more.yaml", "Mo$nk.Hands", "base/monk.yaml:1 Monk"},
                                      {"big/more.yaml", "$damage", "base/items.yaml:8 damage"},
                                      {"big/extra.nyan", "(Monk$", "base/monk.yaml:1 Monk"},
                                      {"big/extra.nyan", "($Prior", "big/extra.nyan:1 Prior"},
                                      {"base/monk.yaml", "Ar$mor", "base/items.yaml:4 Armor"},
                                      {"base/carry.scenario", "Ha$nds", "base/monk.yaml:6 Hands"},
                                      {"big/mod.yaml", "ba$se", "base/mod.yaml:1 "},
                                      {"base/monk.yaml", "Un$it", "null"}};
  for (const CursorCase& test_case : cases) {
    Client client{make_sample_mods()};
    client.set_cursor(test_case.path, test_case.text);
    EXPECT_EQ(client.format_location(client.request_at_cursor("definition").at("result")),
              test_case.expected)
        << test_case.text;
  }
}

TEST(Definition, ResolvesImportPath) {
  for (const char* text : {"import big.ex$tra as x", "import $extra"}) {
    Client client{make_sample_mods()};
    client.set_text("big/new.nyan", text);
    EXPECT_EQ(client.format_location(client.request_at_cursor("definition").at("result")),
              "big/extra.nyan:1 ");
  }
}

TEST(References, IncludeComponentsOfQualifiedNames) {
  Client client{make_sample_mods()};
  client.set_cursor("base/monk.yaml", "$Monk");
  Lines results;
  const Json response =
      client.request_at_cursor("references", {{"context", {{"includeDeclaration", false}}}});
  for (const Json& entry : response["result"]) results.push_back(client.format_location(entry));
  EXPECT_EQ(results,
            (Lines{"base/carry.scenario:1 Monk", "base/carry.scenario:2 Monk",
                   "big/extra.nyan:1 Monk", "big/more.yaml:1 Monk", "big/more.yaml:2 Monk"}));
  EXPECT_EQ(
      client
          .request_at_cursor("references", {{"context", {{"includeDeclaration", true}}}})["result"]
          .size(),
      6U);
}

std::string format_symbol_tree(const Json& symbols) {
  std::string text;
  for (const Json& entry : symbols) {
    text += entry["name"].get<std::string>() + ":" + entry["range"]["end"]["line"].dump() + "(" +
            format_symbol_tree(entry["children"]) + ")";
  }
  return text;
}

TEST(Symbols, FollowSourceNesting) {
  Client client{make_sample_mods(), Json::parse(R"({"textDocument": {"documentSymbol":
                                         {"hierarchicalDocumentSymbolSupport": true}}})")};
  const std::vector<CursorCase> cases{
      {"base/monk.yaml", "$", "Monk:9(Hands:9(Held:9()))"},
      {"base/items.yaml", "$",
       "Relic:0()Coin:1()Heal:2()Armor:3()Attack:8(damage:7()range:8())Staff:9()"},
      {"big/extra.nyan", "$", "Prior:1()Dean:3()"}};
  for (const CursorCase& test_case : cases) {
    client.set_cursor(test_case.path, test_case.text);
    EXPECT_EQ(format_symbol_tree(client.request_at_cursor("documentSymbol")["result"]),
              test_case.expected);
  }
}

TEST(Symbols, AreRankedInWorkspaceSearch) {
  Client client{make_sample_mods()};
  const Json results = client.request("workspace/symbol", {{"query", "co"}})["result"];
  ASSERT_EQ(results.size(), 1U);
  EXPECT_EQ(client.format_location(results[0]["location"]), "base/items.yaml:2 Coin");
  const Json nested = client.request("workspace/symbol", {{"query", "monk.hands"}})["result"];
  EXPECT_EQ(nested.at(0)["containerName"], "base.Monk");
  EXPECT_EQ(client.request("workspace/symbol", {{"query", "d"}})["result"][0]["name"], "Dean");
}

// Renames at the cursor and applies the edits; returns the error message, if any.
std::string apply_rename(Client& client, const std::string& name) {
  const Json response = client.request_at_cursor("rename", {{"newName", name}});
  if (response.contains("error")) return response["error"]["message"];
  client.apply_edit(response["result"]);
  return "";
}

TEST(Rename, EditsEveryModAndScenario) {
  Client client{make_sample_mods()};
  client.set_cursor("big/more.yaml", "Mo$nk.Hands");
  EXPECT_EQ(client.request_at_cursor("prepareRename")["result"]["start"]["character"], 20);
  EXPECT_EQ(apply_rename(client, "Friar"), "");
  EXPECT_TRUE(
      client.get_text("base/monk.yaml").starts_with("Friar:\n  is: Unit\n  aliases: [Monk]\n  st"));
  EXPECT_EQ(client.get_text("base/carry.scenario"),
            "spawn monk Friar\ngive monk Relic into=Friar.Hands\n");
  EXPECT_TRUE(client.get_text("big/more.yaml").starts_with("Roomy: {patch: base.Friar.Hands,"));
  EXPECT_TRUE(client.get_text("big/extra.nyan").starts_with("Prior(Friar):"));
  EXPECT_EQ(client.format_diagnostics(), Lines{});
  client.set_text("big/old.yaml", "A: {is: Monk.Hands}");
  EXPECT_EQ(client.format_diagnostics(), Lines{"big/old.yaml:1 Monk.Hands former-name"});
}

TEST(Rename, AddsAliasInEveryYamlStyle) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"$A: {is: Item}", "B: {is: Item, aliases: [A]}"},
      {"'$A': {is: Item}\nC: {is: \"A\", doc: A}  # A",
       "'B': {is: Item, aliases: [A]}\nC: {is: \"B\", doc: A}  # A"},
      {"$A:\r\n    is: Item # x\r\n", "B:\r\n    is: Item # x\r\n    aliases: [A]\r\n"},
      {"$A:\n  doc: |\n    a: b\n\n    c\n  is: Item",
       "B:\n  doc: |\n    a: b\n\n    c\n  aliases: [A]\n  is: Item"},
      {"$A:\n  is:\n  - Item\n", "B:\n  is:\n  - Item\n  aliases: [A]\n"},
      {"$A: {is: Item, aliases: [Z]}", "B: {is: Item, aliases: [Z, A]}"},
      {"$A: {is: Item, aliases: null}", "B: {is: Item, aliases: [A]}"},
      {"$A: {is: Item, aliases: []}", "B: {is: Item, aliases: [A]}"},
      {"$A: {is: Item, aliases: 'Z'}", "B: {is: Item, aliases: ['Z', A]}"},
      {"$A: {is: Item, aliases: [B]}", "B: {is: Item, aliases: [A]}"},
      {"$A:\n  is: Item\n  aliases:\n    - Z\n", "B:\n  is: Item\n  aliases:\n    - Z\n    - A\n"},
      {"U: {is: Unit, abilities: [$A: {is: Ability}]}",
       "U: {is: Unit, abilities: [B: {is: Ability, aliases: [U.A]}]}"},
      {"T: {is: Item, fields: {a: set of Item}}\nU: {is: T, $a: []}",
       "T: {is: Item, fields: {B: {type: set of Item, aliases: [a]}}}\nU: {is: T, B: []}"},
      {"$A: {is: Item}\nT: {is: Item, fields: {x: map of A to A}}",
       "B: {is: Item, aliases: [A]}\nT: {is: Item, fields: {x: map of B to B}}"},
      {"$A: {is: Item, fields: {x: int}}\nU: {is: A, A.x: 1}",
       "B: {is: Item, aliases: [A], fields: {x: int}}\nU: {is: B, B.x: 1}"},
      {R"({"$A": {"is": "Item", "aliases": ["B"]}})", R"({"B": {"is": "Item", "aliases": ["A"]}})"},
      {"$A: !!map\n  doc: a folded\n    scalar\n  is: !!str Item\n",
       "B: !!map\n  doc: a folded\n    scalar\n  aliases: [A]\n  is: !!str Item\n"},
      {"$A:\n  !!str is: Item\n  aliases: !!seq\n  - !!str Z\n",
       "B:\n  !!str is: Item\n  aliases: !!seq\n  - !!str Z\n  - A\n"},
      {"$A:\n  !!str is: Item\n", "B:\n  !!str is: Item\n  aliases: [A]\n"},
      {"? $A\n: is: Item\n", "? B\n: is: Item\n  aliases: [A]\n"},
      {"C: &c {is: Item}\n$A: *c", "C: &c {is: Item}\nB: {<<: *c, aliases: [A]}"},
      {"T:\n  is: Item\n  fields:\n    $a: !!str int\n",
       "T:\n  is: Item\n  fields:\n    B: {type: !!str int, aliases: [a]}\n"},
      {"T:\n  is: Item\n  fields:\n    $a: >-\n      set of\n      Item\n",
       "T:\n  is: Item\n  fields:\n    B: {type: \"set of Item\", aliases: [a]}\n"},
      {"$A: {is: Item}\nT:\n  is: Item\n  fields:\n    x: map of A\n      to A\n",
       "B: {is: Item, aliases: [A]}\nT:\n  is: Item\n  fields:\n    x: map of B\n      to B\n"},
      {"$A: {is: Item}\nC: &c {is: A}\nD: *c",
       "B: {is: Item, aliases: [A]}\nC: &c {is: B}\nD: *c"}};
  for (const auto& [before, after] : cases) {
    Client client{{{"m/mod.yaml", "name: m\n"}}};
    client.set_text("m/a.yaml", before);
    EXPECT_EQ(apply_rename(client, "B"), "") << before;
    EXPECT_EQ(client.get_text("m/a.yaml"), after);
  }
}

// VS Code leaves an edit that needs confirmation unchecked, so the alias must never be one.
TEST(Rename, AddsAliasWithoutConfirmation) {
  Client client{make_sample_mods(), Json::parse(R"({"workspace": {"workspaceEdit":
                                         {"documentChanges": true, "changeAnnotationSupport": {}}},
      "textDocument": {"rename": {"honorsChangeAnnotations": true}}})")};
  client.set_cursor("base/items.yaml", "$Relic");
  Json edit = client.request_at_cursor("rename", {{"newName", "Bone"}})["result"];
  EXPECT_FALSE(edit.contains("changeAnnotations"));
  EXPECT_EQ(edit["documentChanges"][0]["textDocument"].at("version"), nullptr);
  Json& items = edit["documentChanges"][1];
  EXPECT_EQ(items["textDocument"]["version"], 2);
  EXPECT_EQ(items["edits"][1]["newText"], ", aliases: [Relic]");
  EXPECT_FALSE(items["edits"][1].contains("annotationId"));
  EXPECT_EQ(client.other_messages.at(0)["params"]["type"], 3);
}

TEST(Rename, WarnsThatNyanHasNoAliases) {
  Client client{make_sample_mods()};
  client.set_cursor("big/extra.nyan", "$Prior");
  EXPECT_EQ(apply_rename(client, "Elder"), "");
  EXPECT_EQ(client.get_text("big/extra.nyan"),
            "Elder(Monk):\n    name = \"Prior\"\n\nDean(Elder):\n    pass\n");
  EXPECT_EQ(client.other_messages.at(0)["params"]["type"], 2);
}

TEST(Rename, RereadsFilesWithoutNotification) {
  Client client{make_sample_mods()};
  client.set_cursor("base/items.yaml", "$Coin");
  client.write_file("big/new.yaml", "Penny: {is: Coin}\n");
  EXPECT_EQ(apply_rename(client, "Money"), "");
  EXPECT_EQ(client.get_text("big/new.yaml"), "Penny: {is: Money}\n");
}

TEST(Rename, RejectsSemanticChanges) {
  struct Case {
    const char* text;
    const char* name;
    const char* error_message;
  };
  const std::vector<Case> cases{
      {"$Cup: {is: Item}\nA: {is: Relic}", "Relic",
       "`Relic` in new.yaml:2 would resolve differently"},
      {"Cup: {is: Item}\nA: {is: $Coin}", "Cup", "`Cup` in new.yaml:2 would resolve differently"},
      {"A: {is: $Relic}", "monk", "`Relic` in carry.scenario:2 would resolve differently"},
      {"$A: {patch: Staff, damage: {add: 1}}\nB: {patch: Staff, damage: {multiply: 2}}", "C",
       "`base.Staff.damage` would change from 8 to 7"},
      {"$A: {is: Item}", "Abbot", "the mods would not load"},
      {"A: {is: Staff, $damage: 1}", "range", "the mods would not load"},
      {"$A: {is: Item}", "9 lives", "`9 lives` is not a name"},
      {"A: {is: $Item}", "Thing", "`Item` is built in"},
      {"A: {is: Item, aliases: [Z]}\nB: {is: $Z}", "C", "`Z` is an alias of `A`"},
      {"$A: {is: Item}\nB: {is: Itme}", "C", "fix it first: new.yaml:2:"},
      {"A: {is: Item}  # $x", "C", "there is no object or member at the cursor"}};
  for (const Case& test_case : cases) {
    Client client{make_sample_mods()};
    client.set_text("big/new.yaml", test_case.text);
    const std::string error_message = apply_rename(client, test_case.name);
    EXPECT_NE(error_message.find(test_case.error_message), std::string::npos)
        << test_case.text << '\n'
        << error_message;
  }
}

TEST(Rename, RejectsSymbolOutsideWorkspace) {
  Client client{make_sample_mods(), Json::object(), "file:///w/big"};
  client.set_cursor("big/more.yaml", "St$aff");
  EXPECT_EQ(apply_rename(client, "Rod"),
            "Cannot rename: `Staff` is declared outside the workspace, in /w/base/items.yaml");
}

}  // namespace
}  // namespace reliquary::test
