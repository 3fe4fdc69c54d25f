#include <gtest/gtest.h>

#include <random>
#include <reliquary/syntax.hpp>
#include <string>
#include <vector>

#include "api/syntax/helpers.hpp"

namespace reliquary::test {
namespace {

using syntax::Node;
using syntax::NodeKind;
using syntax::Role;
using syntax::Tree;

Tree parse_yaml(std::string text) { return syntax::parse(std::move(text), SourceLanguage::yaml); }
Tree parse_nyan(std::string text) { return syntax::parse(std::move(text), SourceLanguage::nyan); }

// Prints a leaf as its source text and other nodes as their children. `!` marks an invalid node.
std::string format_nodes(const Tree& tree, syntax::NodeRange nodes) {
  std::string text;
  for (const Node& node : nodes) {
    text.append(text.empty() ? "" : " ").append(node.is_invalid ? "!" : "");
    const std::string children = format_nodes(tree, node.get_children());
    if (node.kind == NodeKind::empty) {
      text += "_";
    } else if (node.kind == NodeKind::sequence) {
      text.append("[").append(children).append("]");
    } else if (node.kind == NodeKind::mapping) {
      text.append("{").append(children).append("}");
    } else if (node.subtree_size > 1) {
      text.append(tree.get_value(node)).append("(").append(children).append(")");
    } else {
      text += tree.get_text(node.range);
    }
  }
  return text;
}

std::string format_tree(const Tree& tree) { return format_nodes(tree, tree.get_roots()); }

std::vector<std::string_view> get_comment_texts(const Tree& tree) {
  std::vector<std::string_view> texts;
  texts.reserve(tree.comments.size());
  for (const SourceRange comment : tree.comments) texts.push_back(tree.get_text(comment));
  return texts;
}

constexpr std::string_view yaml_sample = R"(# one
A: &a !!map
  b: [x, "y # no", k: {null: ~}] # two
  c:
  - 'it''s'
  -
  - d: >- # three
      text # no
    ? e
    : two
      lines
B: *a
---
{"C": [1, {}]}
)";

constexpr std::string_view nyan_sample = R"(import a.b as c # one
P<T>[+A, B+](C, D):
    # two
    n : dict(int, set(A)) = {1: "# no", # three
        2: None}
    m @+= o{x, y}
    Inner():
        pass
)";

TEST(SyntaxTree, YamlNodesHaveExactRanges) {
  const Tree tree = parse_yaml(std::string{yaml_sample});
  EXPECT_EQ(format_tree(tree),
            "{A {b [x \"y # no\" {k {null ~}}] c ['it''s' _ {d >- # three\n      text # no e two\n"
            "      lines}]} B *a} {\"C\" [1 {}]}");
  const Node& object = *tree.find_value(tree.nodes[0], "A");
  EXPECT_EQ(tree.get_text(tree.find_value(object, "b")->range), "[x, \"y # no\", k: {null: ~}]");
  EXPECT_EQ(&tree.resolve_alias(*tree.find_value(tree.nodes[0], "B")), &object);
  EXPECT_TRUE(tree.find_value(object, "c")->is_anchored);
  EXPECT_FALSE(tree.nodes[0].is_anchored);
  ASSERT_EQ(tree.properties.size(), 1U);
  EXPECT_EQ(tree.get_text(tree.properties[0].anchor), "&a");
  EXPECT_EQ(tree.get_text(tree.properties[0].tag), "!!map");
}

TEST(SyntaxTree, NyanNodesHaveExactRanges) {
  const Tree tree = parse_nyan(std::string{nyan_sample});
  EXPECT_EQ(
      format_tree(tree),
      "(a.b c) (P T +A B+ C D =(n dict(int set(A)) {1 \"# no\" 2 None}) @+=(m [x y]) (Inner))");
  const Node* element = tree.find_node_at(static_cast<std::uint32_t>(nyan_sample.find("y}")));
  EXPECT_EQ(tree.get_text(element->get_parent()->range), "o{x, y}");
}

TEST(SyntaxTree, CommentsExcludeTextInScalars) {
  const std::vector<std::string_view> expected{"# one", "# two", "# three"};
  EXPECT_EQ(get_comment_texts(parse_yaml(std::string{yaml_sample})), expected);
  EXPECT_EQ(get_comment_texts(parse_nyan(std::string{nyan_sample})), expected);
}

