#include <reliquary/builtin.hpp>

#include "api/compiler/helpers.hpp"

namespace reliquary::test {
namespace {

constexpr const char* armoury = R"(
Armor: {is: Stat}
Sword: {is: Item, value: 10, stats: {Armor: 1}}
Sabre: {is: Sword}
Shield: {is: Item, stats: {Armor: 3}}
Smithing: {is: Tech, patches: [Sharper: {patch: Sword, value: {add: 5}}]}
Trade: {is: Tech, patches: [Dearer: {patch: Sword, value: {multiply: 2}}]}
Rust:
  is: Tech
  patches: [Fine: {patch: Shield, value: 0}, Fatal: {patch: Sword, stack_size: {subtract: 1}}]
)";

Graph after(Graph graph, std::initializer_list<const char*> techs) {
  for (const char* tech : techs) graph = graph.apply(get_object(graph, tech)).graph;
  return graph;
}

TEST(Apply, DoesNotModifyOriginalGraph) {
  const Graph before = load_graph(armoury);
  const Graph researched = after(before, {"Smithing"});
  EXPECT_EQ(get_value(researched, "Sabre", "value").as_int(), 15);
  EXPECT_EQ(get_value(before, "Sabre", "value").as_int(), 10);
  EXPECT_EQ(get_value(after(before, {"Trade"}), "Sabre", "value").as_int(), 20);
  EXPECT_EQ(before.hash(), load_graph(armoury).hash());
}

TEST(Apply, ListsChangedObjectsAndSharesUnchangedOnes) {
  const Graph before = load_graph(armoury);
  const PatchResult applied = before.apply(get_object(before, "Smithing"));
  EXPECT_EQ(join_names(before, applied.changed), "m.Sword, m.Sabre");
  for (const char* name : {"Shield", "Sword"}) {
    EXPECT_EQ(get_value(applied.graph, name, "stats").as_map().data(),
              get_value(before, name, "stats").as_map().data());
  }
}

TEST(Apply, IsAtomicForATech) {
  const Graph before = load_graph(armoury);
  const PatchResult applied = before.apply(get_object(before, "Rust"));
  EXPECT_FALSE(applied);
  EXPECT_TRUE(applied.changed.empty());
  EXPECT_EQ(get_value(applied.graph, "Shield", "value").as_int(), 1);
  EXPECT_EQ(applied.graph.hash(), before.hash());
}

TEST(Apply, ResultOutlivesBaseGraphs) {
  Graph graph = load_graph(armoury);
  for (int round = 0; round < 1000; ++round) graph = after(graph, {"Smithing"});
  EXPECT_EQ(get_value(graph, "Sabre", "value").as_int(), 5010);
  EXPECT_EQ(graph.to_text(get_value(graph, "Shield", "stats")), "{m.Armor: 3}");
  EXPECT_EQ(graph.trace_value(get_object(graph, "Sabre"), builtin::member::item_value).steps.size(),
            1002U);
}

TEST(Hash, DependsOnResearchOrder) {
  const Graph graph = load_graph(armoury);
  const auto both = after(graph, {"Smithing", "Trade"}).hash();
  EXPECT_EQ(both, after(load_graph(armoury), {"Smithing", "Trade"}).hash());
  EXPECT_NE(both, after(graph, {"Trade", "Smithing"}).hash());
  EXPECT_NE(both, graph.hash());
}

constexpr const char* plain = R"(
Armor: {is: Stat}
Fly: {is: Ability, fields: {speed: {type: number, default: 1.5, min: 0}, loud: {type: bool, default: true}}}
Bird: {is: Unit, name: Crow, icon: art/crow.png, abilities: [Fly, DropItem], stats: {Armor: 2}}
Wings: {is: Tech, patches: [Faster: {patch: Fly, speed: {add: 1}}]}
)";

