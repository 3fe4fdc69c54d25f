#include "support/cases.hpp"

#include <format>
#include <random>
#include <ranges>
#include <reliquary/lint.hpp>

namespace reliquary {
namespace {

void expect_fixes(const test::Case& each, const std::vector<Diagnostic>& found) {
  test::Files files = each.files;
  for (const auto& diagnostic : std::views::reverse(found)) {
    if (diagnostic.fix) test::apply_fix(*diagnostic.fix, files);
  }
  for (const auto& [name, text] : each.fixed) EXPECT_EQ(test::remove_marks(files).at(name), text);
  test::expect_marks({}, collect_diagnostics(test::load_case(files, each.path)));
}

class Lint : public testing::TestWithParam<const char*> {};

TEST_P(Lint, ReportsTheMarkedLinesAndNoOthers) {
  const auto cases =
      test::read_cases(std::string{"tests/api/analysis/cases/"} + GetParam() + ".txt");
  ASSERT_FALSE(cases.empty());
  for (test::Case each : cases) {
    SCOPED_TRACE(each.title);
    const test::Files marked = each.files;
    for (int round = 0; round < 2; ++round) {
      const std::vector<Diagnostic> found =
          collect_diagnostics(test::load_case(each.files, each.path));
      test::expect_marks(marked, found);
      if (!each.fixed.empty()) expect_fixes(each, found);
      each.files = test::add_bom_and_crlf(each.files);
      each.fixed = test::add_bom_and_crlf(each.fixed);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Lint,
                         testing::Values("drops_inherited", "equal_rank", "exchange_loop",
                                         "former_name", "hidden_member", "impossible_exchange",
                                         "impossible_occupies", "impossible_set",
                                         "misplaced_equipment", "missing_file", "missing_pool",
                                         "mixed_numbers", "mod_clash", "never_equipped",
                                         "no_inventory", "research_order", "shadowed_entry",
                                         "shadowed_use", "suppressions", "trigger_loop",
                                         "unresearchable_tech", "unused_entry", "useless_bonus",
                                         "useless_conflict", "useless_disable", "useless_stacking"),
                         [](const auto& info) { return info.param; });

TEST(LintMessage, NamesDroppedElementAndItsOrigin) {
  const auto found = lint(test::load_text(R"(Walk: {is: Ability}
Swim: {is: Ability}
Duck: {is: Unit, abilities: [Walk]}
Fish: {is: Duck, abilities: [Swim]}
)"));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].severity, Severity::warning);
  EXPECT_EQ(found[0].message, "this `abilities` drops the inherited `Walk`");
  EXPECT_EQ(found[0].location.column, 18U);
  EXPECT_EQ(found[0].notes.at(0).location->line, 3U);
  EXPECT_FALSE(found[0].fix->is_unambiguous);
}

TEST(LintMessage, SuggestsAFileOfASimilarName) {
  const auto found = lint(test::load_files({{"m/mod.yaml", "name: m"},
                                            {"m/a.yaml", "A: {is: Item, icon: art/saddel.png}"},
                                            {"m/art/saddle.png", ""}}));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].label, "did you mean `saddle.png`?");
}

TEST(LintFix, IsUnambiguousOnlyWithOneReading) {
  const auto found =
      lint(test::load_files({{"m/mod.yaml", "name: m"},
                             {"m/a.yaml", R"(A: {is: Item, aliases: [Old], icon: ONE.png}
B: {is: Old, icon: TWO.png}
)"},
                             {"m/one.png", ""},
                             {"m/two.png", ""},
                             {"m/Two.png", ""}}));
  ASSERT_EQ(found.size(), 3U);
  EXPECT_TRUE(found[0].fix->is_unambiguous);
  EXPECT_TRUE(found[1].fix->is_unambiguous);
  EXPECT_FALSE(found[2].fix->is_unambiguous);
}

TEST(LintSeverity, UnresearchableTechIsAnError) {
  EXPECT_TRUE(has_errors(lint(test::load_text(
      "Coin: {is: Item}\nT: {is: Tech, patches: [P: {patch: Coin, stack_size: {subtract: 1}}]}"))));
}

TEST(LintLimit, NamesFirstUncheckedTech) {
  std::string text = "Beast: {is: Unit}\nVast:\n  is: Tech\n  patches:\n";
  for (int i = 0; i < 4500; ++i)
    text += "  - P" + std::to_string(i) + ": {patch: Beast, name: x}\n";
  for (int i = 0; i < 4500; ++i) text += "U" + std::to_string(i) + ": {is: Beast}\n";
  const auto found = lint(test::load_text(text + "Late: {is: Tech, patches: []}"));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].message, "`Late` and the Techs after it are not tried");
}

// Each item has a fair price, and no offer or recipe gains value, except the sale of the last item
// by `extra_sale_price`.
std::string make_economy(std::mt19937& random, int item_count, int extra_sale_price) {
  std::string text = "Gold: {is: Resource}\n";
  std::string shop = "Shop:\n  is: Building\n  abilities:\n";
  std::vector<std::uint64_t> prices;
  for (int item = 0; item < item_count; ++item) {
    text += std::format("I{}: {{is: Item}}\n", item);
    if (item < 2 || random() % 2 == 0) {
      prices.push_back(1 + random() % 100);
      shop +=
          std::format("    - B{0}: {{is: Exchange, gives: {{I{0}: 3}}, price: {{Gold: {1}}}}}\n",
                      item, 3 * prices.back());
    } else {
      const std::size_t first = random() % prices.size();
      const std::size_t second = (first + 1 + random() % (prices.size() - 1)) % prices.size();
      prices.push_back(2 * prices[first] + prices[second]);
      shop += std::format(
          "    - F{0}: {{is: Exchange, takes: {{I{1}: 2, I{2}: 1}}, gives: {{I{0}: 1}}}}\n"
          "    - U{0}: {{is: Exchange, takes: {{I{0}: 1}}, gives: {{I{1}: 2, I{2}: 1}}}}\n",
          item, first, second);
    }
    shop += std::format("    - S{0}: {{is: Exchange, takes: {{I{0}: 1}}, price: {{Gold: -{1}}}}}\n",
                        item, prices.back() + (item == item_count - 1 ? extra_sale_price : 0));
  }
  return text + shop;
}

TEST(LintExchangeLoop, FindsExactlyThePlantedGainInRandomEconomies) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random{seed};
    const int extra_sale_price = static_cast<int>(seed % 2);
    const LoadResult loaded =
        test::load_text(make_economy(random, seed < 2 ? 500 : 25, extra_sale_price));
    ASSERT_TRUE(loaded);
    EXPECT_EQ(lint(loaded).size(), static_cast<std::size_t>(extra_sale_price));
  }
}

