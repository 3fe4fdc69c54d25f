#pragma once

#include <cstddef>
#include <reliquary/syntax.hpp>
#include <vector>

// Queries on the syntax tree that several features share.
namespace reliquary::tools::lsp::source {

// Returns the innermost node at `offset` if it is a word (a scalar, a null or a nyan type).
[[nodiscard]] const syntax::Node* find_word_node(const syntax::Tree& tree, std::size_t offset);

// Returns the keys whose values contain `node`, outermost first. The key of a nyan statement is its
// name. If `node` is itself a key, it is not included.
[[nodiscard]] std::vector<const syntax::Node*> get_key_path(const syntax::Node& node);

// Returns the range of `key` and its value, or of the nyan statement that `key` names.
[[nodiscard]] SourceRange get_entry_range(const syntax::Node& key);

}  // namespace reliquary::tools::lsp::source
