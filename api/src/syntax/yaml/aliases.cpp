#include "syntax/yaml/aliases.hpp"

#include <algorithm>
#include <format>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "support/limits.hpp"
#include "syntax/yaml/lexer.hpp"
#include "syntax/yaml/syntax_errors.hpp"

namespace reliquary::yaml {
namespace {

class AliasResolver {
 public:
  AliasResolver(Tree& tree, support::Reporter& reporter) : tree_{tree}, reporter_{reporter} {
    for (const SourceRange range : tree.skipped_ranges) add_skipped_anchors(tree.get_text(range));
  }

  // Returns false if a limit is exceeded.
  bool resolve() {
    for (; root_index_ < tree_.nodes.size() && is_within_limits();
         root_index_ += tree_.nodes[root_index_].subtree_size) {
      visit_node(root_index_, 0);
    }
    if (is_within_limits()) check_unused_anchors();
    return is_within_limits();
  }

 private:
  struct ExpandedSize {
    std::uint64_t node_count = 0;
    std::uint64_t byte_count = 0;
  };

  struct Target {
    std::uint32_t node_index = 0;
    ExpandedSize size{};  // 0 until the end of the node is reached
    std::size_t height = 0;
  };

  [[nodiscard]] bool is_within_limits() const {
    return size_.node_count <= support::limits::nodes &&
           size_.byte_count <= support::limits::repeated_text;
  }

  [[nodiscard]] std::string_view get_name(SourceRange anchor_or_alias) const {
    return tree_.get_text(anchor_or_alias).substr(1);
  }

  void add_skipped_anchors(std::string_view text) {
    for (auto offset = text.find('&'); offset != text.npos; offset = text.find('&')) {
      text.remove_prefix(offset + 1);
      skipped_names_.insert(text.substr(0, text.find_first_of(" \t\r\n,[]{}&")));
    }
  }

  // Returns the nesting depth of the node with its aliases expanded.
  std::size_t visit_node(std::uint32_t index, std::size_t depth, bool has_invalid_parent = false) {
    Node& node = tree_.nodes[index];
    std::string_view name;
    if (next_properties_ < tree_.properties.size() &&
        tree_.properties[next_properties_].node_index == index) {
      const SourceRange anchor = tree_.properties[next_properties_++].anchor;
      if (anchor.end != 0) name = anchor_names_.emplace_back(get_name(anchor));
    }
    node.is_anchored = !name.empty() || (depth > 0 && node.get_parent()->is_anchored);
    if (!name.empty()) targets_[name] = {index};
    const ExpandedSize initial_size = size_;
    const bool is_invalid = has_invalid_parent || node.is_invalid;
    std::size_t height = 0;
    if (node.kind != NodeKind::alias) {
      add_size({1, node.value_length}, node.range);
      for (std::uint32_t child = index + 1; child < index + node.subtree_size;
           child += tree_.nodes[child].subtree_size) {
        height = std::max(height, visit_node(child, depth + 1, is_invalid));
      }
      if (node.kind == NodeKind::sequence || node.kind == NodeKind::mapping) ++height;
    } else {
      node.is_invalid = true;
      if (!is_invalid) height = link_alias(node, depth);
    }
    if (!name.empty() && targets_[name].node_index == index) {
      targets_[name] = {index,
                        {std::max<std::uint64_t>(size_.node_count - initial_size.node_count, 1),
                         size_.byte_count - initial_size.byte_count},
                        height};
    }
    return height;
  }

  void add_size(ExpandedSize size, SourceRange range) {
    if (!is_within_limits()) return;
    size_ = {size_.node_count + size.node_count, size_.byte_count + size.byte_count};
    if (is_within_limits()) return;
    reporter_.error(range, size_.node_count > support::limits::nodes
                               ? support::limits::too_many_nodes()
                               : support::limits::too_much_repeated_text());
  }

