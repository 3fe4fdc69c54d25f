#pragma once

#include <reliquary/export.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <reliquary/ids.hpp>
#include <reliquary/number.hpp>
#include <span>
#include <string_view>

namespace reliquary {

class Formula;
struct MapEntry;

/// A member's value. Text, collections and formulas are views, which are valid as long as any copy
/// of the graph that returned the value exists.
class Value {
 public:
  enum class Kind : std::uint8_t {
    unset = 0,
    null = 1,
    boolean = 2,
    integer = 3,
    number = 4,
    infinity = 5,
    text = 6,
    file = 7,
    object = 8,
    set = 9,
    map = 10,
    formula = 11  ///< reads at least one term; a constant formula is a `number`
  };

  /// An unset value.
  constexpr Value() = default;
  /// An unset value that replaces one with a reported error. It occurs only in a partial graph.
  static constexpr Value error() { return {Kind::unset, 1}; }
  static constexpr Value null() { return {Kind::null, 0}; }
  static constexpr Value boolean(bool value) { return {Kind::boolean, value ? 1 : 0}; }
  static constexpr Value integer(std::int64_t value) { return {Kind::integer, value}; }
  static constexpr Value number(Number value) { return {Kind::number, value.millionths}; }
  /// The constant formula `true` or `false`: the number 1 or 0, which prints as a bool.
  static constexpr Value condition(bool value) {
    Value result{Kind::number, value ? Number::scale : 0};
    result.is_condition_ = true;
    return result;
  }
  /// `-inf` if `sign` is negative, else `inf`.
  static constexpr Value infinity(int sign) { return {Kind::infinity, sign < 0 ? -1 : 1}; }
  static constexpr Value object(ObjectId value) { return {Kind::object, value.index}; }
  /// This factory and the next four store a view of their argument, which must outlive the result.
  static Value text(std::string_view value) { return {Kind::text, value.data(), value.size()}; }
  /// `path` is relative to the directory of `mod`, with `/` as its separator.
  static Value file(std::string_view path, ModId mod) {
    Value value{Kind::file, path.data(), path.size()};
    value.mod_ = static_cast<std::uint16_t>(mod.index);
    return value;
  }
  static Value set(std::span<const Value> elements) {
    return {Kind::set, elements.data(), elements.size()};
  }
  static Value map(std::span<const MapEntry> entries);
  static Value formula(const Formula& value) { return {Kind::formula, &value, 0}; }

  [[nodiscard]] constexpr Kind kind() const { return kind_; }
  /// Returns false only for an unset value. `null` is a value.
  [[nodiscard]] constexpr bool has_value() const { return kind_ != Kind::unset; }
  [[nodiscard]] constexpr bool is_error() const { return kind_ == Kind::unset && scalar_ != 0; }
  [[nodiscard]] constexpr bool is_null() const { return kind_ == Kind::null; }
  /// Returns whether this is a number that was written as `true` or `false`.
  [[nodiscard]] constexpr bool is_condition() const { return is_condition_; }

  /// Returns an int, or a number without a fraction. Returns `nullopt` for anything else.
  [[nodiscard]] constexpr std::optional<std::int64_t> to_int() const {
    if (kind_ == Kind::integer) return scalar_;
    if (kind_ == Kind::number && scalar_ % Number::scale == 0) return scalar_ / Number::scale;
    return std::nullopt;
  }
  /// Returns a number, or an int within the range of Number. Returns `nullopt` for anything else.
  [[nodiscard]] constexpr std::optional<Number> to_number() const {
    if (kind_ == Kind::number) return Number::from_millionths(scalar_);
    if (kind_ != Kind::integer) return std::nullopt;
    const Number number = Number::from_integer(scalar_);
    return number.millionths / Number::scale == scalar_ ? std::optional{number} : std::nullopt;
  }

