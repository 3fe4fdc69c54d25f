#pragma once

// Checks a RELIQUARY_FIELDS list against a struct at compile time.

#include <algorithm>
#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace reliquary::c_api {

template <std::size_t Index>
struct AnyInitializer {
  template <class T>
  operator T() const;
};

template <class Struct, std::size_t... Index>
consteval bool accepts_initializers(std::index_sequence<Index...>) {
  return requires { Struct{AnyInitializer<Index>{}...}; };
}

template <class Fields, class Struct>
consteval bool lists_each_member_once() {
  using References = decltype(Fields::tie_fields(std::declval<Struct&>()));
  // A built-in array takes one initializer for each element.
  constexpr std::size_t count = []<class... Member>(std::type_identity<std::tuple<Member&...>>) {
    return (std::max<std::size_t>(1, std::extent_v<Member>) + ...);
  }(std::type_identity<References>{});
  Struct instance{};
  const auto addresses = std::apply(
      [](const auto&... member) { return std::array{static_cast<const void*>(&member)...}; },
      Fields::tie_fields(instance));
  return accepts_initializers<Struct>(std::make_index_sequence<count>{}) &&
         !accepts_initializers<Struct>(std::make_index_sequence<count + 1>{}) &&
         std::ranges::all_of(addresses, [&](const void* address) {
           return std::ranges::count(addresses, address) == 1;
         });
}

}  // namespace reliquary::c_api
