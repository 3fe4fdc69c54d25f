#pragma once

#include "lsp/completion/builder.hpp"
#include "lsp/source/text.hpp"
#include "lsp/workspace/workspace.hpp"

namespace reliquary::tools::lsp::completion {

[[nodiscard]] CompletionList find_completions(workspace::Workspace& workspace,
                                              const source::Cursor& cursor);

}  // namespace reliquary::tools::lsp::completion
