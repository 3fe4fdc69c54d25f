#include <gtest/gtest.h>

#include <ranges>
#include <tuple>

#include "support/mods.hpp"

namespace reliquary::test {
namespace {

std::string repeat_text(std::string_view text, std::size_t count) {
  return std::views::repeat(text, count) | std::views::join | std::ranges::to<std::string>();
}

TEST(Locations, CountCharactersAndTruncateLongLines) {
  const LoadResult loaded = load_text(
      "\xEF\xBB\xBF"
      "A: {name: " +
      repeat_text("é", 1000) + ", is: Itme}\r\nB: {is: Itme}");
  ASSERT_EQ(loaded.diagnostics().size(), 2U);
  const Location& first = loaded.diagnostics()[0].location;
  EXPECT_EQ(std::tuple(first.line, first.column, first.end_column), std::tuple(1U, 1017U, 1021U));
  EXPECT_EQ(first.excerpt, repeat_text("é", 1011 - first.excerpt_column) + ", is: Itme}");
  EXPECT_GT(first.excerpt_column, 900U);
  const Location& second = loaded.diagnostics()[1].location;
  EXPECT_EQ(std::tuple(second.line, second.column, second.excerpt),
            std::tuple(2U, 9U, "B: {is: Itme}"));
}

TEST(Numbers, ParseExactly) {
  const std::pair<const char*, const char*> numbers[] = {
      {"010", "10"},
      {"+.5", "0.5"},
      {"-0.000001", "-0.000001"},
      {"1e-06", "0.000001"},
      {"1_000.50", "1000.5"},
      {"0e999999999999", "0"},
      {"-9223372036854.775808", "-9223372036854.775808"}};
  for (const auto& [text, shortest] : numbers) EXPECT_EQ(to_string(*parse_number(text)), shortest);
  EXPECT_EQ(*parse_int("9223372036854775807"), INT64_MAX);
  EXPECT_EQ(*parse_int("6.0"), 6);
}

TEST(Numbers, ErrorNamesTheCause) {
  const std::pair<const char*, const char*> numbers[] = {{"0,5", "write `0.5`"},
                                                         {"1,000", "`1000` or `1.000`"},
                                                         {"1.000,5", "write `1000.5`"},
                                                         {"1,000.5", "write `1000.5`"},
                                                         {"0.1234567", "`0.123457`"},
                                                         {"9223372036855", "too large"},
                                                         {"inf", "finite"},
                                                         {"", "not a number"},
                                                         {"1e", "not a number"}};
  for (const auto& [text, expected] : numbers)
    EXPECT_NE(parse_number(text).error().find(expected), std::string::npos) << text;
  const std::pair<const char*, const char*> ints[] = {{"1.5", "not a whole"},
                                                      {"1.000", "`1000` or `1`"},
                                                      {"1,000", "write `1000`"},
                                                      {"9223372036854775808", "too large"}};
  for (const auto& [text, expected] : ints)
    EXPECT_NE(parse_int(text).error().find(expected), std::string::npos) << text;
}

TEST(Expected, ConvertsToStandardAndThrowsOnMissingValue) {
  const std::expected<std::int64_t, std::string> doubled =
      parse_int("21").transform([](std::int64_t half) { return 2 * half; });
  EXPECT_EQ(doubled, 42);
  EXPECT_EQ(parse_int("21").error(), "");
  EXPECT_THROW(*parse_int("many"), std::bad_expected_access<std::string>);
  EXPECT_THROW(std::ignore = parse_number("many")->millionths,
               std::bad_expected_access<std::string>);
}

}  // namespace
}  // namespace reliquary::test