  // YAML reads `name: &Co Ltd` as "Ltd", and `abilities: &= [A]` as `[A]`.
  void check_unused_anchors() {
    for (const syntax::Properties& properties : tree_.properties) {
      Node& node = tree_.nodes[properties.node_index];
      if (properties.anchor.end == 0 || node.is_invalid) continue;
      const std::string_view name = get_name(properties.anchor);
      if (aliased_names_.contains(name)) continue;
      const SourceRange range{properties.anchor.begin, node.range.end};
      if (name.starts_with('=')) {
        reporter_.error(range, make_invalid_start_error(tree_.get_text(range)));
        tree_.skipped_ranges.push_back(range);
        node.is_invalid = true;
      } else if (node.kind == NodeKind::scalar &&
                 support::is_name_start(tree_.text[node.range.begin]) &&
                 tree_.skipped_ranges.empty()) {
        const std::string reason =
            std::format("YAML takes `&{}` for an anchor and leaves it out, but no alias uses it",
                        support::truncate_text(name));
        reporter_.report(Severity::warning, range,
                         make_missing_quotes_error(reason, tree_.get_text(range)));
      }
    }
  }

  // Returns the height of the target. `alias` stays invalid on an error.
  std::size_t link_alias(Node& alias, std::size_t depth) {
    const std::string_view name = get_name(alias.range);
    aliased_names_.insert(name);
    const auto found = targets_.find(name);
    if (found == targets_.end()) {
      if (!skipped_names_.contains(name)) report_unknown_anchor(alias.range, name);
      return 0;
    }
    const Target& target = found->second;
    if (target.node_index < root_index_) {
      reporter_.error(alias.range,
                      {"bad-alias", std::format("the anchor `&{}` is in another document, and an "
                                                "alias cannot reach across `---`",
                                                support::truncate_text(name))});
    } else if (target.size.node_count == 0) {
      reporter_.error(alias.range,
                      {"bad-alias", std::format("the alias `*{}` is inside the value that it "
                                                "copies, so it would contain itself",
                                                support::truncate_text(name))});
    } else if (depth + target.height > support::limits::depth) {
      if (!std::exchange(has_reported_depth_, true)) {
        reporter_.error(alias.range, support::limits::too_deep());
      }
    } else {
      alias.is_invalid = false;
      alias.value_offset = static_cast<std::uint32_t>(
          &tree_.resolve_alias(tree_.nodes[target.node_index]) - tree_.nodes.data());
      add_size(target.size, alias.range);
      return target.height;
    }
    return 0;
  }

  void report_unknown_anchor(SourceRange range, std::string_view name) {
    constexpr std::size_t max_candidates = 100;
    support::DiagnosticMessage message{
        "bad-alias",
        std::format("`*{0}` is an alias, but no anchor `&{0}` precedes it in this file",
                    support::truncate_text(name)),
        "if this is text, put it in quotes"};
    if (!name.empty() && support::is_digit(name[0])) {
      message.label =
          std::format("to multiply, write `{{multiply: {}}}`", support::truncate_text(name));
    }
    const auto candidates =
        std::span{anchor_names_}.last(std::min(anchor_names_.size(), max_candidates));
    reporter_.error({range.begin + 1, range.end},
                    support::add_suggestion(std::move(message), name, candidates));
  }

  Tree& tree_;
  support::Reporter& reporter_;
  std::unordered_map<std::string_view, Target> targets_;
  std::vector<std::string_view> anchor_names_;  // of the nodes visited so far
  std::unordered_set<std::string_view> skipped_names_;
  std::unordered_set<std::string_view> aliased_names_;
  std::uint32_t root_index_ = 0;
  std::size_t next_properties_ = 0;
  ExpandedSize size_;
  bool has_reported_depth_ = false;
};

}  // namespace

void resolve_aliases(Tree& tree, support::Reporter& reporter) {
  if (tree.properties.empty() && !tree.text.contains('*')) return;
  if (AliasResolver{tree, reporter}.resolve()) return;
  tree = {.text = tree.text, .skipped_ranges = {{0, static_cast<Offset>(tree.text.size())}}};
}

}  // namespace reliquary::yaml
