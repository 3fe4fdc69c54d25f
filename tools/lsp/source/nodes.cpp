#include "lsp/source/nodes.hpp"

#include <algorithm>
#include <cstdint>
#include <reliquary/assert.hpp>

namespace reliquary::tools::lsp::source {

using syntax::Node;
using syntax::NodeKind;
using syntax::Role;

const Node* find_word_node(const syntax::Tree& tree, std::size_t offset) {
  const Node* node = tree.find_node_at(static_cast<std::uint32_t>(offset));
  const bool is_word =
      node != nullptr && (node->kind == NodeKind::scalar || node->kind == NodeKind::null ||
                          node->kind == NodeKind::type);
  return is_word ? node : nullptr;
}

std::vector<const Node*> get_key_path(const Node& node) {
  std::vector<const Node*> keys;
  for (const Node* child = &node; const Node* parent = child->get_parent(); child = parent) {
    if (child->role == Role::key) continue;
    const Node* key = nullptr;
    for (const Node& sibling : parent->get_children()) {
      if (&sibling == child) break;
      if (sibling.role == Role::key) key = &sibling;
    }
    if (key != nullptr) keys.push_back(key);
  }
  std::ranges::reverse(keys);
  return keys;
}

SourceRange get_entry_range(const Node& key) {
  RELIQUARY_ASSERT(key.role == Role::key);
  const Node& parent = *key.get_parent();
  if (parent.kind != NodeKind::mapping) return parent.range;
  return {key.range.begin, key.get_mapped_value().range.end};
}

}  // namespace reliquary::tools::lsp::source
