#pragma once

#include <reliquary/syntax.hpp>
#include <string_view>
#include <vector>

#include "lsp/source/text.hpp"

namespace reliquary::tools::lsp::features {

// Returns the edits that add `old_name` to the aliases of the object or field whose name is at
// `declaration` in the YAML `tree`. If `new_name` is among the aliases, `old_name` replaces it.
[[nodiscard]] std::vector<source::TextEdit> make_alias_edits(const syntax::Tree& tree,
                                                             const source::FileRange& declaration,
                                                             std::string_view old_name,
                                                             std::string_view new_name);

}  // namespace reliquary::tools::lsp::features
