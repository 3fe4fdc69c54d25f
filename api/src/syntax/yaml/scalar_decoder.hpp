#pragma once

#include <expected>
#include <reliquary/diagnostic.hpp>
#include <string>
#include <string_view>

namespace reliquary::yaml {

// Whether yaml-cpp may return a wrong value for the quoted scalar `token`.
[[nodiscard]] bool needs_decoding_workaround(std::string_view token);

// Returns the value of the single scalar `token`, parsed by yaml-cpp with workarounds for its
// defects. The error is the range in `token` of an invalid escape.
[[nodiscard]] std::expected<std::string, SourceRange> decode_scalar(std::string_view token);

}  // namespace reliquary::yaml
