#pragma once

#include <optional>
#include <string>

#include "lsp/source/text.hpp"
#include "lsp/workspace/workspace.hpp"

namespace reliquary::tools::lsp::features {

struct Hover {
  source::FileRange range;
  std::string heading;
  std::string documentation{};
  std::string details{};  // preformatted lines
};

[[nodiscard]] std::optional<Hover> find_hover(workspace::Workspace& workspace,
                                              const source::Cursor& cursor);

// Escapes the mod's text, so that it cannot create a link, an image or other markup.
[[nodiscard]] std::string to_markdown(const Hover& hover);
[[nodiscard]] std::string to_plain_text(const Hover& hover);

}  // namespace reliquary::tools::lsp::features
