#include <format>
#include <random>
#include <reliquary/formula_syntax.hpp>

#include "api/compiler/helpers.hpp"

namespace reliquary::test {
namespace {

constexpr std::string_view formula_objects = R"(A: {is: Stat, aliases: [Former]}
B: {is: Stat}
Health: {is: Pool}
Gold: {is: Resource}
Relic: {is: Item}
Haste: {is: Bonus}
Flying: {is: Entity}
Pack: {is: Inventory, slots: 1, allowed_items: []}
Spell:
  is: Ability
  fields: {damage: {type: formula, default: 0}}
)";

LoadResult load_damage(std::string_view text) {
  return load_text(std::format("{}  damage: \"{}\"\n", formula_objects, text));
}

Number to_fixed(std::string_view text) { return *parse_number(text); }

// Evaluates `text` with A = 2.5, B = -4 and every other term 0, and appends the terms read to
// `log`.
std::string evaluate_text(std::string_view text, std::string* log = nullptr) {
  const Graph graph = require_graph(load_damage(text));
  return to_string(
      evaluate_formula(get_value(graph, "Spell", "damage"), [&](const FormulaTerm& term) {
        const std::string name = format_term(graph, term);
        if (log != nullptr) *log += name + ' ';
        return to_fixed(name == "m.A" ? "2.5" : name == "m.B" ? "-4" : "0");
      }));
}

std::string repeat_text(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

std::string get_first_code(const LoadResult& loaded) {
  return loaded.diagnostics().empty() ? "" : loaded.diagnostics()[0].code;
}

TEST(FormulaEvaluation, FollowsPrecedenceAndFixedPointRules) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"1 + A * 2", "6"},
      {"(1 + A) * 2", "7"},
      {"10 - A - 1", "6.5"},
      {"10 / A / 2", "2"},
      {"1 - (A - (B - A))", "-8"},
      {"-A * -2 - -B", "1"},
      {"A * +2", "5"},
      {"1e1 + A - 0x1e+2", "-15.5"},
      {"A / 0", "0"},
      {"A / 3 * 3", "2.499999"},
      {"A * 0.000001", "0.000003"},
      {"-A * 0.000001", "-0.000003"},
      {"A * 9000000000000", "9223372036854.775807"},
      {"B * 9000000000000", "-9223372036854.775808"},
      {"abs(B * 9000000000000)", "9223372036854.775807"},
      {"A < 2.5", "0"},
      {"A <= 2.5", "1"},
      {"A == 2.5", "1"},
      {"A != 2.5", "0"},
      {"A >= 3", "0"},
      {"A > B", "1"},
      {"A and B", "1"},
      {"A and 0", "0"},
      {"0 or B", "1"},
      {"B or 0", "1"},
      {"not A", "0"},
      {"not not A", "1"},
      {"not A < 0", "1"},
      {"not A and 0", "0"},
      {"A or B and 0", "1"},
      {"true + TRUE + false + A", "4.5"},
      {"min(A, B, 0)", "-4"},
      {"max(B, 1, A)", "2.5"},
      {"abs(B)", "4"},
      {"floor(A)", "2"},
      {"floor(-A)", "-3"},
      {"floor(B)", "-4"},
      {"ceil(A)", "3"},
      {"ceil(-A)", "-2"},
      {"round(A)", "3"},
      {"round(-A)", "-3"},
      {"round(A - 0.000001)", "2"},
      {"if(B, A, 7)", "2.5"},
      {"1 + if(A < 0, A, if(B, 7, 8)) * 2", "15"},
      {"max(1, floor(20 / 3)) + 7 / 0", "6"},
      {"if(1 > 2 or not 3, 4, 5)", "5"}};
  for (const auto& [text, expected] : cases) EXPECT_EQ(evaluate_text(text), expected) << text;
}

TEST(FormulaEvaluation, SkipsUnusedOperands) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"if(A, B, Health)", "m.A m.B "},
      {"if(Health, A, B)", "m.Health m.B "},
      {"A or B", "m.A "},
      {"Health and B", "m.Health "},
      {"Health or B", "m.Health m.B "}};
  for (const auto& [text, expected] : cases) {
    std::string log;
    evaluate_text(text, &log);
    EXPECT_EQ(log, expected) << text;
  }
}

