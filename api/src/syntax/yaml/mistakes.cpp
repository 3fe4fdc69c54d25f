#include "syntax/yaml/mistakes.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "syntax/yaml/lexer.hpp"
#include "syntax/yaml/syntax_errors.hpp"

namespace reliquary::yaml {
namespace {

// Matches the comments of `Potion #2` and `red #ff0000`.
bool is_probably_text(std::string_view comment) {
  const std::string_view word = comment.substr(1, comment.find_first_of(" \t") - 1);
  const bool is_hex = word.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
  return std::ranges::all_of(word, support::is_digit) || (is_hex && word.size() == 6);
}

// Matches `value:5`, but not a URL.
bool is_unspaced_pair(std::string_view line) {
  const std::size_t colon = line.find(':');
  return colon != std::string_view::npos && support::is_name(line.substr(0, colon)) &&
         line.find_first_of(" /") == std::string_view::npos;
}

// Returns `int` for `!!int` and its verbatim form, and an empty string for a tag of another schema.
std::string_view get_core_tag_name(std::string_view tag) {
  constexpr std::string_view verbatim_prefix = "!<tag:yaml.org,2002:";
  if (tag.starts_with("!!")) return tag.substr(2);
  if (!tag.starts_with(verbatim_prefix) || !tag.ends_with('>')) return {};
  return tag.substr(verbatim_prefix.size(), tag.size() - verbatim_prefix.size() - 1);
}

class MistakeChecker : Lexer {
 public:
  MistakeChecker(Tree& tree, support::Reporter& reporter,
                 std::vector<declarations::DeferredError>* deferred_errors)
      : Lexer{tree.text}, tree_{tree}, reporter_{reporter}, deferred_errors_{deferred_errors} {}

  void check() {
    for (const syntax::Properties& properties : tree_.properties) {
      if (properties.tag.end != 0) apply_tag(tree_.nodes[properties.node_index], properties.tag);
    }
    for (std::size_t index = 1; index < tree_.nodes.size();) {
      const Node& node = tree_.nodes[index];
      index += node.is_invalid ? node.subtree_size : 1;
      if (node.is_invalid || node.parent_distance == 0) continue;
      if (node.role == Role::key) {
        check_colon(node);
      } else if (node.kind == NodeKind::scalar && node.style == Style::plain &&
                 (node.value_offset >= size_ || peek(node.range.begin) == '-')) {
        check_plain_lines(node);
      }
    }
    for (const SourceRange comment : tree_.comments) {
      if (!is_word_end(comment.begin + 1)) check_comment(comment);
    }
  }

 private:
  [[nodiscard]] static bool is_in_invalid_node(const Node* node) {
    while (node != nullptr && !node->is_invalid) node = node->get_parent();
    return node != nullptr;
  }

  void invalidate(const Node& node, SourceRange range, support::DiagnosticMessage message) {
    if (is_in_invalid_node(&node)) return;
    reporter_.error(range, std::move(message));
    tree_.skipped_ranges.push_back(
        {std::min(range.begin, node.range.begin), std::max(range.end, node.range.end)});
    tree_.nodes[static_cast<std::size_t>(&node - tree_.nodes.data())].is_invalid = true;
  }

  // The member's type decides how a scalar is read, so a tag only decides whether it is null.
  void apply_tag(Node& node, SourceRange tag) {
    constexpr std::string_view scalar_tags[] = {"str", "int", "float", "bool", "merge"};
    const std::string_view name = get_core_tag_name(get_text(tag));
    const std::string_view value = tree_.get_value(node);
    if (node.kind == NodeKind::sequence || node.kind == NodeKind::mapping) {
      if (name == (node.kind == NodeKind::sequence ? "seq" : "map")) return;
    } else if (name == "null" && (value.empty() || is_null_spelling(value))) {
      if (node.role != Role::key) node.kind = NodeKind::null;
      return;
    } else if (std::ranges::contains(scalar_tags, name) && node.kind != NodeKind::alias) {
      node.kind = NodeKind::scalar;
      return;
    } else if (get_text(tag) == "!" && node.style != Style::plain) {
      return;  // emitters write `! '5'`, but `! Wow` would lose its `!`
    }
    invalidate(node, tag, make_tag_error(get_text(tag)));
  }

  static bool lacks_colon(const Node& key) {
    return key.get_mapped_value().range.end == key.range.end;
  }

