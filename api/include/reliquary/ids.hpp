#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <format>
#include <functional>
#include <string>
#include <string_view>

namespace reliquary {

/// A dense index that does not convert to an index with another `Tag`. A default-constructed id is
/// invalid: it converts to `false` and identifies nothing.
template <class Tag>
struct Id {
  /// The `index` of an invalid id.
  static constexpr std::uint32_t none = 0xffff'ffff;
  std::uint32_t index = none;

  constexpr Id() = default;
  constexpr explicit Id(std::uint32_t value) : index{value} {}
  constexpr explicit operator bool() const { return index != none; }
  constexpr auto operator<=>(const Id&) const = default;
};

// These ids are valid in the graph that returned them, and in every graph that `Graph::apply`
// derives from it. Another load numbers objects, members, mods and files anew.
using ObjectId = Id<struct ObjectTag>;
using MemberId = Id<struct MemberTag>;
using ModId = Id<struct ModTag>;
using FileId = Id<struct FileTag>;

}  // namespace reliquary

// NOLINTBEGIN(bugprone-std-namespace-modification): a false report for partial specializations
template <class Tag>
struct std::hash<reliquary::Id<Tag>> {
  std::size_t operator()(reliquary::Id<Tag> id) const noexcept { return id.index; }
};

/// Formats the index, or `none` for an invalid id. Takes the format options of a string.
template <class Tag>
struct std::formatter<reliquary::Id<Tag>> : std::formatter<std::string_view> {
  auto format(reliquary::Id<Tag> id, auto& context) const {
    return std::formatter<std::string_view>::format(id ? std::to_string(id.index) : "none",
                                                    context);
  }
};
// NOLINTEND(bugprone-std-namespace-modification)
