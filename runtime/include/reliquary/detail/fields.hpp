#pragma once

#include <cstdint>
#include <tuple>

/// Lists the fields of the enclosing struct, each as `s.name`. `tie_fields(s)` returns references
/// to the members of those names in any struct, so one list serves the C++ struct and its C mirror.
/// The library does not compile if a list omits or repeats a field of either. For internal use.
#define RELIQUARY_FIELDS(...) \
  static constexpr auto tie_fields(auto& s) { return std::tie(__VA_ARGS__); }

/// Declares the enclosing struct as a command: its `rq_command_kind`, its member of
/// `rq_command::as`, and its fields. The order of the fields and their defaults are part of the
/// encoded format, so append new fields and never change a default. For internal use.
#define RELIQUARY_COMMAND(kind, c_member, ...)                          \
  static constexpr std::uint32_t command_kind = kind;                   \
  static constexpr auto& get_c_member(auto& as) { return as.c_member; } \
  RELIQUARY_FIELDS(__VA_ARGS__)
