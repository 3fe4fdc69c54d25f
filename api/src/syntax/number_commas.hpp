#pragma once

#include <reliquary/syntax.hpp>

#include "support/reporter.hpp"

namespace reliquary::syntax {

// Reports numbers such as `1,000` and `0,5` in brackets, where the comma separates two nodes. The
// nodes become invalid if the text cannot be meant as a list; if it can, the report is a warning.
void check_number_commas(Tree& tree, support::Reporter& reporter);

}  // namespace reliquary::syntax
