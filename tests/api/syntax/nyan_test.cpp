#include "api/syntax/helpers.hpp"

namespace reliquary::test {
namespace {

constexpr ErrorCase nyan_error_cases[] = {
    {"A()\n    n : int = 1\nB(A):\n    n += 1", 1, "syntax", "colon"},
    {"A:\n    n : int = 1\nB(A):\n    n += 1", 1, "syntax", "`(`"},
    {"A(:\n    n : int = 1\nB(A):\n    n += 1", 1, "syntax", "parent"},
    {"A():\n    pass\nB(A:\n    pass\nC(B):\n    pass", 3, "syntax", "never closed"},
    {"A(): pass\nB(A):\n    pass", 1, "syntax", "lines below"},
    {"A():\nB(A):\n    pass", 1, "indentation", "`pass`"},
    {"A():\nn : int = 1\nm : int = 2\nB(A):\n    n += 1", 2, "indentation", "top level"},
    {"A():\n  n : int = 1\n  m : int = 1\nB(A):\n  n += 1", 2, "indentation", "four spaces"},
    {"A():\n\tn : int = 1\nB(A):\n\tn += 1", 2, "indentation", "tab"},
    {"A():\n    n : int = 1\n      m : int = 1\n    k : int = 1", 3, "indentation", "by 4"},
    {"A():\n      n : int = 1\n    m : int = 1\n    k : int = 1", 2, "indentation", "by 4"},
    {"A():\n    t : text = \"a\n    u : text = \"b\"", 2, "syntax", "quote"},
    {"A():\n    pass\n    B():\n    n : int = 1\nC(B):\n    n += 1", 3, "indentation",
     "no indented"},
    {"A():\n    B():\n    n : int = 1\n        m : int = 1\nC(A.B):\n    m += 1", 2, "indentation",
     "no indented"},
    {"A():\n    pass\n        B():\n        n : int = 1\n        m : int = 1", 3, "indentation",
     "by 4"},
    {"A():\n    pass\nB():\n        pass\n    C():\n        pass\nD(A.C):\n    pass", 4,
     "indentation", "by 4"},
    {"    A():\n    n : int = 1\n    m : int = 1\nB(A):\n    n += 1", 1, "indentation", "by 0"},
    {"  import engine as e\n  A(e.Item):\n      pass\n  B(A):\n      pass", 1, "indentation",
     "by 0"},
    {"A():\n    t : text = two words", 2, "syntax", "quotes"},
    {"A():\n    s : set(int) = {1, 2\n    n : int = 1", 2, "syntax", "never closed"},
    {"A():\n    s : set(int) = {1 2}", 2, "syntax", "comma", "{1, 2}"},
    {"A():\n    s : set(int) = [1, 2]", 2, "syntax", "braces"},
    {"A():\n    d : dict(int, int) = {1: 2, 3}", 2, "syntax", "colon"},
    {"A():\n    f : float = 0,5", 2, "syntax", "comma", "0.5"},
    {"A():\n    s : set(int) = {1,000}", 2, "syntax", "2 numbers"},
    {"A():\n    n : int = 1;", 2, "syntax", "`;`"},
    {"A():\n    n : int =", 2, "syntax", "value"},
    {"A():\n    n : int += 1", 2, "syntax", "new member"},
    {"A():\n    n : int = 1\nB(A):\n    n =+ 1", 4, "syntax", "+=", "n += 1"},
    {"A():\n    n : int = 1\nB(A):\n    n %= 1", 4, "syntax", "operator"},
    {"A():\n    n : int = 1\nB(A):\n    n: 2", 4, "syntax", "`n = …`"},
    {"A():\n    n : int = 1\n    n = 2", 3, "duplicate-key", "`n`"},
    {"A():\n    t : string = \"a\"", 2, "bad-type", "`text`", "t : text"},
    {"A():\n    s : sett(int) = {}", 2, "bad-type", "`set`", "s : set("},
    {"A():\n    s : set(optional(int))", 2, "bad-type", "optional"},
    {"A():\n    s : set(set(int))", 2, "bad-type", "single values"},
    {"A():\n    d : dict(int)", 2, "bad-type", "two types"},
    {"A():\n    n : abstract(int)", 2, "bad-type", "object"},
    {"A():\n    pass\nP<A>[A]():\n    pass", 3, "syntax", "`+A`"},
    {"from a import A", 1, "syntax", "import"},
    {"Holy Relic():\n    pass", 1, "bad-name", "spaces"},
    {"```python\nA():\n    pass\n```", 1, "syntax", "fence"},
    {"A():\n    f : float = 0.0000004", 2, "rounded-to-zero", "six"},
};

TEST(Nyan, EachMistakeProducesOneDiagnostic) {
  for (const ErrorCase& error_case : nyan_error_cases) expect_single_error(error_case, "a.nyan");
}

TEST(Nyan, ValuesParseToExpectedText) {
  const std::pair<const char*, const char*> cases[] = {
      {"int = 010", "10"},
      {"int = 0x1F", "31"},
      {"int = -5.9", "-5"},
      {"int = -inf", "-inf"},
      {"float = 2.5f", "2.5"},
      {"float = -.1234565", "-0.123457"},
      {"float=5.  # note", "5"},
      {"optional(int) = None", "null"},
      {"bool = True", "true"},
      {"set(int) = {3, 1,\n\n      # note\n         3,\n    }", "[3, 1]"},
      {"set(int) = {\n    1,\n    2\n}", "[1, 2]"},
      {"orderedset(int) = o{}", "[]"},
      {"dict(int, optional(int)) = {1: None, 2:\n        3}", "{1: null, 2: 3}"},
      {"abstract(children(A)) = B", "m.a.B"},
  };
  for (const auto& [text, value] : cases) {
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
      const std::string file = "!version 1\nB(A):\n    ...\nA():\n    v : " + std::string{text};
      const Graph graph = require_graph(load_text(replace_all(file, "\n", line_end), "a.nyan"));
      EXPECT_EQ(graph.to_text(get_member_value(graph, "m.a.A", "v")), value) << text;
    }
  }
}

TEST(Nyan, TextKeepsBackslashesAndLines) {
  const Graph graph =
      require_graph(load_text("A():\r\n    t : text = 'a \\' # b\r\nc'\r\n", "a.nyan"));
  EXPECT_EQ(get_member_value(graph, "m.a.A", "t").as_text(), "a \\' # b\nc");
}

TEST(Nyan, ObjectCanBeNamedTrue) {
  const Graph graph =
      require_graph(load_text("True():\n    b : bool = True\n    o : Object = True", "a.nyan"));
  EXPECT_TRUE(get_member_value(graph, "m.a.True", "b").as_bool());
  EXPECT_EQ(get_member_value(graph, "m.a.True", "o").as_object(), graph.find_object("m.a.True"));
}

TEST(Nyan, PatchesTakeOverridesAndParents) {
  Graph graph = require_graph(
      load_text("A():\n    n : int = 7\nB():\n    pass\nC():\n    pass\n"
                "P<A>[+B, C+]():\n    n -= 3\nQ<P>():\n    n = 1\nR<Q>():\n    n @@+= 5\n",
                "a.nyan"));
  for (const char* patch : {"m.a.R", "m.a.Q", "m.a.P"})
    graph = graph.apply(graph.find_object(patch)).graph;
  EXPECT_EQ(get_member_value(graph, "m.a.A", "n").as_int(), 12);
  const auto parents = graph.parents(graph.find_object("m.a.A"));
  EXPECT_EQ(std::vector(parents.begin(), parents.end()),
            (std::vector{graph.find_object("m.a.C"), graph.find_object("m.a.B")}));
}

TEST(Nyan, FilePathDeterminesNamespace) {
  std::map<std::string, std::string> files{
      {"m/units/base.nyan", "A():\n    n : int = 1"},
      {"m/b.nyan", "import units.base as u\nB(u.A):\n    n += 1"}};
  const auto load_mod = [&] { return load({"m"}, {.files = memory_files(files)}); };
  EXPECT_EQ(get_member_value(require_graph(load_mod()), "b.B", "n").as_int(), 2);
  files["m/mod.yaml"] = "name: game";
  EXPECT_EQ(get_member_value(require_graph(load_mod()), "game.b.B", "n").as_int(), 2);
  files["m/c.old.nyan"] = "";
  EXPECT_EQ(format_locations(load_mod()), "m/c.old.nyan:1 bad-name");
}

TEST(Nyan, AllErrorsAreReportedInOneLoad) {
  const LoadResult loaded = load_text(
      "A()\n    n : int = 1 2\n    m : int = {\nB(Nope):\n    pass\nC():\n    k : int = \"a\"",
      "a.nyan");
  std::vector<std::uint32_t> lines;
  for (const Diagnostic& diagnostic : loaded.diagnostics())
    lines.push_back(diagnostic.location.line);
  EXPECT_EQ(lines, (std::vector<std::uint32_t>{1, 2, 3, 4, 7})) << format_diagnostics(loaded);
}

TEST(Nyan, DuplicateMemberIsDetectedInLargeObject) {
  std::string text = "A():\n";
  for (int i = 0; i < 100; ++i) text += "    n" + std::to_string(i) + " : int\n";
  EXPECT_EQ(format_locations(load_text(text + "    n3 : int\n    n32 = 1\n", "a.nyan")),
            "m/a.nyan:102 duplicate-key, m/a.nyan:103 duplicate-key");
}

TEST(Nyan, LimitErrorsNameTheLimit) {
  std::string nested;
  for (std::size_t i = 0; i < 100; ++i) nested += std::string(4 * i, ' ') + "A():\n";
  const std::pair<std::string, const char*> cases[] = {
      {nested, "limit of 64"},
      {"A():\n    s : set(int) = " + repeat_text("{", 1000), "limit of 64"},
      {"A():\n    n : " + repeat_text("optional(", 100'000), "limit of 64"},
      {"A():\n    s : set(int) = {" + repeat_text("1,", 65'537) + "}", "limit of 65,536"},
  };
  for (const auto& [text, expected_words] : cases) {
    EXPECT_NE(format_diagnostics(load_text(text, "a.nyan")).find(expected_words), std::string::npos)
        << text.substr(0, 40);
  }
}

}  // namespace
}  // namespace reliquary::test