// Returns a random expression over A and B, and its value by direct evaluation.
std::pair<std::string, Number> make_random_formula(std::mt19937& random, int depth) {
  if (depth == 0) {
    constexpr std::pair<std::string_view, std::string_view> leaves[] = {
        {"A", "2.5"}, {"B", "-4"}, {"Health", "0"}, {"0.7", "0.7"}, {"3", "3"}};
    const auto& [text, value] = leaves[random() % std::size(leaves)];
    return {std::string{text}, to_fixed(value)};
  }
  const auto make_operand = [&] {
    return make_random_formula(random, random() % 4 == 0 ? 0 : depth - 1);
  };
  const auto [a, x] = make_operand();
  const auto [b, y] = make_operand();
  const auto from_bool = [](bool value) { return Number::from_integer(value ? 1 : 0); };
  switch (random() % 10) {
    case 0:
      return {std::format("({}+{})", a, b), x + y};
    case 1:
      return {std::format("({}*{})", a, b), x * y};
    case 2:
      return {std::format("({}/{})", a, b), x / y};
    case 3:
      return {std::format("({}<{})", a, b), from_bool(x < y)};
    case 4:
      return {std::format("({} and {})", a, b), from_bool(x != Number{} && y != Number{})};
    case 5:
      return {std::format("({} or {})", a, b), from_bool(x != Number{} || y != Number{})};
    case 6:
      return {std::format("max({}, -{})", a, b), std::max(x, -y)};
    case 7: {
      const auto [c, z] = make_operand();
      return {std::format("if({}, {}, {})", a, b, c), x != Number{} ? y : z};
    }
    default:
      return {std::format("({}-{})", a, b), x - y};
  }
}

TEST(FormulaEvaluation, MatchesDirectEvaluationOfRandomExpressions) {
  std::mt19937 random{7};
  for (int round = 0; round < 200; ++round) {
    const auto [text, expected] = make_random_formula(random, 5);
    ASSERT_EQ(evaluate_text(text), to_string(expected)) << text;
  }
}

TEST(FormulaEvaluation, WidestAndDeepestFormulasFitTheRegisters) {
  std::string balanced = "A";
  for (int level = 0; level < 10; ++level) balanced = std::format("({0}+{0})", balanced);
  EXPECT_EQ(evaluate_text(balanced), "2560");
  EXPECT_EQ(evaluate_text(repeat_text("A-(", 64) + "B" + repeat_text(")", 64)), "-4");
  EXPECT_EQ(evaluate_text(repeat_text("A+", 2047) + "A"), "5120");
}

TEST(FormulaEvaluation, ResultIsClampedToTheFieldRange) {
  const Graph graph =
      load_graph("A: {is: Ability, fields: {x: {type: formula, min: 1, max: 2.5}}}");
  const Field& field = graph.field(get_member(graph, get_object(graph, "A"), "x"));
  EXPECT_EQ(clamp_to_range(to_fixed("-3"), field), to_fixed("1"));
  EXPECT_EQ(clamp_to_range(to_fixed("2"), field), to_fixed("2"));
  EXPECT_EQ(clamp_to_range(to_fixed("3"), field), to_fixed("2.5"));
}

TEST(FormulaTerms, AreDistinctResolvedAndInWrittenOrder) {
  const Graph graph =
      require_graph(load_damage("A + Former + self.m.A + carrier.base(A) + target.amount(Health) + "
                                "count(Item) + total(B) + total(B, Pack) + "
                                "stacks(Haste) + has(Spell) + is(Flying) + item.value + unique + "
                                "durability + max_durability + resource(Gold)"));
  const Formula& formula = *get_value(graph, "Spell", "damage").as_formula();
  EXPECT_EQ(joined(formula.terms(), " ",
                   [&](const FormulaTerm& term) { return format_term(graph, term); }),
            "m.A carrier.base(m.A) target.amount(m.Health) count(engine.Item) total(m.B) "
            "total(m.B, m.Pack) "
            "stacks(m.Haste) has(m.Spell) is(m.Flying) item.value unique durability max_durability "
            "resource(m.Gold)");
  EXPECT_EQ(formula.terms()[5], (FormulaTerm{FormulaTerm::Kind::total, FormulaTerm::Subject::self,
                                             get_object(graph, "B"), get_object(graph, "Pack")}));
}

TEST(FormulaValue, ConstantIsANumberAndOtherFormulasAreNot) {
  const Graph constant = require_graph(load_damage("2 * 3"));
  EXPECT_EQ(get_value(constant, "Spell", "damage"), Value::number(to_fixed("6")));
  EXPECT_EQ(get_value(constant, "Haste", "when"), Value::number(to_fixed("1")));
  EXPECT_TRUE(get_value(constant, "Haste", "when").as_bool());
  const Graph variable = require_graph(load_damage(" 2*A \\n + 1"));
  const Value damage = get_value(variable, "Spell", "damage");
  EXPECT_EQ(damage.as_formula()->text(), "2*A + 1");
  EXPECT_THROW(static_cast<void>(damage.as_number()), std::logic_error);
}

