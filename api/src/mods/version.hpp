#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <reliquary/expected.hpp>
#include <string>
#include <string_view>

namespace reliquary::mods {

using Version = std::array<std::uint32_t, 3>;

// Parses one to three dot-separated numbers. Returns nullopt for any other `text`.
[[nodiscard]] std::optional<Version> parse_version(std::string_view text);
[[nodiscard]] std::string format_version(const Version& version);

// The half-open range of versions from `min_version` to `upper_bound`.
struct Constraint {
  Version min_version{};
  std::optional<Version> upper_bound{};
  std::string text{};

  [[nodiscard]] bool is_satisfied_by(const Version& version) const {
    return version >= min_version && (!upper_bound || version < *upper_bound);
  }
};

Expected<Constraint> parse_constraint(std::string_view text);

}  // namespace reliquary::mods
