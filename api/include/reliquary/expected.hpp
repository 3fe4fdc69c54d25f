#pragma once

#include <expected>
#include <string>
#include <utility>

namespace reliquary {

/// The reason for a failure, as a sentence for the user.
struct Error {
  std::string message;
};

/// A std::expected without undefined behaviour: `*` and `->` throw after a failure (or abort, if
/// exceptions are disabled), and `error()` returns an empty string after a success.
template <class T>
class [[nodiscard]] Expected : public std::expected<T, std::string> {
  using Standard = std::expected<T, std::string>;

 public:
  using Standard::Standard;
  Expected(Error error) : Standard{std::unexpect, std::move(error.message)} {}

  template <class Self>
  decltype(auto) operator*(this Self&& self) {
    return std::forward<Self>(self).value();
  }
  auto* operator->(this auto&& self) { return &self.value(); }

  [[nodiscard]] const std::string& error() const {
    static const std::string none;
    return *this ? none : Standard::error();
  }
};

}  // namespace reliquary
