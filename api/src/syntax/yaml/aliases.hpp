#pragma once

#include <reliquary/syntax.hpp>

#include "support/reporter.hpp"

namespace reliquary::yaml {

// Links each alias to its anchor, or reports it and marks it invalid, and sets `Node::is_anchored`.
// Empties the tree if it exceeds a limit with its aliases expanded.
void resolve_aliases(syntax::Tree& tree, support::Reporter& reporter);

}  // namespace reliquary::yaml