TEST(SyntaxTree, ScannerBuildsSameNodesAsYamlCpp) {
  const Tree parsed = parse_yaml(std::string{yaml_sample});
  const Tree scanned = parse_yaml(std::string{yaml_sample} + "---\nD: ]");
  EXPECT_EQ(format_tree(scanned), format_tree(parsed) + " {D !]}");
  EXPECT_EQ(scanned.comments, parsed.comments);
  EXPECT_EQ(scanned.decoded_values, parsed.decoded_values);
}

TEST(SyntaxTree, IncompleteTextKeepsStructure) {
  EXPECT_EQ(format_tree(parse_yaml("A:\n  is: Item\n  va\n  b: 1")), "{A {is Item !va !_ b 1}}");
  EXPECT_EQ(format_tree(parse_yaml("A:\n  va\n  is: Item")), "{A {!va !_ is Item}}");
  EXPECT_EQ(format_tree(parse_yaml("A:\n  b: [X, Dr\n  c: 1")), "{A {b ![X Dr] c 1}}");
  EXPECT_EQ(format_tree(parse_yaml("A: {b: [H: {is: In")), "{A !{b [{H {is In}}]}}");
  EXPECT_EQ(format_tree(parse_yaml("A: {is: Item, va}")), "{A !{is Item va _}}");
  EXPECT_EQ(format_tree(parse_nyan("A(B):\n    va\n    s = {X, Y\n    n = 1")),
            "!(A B !(va) !=(s ![X Y]) =(n 1))");
}

TEST(SyntaxTree, FindNodeAtReturnsInnermostNode) {
  const Tree tree = parse_yaml("A: {is: Item, va}\n\n");
  EXPECT_EQ(tree.get_value(*tree.find_node_at(9)), "Item");
  EXPECT_EQ(tree.find_node_at(13)->kind, NodeKind::mapping);
  EXPECT_EQ(tree.find_node_at(16)->role, Role::key);
  EXPECT_EQ(tree.find_node_at(18), nullptr);
}

TEST(SyntaxTree, ValueOffsetMapsToSourceOffset) {
  for (const char* scalar :
       {"a + Z", "a +\n   b\n\n  Z", "'a''b'' Z'", "\"a Z\"", "\"\\u00e9\\t\\\\ \\\n  \\ Z\"",
        "\"\\ud83d\\ude00 Z\"", "| # c\n   a\n    b Z", ">-\n  a\n  Z"}) {
    for (const char* line_end : {"\n", "\r\n"}) {
      const Tree tree = parse_yaml(replace_all(std::string{"k: "} + scalar, "\n", line_end));
      const Node& node = tree.nodes.back();
      EXPECT_EQ(tree.get_source_offset(node, tree.get_value(node).find('Z')), tree.text.find('Z'))
          << scalar;
    }
  }
}

// Returns the first invariant that `tree` violates, or an empty string.
std::string_view find_violation(const Tree& tree) {
  for (const Node& node : tree.nodes) {
    if (node.range.begin > node.range.end || node.range.end > tree.text.size()) return "range";
    if (&node != tree.nodes.data() && (&node - 1)->range.begin > node.range.begin) return "order";
    std::size_t child_count = 0;
    for (const Node& child : node.get_children()) {
      ++child_count;
      if (child.get_parent() != &node) return "parent link";
      if (child.range.end > node.range.end) return "nesting";
    }
    if (node.kind == NodeKind::mapping && child_count % 2 != 0) return "pairs";
  }
  return {};
}

TEST(SyntaxTree, MutatedTextKeepsTreeInvariants) {
  constexpr std::string_view insertions[] = {
      "\n", " ", "\n  ", "\t", ": ",    ":",     "- ",   "? ",     ",",   "[",
      "]",  "{", "}",    "(",  ")",     "\"",    "'",    " #",     "&b ", "*a",
      "!",  "|", "\\",   "\r", "\n---", "\n...", "null", "\u00A0", "1,0"};
  std::mt19937 random{1};
  for (int round = 0; round < 4000; ++round) {
    const bool is_nyan = round % 4 == 0;
    std::string text{is_nyan ? nyan_sample : yaml_sample};
    for (auto edit_count = 1 + random() % 4; edit_count > 0; --edit_count) {
      const std::size_t offset = random() % text.size();
      const std::size_t length = random() % 3;
      text.replace(offset, length, insertions[random() % std::size(insertions)]);
    }
    ASSERT_EQ(find_violation(is_nyan ? parse_nyan(text) : parse_yaml(text)), "") << text;
  }
}

}  // namespace
}  // namespace reliquary::test
