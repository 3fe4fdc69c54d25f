#include <gtest/gtest.h>

#include <set>

#include "common/lookup.hpp"
#include "scenario/analysis.hpp"
#include "scenario/command_builder.hpp"
#include "scenario/files.hpp"
#include "scenario/script.hpp"
#include "scenario/session.hpp"
#include "support/mods.hpp"

namespace reliquary::tools::scenario {
namespace {

const Graph& get_graph() {
  static const Graph graph = test::load_graph(R"(
Gold: {is: Resource}
Health: {is: Pool}
Might: {is: Stat}
Coin: {is: Item, stack_size: 10}
Penny: {is: Coin}
Axe: {is: Item, durability: 5}
Chop: {is: Effect}
Fly: {is: Ability}
Rage: {is: StatBonus, stat: Might, add: 2}
Pack: {is: Inventory, slots: 2, allowed_items: [Any: {is: InventoryItem, item: Item}]}
Belt: {is: Pack}
Swing: {is: UseItem, item: Axe, effects: [Chop]}
Buy: {is: Exchange, gives: {Axe: 1}, price: {Gold: 3}}
Hero:
  is: Unit
  stats: {Health: 10, Might: 1}
  abilities: [PickupItem, DropItem, TransferItem, Pack, Swing, Buy]
Ghost: {is: Unit}
Near: {is: Link}
Hit: {is: Signal}
Rest: {is: Cooldown, seconds: 1, charges: 2}
Spell: {is: Entity, fields: {damage: formula}, damage: 2 + Might}
Drill: {is: Tech, patches: [More: {patch: Rage, add: 3}]}
Odd:
  is: Entity
  fields: {far: {type: int, default: inf}, friend: {type: Item, default: Axe}}
  name: Otto
)");
  return graph;
}

constexpr ModId mod{1};

// "LINE: MESSAGE" of the first failure.
std::string get_first_failure(std::string_view text) {
  const auto failed = run_scenario("a.scenario", text, get_graph(), mod);
  return failed ? std::to_string(failed->location.line) + ": " + failed->message : "passed";
}

const std::string start = "spawn a Hero\nspawn b Hero player=2\ngive a Coin count=3\n";

TEST(Scenario, RunsEverySyntax) {
  const std::string text = start + R"(
give a Axe into=Pack as=axe exact
give a Coin count=9 -> moved 7 full
take a Pack:1 count=6 from=Pack exact
expect slot a Pack 1 Coin 4
expect slot a Pack 2 axe 1
expect holds a axe 1
expect holds b axe 0
expect holds a Item 5 in=Pack
expect slots a 2 in=Pack
expect slots a 0 in=Belt
use a axe on=b with=Swing
checkpoint
expect effect Chop
wear axe -1
expect durability axe 5
reslot a Pack 1 2
drop a Coin count=1 as=one
drop a Coin count=all -> moved 3
expect slot a Pack 2 empty
label three Coin
merge one three exact
expect gone one
expect count three 4
expect ground Item 4
pickup b three count=2 into=Pack
swap a axe b Coin
transfer b a axe by=a from=Pack into=Pack
credit 2 Gold 3.5
exchange b a Buy
expect resource 2 Gold 0.5
grant b Rage
grant b Rage
revoke b Rage
research 2 Drill
expect bonus b Rage 1
expect stat b Might 4
expect value 2 Rage add 3
change b Health -2.5
expect pool b Health 7.5
convert b 255
expect owner b 255
expect has b Inventory
transform b Ghost
expect lacks b Inventory
team 2 0
link a Near a b
link a Near
signal a Hit on=b
effect a Chop on=b
expect effect Chop
seed -5
expect income 2 Gold 0
expect charges a Rest 2
expect formula a Spell damage 3
advance 0.001 -> moved 1
destroy b)";
  EXPECT_EQ(get_first_failure(text), "passed");
  std::set<const Syntax*> used;
  LineReader lines{text};
  while (const auto line = lines.next()) {
    if (!line->split_words().empty()) used.insert(parse_statement(line->split_words()).syntax);
  }
  EXPECT_EQ(used.size(), get_syntaxes().size());
}

TEST(Scenario, ArgumentOfWrongKindIsInvalid) {
  for (const std::string line : {"spawn x Gold",
                                 "spawn x Unit",
                                 "spawn x Hero player=256",
                                 "spawn x Hero player=-1",
                                 "spawn x Hero player=4294967297",
                                 "spawn x Coin count=11",
                                 "spawn x a",
                                 "give a Hero",
                                 "give a b",
                                 "give Hero Coin",
                                 "give a Coin count=0",
                                 "give a Coin into=Coin",
                                 "give a Coin into=Belt",
                                 "give a Coin into=b",
                                 "take a Coin count=-9223372036854775808",
                                 "drop a Pack:0",
                                 "drop a Pack:3",
                                 "drop a Pack:-1",
                                 "drop a Pack:4294967296",
                                 "drop a Pack:4294967297",
                                 "drop a Pack",
                                 "drop a Coin:1",
                                 "transfer a b Coin by=Hero",
                                 "use a Coin on=Hero",
                                 "use a Coin with=Fly",
                                 "reslot a Pack 0 1",
                                 "grant a Coin",
                                 "wear a 1",
                                 "change a Might 1",
                                 "credit 256 Gold 1",
                                 "convert a 256",
                                 "research 1 Rage",
                                 "advance -1",
                                 "advance 0.0005",
                                 "label x Hero",
                                 "label x Item",
                                 "destroy b\ntransfer a b Coin",
                                 "spawn Coin Ghost\ndrop a Coin"}) {
    EXPECT_EQ(get_first_failure(start + line + " -> refused invalid"), "passed") << line;
  }
}

TEST(Scenario, AcceptsEdgeCases) {
  for (const std::string lines : {
           "give a Coin count=99999999999999999999 -> moved 17 full",
           "give a Coin count=99 -> moved 17",
           "give a count=2 Coin#two more\nexpect holds a Coin 5",
           "spawn a Ghost\nexpect lacks a Pack",
           "spawn a Gold -> refused invalid\nexpect has a Pack",
           "spawn exact Coin\npickup a exact exact",
           "spawn p Coin count=2\nspawn q Coin count=5\npickup a q\nlabel r Coin\nexpect count r 2",
           "spawn p Coin count=2\nspawn q Penny\nlabel r Coin\nexpect count r 2",
           ("spawn p Axe\nwear p 1\npickup a p\nspawn q Axe\ndestroy a\ncheckpoint\nlabel r Axe\n"
            "expect durability r 4"),
           "label r Coin -> refused missing",
           "expect slot a Belt 1 empty",
           "expect value 0 m.Odd far inf\nexpect value 0 Odd friend Axe",
           "expect value 0 Odd name Otto\nexpect value 0 Odd icon null",
           "expect value 0 Axe unique False\nexpect value 0 Pack slots 2.0",
       }) {
    EXPECT_EQ(get_first_failure(start + lines), "passed") << lines;
  }
}

TEST(Scenario, FailureReportsExpectedAndActualValues) {
  const std::pair<std::string, std::string> cases[] = {
      {"give a Coin count=18", "expected success in full, found `moved 17 full`"},
      {"drop b Coin", "expected success in full, found `refused missing`"},
      {"drop a Coin -> refused full", "expected `-> refused full`, found `moved 3`"},
      {"drop a Coin -> moved 3 full", "expected `-> moved 3 full`, found `moved 3`"},
      {"drop a Coin count=4 -> refused missing",
       "expected `-> refused missing`, found `moved 3 missing`"},
      {"destroy a -> refused invalid", "expected `-> refused invalid`, found success"},
      {"expect holds a Coin 4", "expected `a` to hold 4 `Coin`, found 3"},
      {"expect slots a 2", "expected `a` to use 2 of its slots, found 1"},
      {"expect slot a Pack 1 empty", "expected slot 1 of `Pack` to be empty, found 3 `Coin`"},
      {"expect slot a Pack 1 Axe 3", "expected slot 1 of `Pack` to hold 3 `Axe`, found 3 `Coin`"},
      {"expect slot a Pack 3 empty",
       "expected slot 3 of `Pack` to be empty, found only slots 1 to 2"},
      {"expect has a Fly", "expected `a` to have `Fly`, found that it does not"},
      {"expect lacks a Swing", "expected `a` to lack `Swing`, found that it has it"},
      {"expect lacks a Coin", "`Coin` is no Ability"},
      {"expect bonus a Rage 1", "expected the stacks of `Rage` of `a` to be 1, found 0"},
      {"expect stat a Might 1.5", "expected `Might` of `a` to be 1.5, found 1"},
      {"expect pool a Health 9", "expected `Health` of `a` to be 9, found 10"},
      {"expect resource 1 Gold 1", "expected player 1 to have 1 `Gold`, found 0"},
      {"expect resource 256 Gold 0", "there is no player 256"},
      {"expect value 0 Pack slots 3", "expected `slots` of `Pack` to be 3 for player 0, found 2"},
      {"expect ground Coin 3", "expected 3 `Coin` on the ground, found 0"},
      {"expect count a 1", "expected the count of `a` to be 1, found 0"},
      {"expect durability a 0", "expected the durability of `a` to be 0, found that it has none"},
      {"expect owner b 1", "expected the owner of `b` to be 1, found 2"},
      {"expect gone a", "expected `a` to be gone, found that it exists"},
      {"expect effect Chop", "expected the last command to hand the game `Chop`, found no effect"},
      {"give c Coin -> refused invalid", "there is no label `c`"},
      {"Give a Coin", "there is no command `Give`"},
      {"expect", "`expect` needs to say what it expects"},
      {"-> refused full", "there is no command `->`"},
      {"give a", "`give` lacks its ITEM"},
      {"give a Coin 5", "`5` is one word too many for `give`"},
      {"give a Coin from=Pack", "`give` has no option `from`"},
      {"give a Coin count=1 count=2", "`count` is given twice"},
      {"give a Coin count = 2", "`count` needs a value, with no blanks: `count=1`"},
      {"give a Coin exact=no", "`exact` takes no value"},
      {"give a Coin -> refused ful", "there is no reason `ful`"},
      {"expect gone a -> refused full", "`expect gone` takes no `->`"},
      {"destroy a -> moved 1", "`destroy` happens whole or not at all, so it has no `moved`"},
      {"give a " + std::string(5000, 'x'), "this line is longer than the limit of 4,096 bytes"}};
  for (const auto& [line, message] : cases) {
    EXPECT_EQ(get_first_failure(start + line + "\nnever read"), "4: " + message);
  }
}

TEST(Scenario, ExchangeItemOptionsFillItemsInOrder) {
  Session session{get_graph(), mod};
  const auto run_line = [&](std::string_view text) {
    Statement statement = parse_statement(Line{text}.split_words());
    session.run(statement);
    return statement;
  };
  run_line("spawn a Hero");
  run_line("give a Axe as=axe");
  const World& world = session.world();
  const Statement statement = run_line("exchange a a Buy item=Coin item=axe item=Pack:2");
  const Exchange expected{.items = {world.type("m.Coin"), session.names().get_labeled_entity("axe"),
                                    ItemRef{world.type("m.Pack"), 1}}};
  EXPECT_EQ(std::get<Exchange>(*build_command(statement, world)).items, expected.items);

  std::string line = "exchange a a Buy";
  for (int i = 0; i < 9; ++i) line += " item=Coin";
  EXPECT_EQ(get_first_failure(start + line), "4: `item` is given more than 8 times");
}

TEST(Scenario, GivingCountedItemsUnbindsTheLabel) {
  EXPECT_EQ(get_first_failure(start + "give a Axe as=x\ngive a Coin as=x\ndestroy x"),
            "6: there is no label `x`");
}

TEST(Scenario, NextCommandClearsEffects) {
  EXPECT_EQ(get_first_failure(start + "give a Axe\nuse a Axe\nadvance 1\nexpect effect Chop")
                .substr(0, 2),
            "7:");
}

TEST(Scenario, AcceptsBomLineEndingsAndWhitespace) {
  const std::string failure = "3: expected the count of `p` to be 5, found 4";
  EXPECT_EQ(get_first_failure("\xef\xbb\xbfspawn\tp Coin  count=4 \r\n\r\nexpect count p 5\r\n"),
            failure);
  EXPECT_EQ(get_first_failure("# caf\xe9\r  spawn\xc2\xa0p Coin count=04\rexpect count p 5"),
            failure);
  EXPECT_EQ(get_first_failure(std::string{"\xff\xfe#\0\n\0", 6}),
            "1: this scenario is saved as UTF-16");
  EXPECT_EQ(get_first_failure("\n\x1b[1mspawn p Coin"),
            "2: this line has an invisible control character");
  EXPECT_EQ(get_first_failure(std::string(max_file_bytes + 1, '\n')),
            "1: this scenario is larger than the limit of 16 MiB");
}

TEST(Scenario, AnalysisFindsErrorsAndReferences) {
  const std::string text =
      "spawn é Hreo\r\ndrop é Pack:1 from=m.Pack as=p\r\nexpect value 0 Pack slots 9\r\ndestroy é "
      "p";
  const Analysis analysis = analyze_scenario("a.scenario", text, get_graph(), mod);
  ASSERT_EQ(analysis.diagnostics.size(), 2U);
  EXPECT_EQ(analysis.diagnostics[0].location.column, 9U);
  EXPECT_EQ(analysis.diagnostics[1].location.line, 4U);
  std::string seen;
  for (const Reference& each : analysis.mentions) {
    seen += text.substr(each.begin, each.end - each.begin) + '>';
    seen.append(each.object ? get_graph().name(each.object)
                            : get_graph().field(each.member).name) += ' ';
  }
  EXPECT_EQ(seen, "Pack>m.Pack m.Pack>m.Pack Pack>m.Pack slots>slots ");
}

TEST(Scenario, CompletionsMatchTheParameter) {
  const std::pair<std::string, std::string> cases[] = {
      {"tra", "transfer transform "},
      {"expect s", "slot slots stat "},
      {"give ", "a b "},
      {"give a P", "Penny "},
      {"give a Coin ", "-> as= count= exact into= "},
      {"give a Coin into=B", "Belt "},
      {"give a Coin -> ", "moved refused "},
      {"give a Coin -> moved 2 f", "full "},
      {"expect slot a Pack 1 em", "empty "},
      {"expect value 0 Odd f", "far friend "},
      {"# gi", ""}};
  for (const auto& [prefix, expected] : cases) {
    std::string words;
    for (const std::string& word : find_completions(start + prefix, get_graph(), mod).words)
      words += word + ' ';
    EXPECT_EQ(words, expected) << prefix;
  }
  EXPECT_EQ(find_completions("give a Coin into=B", get_graph(), mod).begin, 17U);
}

TEST(Scenario, ManualListsEverySyntax) {
  const std::string page = *disk_files()->read("docs/scenarios.md", max_file_bytes);
  for (const Syntax& syntax : get_syntaxes()) {
    const std::string row =
        "| `" + format_usage(syntax) + "` | " + std::string{syntax.summary} + " |";
    EXPECT_NE(page.find(row), std::string::npos) << row;
  }
}

std::map<std::string, std::string> read_scenarios(const std::string& directory) {
  std::map<std::string, std::string> texts;
  for (const std::string& path : find_scenario_files(*disk_files(), directory)) {
    texts[path.substr(directory.size())] = *disk_files()->read(path, max_file_bytes);
  }
  return texts;
}

TEST(ShippedMods, RelicsRunsTheSameScenariosInBothNotations) {
  EXPECT_FALSE(read_scenarios("mods/relics").empty());
  EXPECT_EQ(read_scenarios("mods/relics"), read_scenarios("mods/relics_nyan"));
}

TEST(ShippedMods, RelicsHasTheSameObjectsInBothNotations) {
  const auto names = [](const std::string& directory) {
    const Graph graph = test::require_graph(load({directory}));
    std::set<std::string> found;
    for (ObjectId each{0}; each.index < graph.object_count(); ++each.index) {
      found.emplace(get_local_name(graph, each));
    }
    return found;
  };
  EXPECT_EQ(names("mods/relics"), names("mods/relics_nyan"));
}

}  // namespace
}  // namespace reliquary::tools::scenario
