#pragma once

#include <reliquary/syntax.hpp>

#include "declarations/parsed_file.hpp"
#include "support/reporter.hpp"

namespace reliquary::nyan {

// Lowers a nyan tree to the declarations of `file`, and reports invalid types and numbers.
void lower_tree(const syntax::Tree& tree, support::Reporter& reporter,
                declarations::ParsedFile& file);

}  // namespace reliquary::nyan
