#pragma once

#include <algorithm>
#include <cstdint>
#include <reliquary/assert.hpp>
#include <reliquary/syntax.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace reliquary::syntax {

using Offset = std::uint32_t;

// Appends nodes to a tree in preorder, and maintains their links, roles and ranges.
class TreeBuilder {
 public:
  // A node that is open.
  struct Frame {
    std::uint32_t node_index = 0;
    std::uint32_t child_count = 0;
    int column = -1;  // of the innermost block collection
  };

  explicit TreeBuilder(std::string_view text) : tree{.text = text} {}

  Tree tree;
  Properties next_properties;  // attached to the next node that is added

  [[nodiscard]] std::size_t get_depth() const { return frames_.size(); }
  [[nodiscard]] std::uint32_t get_node_count() const {
    return static_cast<std::uint32_t>(tree.nodes.size());
  }
  // Level 0 is the innermost open node.
  [[nodiscard]] const Frame& get_frame(std::size_t level = 0) const {
    RELIQUARY_ASSERT(level < frames_.size());
    return frames_[frames_.size() - 1 - level];
  }
  [[nodiscard]] Node& get_open_node(std::size_t level = 0) {
    return tree.nodes[get_frame(level).node_index];
  }
  [[nodiscard]] int get_column() const { return frames_.empty() ? -1 : frames_.back().column; }
  // Whether the innermost open node is a mapping whose next child has `role`.
  [[nodiscard]] bool expects(Role role) {
    return !frames_.empty() && get_open_node().kind == NodeKind::mapping &&
           (frames_.back().child_count % 2 == 0) == (role == Role::key);
  }

  // The value is the text of `value_range`.
  static void set_value(Node& node, SourceRange value_range) {
    node.value_offset = value_range.begin;
    node.value_length = value_range.end - value_range.begin;
  }
  // Copies `value` unless it is the source text of `node`, apart from the quotes.
  void set_value(Node& node, std::string_view value) {
    const bool is_quoted = node.style == Style::single_quoted || node.style == Style::double_quoted;
    const Offset quote_length = is_quoted ? 1 : 0;
    set_value(node, SourceRange{node.range.begin + quote_length, node.range.end - quote_length});
    if (tree.get_value(node) == value) return;
    node.value_offset = static_cast<Offset>(tree.text.size() + tree.decoded_values.size());
    node.value_length = static_cast<Offset>(value.size());
    tree.decoded_values += value;
  }
  [[nodiscard]] static Node make_plain_scalar(SourceRange range, Role role = Role::element) {
    Node node{.range = range, .role = role};
    set_value(node, range);
    return node;
  }

  // The result is valid until the next node is added.
  Node& add(Node node) {
    RELIQUARY_ASSERT(tree.nodes.empty() || tree.nodes.back().range.begin <= node.range.begin);
    const std::uint32_t index = get_node_count();
    if (!frames_.empty()) {
      Frame& frame = frames_.back();
      Node& parent = tree.nodes[frame.node_index];
      if (parent.kind == NodeKind::mapping) {
        node.role = frame.child_count % 2 == 0 ? Role::key : Role::value;
      }
      node.parent_distance = index - frame.node_index;
      parent.range.end = std::max(parent.range.end, node.range.end);
      ++frame.child_count;
    }
    if (next_properties.anchor.end != 0 || next_properties.tag.end != 0) {
      next_properties.node_index = index;
      tree.properties.push_back(std::exchange(next_properties, {}));
    }
    return tree.nodes.emplace_back(node);
  }
  Node& add_empty(Offset offset) {
    return add(Node{.range = {offset, offset}, .kind = NodeKind::empty});
  }
  // Adds an empty value if the last child is a key.
  void complete_pair() {
    if (expects(Role::value)) add_empty(get_open_node().range.end);
  }

  void open(Node node, int column) {
    add(node);
    frames_.push_back({.node_index = get_node_count() - 1, .column = column});
  }
  void open(Node node) { open(node, get_column()); }
  // The node ends after its last child, or at `end` if that is later.
  void close(Offset end = 0) {
    complete_pair();
    Node& node = get_open_node();
    node.subtree_size = get_node_count() - frames_.back().node_index;
    node.range.end = std::max(node.range.end, end);
    frames_.pop_back();
    if (!frames_.empty()) {
      get_open_node().range.end = std::max(get_open_node().range.end, node.range.end);
    }
  }
  void close_to_depth(std::size_t depth) {
    while (frames_.size() > depth) close();
  }

  // Removes the last child of the innermost open node, or the last root, which has `node_index`.
  void remove_last_child(std::uint32_t node_index) {
    RELIQUARY_ASSERT(node_index + tree.nodes[node_index].subtree_size == get_node_count());
    if (!frames_.empty()) {
      --frames_.back().child_count;
      get_open_node().range.end = tree.nodes[node_index].range.begin;
    }
    tree.nodes.resize(node_index);
    for (; !tree.properties.empty() && tree.properties.back().node_index >= node_index;
         tree.properties.pop_back()) {
      if (tree.properties.back().node_index == node_index) next_properties = tree.properties.back();
    }
  }

  // Ignores a comment that was recorded before, since error recovery reads some text twice.
  void add_comment(SourceRange range) {
    if (tree.comments.empty() || tree.comments.back().end <= range.begin) {
      tree.comments.push_back(range);
    }
  }

 private:
  std::vector<Frame> frames_;
};

}  // namespace reliquary::syntax
