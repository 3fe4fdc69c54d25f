#pragma once

#include <string>
#include <vector>

#include "common/console.hpp"

namespace reliquary::tools::lsp {

struct LspOptions {
  std::vector<std::string> mod_search_paths{};
};

// Serves an editor on the console's streams, and returns the exit status.
int run_lsp(const LspOptions& options, Console& console);

}  // namespace reliquary::tools::lsp
