#pragma once

#include <reliquary/export.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <ranges>
#include <reliquary/diagnostic.hpp>
#include <reliquary/load.hpp>
#include <string>
#include <string_view>
#include <vector>

/// The syntax tree of a YAML or nyan file. All offsets are bytes of the file as it is stored.
namespace reliquary::syntax {

enum class NodeKind : std::uint8_t {
  scalar,    ///< in nyan also each name, and `None`
  null,      ///< YAML: `null` or `~` anywhere but in a key, or a scalar tagged `!!null`
  empty,     ///< YAML: an omitted node; its range is empty and follows the `:` or `-`
  sequence,  ///< a YAML sequence or a nyan set, also `{}`
  mapping,   ///< a YAML mapping or a nyan dict; its children alternate between key and value
  alias,     ///< YAML: `*name`
  import,    ///< nyan: a `key` (the path), then a `value` if it has `as`
  object,    ///< nyan: a `key`, any `target`, `added_parent`s and `parent`s, then `element`s
  member,    ///< nyan: a `key`, then any `type` and `value`; its own value is the operator
  type       ///< nyan: its value is the type's name, and its children are the type arguments
};

/// What a node is to its parent.
enum class Role : std::uint8_t {
  element,  ///< of a sequence, of a nyan object's body, or a root
  key,      ///< of a mapping, or the name of a nyan statement
  value,
  type,
  target,        ///< `<Target>`
  added_parent,  ///< `[+Parent]` or `[Parent+]`; the range includes the `+`
  parent         ///< `(Parent)`
};

enum class Style : std::uint8_t {
  plain,
  single_quoted,
  double_quoted,
  literal,   ///< a scalar after `|`
  folded,    ///< a scalar after `>`
  block,     ///< a collection delimited by indentation
  flow,      ///< a collection in brackets or braces
  flow_pair  ///< the mapping of one pair in `[key: value]`, which has no braces
};

struct Node;

/// Iterates over siblings.
class NodeIterator {
 public:
  using value_type = Node;
  using difference_type = std::ptrdiff_t;

  NodeIterator() = default;
  explicit NodeIterator(const Node* node) : node_{node} {}

  const Node& operator*() const { return *node_; }
  const Node* operator->() const { return node_; }
  NodeIterator& operator++();
  NodeIterator operator++(int) {
    const NodeIterator previous = *this;
    ++*this;
    return previous;
  }
  bool operator==(const NodeIterator&) const = default;

 private:
  const Node* node_ = nullptr;
};

using NodeRange = std::ranges::subrange<NodeIterator>;

/// An element of `Tree::nodes`. Its descendants follow it there, so a copy cannot be navigated.
struct Node {
  /// With quotes and brackets, but without the node's anchor, tag and preceding `-`.
  SourceRange range{};
  std::uint32_t value_offset = 0;  ///< see `Tree::get_value`; of an alias, its target's index
  std::uint32_t value_length = 0;
  std::uint32_t subtree_size : 24 = 1;  ///< the count of this node and its descendants
  NodeKind kind : 4 = NodeKind::scalar;
  Role role : 4 = Role::element;
  std::uint32_t parent_distance : 24 = 0;  ///< 0 for a root
  Style style : 4 = Style::plain;
  /// An error was reported for it. Its children are what could be read, and may be incomplete.
  bool is_invalid : 1 = false;
  bool is_anchored : 1 = false;  ///< it or an ancestor has an anchor, so aliases may repeat it

  /// Returns null for a root.
  [[nodiscard]] const Node* get_parent() const {
    return parent_distance == 0 ? nullptr : this - parent_distance;
  }
  [[nodiscard]] NodeRange get_children() const;
  /// Returns the first child with `child_role`, or null.
  [[nodiscard]] RELIQUARY_API const Node* find_child(Role child_role) const;
  /// Returns the value that follows this key of a mapping. Every key has one.
  [[nodiscard]] const Node& get_mapped_value() const { return this[subtree_size]; }
};

inline NodeIterator& NodeIterator::operator++() {
  node_ += node_->subtree_size;
  return *this;
}

inline NodeRange Node::get_children() const {
  return {NodeIterator{this + 1}, NodeIterator{this + subtree_size}};
}

/// The anchor and tag of a YAML node. The range of an absent one is empty.
struct Properties {
  std::uint32_t node_index = 0;
  SourceRange anchor{};  ///< with its `&`
  SourceRange tag{};     ///< with its `!`
};

struct Tree {
  std::string_view text;
  std::shared_ptr<const void> text_owner{};
  std::vector<Node> nodes{};             ///< in preorder, which is also by `range.begin`
  std::vector<SourceRange> comments{};   ///< in order, each from its `#` to the end of its line
  std::vector<Properties> properties{};  ///< in order
  std::vector<SourceRange> skipped_ranges{};  ///< text that error recovery skipped
  std::string decoded_values{};  ///< values that are no substring of `text`, as after an escape

  /// Returns the root of each YAML document, or the imports and top-level objects of a nyan file.
  [[nodiscard]] NodeRange get_roots() const {
    return {NodeIterator{nodes.data()}, NodeIterator{nodes.data() + nodes.size()}};
  }
  [[nodiscard]] std::string_view get_text(SourceRange range) const {
    return text.substr(range.begin, range.end - range.begin);
  }
  /// Returns a scalar's value, with quotes removed, escapes decoded and lines folded. Returns an
  /// empty string for a collection or an alias.
  [[nodiscard]] std::string_view get_value(const Node& node) const {
    if (node.value_length == 0) return {};
    if (node.value_offset < text.size())
      return {text.data() + node.value_offset, node.value_length};
    return {decoded_values.data() + (node.value_offset - text.size()), node.value_length};
  }
  /// Returns the target of a valid alias, and any other node itself. No alias contains itself.
  [[nodiscard]] const Node& resolve_alias(const Node& node) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): `node` is an element of `nodes`
    return node.kind == NodeKind::alias && !node.is_invalid ? nodes[node.value_offset] : node;
  }

  /// Returns the last node that begins at or before `offset`, or null. Takes logarithmic time.
  [[nodiscard]] RELIQUARY_API const Node* find_node_before(std::uint32_t offset) const;
  /// Returns the innermost node whose range contains `offset` or ends at it, or null.
  [[nodiscard]] RELIQUARY_API const Node* find_node_at(std::uint32_t offset) const;
  /// Returns the value of `key` in `mapping`, or null. Follows neither aliases nor `<<`.
  [[nodiscard]] RELIQUARY_API const Node* find_value(const Node& mapping,
                                                     std::string_view key) const;
  /// Returns the offset in `text` of byte `value_offset` of the value of `scalar`.
  [[nodiscard]] RELIQUARY_API std::uint32_t get_source_offset(const Node& scalar,
                                                              std::size_t value_offset) const;
};

/// Parses any text. Around a syntax error the tree has invalid nodes: a word that lacks its colon
/// is an invalid key, and an unclosed bracket an invalid collection with its children. The tree has
/// no nodes if the text is not UTF-8 or exceeds a limit. `load` reports the errors.
[[nodiscard]] RELIQUARY_API Tree parse(std::string text, SourceLanguage language);

/// Returns the offset in `source_text`, a scalar as it is written, of byte `value_offset` of its
/// `value`. An escape maps to its backslash, and `value.size()` to the end of the last character.
[[nodiscard]] RELIQUARY_API std::size_t map_value_offset(std::string_view source_text,
                                                         std::string_view value,
                                                         std::size_t value_offset);

}  // namespace reliquary::syntax
