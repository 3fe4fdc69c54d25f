#include <gtest/gtest.h>

#include <reliquary/diagnostic.hpp>

namespace reliquary {
namespace {

Location make_location(std::string excerpt, std::uint32_t line, std::uint32_t column,
                       std::uint32_t length) {
  return {.file = "a.yaml",
          .line = line,
          .column = column,
          .end_line = line,
          .end_column = column + length,
          .excerpt = std::move(excerpt)};
}

TEST(DiagnosticText, MarksLocationAndNotes) {
  EXPECT_EQ(
      to_text({.code = "unknown-member",
               .message = "no member `slot`",
               .location = make_location("  slot: 1", 9, 3, 4),
               .label = "did you mean `slots`?",
               .notes = {{"declared here", make_location("Hands:", 12, 1, 5)}, {"that is all"}}}),
      R"(error[unknown-member]: no member `slot`
  --> a.yaml:9:3
   |
 9 |   slot: 1
   |   ^^^^ did you mean `slots`?
   = note: declared here
  --> a.yaml:12:1
   |
12 | Hands:
   | -----
   = note: that is all
)");
}

TEST(DiagnosticText, KeepsCaretsUnderWideAndTabbedText) {
  EXPECT_EQ(
      to_text({Severity::warning, "c", "m", make_location("\t剑e\u0301\x1b: 盾牌!", 1, 8, 2)}),
      "warning[c]: m\n --> a.yaml:1:8\n  |\n1 |     剑e\u0301\\x1b: 盾牌!\n"
      "  |              ^^^^\n");
}

TEST(DiagnosticText, LocationIsOptional) {
  EXPECT_EQ(to_text({.code = "c", .message = "m", .label = "l"}), "error[c]: m\n  = help: l\n");
}

TEST(EscapeControlCharacters, EscapesTerminalControlsAndInvalidUtf8) {
  EXPECT_EQ(escape_control_characters("é\x1b[2J\n\xff\xc2\x9b\xe2\x80\xa8\xe2\x80"),
            "é\\x1b[2J\\n\\xff\\u009b\\u2028\\xe2\\x80");
}

TEST(ClosestMatch, CorrectsCommonTypos) {
  const std::vector<std::string_view> names{"slots", "Item", "Items", "is", "hit_points", "Relic"};
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"slot", "slots"},  {"Itme", "Item"},
      {"ITEMS", "Items"}, {"si", "is"},
      {"IS", "is"},       {"hitpoint", "hit_points"},
      {"Relik", "Relic"}, {"Monk", ""},
      {"i", ""},          {"", ""}};
  for (const auto& [word, expected] : cases)
    EXPECT_EQ(find_closest_match(word, names), expected) << word;
}

TEST(ClosestMatch, DoesNotDependOnOrder) {
  EXPECT_EQ(find_closest_match("Bat", std::vector<std::string_view>{"Cat", "Bag"}), "Bag");
  EXPECT_EQ(find_closest_match("Bat", std::vector<std::string_view>{"Bag", "Cat"}), "Bag");
}

}  // namespace
}  // namespace reliquary
