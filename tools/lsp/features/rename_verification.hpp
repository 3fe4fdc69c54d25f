#pragma once

#include <optional>
#include <reliquary/expected.hpp>
#include <string>

#include "lsp/workspace/symbols.hpp"

namespace reliquary::tools::lsp::features {

// Succeeds if `after` loads, and has the references and values of `before`. The old name of
// `aliased_symbol` must still resolve. The error describes the first difference.
Expected<void> verify_rename(const workspace::Analysis& before, const workspace::Analysis& after,
                             std::optional<workspace::Symbol> aliased_symbol);

// Returns "a.yaml:3: message". The load of `analysis` must have failed.
[[nodiscard]] std::string format_first_error(const workspace::Analysis& analysis);

}  // namespace reliquary::tools::lsp::features
