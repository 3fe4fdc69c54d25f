#pragma once

#include <cstddef>

#include "support/reporter.hpp"

// The maximums that the parsers of both languages enforce.
namespace reliquary::support::limits {

inline constexpr std::size_t file_size = std::size_t{16} << 20;
inline constexpr std::size_t depth = 64;
inline constexpr std::size_t nodes = 4'000'000;
inline constexpr std::size_t repeated_text = std::size_t{256} << 20;
inline constexpr std::size_t elements = 65'536;
inline constexpr std::size_t objects = 1'000'000;

inline DiagnosticMessage too_large() {
  return {"limit", "this file is larger than the limit of 16 MiB", "split it into several files"};
}
inline DiagnosticMessage too_deep() {
  return {"limit", "this is nested deeper than the limit of 64 levels"};
}
inline DiagnosticMessage too_many_nodes() {
  return {
      "limit",
      "this file holds more than the limit of 4 million nodes (names and values, with each alias "
      "counted as a copy)"};
}
inline DiagnosticMessage too_much_repeated_text() {
  return {
      "limit",
      "with each alias counted as a copy, this file has more than the limit of 256 MiB of text"};
}
inline DiagnosticMessage too_many_elements() {
  return {"limit", "this value has more than the limit of 65,536 elements"};
}
inline DiagnosticMessage too_many_errors() {
  return {"limit", "this file has more errors than the limit of 100,000 that are shown"};
}
inline DiagnosticMessage too_many_objects() {
  return {"limit", "these mods declare more than the limit of a million (1,000,000) objects"};
}

}  // namespace reliquary::support::limits
