#pragma once

#include <reliquary/syntax.hpp>
#include <span>
#include <string_view>

#include "lsp/completion/builder.hpp"

// Completion for each kind of document. `tree` may have a placeholder at the cursor, and the graph
// may be of an earlier version of the text.
namespace reliquary::tools::lsp::completion {

void complete_yaml(Scope& scope, const syntax::Tree& tree, CompletionBuilder& builder);
void complete_nyan(Scope& scope, const syntax::Tree& tree, CompletionBuilder& builder);
// `scalar` is a formula of `member` that contains the cursor.
void complete_formula(const Scope& scope, const syntax::Tree& tree, const syntax::Node& scalar,
                      MemberId member, CompletionBuilder& builder);
void complete_manifest(std::span<const Mod* const> mods, const syntax::Tree& tree,
                       CompletionBuilder& builder);
[[nodiscard]] CompletionList complete_scenario(const Graph& graph, ModId mod, std::string_view text,
                                               std::size_t offset);

}  // namespace reliquary::tools::lsp::completion
