#pragma once

#include <reliquary/expected.hpp>
#include <set>
#include <string>

#include "lsp/source/text.hpp"
#include "lsp/workspace/workspace.hpp"

namespace reliquary::tools::lsp::features {

struct RenameResult {
  std::set<source::TextEdit> edits;
  std::string old_name;     // as it is written in `aliases`
  bool adds_alias = false;  // false in nyan, which has no aliases
};

// Returns the range of the name at `cursor`, or why it cannot be renamed.
[[nodiscard]] Expected<source::FileRange> prepare_rename(workspace::Workspace& workspace,
                                                         const source::Cursor& cursor);

// Loads the edited text, and returns an error if anything but the name would change.
[[nodiscard]] Expected<RenameResult> rename_symbol(workspace::Workspace& workspace,
                                                   const source::Cursor& cursor,
                                                   const std::string& new_name);

}  // namespace reliquary::tools::lsp::features
