#pragma once

#include <cstddef>
#include <expected>
#include <string_view>

#include "syntax/yaml/lexer.hpp"

namespace reliquary::yaml {

// In `ParserInput::patched_text`, a colon after which yaml-cpp needs a space, as in `{is:[A]}`.
inline constexpr char unspaced_colon = '\x01';

struct ParserInput {
  std::string_view text;
  // Equal to `text`, except where the scanner replaced valid bytes that yaml-cpp rejects.
  std::string_view patched_text;
  std::size_t max_lookahead = 0;  // see `parse_events`
};

// Parses `range` of the input with yaml-cpp. The error is the offset of the first text that
// yaml-cpp rejects or misreads, or that exceeds the limit of depth or nodes. Aliases are not
// resolved.
[[nodiscard]] std::expected<Tree, Offset> parse_range(const ParserInput& input, SourceRange range);

}  // namespace reliquary::yaml
