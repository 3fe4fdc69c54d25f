#include <algorithm>
#include <reliquary/assert.hpp>
#include <reliquary/syntax.hpp>

#include "support/characters.hpp"

namespace reliquary::syntax {
namespace {

// Returns the length of the YAML escape that `text` starts with. A surrogate pair is one escape.
std::size_t get_escape_length(std::string_view text) {
  if (text.starts_with("\\x")) return 4;
  if (text.starts_with("\\U")) return 10;
  if (!text.starts_with("\\u") || text.size() < 6) return 2;
  return support::to_lower(text[2]) == 'd' && text[3] >= '8' ? 12 : 6;
}

}  // namespace

const Node* Node::find_child(Role child_role) const {
  for (const Node& child : get_children()) {
    if (child.role == child_role) return &child;
  }
  return nullptr;
}

const Node* Tree::find_node_before(std::uint32_t offset) const {
  const auto next = std::ranges::upper_bound(nodes, offset, {},
                                             [](const Node& node) { return node.range.begin; });
  return next == nodes.begin() ? nullptr : &next[-1];
}

const Node* Tree::find_node_at(std::uint32_t offset) const {
  const Node* node = find_node_before(offset);
  // The omitted value of `{key}` is located at the end of its key.
  if (node != nullptr && node->kind == NodeKind::empty && node->role == Role::value &&
      node[-1].range.end == offset) {
    --node;
  }
  while (node != nullptr && node->range.end < offset) node = node->get_parent();
  return node;
}

const Node* Tree::find_value(const Node& mapping, std::string_view key) const {
  if (mapping.kind != NodeKind::mapping) return nullptr;
  for (const Node& child : mapping.get_children()) {
    if (child.role == Role::key && get_value(child) == key) return &child.get_mapped_value();
  }
  return nullptr;
}

std::uint32_t Tree::get_source_offset(const Node& scalar, std::size_t value_offset) const {
  const std::size_t offset =
      map_value_offset(get_text(scalar.range), get_value(scalar), value_offset);
  return scalar.range.begin + static_cast<std::uint32_t>(offset);
}

std::size_t map_value_offset(std::string_view source_text, std::string_view value,
                             std::size_t value_offset) {
  RELIQUARY_ASSERT(value_offset <= value.size());
  if (source_text == value) return value_offset;
  const char opener = source_text.empty() ? '\0' : source_text.front();
  std::size_t offset = 0;
  if (opener == '"' || opener == '\'') {
    source_text.remove_suffix(1);
    if (source_text.substr(++offset) == value) return offset + value_offset;
  } else if (opener == '|' || opener == '>') {
    offset = std::min(source_text.find_first_of("\r\n"), source_text.size());
  }
  // Folding changes only whitespace, so all other characters correspond one to one.
  std::size_t index = 0;
  while (offset < source_text.size() && index < value.size()) {
    const std::string_view rest = source_text.substr(offset);
    const bool is_escape = opener == '"' && rest[0] == '\\';
    if (is_escape && rest.size() > 1 && support::is_line_end(rest[1])) {
      for (++offset; offset < source_text.size() && support::is_whitespace(source_text[offset]);) {
        ++offset;
      }
    } else if (support::is_whitespace(rest[0]) && !support::is_whitespace(value[index])) {
      ++offset;
    } else if (index >= value_offset) {
      break;
    } else if (is_escape) {
      offset += get_escape_length(rest);
      for (++index; index < value.size() && support::is_utf8_continuation(value[index]);) ++index;
    } else {
      if (opener == '\'' && rest[0] == '\'') ++offset;
      if (support::is_whitespace(rest[0]) == support::is_whitespace(value[index++])) ++offset;
    }
  }
  return std::min(offset, source_text.size());
}

}  // namespace reliquary::syntax
