#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <random>
#include <reliquary/value.hpp>
#include <stdexcept>
#include <unordered_set>

namespace reliquary::test {
namespace {

Number parse(std::string_view text) { return *parse_number(text); }

static_assert(Number::from_integer(7) / Number::from_integer(2) * Number::from_integer(2) ==
              Number::from_integer(7));

static_assert(!std::is_constructible_v<Number, int>);

TEST(Number, RoundsHalfAwayFromZero) {
  EXPECT_EQ(parse("100") * parse("1.15"), parse("115"));
  EXPECT_EQ(parse("0.000001") * parse("0.5"), parse("0.000001"));
  EXPECT_EQ(parse("-0.000001") * parse("0.5"), parse("-0.000001"));
  EXPECT_EQ(parse("0.000001") * parse("0.499999"), Number{});
  EXPECT_EQ(parse("2") / parse("-3"), parse("-0.666667"));
  EXPECT_EQ(parse("1") / Number{}, Number{});
}

TEST(Number, SaturatesAndReportsOverflow) {
  const Number step = Number::from_millionths(1);
  EXPECT_EQ(Number::highest() + step, Number::highest());
  EXPECT_EQ(Number::lowest() - step, Number::lowest());
  EXPECT_EQ(-Number::lowest(), Number::highest());
  EXPECT_EQ(Number::highest() * Number::lowest(), Number::lowest());
  EXPECT_EQ(Number::from_integer(INT64_MIN), Number::lowest());
  EXPECT_TRUE(checked_divide(Number::lowest(), parse("-1")).is_overflow);
  EXPECT_FALSE(checked_multiply(Number::lowest(), parse("1")).is_overflow);
  EXPECT_FALSE(checked_add(Number::highest() - step, step).is_overflow);
}

#ifdef __SIZEOF_INT128__
TEST(Number, MatchesInt128Arithmetic) {
  __extension__ using Int128 = __int128;
  const auto expect_quotient = [](CheckedNumber actual, Int128 dividend, Int128 divisor) {
    const auto get_magnitude = [](Int128 value) { return value < 0 ? -value : value; };
    Int128 exact = dividend / divisor;
    if (2 * get_magnitude(dividend % divisor) >= get_magnitude(divisor)) {
      exact += (dividend < 0) == (divisor < 0) ? 1 : -1;
    }
    const Int128 saturated = std::clamp<Int128>(exact, INT64_MIN, INT64_MAX);
    ASSERT_EQ(actual.value.millionths, static_cast<std::int64_t>(saturated));
    ASSERT_EQ(actual.is_overflow, saturated != exact);
  };
  std::mt19937_64 random{1};
  const auto draw = [&] {
    const auto bits = static_cast<std::int64_t>(random());
    return Number::from_millionths(bits >> (random() % 64));
  };
  for (int round = 0; round < 100'000 && !HasFailure(); ++round) {
    const Number left = draw();
    const Number right = draw();
    const Int128 a = left.millionths;
    const Int128 b = right.millionths;
    expect_quotient(checked_add(left, right), a + b, 1);
    expect_quotient(checked_subtract(left, right), a - b, 1);
    expect_quotient(checked_multiply(left, right), a * b, Number::scale);
    if (b != 0) expect_quotient(checked_divide(left, right), a * Number::scale, b);
  }
}
#endif

TEST(Number, ParserRejectsInexactAndInfiniteText) {
  EXPECT_FALSE(parse_number("0.0000001"));
  EXPECT_FALSE(parse_number("inf"));
  EXPECT_FALSE(parse_int("1.5"));
  EXPECT_EQ(*parse_int("010"), 10);
}

TEST(Number, NumbersAndIdsFormatAndHash) {
  EXPECT_EQ(std::format("{:>6}|{}", parse("-1.50"), Number::lowest()),
            "  -1.5|-9223372036854.775808");
  EXPECT_EQ(std::format("{} {}", ObjectId{7}, ObjectId{}), "7 none");
  EXPECT_EQ((std::unordered_set{parse("1"), parse("1.0"), parse("2")}.size()), 2U);
  EXPECT_EQ((std::unordered_set{ObjectId{1}, ObjectId{1}, ObjectId{}}.size()), 2U);
}

TEST(Value, ConvertsBetweenNumericKinds) {
  EXPECT_EQ(Value::integer(-10).as_number(), parse("-10"));
  EXPECT_EQ(Value::integer(INT64_MAX).as_number(), Number::highest());
  EXPECT_EQ(Value::infinity(1).as_number(), Number::highest());
  EXPECT_EQ(Value::infinity(-1).as_int(), INT64_MIN);
  EXPECT_EQ(Value::number(parse("3")).as_int(), 3);
  EXPECT_EQ(Value::null().as_int(), 0);
}

TEST(Value, InexactConversionFailsVisibly) {
  EXPECT_THROW((void)Value::number(parse("2.5")).as_int(), std::logic_error);
  EXPECT_THROW((void)Value::text("3").as_number(), std::logic_error);
  EXPECT_THROW((void)Value::integer(1).as_bool(), std::logic_error);
  EXPECT_FALSE(Value::number(parse("2.5")).to_int());
  EXPECT_FALSE(Value::integer(INT64_MAX).to_number());
  EXPECT_FALSE(Value::infinity(1).to_number());
}

}  // namespace
}  // namespace reliquary::test
