#include "syntax/yaml/parser.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "support/limits.hpp"
#include "support/parallel.hpp"
#include "syntax/number_commas.hpp"
#include "syntax/yaml/aliases.hpp"
#include "syntax/yaml/event_parser.hpp"
#include "syntax/yaml/mistakes.hpp"
#include "syntax/yaml/scanner.hpp"
#include "syntax/yaml/syntax_errors.hpp"

namespace reliquary::yaml {
namespace {

// Beyond this, the scanner checks the limits before yaml-cpp may read on.
constexpr std::size_t max_unchecked_lookahead = 128 << 10;

// Splits `range` before lines that start with a name, which are top-level keys in most files.
std::vector<SourceRange> split_into_chunks(std::string_view text, SourceRange range) {
  constexpr Offset chunk_size = 64 << 10;
  std::vector<SourceRange> chunks{range};
  for (Offset offset = range.begin + chunk_size; offset < range.end; ++offset) {
    if (!support::is_line_end(text[offset - 1]) || !support::is_name_start(text[offset])) continue;
    chunks.back().end = offset;
    chunks.push_back({offset, range.end});
    offset += chunk_size;
  }
  return chunks;
}

// Appends the pairs of the root of `chunk` to the only root of `tree`.
void append_chunk(Tree& tree, Tree chunk) {
  const auto index_shift = static_cast<std::uint32_t>(tree.nodes.size() - 1);
  for (const Node& child : chunk.nodes[0].get_children()) {
    chunk.nodes[child.parent_distance].parent_distance += index_shift;
  }
  for (Node& node : chunk.nodes) {
    if (node.value_offset < tree.text.size()) continue;
    node.value_offset += static_cast<Offset>(tree.decoded_values.size());
  }
  for (syntax::Properties& properties : chunk.properties) properties.node_index += index_shift;
  tree.nodes[0].subtree_size += chunk.nodes[0].subtree_size - 1;
  tree.nodes[0].range.end = chunk.nodes[0].range.end;
  tree.nodes.append_range(std::span{chunk.nodes}.subspan(1));
  tree.comments.append_range(chunk.comments);
  tree.properties.append_range(chunk.properties);
  tree.decoded_values += chunk.decoded_values;
}

// Returns nullopt unless each chunk parses alone, as a part of one block mapping. A split inside a
// scalar or brackets, or between an anchor and its alias, makes a chunk fail.
std::optional<Tree> parse_in_parallel(const ParserInput& input, SourceRange range,
                                      unsigned thread_count) {
  const std::vector<SourceRange> chunks = split_into_chunks(input.text, range);
  if (chunks.size() == 1) return std::nullopt;
  std::vector<Tree> trees(chunks.size());
  std::atomic<bool> has_failed = false;
  std::atomic<std::size_t> node_count = 0;
  support::run_in_parallel(chunks.size(), thread_count, [&](std::size_t index) {
    if (has_failed) return;
    auto tree = parse_range(input, chunks[index]);
    const Node* root = tree && !tree->nodes.empty() ? tree->nodes.data() : nullptr;
    if (root != nullptr) node_count += tree->nodes.size();
    if (root == nullptr || root->kind != NodeKind::mapping || root->style != Style::block ||
        root->subtree_size != tree->nodes.size() ||
        Lexer{input.text}.get_column(root->range.begin) != 0 ||
        node_count > support::limits::nodes) {
      has_failed = true;
    } else {
      trees[index] = *std::move(tree);
    }
  });
  if (has_failed) return std::nullopt;
  Tree tree = std::move(trees[0]);
  tree.nodes.reserve(node_count);
  for (Tree& chunk : std::span{trees}.subspan(1)) append_chunk(tree, std::move(chunk));
  return tree;
}

// YAML takes indentation with no-break spaces for a part of the key. Keys of the first two levels
// are names, so there it is always a mistake.
bool has_unicode_indentation(const Tree& tree) {
  return std::ranges::any_of(tree.nodes, [&](const Node& node) {
    if (node.role != Role::key || node.style != Style::plain) return false;
    const Node* grandparent = node.get_parent()->get_parent();
    return support::get_unicode_space_length(tree.get_value(node)) != 0 &&
           (grandparent == nullptr || grandparent->get_parent() == nullptr);
  });
}

}  // namespace

Tree parse_tree(support::Reporter& reporter, unsigned thread_count,
                std::vector<declarations::DeferredError>* deferred_errors) {
  const std::string_view text = reporter.source().text();
  const SourceRange range{static_cast<Offset>(support::get_bom_length(text)),
                          static_cast<Offset>(text.size())};
  const std::size_t initial_error_count = reporter.count_errors();
  const ParserInput input{text, text, max_unchecked_lookahead};
  std::optional<Tree> tree;
  if (thread_count > 1) tree = parse_in_parallel(input, range, thread_count);
  if (!tree) {
    if (auto parsed = parse_range(input, range)) tree = *std::move(parsed);
  }

  std::optional<Offset> error_offset;
  if (!tree || has_unicode_indentation(*tree)) {
    tree.reset();
    ScanResult scanned = scan_with_recovery(reporter);
    tree = std::move(scanned.tree);
    // The scanner only explains errors. Text in which it finds none still has to pass yaml-cpp.
    if (reporter.count_errors() == initial_error_count) {
      auto parsed = parse_range({text, scanned.patched_text, SIZE_MAX}, range);
      if (parsed) {
        tree = *std::move(parsed);
      } else {
        error_offset = parsed.error();
      }
    }
  }

  syntax::check_number_commas(*tree, reporter);
  check_mistakes(*tree, reporter, deferred_errors);
  resolve_aliases(*tree, reporter);
  if (error_offset && reporter.count_errors() == initial_error_count) {
    report_unexpected_token(reporter, *error_offset);
  }
  return *std::move(tree);
}

}  // namespace reliquary::yaml
