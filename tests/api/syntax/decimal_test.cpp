#include <gtest/gtest.h>

#include <cstdint>
#include <reliquary/number.hpp>
#include <utility>

namespace reliquary::test {
namespace {

TEST(Decimal, IntegerNotationsParseToExpectedValue) {
  const std::pair<const char*, std::int64_t> cases[] = {
      {"010", 10},  {"1_000", 1000}, {"1e3", 1000},
      {"0x1F", 31}, {"-0x1f", -31},  {"0xFF_FF", 65'535},
      {"0o17", 15}, {"0x1e3", 483},  {"0x7FFFFFFFFFFFFFFF", INT64_MAX}};
  for (const auto& [text, expected] : cases) {
    const auto parsed = parse_int(text);
    ASSERT_TRUE(parsed) << text;
    EXPECT_EQ(*parsed, expected) << text;
  }
  EXPECT_EQ(*parse_number("0x10"), Number::from_integer(16));
}

TEST(Decimal, InvalidIntegerErrorNamesCause) {
  const std::pair<const char*, const char*> cases[] = {{"0x", "is not a whole number"},
                                                       {"0x-1", "is not a whole number"},
                                                       {"0o8", "is not a whole number"},
                                                       {"0x8000000000000000", "too large"},
                                                       {"0x10000000000000000", "too large"},
                                                       {"1,000", "write `1000`"},
                                                       {"1 000", "write `1000`"},
                                                       {"1\u00A0000", "write `1000`"},
                                                       {"1’000’000", "write `1000000`"},
                                                       {"1 5", "is not a whole number"}};
  for (const auto& [text, expected] : cases) {
    const auto parsed = parse_int(text);
    ASSERT_FALSE(parsed) << text;
    EXPECT_TRUE(parsed.error().contains(expected)) << parsed.error();
  }
}

}  // namespace
}  // namespace reliquary::test
