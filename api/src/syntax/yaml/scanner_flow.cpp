#include <algorithm>
#include <utility>

#include "support/limits.hpp"
#include "syntax/yaml/event_parser.hpp"
#include "syntax/yaml/scanner.hpp"
#include "syntax/yaml/syntax_errors.hpp"

namespace reliquary::yaml {

// Scans from a `[` or `{` to the bracket that closes it.
bool Scanner::scan_flow() {
  if (value_depth_ == 0) top_column_ = -1;
  for (bool is_valid = open_bracket(); is_valid;) {
    if (brackets_.empty()) return true;
    if (!skip_to_flow_token()) break;
    Bracket& bracket = brackets_.back();
    const char c = text_[offset_];
    if (builder_.get_node_count() > support::limits::nodes) {
      brackets_.clear();
      break;
    }
    if (c == ',' || c == ']' || c == '}') {
      is_valid = scan_flow_separator();
    } else if (bracket.has_node) {
      is_valid = c == ':' ? scan_flow_colon() : scan_flow_node();
    } else if (is_indicator(offset_, '?') && !bracket.has_colon) {
      bracket.has_explicit_key = true;
      ++offset_;
    } else {
      is_valid = c == '&' || c == '!' ? scan_properties() : scan_flow_node();
    }
  }
  return false;
}

bool Scanner::open_bracket() {
  const SourceRange opener{offset_, offset_ + 1};
  if (builder_.get_depth() >= support::limits::depth) {
    return recover_flow(opener, support::limits::too_deep());
  }
  attach_properties();
  builder_.open(Node{.range = opener,
                     .kind = text_[offset_] == '[' ? NodeKind::sequence : NodeKind::mapping,
                     .style = Style::flow});
  brackets_.push_back({.opener = offset_++, .depth = builder_.get_depth()});
  return true;
}

bool Scanner::skip_to_flow_token() {
  for (offset_ = skip_blanks(offset_); is_content_end(offset_); offset_ = skip_blanks(offset_)) {
    finish_line();
    line_ = offset_;
    const bool is_next_object =
        get_indent(line_) <= top_column_ && is_pair_start(skip_blanks(line_));
    if (line_ == size_ || is_document_marker(line_) || is_next_object) {
      const Offset opener = brackets_.back().opener;
      return recover_flow({opener, opener + 1}, make_unclosed_error(text_[opener]));
    }
  }
  return true;
}

bool Scanner::scan_flow_colon() {
  Bracket& bracket = brackets_.back();
  if (bracket.has_colon || (bracket.last_node.begin < line_ && !bracket.has_explicit_key)) {
    // The last word is the next key, so the comma belongs after the word before it.
    Offset gap = offset_;
    while (gap > bracket.last_node.begin && !is_word_end(gap - 1)) --gap;
    while (gap > bracket.last_node.begin && is_word_end(gap - 1)) --gap;
    return recover_flow({gap, gap + 1}, make_missing_comma_error());
  }
  const Node key = builder_.tree.nodes.back();
  if (builder_.get_open_node().kind == NodeKind::sequence) {
    if (key.range != bracket.last_node) {
      return recover_flow(bracket.last_node, make_invalid_start_error(get_text(bracket.last_node)));
    }
    if (builder_.get_depth() >= support::limits::depth) {
      return recover_flow(key.range, support::limits::too_deep());
    }
    builder_.remove_last_child(builder_.get_node_count() - 1);
    const syntax::Properties key_properties = std::exchange(builder_.next_properties, {});
    builder_.open(Node{.range = key.range, .kind = NodeKind::mapping, .style = Style::flow_pair});
    builder_.next_properties = key_properties;
    builder_.add(key);
  }
  if (peek(offset_ + 1) == '[' || peek(offset_ + 1) == '{') patched_text_[offset_] = unspaced_colon;
  bracket.has_colon = true;
  bracket.has_node = false;
  indicator_end_ = ++offset_;
  return true;
}

bool Scanner::scan_flow_node() {
  Bracket& bracket = brackets_.back();
  const Offset begin = offset_;
  const char c = text_[begin];
  if (bracket.has_node) {
    Node& last = builder_.tree.nodes.back();
    const bool continues_plain = last.range == bracket.last_node && last.kind == NodeKind::scalar &&
                                 last.style == Style::plain && !is_flow_indicator(c) &&
                                 peek(skip_blanks(last.range.end)) != '#';
    if (!continues_plain) {
      return recover_flow({bracket.last_node.end - 1, bracket.last_node.end},
                          make_missing_comma_error());
    }
    scan_flow_plain();
    builder_.get_open_node().range.end = last.range.end = bracket.last_node.end = offset_;
    return true;
  }
  if (c == '[' || c == '{') return open_bracket();
  if (!is_quote(c)) {
    const bool has_invalid_start = std::string_view{"@`%|>"}.contains(c) ||
                                   is_indicator(begin, '-') || (c == '*' && peek(begin + 1) == '=');
    scan_flow_plain();
    token_ = Node{.range = {begin, std::max(offset_, begin + 1)},
                  .kind = c == '*' ? NodeKind::alias : NodeKind::scalar};
    if (has_invalid_start || offset_ == begin) {
      return recover_flow(token_.range, make_invalid_start_error(get_text(token_.range)));
    }
  } else if (!scan_quoted()) {
    return false;
  }
  add_token();
  bracket.last_node = token_.range;
  bracket.has_node = true;
  return true;
}

// Scans a comma or a closing bracket.
bool Scanner::scan_flow_separator() {
  const Bracket bracket = brackets_.back();
  const SourceRange opener{bracket.opener, bracket.opener + 1};
  const char c = text_[offset_];
  const bool is_mapping = text_[bracket.opener] == '{';
  const bool is_root = is_mapping && bracket.depth == 1;
  if (c != ',' && (c == '}') != is_mapping) {
    return recover_flow(opener, make_unclosed_error(text_[bracket.opener]));
  }
  if (!bracket.has_node &&
      (bracket.has_colon || properties_.anchor.end + properties_.tag.end != 0)) {
    attach_properties();
    builder_.add_empty(bracket.has_colon ? indicator_end_ : offset_);
  } else if (!bracket.has_node && c == ',') {
    return recover_flow({offset_, offset_ + 1}, make_stray_error(c));
  }
  if (!is_root && bracket.has_node && bracket.element_count == support::limits::elements) {
    return recover_flow(opener, support::limits::too_many_elements());
  }
  builder_.close_to_depth(bracket.depth);
  builder_.complete_pair();
  ++offset_;
  if (c == ',') {
    brackets_.back() = {bracket.opener, bracket.depth, bracket.element_count + 1};
    if (is_root) sections_.push_back({offset_});
    return true;
  }
  builder_.close(offset_);
  brackets_.pop_back();
  if (!brackets_.empty()) {
    brackets_.back().last_node = {bracket.opener, offset_};
    brackets_.back().has_node = true;
  }
  return true;
}

// Scans a plain scalar up to the end of its line.
void Scanner::scan_flow_plain() {
  Offset end = offset_;
  for (; !is_line_end(offset_) && !is_flow_indicator(text_[offset_]); ++offset_) {
    const char c = text_[offset_];
    if (support::is_blank(c) && peek(offset_ + 1) == '#') break;
    if (c == ':' && (is_word_end(offset_ + 1) || is_flow_indicator(text_[offset_ + 1]))) break;
    if (c == '?') patched_text_[offset_] = 'x';  // yaml-cpp 0.7 ends the scalar there
    if (!support::is_blank(c)) end = offset_ + 1;
  }
  offset_ = end;
}

// Outside brackets this is `recover_value`.
bool Scanner::recover_flow(SourceRange range, support::DiagnosticMessage message) {
  if (brackets_.empty()) return recover_value(range, std::move(message));
  // An error on a line that is indented no further than the key is in the next member.
  if (line_ > brackets_.back().opener && get_indent(line_) <= owner_column_) {
    range = {brackets_.back().opener, brackets_.back().opener + 1};
    message = make_unclosed_error(text_[range.begin]);
  }
  const Offset opener = brackets_.front().opener;
  brackets_.clear();
  properties_ = {};
  builder_.close_to_depth(value_depth_);
  if (is_rescanning_) return false;
  if (const Offset end = find_block_end(opener, owner_column_); value_depth_ > 0 && offset_ > end) {
    // The text from `end` on belongs to later entries, so the collection is built again without it.
    builder_.remove_last_child(value_index_);
    const Offset text_size = std::exchange(size_, end);
    offset_ = opener;
    is_rescanning_ = true;
    scan_flow();
    is_rescanning_ = false;
    size_ = text_size;
  }
  offset_ = opener;
  return recover_value(range, std::move(message));
}

}  // namespace reliquary::yaml