  /// Returns a bool or a `condition`, and false for `null` and an unset value. Throws
  /// std::logic_error for anything else.
  [[nodiscard]] constexpr bool as_bool() const {
    if (kind_ > Kind::boolean && !is_condition_) throw_conversion_error("a bool");
    return kind_ >= Kind::boolean && scalar_ != 0;
  }
  /// Returns what `to_int` does, INT64_MAX for `inf`, INT64_MIN for `-inf`, and 0 for `null` and an
  /// unset value. Throws std::logic_error for a number with a fraction and for any other kind.
  [[nodiscard]] constexpr std::int64_t as_int() const {
    if (const std::optional<std::int64_t> exact = to_int()) return *exact;
    if (kind_ == Kind::infinity) return scalar_ < 0 ? INT64_MIN : INT64_MAX;
    if (kind_ > Kind::null) throw_conversion_error("an int");
    return 0;
  }
  /// Returns a number, an int, `inf` or `-inf`, saturated to the range of Number, and 0 for `null`
  /// and an unset value. Throws std::logic_error for any other kind.
  [[nodiscard]] constexpr Number as_number() const {
    if (kind_ == Kind::number) return Number::from_millionths(scalar_);
    if (kind_ == Kind::integer || kind_ == Kind::infinity) return Number::from_integer(as_int());
    if (kind_ > Kind::null) throw_conversion_error("a number");
    return {};
  }
  /// Returns 1 for `inf`, -1 for `-inf`, and 0 for anything else.
  [[nodiscard]] constexpr int as_infinity() const {
    return kind_ == Kind::infinity ? static_cast<int>(scalar_) : 0;
  }
  /// Returns the object, or an invalid id for any other kind.
  [[nodiscard]] constexpr ObjectId as_object() const {
    return kind_ == Kind::object ? ObjectId{static_cast<std::uint32_t>(scalar_)} : ObjectId{};
  }
  /// Returns a text or the path of a file, or an empty view for any other kind.
  [[nodiscard]] std::string_view as_text() const {
    if (kind_ != Kind::text && kind_ != Kind::file) return {};
    return {static_cast<const char*>(data_), size_};
  }
  /// Returns the mod that contains a file, or an invalid id for any other kind.
  [[nodiscard]] ModId file_mod() const { return kind_ == Kind::file ? ModId{mod_} : ModId{}; }
  /// Returns a set's elements in written order, or an empty span for any other kind.
  [[nodiscard]] std::span<const Value> as_set() const {
    if (kind_ != Kind::set) return {};
    return {static_cast<const Value*>(data_), size_};
  }
  /// Returns a map's entries in written order, or an empty span for any other kind.
  [[nodiscard]] std::span<const MapEntry> as_map() const;
  /// Returns the formula, or null for any other kind. See <reliquary/formula.hpp>.
  [[nodiscard]] const Formula* as_formula() const {
    return kind_ == Kind::formula ? static_cast<const Formula*>(data_) : nullptr;
  }

  /// Returns the stored integer, for hashing and serializing together with `kind`: 0 or 1 for a
  /// bool, an int itself, a number's millionths, and the sign of an infinity. Returns 0 for any
  /// other kind.
  [[nodiscard]] constexpr std::int64_t get_payload() const {
    return kind_ >= Kind::boolean && kind_ <= Kind::infinity ? scalar_ : 0;
  }

  /// Compares kind and content, and the order of a collection's elements.
  friend RELIQUARY_API bool operator==(const Value& left, const Value& right);

 private:
  constexpr Value(Kind kind, std::int64_t scalar) : kind_{kind}, scalar_{scalar} {}
  Value(Kind kind, const void* data, std::size_t size)
      : kind_{kind}, size_{static_cast<std::uint32_t>(size)}, data_{data} {}
  // Out of line, so that this header compiles without exceptions.
  [[noreturn]] RELIQUARY_API void throw_conversion_error(const char* expected) const;

  Kind kind_ = Kind::unset;
  bool is_condition_ = false;
  std::uint16_t mod_ = 0;
  std::uint32_t size_ = 0;
  union {
    std::int64_t scalar_ = 0;
    const void* data_;
  };
};

struct MapEntry {
  Value key;
  Value value;
};

inline Value Value::map(std::span<const MapEntry> entries) {
  return {Kind::map, entries.data(), entries.size()};
}

inline std::span<const MapEntry> Value::as_map() const {
  if (kind_ != Kind::map) return {};
  return {static_cast<const MapEntry*>(data_), size_};
}

}  // namespace reliquary
