#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <string_view>

#include "rules/catalog.hpp"

// A record is a plain struct with one description, which drives saving, opening, hashing,
// comparing and reloading:
//
//   static constexpr std::string_view section = "pools";   // its name in a save
//   void visit_fields(this auto& self, auto visit) {       // one call per field
//     visit("pool", self.pool, Role::pool);                // a TypeId, and the role it must have
//     visit("amount", self.amount, Integer{.min = 0});     // an integer, and its range
//   }
//
// The names are part of the save format. A field that a save lacks has its default value.
namespace reliquary::components {

using rules::Role;

struct Integer {
  enum class Unit : std::uint8_t { none, millionths, milliseconds, entity };

  std::int64_t min = 0;
  std::int64_t max = std::numeric_limits<std::int64_t>::max();
  Unit unit = Unit::none;
};

// 64 bits that belong to the game: saved, but neither hashed nor compared.
struct Opaque {};

// A positive decimal integer of any size, as a string.
struct Digits {};

template <class T>
concept Record = requires { T::section; };

// A record that decides nothing once a type that it names is gone. It is then discarded, while any
// other record makes opening or reloading fail.
template <class T>
concept Discardable = T::is_discardable;

// Calls `visit(type, role)` with a reference to each TypeId of `record`.
void visit_types(auto& record, auto visit) {
  record.visit_fields([&]<class Description>(std::string_view, auto& field, Description role) {
    if constexpr (std::same_as<Description, Role>) visit(field, role);
  });
}

}  // namespace reliquary::components
