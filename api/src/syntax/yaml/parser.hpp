#pragma once

#include <reliquary/syntax.hpp>
#include <vector>

#include "declarations/parsed_file.hpp"
#include "support/reporter.hpp"

namespace reliquary::yaml {

// Parses the source of `reporter`, which has passed `check_encoding`, and reports its syntax errors
// and probable mistakes. Aliases are resolved, and with them expanded the tree is within the
// limits.
[[nodiscard]] syntax::Tree parse_tree(
    support::Reporter& reporter, unsigned thread_count,
    std::vector<declarations::DeferredError>* deferred_errors = nullptr);

}  // namespace reliquary::yaml
