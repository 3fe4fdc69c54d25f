#include <algorithm>
#include <tuple>

#include "api/syntax/helpers.hpp"

namespace reliquary::test {
namespace {

constexpr ErrorCase yaml_error_cases[] = {
    // Colons and signs.
    {"A:\n  is: Item\n  value 3\n  name: x", 3, "syntax", "colon", "value: 3"},
    {"A:\n  is Item\n  value: 3", 2, "syntax", "colon", "is: Item"},
    {"A\n  is: Item\nB: {is: A}", 1, "syntax", "colon", "A:"},
    {"A:\n  is:Item\n  value: 3", 2, "syntax", "space", "is: Item"},
    {"A:\n  is:Item", 2, "syntax", "space", "is: Item"},
    {"A: {is:Item}", 1, "syntax", "space", "is: Item"},
    {"A:{is: Item}\nB: {is: A}", 1, "syntax", "space", "A: {is"},
    {"{A: {is: Item}}: B", 1, "syntax", "more follows"},
    {"A:\n  is: Item\n  value = 3", 3, "syntax", "colon", "value: 3"},
    {"A:\n  is: Item\n  value += 5", 3, "syntax", "+=", "value: {add: 5}"},
    {"A:\n  is: Item\n  value: *= 2", 3, "syntax", "*=", "{multiply: 2}"},
    {"A: {is: Item, value: *= 2}", 1, "syntax", "*=", "{multiply: 2}}"},
    {"A:\n  is: Unit\n  abilities: &= [DropItem]", 3, "syntax", "&=", "{keep: [DropItem]}"},
    {"A:\n  is: Unit\n  abilities: |= [DropItem]", 3, "syntax", "|=", "{add: [DropItem]}"},
    {"A:\n  is: Item\n  name: Sword: the best", 3, "syntax", "quotes", "\"Sword: the best\""},
    {"A:\n  is: Unit\n  abilities:\n    - !DropItem\n    - PickupItem", 4, "syntax", "tag"},
    {"A:\n  is: Unit\n  abilities:\n    -DropItem\n    - PickupItem", 4, "syntax", "space",
     "- DropItem"},
    {"A:\n  is: Unit\n  abilities:\n    - DropItem\n    -PickupItem", 5, "syntax", "space",
     "- PickupItem"},
    {"A:\n  is: Unit\n  abilities: - DropItem", 3, "syntax", "start of a line"},
    {"A:\n  is: Unit\n  abilities:\n    - B\n        is: Ability", 4, "syntax", "colon", "- B:"},
    {"// coins\nA: {is: Item}", 1, "syntax", "`#`"},
    {"%include b\nA: {is: Item}", 1, "syntax", "%"},
    {"```yaml\nA: {is: Item}\n```", 1, "syntax", "fence"},
    // Comments that were meant as text.
    {"A:\n  is: Item\n  icon: #ff0000\n  value: 3", 3, "syntax", "comment", "\"#ff0000\""},
    {"A:\n  is: Item\n  name: Potion #2", 3, "syntax", "comment", "\"Potion #2\""},
    // Quotes.
    {"A:\n  is: Item\n  name: \"Gold\nB: {is: A}", 3, "syntax", "quote"},
    {"A:\n  is: Item\n  name: \"Gold\n  description: shiny\"", 3, "syntax", "quote"},
    {"A: {is: Item, name: 'Gold}\nB: {is: A, name: 'x'}", 1, "syntax", "quote"},
    {"A:\n  is: Item\n  name: \"Gold\" coin", 3, "syntax", "quote", "\"\\\"Gold\\\" coin\""},
    {"A:\n  is: Item\n  name: [Holy] relic", 3, "syntax", "bracket", "\"[Holy] relic\""},
    {"A:\n  is: Item\n  icon: \"art\\coin.png\"\nB: {is: A}", 3, "syntax", "backslash"},
    {"A:\n  is: Item\n  name: @home", 3, "syntax", "quotes", "\"@home\""},
    // Brackets and commas.
    {"A: {is: Item\nB: {is: A}", 1, "syntax", "never closed"},
    {"A:\n  abilities: [DropItem, PickupItem\n  is: Unit\nB: {is: A}", 2, "syntax", "never closed"},
    {"A: {is: Item, name: [}", 1, "syntax", "never closed"},
    {"A: {is: Item}}", 1, "syntax", "closes no bracket"},
    {"A: {is: Item},\nB: {is: A}", 1, "syntax", "comma"},
    {"A: {is: Item}\n...\n, B", 3, "syntax", "comma"},
    {"A: {is: Item,, value: 3}", 1, "syntax", "comma"},
    {"A: {is: Item value: 3}", 1, "syntax", "comma is missing"},
    {"A: {\n  is: Item\n  value: 3\n}", 2, "syntax", "comma is missing"},
    {"A: {is: Item, name: Sword, sharp}", 1, "syntax", "quotes"},
    {"A: {is: Unit, abilities: {DropItem, PickupItem}}", 1, "syntax", "[",
     "[DropItem, PickupItem]"},
    {"A:\n  is: Item, Unit", 2, "bad-object", "comma", "[Item, Unit]"},
    {"A: {is: [Item Unit]}", 1, "bad-object", "comma", "[Item, Unit]"},
    {"{\n\"A\": {\"is\": \"Item\"}\n\"B\": {\"is\": \"A\"}\n}", 2, "syntax", "comma is missing"},
    // Indentation.
    {"A:\n\tis: Item\n\tvalue: 3\nB:\n\tis: A", 2, "indentation", "tab", "  value"},
    {"A:\n\xC2\xA0\xC2\xA0is: Item", 2, "indentation", "no-break space", "  is"},
    {"A:\n  is:\xC2\xA0Item", 2, "syntax", "no-break space"},
    {"  A:\n    is: Item\nB: {is: A}", 1, "indentation", "further"},
    {"A:\n  is: Item\n    value: 3\nB: {is: A}", 3, "indentation", "indent it by 2"},
    {"A:\n  is: Item\n value: 3", 3, "indentation", "by 2"},
    {"A:\n  is: Item\n B:\n  is: Item\nC: {is: B}", 3, "indentation", "by 0"},
    {"A:\n  is: Item\nvalue: 3\nname: x", 3, "indentation", "belongs to `A`"},
    {"A:\nis: Item\nvalue: 3\nB: {is: A}", 1, "indentation", "not indented"},
    {"A:\n  is: Item\n  B:\n    is: Item\nC: {is: B}", 3, "indentation", "like a member"},
    {"A:\n  is: Unit\n  abilities:\n    - B:\n      is: Ability\n      name: x", 4, "indentation",
     "not indented"},
    {"A:\n  is: Unit\n  abilities:\n    - B:\n        is: Ability\n      name: x", 6, "indentation",
     "beside"},
    {"A:\n  is: Unit\n  abilities:\n    - DropItem\n      - PickupItem", 5, "indentation", "by 4"},
    {"A:\n  is: Unit\n  abilities:\n    - DropItem\n    name: x", 5, "indentation", "one column"},
    {"A:\n  is: Item\n  B:\n  is: Item\n  value: 3\nC: {is: B}", 3, "indentation",
     "indent it less"},
    {"A:\nis: Item\n  value: 3\nB: {is: A}", 2, "indentation", "indent it by 2"},
    {"A:\n  is: Item\nname: x\n  value: 3", 3, "indentation", "indent it by 2"},
    {"S: {is: Stat}\nA:\n  is: Unit\nstats:\n    S: 1\n  name: x", 4, "indentation", "by 2"},
    {"A:\n  is: Unit\n  abilities:\n  remove:\n      - DropItem\n    add: []", 4, "indentation",
     "by 4"},
    {"A:\n  is: Item\nB:\n  is: A\nC:\n  is: A\nD:\n   is: A\n  value: 3", 8, "indentation",
     "by 2"},
    {"A:\n  is: Item\n  name:\n  Coin\n  value: 3", 4, "indentation", "after the colon"},
    {"A:\n  is: Item\n  name: Coin\n    value:5", 4, "syntax", "space"},
    // Dashes.
    {"A:\n  - is: Item\n  value: 3", 2, "syntax", "delete it"},
    {"A:\n  is: Unit\n  abilities:\n      DropItem\n    - PickupItem", 4, "syntax", "no `-`"},
    {"A:\n  is: Unit\n  abilities:\n    - DropItem\n      PickupItem", 5, "syntax", "no `-`"},
    {"A:\n  is: Unit\n  abilities:\n    - DropItem\n      B:\n        is: Ability", 5, "syntax",
     "no `-`"},
    {"A:\n  is: Unit\n  abilities:\n    * DropItem", 4, "syntax", "starts with `-`", "- DropItem"},
    {"A:\n  is: Unit\n  abilities:\n    - DropItem:\n    - PickupItem", 4, "bad-object",
     "delete the colon"},
    // Objects.
    {"A {is: Item, value: 3}\nB: {is: A}", 1, "syntax", "colon", "A: {is"},
    {"A:\n  is： Item", 2, "syntax", "full-width", "is: Item"},
    {"A:\n  is: Item\n  value:: 3", 3, "syntax", "two colons", "value: 3"},
    {"A:\n  is: Item\n  stack size: 3", 3, "bad-name", "letters", "stack_size:"},
    {"A:\n  is: Item,\n  value: 3", 2, "syntax", "comma", "is: Item"},
    {"A:\n  is: abstract Item", 2, "bad-object", "abstract: true"},
    {"A:\n  is: Item\n  abstract", 3, "syntax", "value", "abstract: true"},
    {"A: {is: “Item”}", 1, "syntax", "typographic"},
    {"S: {is: Stat}\nA: {is: Unit, stats: {S 30}}", 2, "syntax", "colon", "{S: 30}"},
    {"A:\nB: {is: A}", 1, "bad-object", "empty"},
    {"A: Item\nB: {is: A}", 1, "bad-object", "`is`", "A: {is: Item}"},
    {"- A: {is: Item}\n- B: {is: A}", 1, "bad-object", "a list"},
    {"A:\n  - is: Item", 2, "bad-object", "without a `-`"},
    {"A:\n  is:\n  value: 3", 2, "bad-object", "empty"},
    {"Holy relic: {is: Item}", 1, "bad-name", "letters", "HolyRelic:"},
    {"A: {is: Item, abstract: ture}", 1, "bad-object", "bool", "true"},
    {"A: {is: Unit, abilities: [{is: Ability}]}", 1, "bad-object", "needs a name"},
    {"A:\n  is: Unit\n  abilities:\n    B: {is: Ability}\n    C: {is: Ability}", 4, "bad-object",
     "`-`"},
    {"A:\n  is: Item\n  value: 1\n  \"value\": 2", 4, "duplicate-key", "value"},
    {"A = {is: Item}\nB: {is: A}", 1, "syntax", "colon", "A: {is: Item}"},
    {"A: {is: Item};", 1, "syntax", "`;`"},
    {"A: {is: Item} B: {is: Item}\nC: {is: B}", 1, "syntax", "line of its own"},
    {"A: {is: Item}\n--------\nB: {is: A}", 2, "syntax", "comment"},
    {"/* one\ntwo */\nA: {is: Item}", 1, "syntax", "`#`"},
    {"A:\n  is: Item\n  name: 'It's gold'", 3, "syntax", "quote", "\"It's gold\""},
    {"A:\n  is: Item\n  name: &Co Ltd", 3, "syntax", "anchor", "\"&Co Ltd\""},
    {"A:\n  is: Item\n  description: Long text\n  that goes\n  on", 4, "indentation", "further"},
    {"A:\n  is: Item\n  description: |\n  Long text", 4, "indentation", "further"},
    {"A: {is: Іtem}", 1, "bad-object", "`І` is not"},
    {"Items:\n  A: {is: Item}\n  B: {is: A}\nC: {is: B}", 1, "bad-object", "heading"},
    {"name: m\nversion: 1\nA: {is: Item}", 1, "indentation", "mod.yaml"},
    {"A:\n  is: Unit\n  abilities:\n    - B\n        is: Ability\nC: {is: A.B}", 4, "syntax",
     "colon"},
    {"A: {is: Unit, abilities: [], abilities: [B: {is: Ability}]}\nC: {is: A.B}", 1,
     "duplicate-key", "twice"},
    // Fields.
    {"A: {is: Item, fields: {n: integer}}", 1, "bad-type", "`int`", "n: int}"},
    {"A: {is: Item, fields: {n: set int}}", 1, "bad-type", "`of`"},
    {"A: {is: Item, fields: {n: set of set of int}}", 1, "bad-type", "holds no other"},
    {"A: {is: Item, fields: {n: {type: int, defualt: 1}}}", 1, "bad-field", "default",
     "default: 1"},
    {"A: {is: Item, fields: {n: {default: 1}}}", 1, "bad-field", "no `type`"},
    {"A: {is: Item, fields: {doc: text}}", 1, "bad-field", "reserved"},
    {"A: {is: Item, fields: {n: 5}}", 1, "bad-type", "{type: int, default: 5}"},
    {"A: {is: Item, fields: {n: text = x}}", 1, "bad-type", "{type: text, default: x}"},
    {"A: {is: Item, fields: {n: optionla text}}", 1, "bad-type", "`optional`", "optional text"},
    {"A:\n  is: Item\n  fields:\n    n:\n    type: int\n    default: 1\nB: {is: A}", 4,
     "indentation", "not indented"},
    {"A:\n  is: Item\n  fields:\n    n: int\n    default: 1\n    min: 0\nB: {is: A}", 5,
     "indentation", "beside"},
    // Tags.
    {"A: {is: Item, name: ! Wow}", 1, "syntax", "tag"},
    {"A: {is: Item, name: !!binary eA==}", 1, "syntax", "no core tag"},
    {"A: !!seq {is: Item}", 1, "syntax", "no core tag"},
    // Separators in numbers.
    {"A: {is: Item, fields: {p: set of int}, p: [1,000]}", 1, "syntax", "2 numbers"},
    {"A: {is: Item, fields: {p: set of int}, p: [7, 1,500]}", 1, "syntax", "2 numbers"},
    {"A: {is: Item, value: 1,000,000}", 1, "bad-number", "`1000000`"},
    {"A: {is: Stat, min: 0,5}", 1, "bad-number", "`0.5`", "min: 0.5}"},
    {"A: {is: Item, value: 1\u00A0000}", 1, "bad-number", "`1000`", "value: 1000}"},
    {"A: {is: Item, value: 1\u202F000 gold}", 1, "wrong-type", "write one number"},
    // Invalid YAML that yaml-cpp accepts.
    {"A:\n  is: Item\n  value 3", 3, "syntax", "colon", "value: 3"},
    {"A: {is: Unit, abilities: [DropItem,, PickupItem]}", 1, "syntax", "comma"},
    {"---\n, A", 2, "syntax", "comma"},
    {"{A: {is: Item}}\n{B: {is: Item}}", 2, "indentation", "does not fit"},
    // Anchors.
    {"A: &coin {is: Item}\nB: *cion", 2, "bad-alias", "coin", "*coin"},
    {"A: &a {is: Item}\n---\nB: *a", 3, "bad-alias", "document"},
    {"A: &a {is: Unit, abilities: [B: *a]}", 1, "bad-alias", "itself"},
    {"A: &a {is: Item, name: [}\nB: *a\nC: {<<: *a}", 1, "syntax", "never closed"},
    {"A: {is: Item, <<: B}", 1, "bad-alias", "mapping"},
    {"A: &a {is: Item, abstract: 3}\nB: *a", 1, "bad-object", "bool"},
    // Bytes.
    {"A:\n  is: Item\n  name: \xC9p\xE9\nB: {is: A}", 3, "encoding", "UTF-8"},
    {"A: {is: Item}\n\x04\nB: {is: A}", 2, "encoding", "U+0004"},
};

TEST(Yaml, EachMistakeProducesOneDiagnostic) {
  for (const ErrorCase& error_case : yaml_error_cases) expect_single_error(error_case, "a.yaml");
}

TEST(Yaml, ScalarStylesDecodeToExpectedText) {
  const std::pair<const char*, const char*> cases[] = {
      {"A: {is: Item, name: Who? Me?}", "Who? Me?"},
      {"A: {is: Item, name: 'it''s, {so}'}", "it's, {so}"},
      {"A: {is: Item, name: \"\\ud83d\\ude00 \\u00e9\\n\"}", "😀 é\n"},
      {"A: {is: Item, name: \"a\\_b\\N\"}", "a\u00A0b\xC2\x85"},
      {"A: {is:[Item], name: null and void}", "null and void"},
      {"A: {is: Item, name: two\n    lines}", "two lines"},
      {"A: {is: Item, name: \"\"}", ""},
      {"A:\n  is: Item\n  name: Monk's \"staff\" [old], 12:30 C#",
       "Monk's \"staff\" [old], 12:30 C#"},
      {"A:\n  is: Item\n  name: two\n    \"lines [\n\n    - and more # no",
       "two \"lines [\n- and more"},
      {"A:\n  is: Item\n  name: \"two\n  lines\"", "two lines"},
      {"A:\n  is: Item\n  name: |\n    a: \"b\n    \t*c #2\nB: {is: A}", "a: \"b\n\t*c #2\n"},
      {"A:\n  is: Item\n  name: >-\n    a\n    b", "a b"},
      {"A:\n  is: Item\n  name:\n    below", "below"},
      {"A:\n  is: Item #note\n  name: #note\n    x\n\t\n\t# tab\n", "x"},
      {"%YAML 1.2\n--- # start\nA: {is: Item, name: x}\n...\n---\n", "x"},
      {"--- {A: {is: Item, name: x},}", "x"},
      {"{\n\t\"A\":{\"is\":\"Item\",\"name\":\"x\"},\n\"B\": {\"is\": \"A\"}\n}", "x"},
      {"B: {is: Item, name: &n x}\nA: {is: Item, name: *n}", "x"},
      {"B: &b\n  is: Item\n  name: b\nC: &c {is: Item, name: c}\nA: {<<: [*c, *b]}", "c"},
      {"B: &b {is: Item, name: b}\nA:\n  name: own\n  <<: *b", "own"},
      {"A:\n  is: Unit\n  abilities:\n  - DropItem\n  name: x", "x"},
      {"A:\n  is: Unit\n  abilities: [\n    DropItem, # one\n  ]\n  name: x", "x"},
      {"A:\n  ? is\n  : Item\n  name: x", "x"},
      {"A:\n  name: >+\n    a\n\n\n  is: Item", "a\n\n\n"},
      {"A:\n  is: Item\n  name:\n    !!str |-\n    # a", "# a"},
      {"A:\n{\n  is: Item, name: x\n}", "x"},
      {"A: {is: Item, name: A sword\n    - too heavy}", "A sword - too heavy"},
      {"A:\n  is: Item\n  name:\n    \u3000abbey", "\u3000abbey"},
      {"A:\n  is: Item\n  name: 'a\n\n\n\n    '", "a\n\n\n"},
      {"A: !!map {is: Item, name: !!str null, icon: !!null '', value: ! '5'}", "null"},
      {"A: {? !!str \"is\"\n  : Item, name: !<tag:yaml.org,2002:str> 12}", "12"},
  };
  for (const auto& [text, name] : cases) {
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
      const LoadResult loaded = load_text(replace_all(text, "\n", line_end));
      EXPECT_EQ(format_diagnostics(loaded), "") << text;
      EXPECT_EQ(loaded ? get_member_value(loaded.graph(), "m.A", "name").as_text() : "", name)
          << text;
    }
  }
}

TEST(Yaml, AmbiguousTextLoadsWithWarning) {
  const std::tuple<const char*, const char*, std::size_t> cases[] = {
      {"A:\n  is: Item\n  fields: {v: text}\n  v: It restores\n    HP:50", "\"It restores HP:50\"",
       1},
      {"A: {is: Item, fields: {v: set of int}, v: [0,5]}", "[0, 5]", 1},
      {"A: {is: Item, fields: {v: set of int}, v: [1,500]}", "[1, 500]", 1},
      {"A: {is: Item, fields: {v: set of int}, v: [0,1,2]}", "[0, 1, 2]", 0},
      {R"({"A":{"is":"Item","fields":{"v":"set of int"},"v":[1,500]}})", "[1, 500]", 0},
      {"A:\n  is: Item\n  fields: {v: set of text}\n  v:\n  - Holy\n    Relic", "[\"Holy Relic\"]",
       0},
  };
  for (const auto& [text, expected, warning_count] : cases) {
    const LoadResult loaded = load_text(text);
    ASSERT_TRUE(loaded) << format_diagnostics(loaded);
    EXPECT_EQ(loaded.diagnostics().size(), warning_count) << text;
    EXPECT_EQ(loaded.graph().to_text(get_member_value(loaded.graph(), "m.A", "v")), expected);
  }
}

TEST(Yaml, WarningsDoNotDisplaceErrors) {
  const std::string text = repeat_text("- [1,2]\n", 100'001) + "- !Tag x\n";
  const LoadResult loaded = load_text(text);
  EXPECT_TRUE(std::ranges::any_of(loaded.diagnostics(), [](const Diagnostic& diagnostic) {
    return diagnostic.message.contains("`!Tag`");
  }));
}

TEST(Yaml, ScalarLongerThanLookaheadLoads) {
  const std::string name(300'000, 'x');
  const LoadResult loaded = load_text("A: {is: Item, name: " + name + "}");
  ASSERT_TRUE(loaded);
  EXPECT_EQ(get_member_value(loaded.graph(), "m.A", "name").as_text(), name);
}

TEST(Yaml, NullSpelledKeyKeepsSpelling) {
  const Graph graph = load_graph("Null:\n  is: Item\n  icon:\nNULL: {is: Null, value: 2}\n");
  EXPECT_TRUE(get_member_value(graph, "m.Null", "icon").is_null());
  EXPECT_EQ(get_member_value(graph, "m.NULL", "value").as_int(), 2);
}

TEST(Yaml, DecimalCommaInFlowMappingIsOneError) {
  const LoadResult loaded = load_text("A: {is: Stat, min: 0,5, max: 3}");
  ASSERT_EQ(loaded.diagnostics().size(), 1U) << format_diagnostics(loaded);
  EXPECT_NE(format_diagnostics(loaded).find("`0.5`"), std::string::npos);
}

TEST(Yaml, AliasRedeclaresInlineObjects) {
  const Graph graph =
      load_graph("A: {is: Unit, abilities: &l [Run: {is: Ability}]}\nB: {is: Unit, abilities: *l}");
  EXPECT_EQ(get_member_value(graph, "m.B", "abilities").as_set()[0].as_object(),
            graph.find_object("m.B.Run"));
}

TEST(Yaml, SyntaxErrorDoesNotHideOtherErrors) {
  const LoadResult loaded = load_text(
      "A:\n  is: Item\n  name: \"x\n  value: many\nB: {is: Item\nC: {is: Itme}\nD: {is: B}\n");
  std::vector<std::uint32_t> lines;
  for (const Diagnostic& diagnostic : loaded.diagnostics())
    lines.push_back(diagnostic.location.line);
  EXPECT_EQ(lines, (std::vector<std::uint32_t>{3, 4, 5, 6})) << format_diagnostics(loaded);
}

TEST(Yaml, InvalidMemberNameDoesNotHideUnknownName) {
  EXPECT_EQ(format_locations(load_text("A: {is: Itme}\nB: {is: Item, x y: 1}")),
            "m/a.yaml:1 unknown-name, m/a.yaml:2 bad-name");
}

TEST(Yaml, Utf16FileCausesNoUnknownNameErrors) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string{"Coin: {is: Item}"}) utf16 += {c, '\0'};
  const LoadResult loaded = load_files({{"a.yaml", utf16}, {"b.yaml", "Gem: {is: Coin}"}});
  EXPECT_EQ(format_locations(loaded), "a.yaml:1 encoding");
}

TEST(Yaml, ParallelParseMatchesSequentialParse) {
  std::string block = "Base: &base {is: Item, name: \"a\\tb\"}\n";
  std::string braces = "{Base: &base {is: Item, name: \"a\\tb\"}";
  for (int i = 0; i < 8000; ++i) {
    const std::string object =
        "I" + std::to_string(i) + ": {<<: *base, description: \"\\x41" + std::to_string(i) + "\"}";
    block += object + "\n";
    braces += ", " + object;
  }
  const auto load_with_threads = [](const std::string& text, unsigned threads) {
    return require_graph(
        load({"m.yaml"}, {.files = memory_files({{"m.yaml", text}}), .threads = threads}));
  };
  const Graph graph = load_with_threads(block, 4);
  EXPECT_EQ(get_member_value(graph, "m.I7999", "name").as_text(), "a\tb");
  EXPECT_EQ(get_member_value(graph, "m.I7999", "description").as_text(), "A7999");
  EXPECT_EQ(graph.hash(), load_with_threads(block, 1).hash());
  EXPECT_EQ(graph.hash(), load_with_threads(braces + "}", 4).hash());
  // Without aliases each chunk parses alone.
  const std::string independent = replace_all(block, "<<: *base", "is: &parent Item");
  const Graph chunked = load_with_threads(independent, 4);
  EXPECT_EQ(get_member_value(chunked, "m.I7999", "description").as_text(), "A7999");
  EXPECT_EQ(chunked.hash(), load_with_threads(independent, 1).hash());
}

TEST(Yaml, LimitErrorsNameTheLimit) {
  std::string doubling = "A0: &a0 [x, x]\n";
  std::string deepening = "A0: &a0 [x]\n";
  for (int i = 1; i < 70; ++i) {
    const std::string start = "A" + std::to_string(i) + ": &a" + std::to_string(i) + " [";
    const std::string alias = "*a" + std::to_string(i - 1);
    doubling.append(start).append(alias).append(", ").append(alias).append("]\n");
    deepening.append(start).append(alias).append("]\n");
  }
  const std::pair<std::string, const char*> cases[] = {
      {std::string((16 << 20) + 1, '\n'), "limit of 16 MiB"},
      {"A: " + std::string(1'000'000, '['), "limit of 64"},
      {repeat_text("- ", 1000) + "x", "limit of 64"},
      {"A: " + repeat_text("[a: ", 40) + repeat_text("]", 40), "limit of 64"},
      {"A: " + repeat_text("[", 63) + "a: b" + repeat_text("]", 63), "limit of 64"},
      {deepening, "limit of 64"},
      {"A: &a " + std::string(1 << 20, 'x') + "\nB: [" + repeat_text("*a,", 300) + "]",
       "limit of 256 MiB"},
      {doubling, "limit of 4 million"},
      {"A: {is: Unit, abilities: [" + repeat_text("x,", 65'537) + "]}", "limit of 65,536"},
      {"A:\n is: Unit\n abilities:\n" + repeat_text(" - x\n", 65'537), "limit of 65,536"},
  };
  for (const auto& [text, expected_words] : cases) {
    EXPECT_NE(format_diagnostics(load_text(text)).find(expected_words), std::string::npos)
        << text.substr(0, 40);
  }
}

}  // namespace
}  // namespace reliquary::test
