#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/source/text.hpp"
#include "lsp/workspace/workspace.hpp"

namespace reliquary::tools::lsp::features {

// Returns nullopt for a built-in symbol, which is declared in no file.
[[nodiscard]] std::optional<source::FileRange> find_definition(workspace::Workspace& workspace,
                                                               const source::Cursor& cursor);
[[nodiscard]] std::set<source::FileRange> find_references(workspace::Workspace& workspace,
                                                          const source::Cursor& cursor,
                                                          bool include_declaration);

// The protocol's Class, Field, Interface and Function, which every client supports.
enum class SymbolKind : std::uint8_t { object = 5, field = 8, abstract_object = 11, patch = 12 };

struct DocumentSymbol {
  std::string name;
  source::FileRange selection_range;  // of its name
  source::FileRange range;            // of its whole declaration
  SymbolKind kind = SymbolKind::field;
  std::string detail{};  // its parents, patch target or type
  std::string container_name{};
};

// Returns the objects and fields that the file at `path` declares, in source order.
[[nodiscard]] std::vector<DocumentSymbol> get_document_symbols(workspace::Workspace& workspace,
                                                               const std::string& path);
// Returns the best matches for `query`, in order of relevance.
[[nodiscard]] std::vector<DocumentSymbol> find_workspace_symbols(workspace::Workspace& workspace,
                                                                 std::string_view query);

// The name of a mod in a manifest.
struct ModReference {
  const Mod* mod;
  source::FileRange range;
};
[[nodiscard]] std::optional<ModReference> find_mod_reference(workspace::Workspace& workspace,
                                                             const source::Cursor& cursor);

}  // namespace reliquary::tools::lsp::features