  // YAML reads `{add: max(A, B)}` as a value and a further key. If `key` is the first such key,
  // returns the range of the intended value, and otherwise an empty range.
  [[nodiscard]] SourceRange find_split_call(const Node& key) const {
    SourceRange range;
    for (const Node& child : key.get_parent()->get_children()) {
      if (&child < &key) {
        range = child.kind == NodeKind::scalar && child.style == Style::plain ? child.range
                                                                              : SourceRange{};
      } else if (child.role == Role::key) {
        if (!lacks_colon(child) || range.end == range.begin) break;
        range.end = child.range.end;
      }
    }
    const std::string_view text = get_text(range);
    const bool is_split = range.begin < key.range.begin && range.end >= key.range.end &&
                          get_text({range.begin, key.range.begin}).contains('(') &&
                          text.contains(')');
    return is_split && text.find_first_of("\"\\#") == std::string_view::npos ? range
                                                                             : SourceRange{};
  }

  // YAML reads `{A, B}` as a mapping with null values.
  void check_colon(const Node& key) {
    const Node& mapping = *key.get_parent();
    if (mapping.style != Style::flow || !lacks_colon(key) || is_in_invalid_node(&mapping)) return;
    if (const SourceRange call = find_split_call(key); call.end > call.begin) {
      invalidate(mapping, call,
                 {"syntax", "in braces, a comma ends the value even inside parentheses",
                  "put the value in quotes", std::format("\"{}\"", get_text(call))});
      return;
    }
    support::DiagnosticMessage message =
        make_missing_value_error(get_text(key.range), get_text(mapping.range));
    const SourceRange range = message.replacement.starts_with('[') ? mapping.range : key.range;
    invalidate(mapping, range, std::move(message));
  }

  void check_comment(SourceRange comment) {
    const Node* node = tree_.find_node_before(comment.begin);
    if (node == nullptr || node->parent_distance == 0 || node->role == Role::key ||
        skip_blanks(node->range.end) != comment.begin) {
      return;
    }
    const bool is_empty = node->kind == NodeKind::empty;
    const SourceRange range{is_empty ? comment.begin : node->range.begin,
                            get_rest_of_line(comment.begin).end};
    const auto make_error = [&] {
      return make_missing_quotes_error(
          "a `#` after a space starts a comment, so this is cut off there", get_text(range));
    };
    if (is_empty) return invalidate(*node, range, make_error());
    const std::string_view key = node->role == Role::value ? tree_.get_value(node[-1]) : "";
    const bool is_text = key == "name" || key == "description" || key == "doc";
    if (node->kind == NodeKind::scalar && node->style == Style::plain && key != "is" &&
        !key.empty() && is_probably_text(get_text({comment.begin, range.end})) &&
        !support::is_digit(text_[node->range.end - 1]) && !is_in_invalid_node(node)) {
      reporter_.report(is_text ? Severity::error : Severity::warning, range, make_error());
    }
  }

  void defer_error(const Node& scalar, SourceRange range, support::DiagnosticMessage message) {
    if (deferred_errors_ == nullptr || deferred_errors_->size() >= reporter_.max_diagnostics)
      return;
    deferred_errors_->push_back({scalar.range, range, std::move(message)});
  }

  // A plain scalar absorbs every following line that is indented further than its key or dash.
  void check_plain_lines(const Node& scalar) {
    const Node& parent = *scalar.get_parent();
    if (parent.style != Style::block) return;
    const bool is_element = scalar.role == Role::element;
    const SourceRange first = get_rest_of_line(scalar.range.begin);
    const int column = get_column(first.begin);
    const bool starts_line = get_indent(first.begin - static_cast<Offset>(column)) == column;
    if (starts_line && (is_unspaced_dash(get_text(first)) || is_unspaced_pair(get_text(first)))) {
      return defer_error(scalar, first, make_pair_error(get_text(first)));
    }
    for (Offset line = find_next_line(first.end); line < scalar.range.end;
         line = find_next_line(line)) {
      const SourceRange next = get_rest_of_line(skip_blanks(line));
      const int indent = get_indent(line);
      if (is_unspaced_pair(get_text(next))) {
        reporter_.report(Severity::warning, next, make_pair_error(get_text(next)));
        return defer_error(scalar, next, make_pair_error(get_text(next)));
      }
      if (is_indicator(next.begin, '-') && starts_line &&
          support::is_dotted_name(get_text(first))) {
        return defer_error(scalar, first, make_missing_dash_error(get_text(first)));
      }
      if (is_indicator(next.begin, '-') && is_element) {
        return defer_error(
            scalar, next,
            make_indent_error({next.begin, indent, get_column(parent.range.begin)}, next.begin));
      }
      if (is_element && indent == column && is_object_name(get_text(first)) &&
          is_object_name(get_text(next))) {
        return defer_error(scalar, next, make_missing_dash_error(get_text(next)));
      }
    }
  }

  Tree& tree_;
  support::Reporter& reporter_;
  std::vector<declarations::DeferredError>* deferred_errors_;
};

}  // namespace

void check_mistakes(Tree& tree, support::Reporter& reporter,
                    std::vector<declarations::DeferredError>* deferred_errors) {
  MistakeChecker{tree, reporter, deferred_errors}.check();
}

}  // namespace reliquary::yaml