TEST(FormulaHash, DependsOnMeaningAndNotOnSpelling) {
  const auto get_hash = [](std::string_view text) {
    return require_graph(load_damage(text)).hash();
  };
  for (const char* same : {"2*A+1", "((2.0 * m.A) + 1)", "2 * self.Former + true"}) {
    EXPECT_EQ(get_hash(same), get_hash("2 * A + 1")) << same;
  }
  for (const char* other : {"2 * B + 1", "2 * A + 2", "2 * A - 1", "2 * (A + 1)", "2 * base(A) + 1",
                            "2 * carrier.A + 1"}) {
    EXPECT_NE(get_hash(other), get_hash("2 * A + 1")) << other;
  }
}

TEST(FormulaComparison, MapsIdsBetweenLoads) {
  const Graph first = require_graph(load_damage("2 * total(A, Pack)"));
  const Graph second = load_graph(
      std::format("Extra: {{is: Stat}}\n{}  damage: 2*total(Former, Pack)", formula_objects));
  const Formula& before = *get_value(first, "Spell", "damage").as_formula();
  const Formula& after = *get_value(second, "Spell", "damage").as_formula();
  EXPECT_TRUE(
      before.is_equivalent(after, [&](ObjectId id) { return second.find_object(first.name(id)); }));
  EXPECT_FALSE(before.is_equivalent(after, [](ObjectId id) { return id; }));
}

TEST(FormulaReferences, HaveExactSpansInEveryScalarStyle) {
  const std::string objects =
      "Aa: {is: Stat}\nBb: {is: Stat, aliases: [Cc]}\nX:\n  is: ChangeDurability\n  amount: ";
  const std::pair<std::string, std::string> cases[] = {
      {"a.yaml", objects + "carrier.Aa + base(m.Cc)"},
      {"a.yaml", objects + "carrier.Aa\n    + base(m.Cc)"},
      {"a.yaml", objects + "'carrier.Aa\n\n    + base(m.Cc)'"},
      {"a.yaml", objects + "\"\\tcarrier.Aa \\x2b\\\n    \\ base(m.Cc)\""},
      {"a.yaml", objects + ">- # Aa\n    carrier.Aa\n    + base(m.Cc)\n"},
      {"a.yaml", objects + "|\r\n    carrier.Aa\r\n    + base(m.Cc)\r\n"},
      {"a.nyan", "Y(ChangeDurability):\n    amount = \"carrier.Aa + base(m.Cc)\"\n"}};
  for (const auto& [name, text] : cases) {
    Files files{{"m/mod.yaml", "name: m"}, {"m/a.yaml", objects + "1"}};
    files["m/" + name] = text;
    const LoadResult loaded = load({"m"}, {.files = memory_files(files), .keep_references = true});
    const Graph graph = require_graph(loaded);
    std::string found;
    for (const Reference& reference : loaded.references()) {
      if (!reference.object || builtin::is_builtin(reference.object)) continue;
      const Span span = reference.span;
      found += std::format("{}={}{} ",
                           graph.file(span.file).text.substr(span.begin, span.end - span.begin),
                           graph.name(reference.object), reference.through_alias ? "(alias)" : "");
    }
    EXPECT_EQ(found, "Aa=m.Aa m.Cc=m.Bb(alias) ") << text;
  }
}

