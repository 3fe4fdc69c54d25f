#pragma once

#include <cstdint>

namespace reliquary::rules {

// The mechanics that some rules use. The runtime skips the bookkeeping of all others.
struct Features {
  static constexpr std::uint32_t carrier_scope = 1 << 0;
  static constexpr std::uint32_t contents_scope = 1 << 1;
  static constexpr std::uint32_t link_scope = 1 << 2;
  static constexpr std::uint32_t team_scope = 1 << 3;
  static constexpr std::uint32_t triggers = 1 << 4;

  // What the formulas of boni read.
  static constexpr std::uint32_t reads_any = 1 << 5;
  static constexpr std::uint32_t reads_amounts = 1 << 6;  // of pools or durability
  static constexpr std::uint32_t reads_carrier = 1 << 7;
  static constexpr std::uint32_t reads_total = 1 << 8;
  static constexpr std::uint32_t reads_carrier_total = 1 << 9;

  static constexpr std::uint32_t scopes = carrier_scope | contents_scope | link_scope | team_scope;
  static constexpr std::uint32_t reads_others = reads_carrier | reads_total;

  void operator|=(Features other) { bits |= other.bits; }
  [[nodiscard]] bool has(std::uint32_t features) const { return (bits & features) != 0; }
  bool operator==(const Features&) const = default;

  std::uint32_t bits = 0;
};

}  // namespace reliquary::rules
