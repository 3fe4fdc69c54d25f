#include <algorithm>
#include <format>
#include <reliquary/formula.hpp>
#include <reliquary/value.hpp>
#include <stdexcept>

#include "graph/text.hpp"

namespace reliquary {

void Value::throw_conversion_error(const char* expected) const {
  const std::string text = kind_ == Kind::object    ? "an object"
                           : kind_ == Kind::set     ? "a set"
                           : kind_ == Kind::map     ? "a map"
                           : kind_ == Kind::formula ? "a formula"
                                                    : graph::format_scalar(*this);
  throw std::logic_error{std::format("cannot convert {} to {}", text, expected)};
}

bool operator==(const Value& left, const Value& right) {
  if (left.kind_ != right.kind_) return false;
  switch (left.kind_) {
    case Value::Kind::text:
    case Value::Kind::file:
      return left.mod_ == right.mod_ && left.as_text() == right.as_text();
    case Value::Kind::set:
    case Value::Kind::map:
      if (left.size_ != right.size_) return false;
      return left.data_ == right.data_ ||
             (std::ranges::equal(left.as_set(), right.as_set()) &&
              std::ranges::equal(left.as_map(), right.as_map(), [](const auto& a, const auto& b) {
                return a.key == b.key && a.value == b.value;
              }));
    case Value::Kind::formula:
      return *left.as_formula() == *right.as_formula();
    default:
      return left.scalar_ == right.scalar_;
  }
}

}  // namespace reliquary