TEST(Hash, IgnoresCommentsFilesAndFormatting) {
  const Files rewritten{{"other/mod.yaml", "name: m  # in another directory\n"},
                        {"other/art/birds.YML", R"(# Crows.
Bird:
    stats:
        "m.Armor": 2.00
    abilities:
    - m.Fly
    - 'engine.DropItem'
    icon: ./crow.png
    name: "Crow"
    is: [Unit]
)"},
                        {"other/z.yaml", R"(
Wings: {is: Tech, patches: {Faster: {speed: {add: "1.0"}, patch: m.Fly}}}
---
Fly:
  fields:
    loud: {default: YES, type: bool}
    speed: {min: 0.0, default: 15e-1, type: number}
  is: Ability
Armor: {is: Stat, abstract: false}
)"}};
  const auto hash = load_graph(plain).hash();
  EXPECT_EQ(require_graph(load_files(rewritten)).hash(), hash);
  EXPECT_EQ(require_graph(load_files(add_bom_and_crlf(rewritten))).hash(), hash);
}

TEST(Hash, ChangesWithEachRuleChange) {
  const std::pair<std::string_view, std::string_view> changes[] = {
      {"Armor: 2", "Armor: 2.000001"},
      {"Crow", "crow"},
      {"crow.png", "rook.png"},
      {"Fly, DropItem", "DropItem, Fly"},
      {"is: Unit", "is: Building"},
      {"is: Stat", "is: Pool"},
      {"is: Unit", "is: Unit, abstract: true"},
      {"Bird:", "Beast:"},
      {"min: 0", "min: 1"},
      {"min: 0", "max: 9"},
      {"type: bool", "type: optional bool"},
      {"default: true", "default: false"},
      {"loud", "quiet"},
      {"add: 1", "add: 2"},
      {"add: 1", "multiply: 1"},
      {"Wings:", "Spare: {is: Item}\nWings:"}};
  std::map<std::uint64_t, std::string_view> seen{{load_graph(plain).hash(), "the original"}};
  for (const auto& [from, to] : changes) {
    std::string text = plain;
    text.replace(text.find(from), from.size(), to);
    const auto [earlier, is_new] = seen.emplace(load_graph(text).hash(), to);
    EXPECT_TRUE(is_new) << to << " hashes like " << earlier->second;
  }
}

TEST(Graph, ResolvesNamesInModScope) {
  const Graph graph = load_graph("Monk: {is: Unit, aliases: Priest}\nItem: {is: Unit}");
  const ModId mod = graph.mod(graph.find_object("m.Monk"));
  EXPECT_EQ(*graph.resolve_name_in_mod("Priest", mod), graph.find_object("m.Monk"));
  EXPECT_EQ(*graph.resolve_name_in_mod("Item", mod), graph.find_object("m.Item"));
  EXPECT_EQ(*graph.resolve_name_in_mod("Item", mod, builtin::item), builtin::item);
  EXPECT_EQ(graph.resolve_name_in_mod("Mnok", mod).error(),
            "there is no object named `Mnok`; did you mean `Monk`?");
  EXPECT_FALSE(graph.find_object("Monk"));
}

TEST(Graph, FileValueRecordsItsMod) {
  const Graph graph = require_graph(load_case({{"base/a.yaml", "Gem: {is: Item, icon: gem.png}"},
                                               {"m/mod.yaml", "{name: m, requires: [base]}"},
                                               {"m/a.yaml", R"(
Ruby: {is: Gem}
Opal: {is: Gem, icon: gem.png}
)"}}));
  EXPECT_EQ(graph.mods()[get_value(graph, "Ruby", "icon").file_mod().index].name, "base");
  EXPECT_EQ(graph.mods()[get_value(graph, "Opal", "icon").file_mod().index].name, "m");
}

TEST(Graph, HasErrorsOnlyAfterFailedLoad) {
  EXPECT_FALSE(load_graph("A: {is: Item}").has_errors());
  EXPECT_TRUE(load_text("A: {is: Nothing}").get_partial_graph().has_errors());
  EXPECT_TRUE(load_files({{"m/mod.yaml", "{name: m, requires: [absent]}"}})
                  .get_partial_graph()
                  .has_errors());
}

TEST(Graph, ThrowsForInvalidId) {
  const Graph graph = load_graph("");
  EXPECT_THROW((void)graph.name(graph.find_object("typo")), std::out_of_range);
  EXPECT_THROW((void)graph.doc({}), std::out_of_range);
  EXPECT_THROW((void)graph.value({}, builtin::member::item_value), std::out_of_range);
  EXPECT_THROW((void)graph.field({}), std::out_of_range);
  EXPECT_THROW((void)graph.resolve_name_in_mod("Item", {}), std::out_of_range);
}

TEST(Graph, ListsShortestVisibleNames) {
  const Graph graph = load_graph(
      "Heal: {is: Effect}\nMonk: {is: Unit, abilities: [Pray: {is: Ability}]}\n"
      "Flask: {is: UseItem, item: Item, effects: [Sip: {is: Effect}]}");
  const ObjectId flask = get_object(graph, "Flask");
  const FileId file = graph.span(flask).file;
  const auto list = [&](ObjectId inside, std::string_view qualifier) {
    std::vector<VisibleName> names =
        graph.get_visible_names(file, inside, builtin::effect, qualifier);
    std::erase_if(names, [](const VisibleName& name) { return builtin::is_builtin(name.object); });
    return joined(names, " ", [](const VisibleName& name) { return name.name; });
  };
  EXPECT_EQ(list({}, ""), "Heal Flask.Sip");
  EXPECT_EQ(list(flask, ""), "Heal Sip");
  EXPECT_EQ(list(flask, "Flask."), "Flask.Sip");
  EXPECT_EQ(graph.find_declared_object("Flask", file), flask);
  EXPECT_EQ(graph.find_declared_object("Sip", file, flask), get_object(graph, "Flask.Sip"));
  EXPECT_FALSE(graph.find_declared_object("Flask.Sip", file));
}

TEST(Graph, FollowsPatchChainToFinalTarget) {
  const Graph graph = load_graph("A: {is: Item}\nP: {patch: A, value: 2}\nQ: {patch: P, value: 3}");
  EXPECT_EQ(graph.get_final_patch_target(get_object(graph, "Q")), get_object(graph, "A"));
}

TEST(Fix, LetterCaseIsUnambiguousOnlyWithOneReading) {
  const auto is_unambiguous = [](const std::string& text) {
    const LoadResult loaded = load_text(text);
    return loaded.diagnostics().at(0).fix.value_or(Fix{}).is_unambiguous;
  };
  const std::string unit = "U: {is: Unit, stats: {ap: 1}}\nAP: {is: Stat}\n";
  EXPECT_TRUE(is_unambiguous(unit));
  EXPECT_TRUE(is_unambiguous(unit + "Ap: {is: Item}"));
  EXPECT_TRUE(is_unambiguous(unit + "P: {is: Stat, aliases: [Other]}"));
  EXPECT_FALSE(is_unambiguous(unit + "Ap: {is: Stat}"));
  EXPECT_FALSE(is_unambiguous(unit + "Power: {is: Stat, aliases: [Ap]}"));

  const std::string base = "B: {is: A, ap: 1}\nA: {is: Item, fields: {AP: optional int";
  EXPECT_TRUE(is_unambiguous(base + "}}"));
  EXPECT_FALSE(is_unambiguous(base + ", Ap: optional int}}"));
  EXPECT_FALSE(is_unambiguous(base + ", power: {type: int, aliases: [Ap]}}}"));

  EXPECT_TRUE(is_unambiguous("A: {is: Item, fields: {n: Text}}"));
  EXPECT_FALSE(is_unambiguous("A: {is: Item, fields: {n: Text}}\nTEXT: {is: Item}"));
}

TEST(EngineNamespace, ObjectsAndImportsOfNyanFilesHideBuiltInObjects) {
  const Graph file = require_graph(
      load({"m"}, {.files = memory_files(
                       {{"m/engine.nyan", "Trigger():\n    pass\nTrap(Trigger):\n    pass\n"},
                        {"m/game.nyan", "import engine\nPit(engine.Trigger):\n    pass\n"}})}));
  const ObjectId trigger = file.find_object("engine.Trigger");
  EXPECT_FALSE(builtin::is_builtin(trigger));
  EXPECT_EQ(file.parents(file.find_object("engine.Trap"))[0], trigger);
  EXPECT_EQ(file.parents(file.find_object("game.Pit"))[0], trigger);

  const Graph directory = require_graph(
      load({"engine"},
           {.files = memory_files(
                {{"engine/a.nyan", "Chain():\n    pass\n"},
                 {"engine/b.nyan", "import engine.a.Chain as Link\nRing(Link):\n    pass\n"}})}));
  EXPECT_EQ(join_names(directory, directory.parents(directory.find_object("engine.b.Ring"))),
            "engine.a.Chain");
}

}  // namespace
}  // namespace reliquary::test
