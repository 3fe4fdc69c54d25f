#pragma once

#include <cstdint>
#include <reliquary/commands.hpp>
#include <type_traits>
#include <variant>

namespace reliquary::serialization {

template <class Variant>
struct CommandTypes;

template <class... Commands>
struct CommandTypes<std::variant<Commands...>> {
  template <class T>
  static constexpr int same_kind_count = ((T::command_kind == Commands::command_kind) + ...);
  static_assert(((same_kind_count<Commands> == 1) && ...), "two commands have one `command_kind`");

  static constexpr bool visit_kind(std::uint32_t kind, auto&& visitor) {
    return ((kind == Commands::command_kind && (visitor(std::type_identity<Commands>{}), true)) ||
            ...);
  }
};

// Calls `visitor` with the `std::type_identity` of the command whose `command_kind` is `kind`.
// Returns false if there is none.
constexpr bool visit_command_kind(std::uint32_t kind, auto&& visitor) {
  return CommandTypes<Command>::visit_kind(kind, visitor);
}

}  // namespace reliquary::serialization