TEST(LintExchangeLoop, IsLocatedAtThePatchOfTheCheckedMod) {
  const auto found = lint(test::load_case({{"base/mod.yaml", "name: base"},
                                           {"base/a.yaml", R"(Gold: {is: Resource}
Fur: {is: Item}
Buy: {is: Exchange, gives: {Fur: 1}, price: {Gold: 10}}
Sell: {is: Exchange, takes: {Fur: 1}, price: {Gold: -8}}
Market: {is: Building, abilities: [Buy, Sell]}
)"},
                                           {"m/mod.yaml", "{name: m, requires: [base]}"},
                                           {"m/a.yaml", "Sale: {patch: Buy, price: {Gold: 5}}"}},
                                          "m"));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].message, "`base.Buy`, then `base.Sell` makes 3 `base.Gold` from nothing");
  EXPECT_EQ(found[0].location.file, "m/a.yaml");
}

TEST(LintAfterErrors, OnlyLoadErrorsAreReported) {
  const LoadResult loaded = test::load_text("A: {is: Nothing}\nB: {is: InventoryItem, item: Item}");
  EXPECT_TRUE(lint(loaded).empty());
  EXPECT_EQ(collect_diagnostics(loaded).size(), 1U);
}

}  // namespace
}  // namespace reliquary
