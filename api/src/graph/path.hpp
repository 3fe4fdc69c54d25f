#pragma once

#include <cstdint>
#include <string_view>

namespace reliquary::graph {

// A dotted name. The hash of two joined paths is computed from their hashes, so a lookup in several
// scopes builds no strings.
struct Path {
  std::string_view text;
  std::uint64_t hash = 0;
  std::uint64_t shift = 1;

  Path() = default;
  explicit Path(std::string_view dotted);
  Path(std::string_view dotted, std::uint64_t known_hash) : text{dotted}, hash{known_hash} {}

  // Returns one of 32 bits, for a Bloom filter that excludes most scopes without a lookup.
  [[nodiscard]] std::uint32_t get_name_bit() const { return std::uint32_t{1} << (hash >> 59); }
  [[nodiscard]] std::uint64_t get_hash_in(const Path& scope) const {
    return scope.hash * shift + hash;
  }
};

[[nodiscard]] std::uint64_t hash_text(std::string_view text);

[[nodiscard]] inline std::string_view get_last_part(std::string_view dotted) {
  return dotted.substr(dotted.rfind('.') + 1);
}

// Returns the text before the last dot, which is empty if there is no dot.
[[nodiscard]] inline std::string_view get_qualifier(std::string_view dotted) {
  const std::size_t dot = dotted.rfind('.');
  return dotted.substr(0, dot == std::string_view::npos ? 0 : dot);
}

[[nodiscard]] inline bool ends_with_parts(std::string_view dotted, std::string_view parts) {
  return dotted.ends_with(parts) &&
         (dotted.size() == parts.size() || dotted[dotted.size() - parts.size() - 1] == '.');
}

}  // namespace reliquary::graph