TEST(FormulaLimits, LengthAndDepthAreExact) {
  EXPECT_TRUE(load_damage("A" + repeat_text(" ", 4094) + "\\n"));
  EXPECT_EQ(get_first_code(load_damage("A" + repeat_text(" ", 4096))), "limit");
  EXPECT_EQ(get_first_code(load_damage(repeat_text("1 + ", 100'000) + "1")), "limit");
  for (const auto& [opener, closer] :
       {std::pair{"(", ")"}, {"abs(", ")"}, {"-", ""}, {"not ", ""}}) {
    EXPECT_TRUE(load_damage(repeat_text(opener, 64) + "A" + repeat_text(closer, 64))) << opener;
    EXPECT_EQ(get_first_code(load_damage(repeat_text(opener, 65) + "A" + repeat_text(closer, 65))),
              "limit")
        << opener;
  }
}

TEST(FormulaLimits, ApplyAfterOperatorsAccumulate) {
  const std::string tech = "T: {is: Tech, patches: [P: {patch: Spell, damage: {add: 1}}]}\n";
  for (const auto& [text, max_count] :
       {std::pair{std::string{"A"}, 64}, {repeat_text("A+", 2040) + "A", 2}}) {
    PatchResult result{
        load_graph(std::format("{}  damage: {}\n{}", formula_objects, text, tech)), {}, {}};
    int count = -1;
    for (; result && count < 100; ++count)
      result = result.graph.apply(get_object(result.graph, "T"));
    EXPECT_EQ(count, max_count);
    ASSERT_FALSE(result);
    EXPECT_EQ(result.diagnostics[0].code, "limit");
  }
}

TEST(FormulaLimits, DependencyChainIsBounded) {
  for (const char* subject : {"", "carrier."}) {
    const auto load_chain = [&](int length) {
      std::string text = "S0: {is: Stat}\n";
      for (int index = 1; index <= length; ++index) {
        text +=
            std::format("S{0}: {{is: Stat}}\nB{0}: {{is: StatBonus, stat: S{0}, add: {1}S{2}}}\n",
                        index, subject, index - 1);
      }
      return load_text(text);
    };
    EXPECT_TRUE(load_chain(64));
    EXPECT_EQ(get_first_code(load_chain(65)), "limit");
  }
}

TEST(EffectLimits, NestingDepthAndExpansionAreBounded) {
  const auto load_lists = [](int depth, bool branches) {
    std::string text = "A0: {is: DropItems}\nB0: {is: DropItems}\n";
    for (int level = 1; level <= depth; ++level) {
      text += std::format("A{0}: {{is: EffectList, effects: [A{1}{2}]}}\nB{0}: {{is: A{0}}}\n",
                          level, level - 1, branches ? std::format(", B{}", level - 1) : "");
    }
    return load_text(text);
  };
  EXPECT_TRUE(load_lists(64, false));
  EXPECT_EQ(get_first_code(load_lists(65, false)), "limit");
  EXPECT_TRUE(load_lists(15, true));
  EXPECT_EQ(get_first_code(load_lists(16, true)), "limit");
}

TEST(BonusScope, PlayerWideChangesOnlyTheDefault) {
  const Graph graph = load_graph(R"(Local: {is: Bonus}
Wide: {is: Bonus, player_wide: [Unit]}
Team: {is: Wide, scope: Allied}
Own: {is: Bonus, scope: Self}
Filtered: {is: Own, player_wide: [Unit]})");
  EXPECT_EQ(get_bonus_scope(graph, get_object(graph, "Local")), builtin::self);
  EXPECT_EQ(get_bonus_scope(graph, get_object(graph, "Wide")), builtin::owned);
  EXPECT_EQ(get_bonus_scope(graph, get_object(graph, "Team")), builtin::allied);
  EXPECT_EQ(get_bonus_scope(graph, get_object(graph, "Filtered")), builtin::self);
}

TEST(FormulaCompletion, ReportsWhatTheOffsetExpects) {
  using enum FormulaExpectation::Kind;
  const std::tuple<std::string, FormulaExpectation::Kind, ObjectId, std::string_view> cases[] = {
      {"|", operand, builtin::stat, ""},
      {"2 * Str|en + 1", operand, builtin::stat, "Stren"},
      {"max(1, |", operand, builtin::stat, ""},
      {"A and not |", operand, builtin::stat, ""},
      {"car|rier.A", operand, builtin::stat, "carrier"},
      {"carrier.|", term, builtin::stat, ""},
      {"item.m.A|", term, builtin::stat, "m.A"},
      {"target.amount(|)", argument, builtin::pool, ""},
      {"has(Monk.H|", argument, builtin::ability, "Monk.H"},
      {"total(A, |", argument, builtin::inventory, ""},
      {"is(A) a|", binary_operator, {}, "a"},
      {"2 |", binary_operator, {}, ""},
      {"base(A |", nothing, {}, ""},
      {"12|", nothing, {}, ""}};
  for (auto [text, kind, type, word] : cases) {
    SCOPED_TRACE(text);
    const std::size_t offset = text.find('|');
    const FormulaExpectation expected = get_formula_expectation(text.erase(offset, 1), offset);
    EXPECT_EQ(expected.kind, kind);
    EXPECT_EQ(expected.object_type, type);
    EXPECT_EQ(text.substr(expected.begin, expected.end - expected.begin), word);
  }
}

}  // namespace
}  // namespace reliquary::test
