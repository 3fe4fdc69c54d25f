#pragma once

#include <reliquary/syntax.hpp>
#include <vector>

#include "declarations/parsed_file.hpp"
#include "support/reporter.hpp"

namespace reliquary::yaml {

// Applies core tags, and reports valid YAML that is probably a mistake. Text that loses a part of a
// value and that no emitter writes is an error. Text that an emitter may write gets at most a
// warning, and an entry in `deferred_errors` unless that is null.
void check_mistakes(syntax::Tree& tree, support::Reporter& reporter,
                    std::vector<declarations::DeferredError>* deferred_errors);

}  // namespace reliquary::yaml
