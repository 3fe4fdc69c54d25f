#pragma once

#include <reliquary/c/version.h>
#include <reliquary/export.h>

#include <compare>
#include <cstdint>

namespace reliquary {

/// Releases with equal `major` and `minor` have the same binary interface.
struct Version {
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
  std::uint32_t patch = 0;

  constexpr auto operator<=>(const Version&) const = default;
};

/// The version of these headers.
inline constexpr Version header_version{RQ_VERSION_MAJOR, RQ_VERSION_MINOR, RQ_VERSION_PATCH};

/// Returns the version of the library that is linked or loaded.
[[nodiscard]] RELIQUARY_API Version get_version();

}  // namespace reliquary
