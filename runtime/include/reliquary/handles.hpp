#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <format>
#include <functional>
#include <reliquary/ids.hpp>
#include <string>
#include <string_view>

namespace reliquary {

/// The id of an object of the rules. It stands for a qualified name, so it means the same type in
/// every world of the process, across reloads and saves; a world that lacks the type refuses it.
/// Its value differs between processes: send or store the name instead.
using TypeId = Id<struct TypeTag>;

/// The id of a member. It is valid as long as a TypeId is.
using FieldId = Id<struct FieldTag>;

/// Identifies one entity across saves and reloads. It is stale once the entity is destroyed. A
/// default-constructed handle is empty and converts to false.
struct Entity {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  constexpr explicit operator bool() const { return generation != 0; }
  constexpr auto operator<=>(const Entity&) const = default;
};

/// 0 to 255. Player 0 is neutral, and otherwise like the rest.
struct PlayerId {
  static constexpr std::uint32_t count = 256;
  std::uint32_t index = 0;

  constexpr PlayerId() = default;
  constexpr explicit PlayerId(std::uint32_t value) : index{value} {}
  constexpr auto operator<=>(const PlayerId&) const = default;
};

}  // namespace reliquary

template <>
struct std::hash<reliquary::Entity> {
  std::size_t operator()(reliquary::Entity entity) const noexcept {
    // The multiplication keeps both halves significant where size_t has 32 bits.
    return entity.index + std::size_t{entity.generation} * 0x9e37'79b1;
  }
};

template <>
struct std::hash<reliquary::PlayerId> {
  std::size_t operator()(reliquary::PlayerId player) const noexcept { return player.index; }
};

/// Formats the index and the generation, as in `7:1`, or `none` for an empty handle. Takes the
/// format options of a string.
template <>
struct std::formatter<reliquary::Entity> : std::formatter<std::string_view> {
  auto format(reliquary::Entity entity, auto& context) const {
    return std::formatter<std::string_view>::format(
        entity ? std::to_string(entity.index) + ':' + std::to_string(entity.generation) : "none",
        context);
  }
};

/// Formats the index. Takes the format options of an integer.
template <>
struct std::formatter<reliquary::PlayerId> : std::formatter<std::uint32_t> {
  auto format(reliquary::PlayerId player, auto& context) const {
    return std::formatter<std::uint32_t>::format(player.index, context);
  }
};
