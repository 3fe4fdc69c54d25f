#include "syntax/yaml/scanner.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "support/limits.hpp"
#include "syntax/yaml/scalar_decoder.hpp"
#include "syntax/yaml/syntax_errors.hpp"

namespace reliquary::yaml {

Scanner::Scanner(support::Reporter& reporter)
    : Lexer{reporter.source().text()},
      reporter_{reporter},
      builder_{text_},
      patched_text_{text_},
      offset_{static_cast<Offset>(support::get_bom_length(text_))} {}

ScanResult Scanner::scan() && {
  const auto has_too_many_nodes = [&] {
    return builder_.get_node_count() > support::limits::nodes;
  };
  while (offset_ < size_ && !has_too_many_nodes() && !reporter_.is_full()) scan_line();
  end_document();
  if (!invalid_indents_.empty()) report_invalid_indents(reporter_, invalid_indents_);
  if (has_too_many_nodes()) reporter_.error({line_, line_}, support::limits::too_many_nodes());
  if (has_too_many_nodes() || reporter_.is_full()) {
    builder_.tree = {.text = text_, .skipped_ranges = {{0, size_}}};
  } else {
    invalidate_sections();
    decode_scalars();
  }
  return {std::move(builder_.tree), std::move(patched_text_)};
}

void Scanner::scan_line() {
  line_ = offset_;
  const int indent = get_indent(line_);
  const Offset spaces_end = line_ + static_cast<Offset>(indent);
  const Offset content = skip_unicode_blanks(spaces_end);
  offset_ = skip_blanks(spaces_end);
  if (is_content_end(content)) {
    std::fill(&patched_text_[spaces_end], &patched_text_[content], ' ');
    offset_ = content;
    finish_line();
  } else if (is_document_marker(line_)) {
    end_document();
    line_ = offset_ = skip_blanks(line_ + 3);
    if (is_content_end(offset_)) return finish_line();
    start_section(0);
    scan_entries();
  } else if (content != spaces_end && is_invalid_indent(indent, content)) {
    invalid_indents_.push_back({line_, content});
    offset_ = find_next_line(content);
    builder_.tree.skipped_ranges.push_back({line_, offset_});
    if (top_column_ >= 0) sections_.back().is_invalid = true;
  } else if (!skip_fence_or_directive()) {
    const bool continues_section = is_indicator(offset_, '-') || is_indicator(offset_, ':') ||
                                   (expects_value_ && is_flow_indicator(text_[offset_]));
    if (top_column_ < 0 || indent < top_column_ || (indent == top_column_ && !continues_section)) {
      start_section(indent);
    }
    scan_entries();
  }
}

// Whether the tabs or Unicode spaces between `indent` spaces and `content` are meant as
// indentation. They may also start a value, or a key below the two levels whose keys are names.
bool Scanner::is_invalid_indent(int indent, Offset content) const {
  const std::size_t depth = builder_.get_depth();
  const bool has_tab = text_[line_ + static_cast<Offset>(indent)] == '\t';
  if (!has_tab && depth >= 2 && indent > builder_.get_frame(depth - 2).column &&
      !is_indicator(content, '-')) {
    return false;
  }
  return is_entry_start(content) || !expects_value_;
}

bool Scanner::skip_fence_or_directive() {
  const std::string_view rest = text_.substr(offset_);
  const bool is_fence = rest.starts_with("```");
  const bool is_directive = rest.starts_with("%YAML ") || rest.starts_with("%TAG ");
  if (!is_fence && !(is_directive && top_column_ < 0)) return false;
  if (is_fence && !std::exchange(has_reported_fence_, true)) {
    reporter_.error(get_rest_of_line(offset_), support::make_code_fence_error());
  }
  offset_ = find_next_line(offset_);
  return true;
}

void Scanner::finish_line() {
  if (peek(offset_) == '#') builder_.add_comment({offset_, find_line_end(offset_)});
  offset_ = find_next_line(offset_);
}

void Scanner::end_document() {
  complete_entry();
  builder_.close_to_depth(0);
  builder_.next_properties = {};
  indents_.clear();
  top_column_ = owner_column_ = -1;
}

void Scanner::start_section(int indent) {
  if (indent < top_column_) report_indented_sections();
  // The indent stack keeps its history across consecutive valid keys.
  const bool is_next_key =
      indent == top_column_ && is_pair_start(offset_) && !sections_.back().is_invalid;
  if (indent != top_column_) first_aligned_section_ = sections_.size();
  sections_.push_back({line_});
  top_column_ = indent;
  if (is_next_key) return;
  complete_entry();
  indents_.clear();
  owner_column_ = -1;
}

// Scans the dashes and keys of one line outside brackets, and the value after them.
void Scanner::scan_entries() {
  const Offset first = offset_;
  bool follows_key = false;
  for (; !is_content_end(offset_); offset_ = skip_blanks(indicator_end_)) {
    value_begin_ = offset_;
    value_index_ = builder_.get_node_count();
    value_depth_ = builder_.get_depth();
    const char c = text_[offset_];
    const char indicator =
        (c == '-' || c == '?' || c == ':') && is_word_end(offset_ + 1) ? c : '\0';
    if (indicator == '\0' && !scan_node()) return;
    const SourceRange range{value_begin_, offset_};
    offset_ = skip_blanks(offset_);
    const bool is_collection = builder_.get_node_count() > value_index_;
    if (is_collection || !is_indicator(offset_, indicator == '\0' ? ':' : indicator)) {
      return finish_value(range, value_begin_ == first);
    }
    if (follows_key) {
      const SourceRange rest = get_rest_of_line(value_begin_);
      recover_value(rest, indicator != '\0'
                              ? make_invalid_start_error(get_text(rest))
                              : make_missing_quotes_error("this line has a second colon: each "
                                                          "`name: value` needs a line of its own",
                                                          get_text(rest)));
      return;
    }
    if (has_unclosed_bracket(get_text(range))) {
      const std::string_view line = get_text(get_rest_of_line(value_begin_));
      if (line.ends_with('}') || line.ends_with(']')) {
        recover_line(value_begin_, make_pair_error(line));
        return;
      }
    }
    if (!enter_entry(range, indicator)) return;
    follows_key = indicator == '\0';
    if (follows_key) add_token();
    key_ = range;
    indicator_end_ = offset_ + 1;
    builder_.get_open_node().range.end = indicator_end_;
  }
  finish_line();
}

// Scans a key or a value, or the first line of a plain scalar. A collection is added to the tree,
// and any other node is left in `token_`.
bool Scanner::scan_node() {
  if (!scan_properties()) return false;
  if (is_content_end(offset_)) {
    attach_properties();
    finish_line();
    return false;
  }
  const char c = text_[offset_];
  if (c == '[' || c == '{' || c == '|' || c == '>') {
    if (expects_value_ || value_depth_ == 0) {
      return is_flow_indicator(c) ? scan_flow() : scan_block_scalar();
    }
    report_misplaced_value(value_begin_);
    return false;
  }
  if (is_quote(c)) return scan_quoted();
  if (is_flow_indicator(c)) return recover_value({offset_, offset_ + 1}, make_stray_error(c));
  if (c == '@' || c == '`' || c == '%' ||
      (c == '*' && (peek(offset_ + 1) == '=' || is_word_end(offset_ + 1)))) {
    const SourceRange rest = get_rest_of_line(offset_);
    return recover_value(rest, make_invalid_start_error(get_text(rest)));
  }
  token_ = Node{.range = find_plain_range(offset_),
                .kind = c == '*' ? NodeKind::alias : NodeKind::scalar};
  offset_ = token_.range.end;
  return true;
}

void Scanner::add_token() {
  attach_properties();
  builder_.add(token_);
}

void Scanner::finish_value(SourceRange range, bool starts_line) {
  if (builder_.get_node_count() == value_index_) {
    const bool is_plain = token_.style == Style::plain;
    const bool is_expected =
        value_depth_ == 0
            ? !is_plain || is_null_spelling(get_text(range))
            : expects_value_ && (!is_plain || get_column(range.begin) > owner_column_);
    if (!is_expected) return report_misplaced_value(range.begin);
    if (is_plain) return scan_plain_lines(starts_line);
    add_token();
  }
  const char next = peek(offset_);
  if (is_content_end(offset_)) {
    expects_value_ = false;
    if (value_depth_ == 0) top_column_ = -1;
    finish_line();
  } else if (next == ',' && !is_content_end(skip_blanks(offset_ + 1))) {
    recover_value({offset_, offset_ + 1}, {"syntax", "a list needs `[` and `]` around it"});
  } else if (next == ',' || next == ']' || next == '}') {
    recover_value({offset_, offset_ + 1}, make_stray_error(next));
  } else if (next == ';' && is_content_end(skip_blanks(offset_ + 1))) {
    recover_value({offset_, offset_ + 1},
                  {"syntax", "no `;` belongs at the end of a line", "delete it"});
  } else if (is_pair_start(offset_)) {
    recover_value(get_rest_of_line(offset_),
                  {"syntax", "this line has a second `name: value`", "give it a line of its own"});
  } else {
    const SourceRange rest = get_rest_of_line(range.begin < line_ ? offset_ : range.begin);
    const char last = text_[range.end - 1];
    recover_value(rest,
                  make_missing_quotes_error(std::format("more follows the closing {} `{}`",
                                                        is_quote(last) ? "quote" : "bracket", last),
                                            get_text(rest)));
  }
}

void Scanner::decode_scalars() {
  for (Node& node : builder_.tree.nodes) {
    if (node.kind != NodeKind::scalar) continue;
    const std::string_view token = get_text(node.range);
    const bool is_verbatim = token.find_first_of("\r\n") == token.npos &&
                             (node.style == Style::plain ||
                              (node.style == Style::double_quoted && !token.contains('\\')));
    if (is_verbatim) {
      const std::size_t quote_length = node.style == Style::plain ? 0 : 1;
      builder_.set_value(node, token.substr(quote_length, token.size() - 2 * quote_length));
      if (node.role != Role::key && is_null_spelling(token)) node.kind = NodeKind::null;
    } else if (const auto value = decode_scalar(token)) {
      builder_.set_value(node, *value);
    } else if (node.style == Style::double_quoted && !node.is_invalid) {
      node.is_invalid = true;
      reporter_.error(
          {node.range.begin + value.error().begin, node.range.begin + value.error().end},
          make_escape_error());
    }
  }
}

// Of an invalid section only the first key stays valid, so that its object is still declared.
void Scanner::invalidate_sections() {
  std::vector<Node>& nodes = builder_.tree.nodes;
  std::size_t index = 0;
  for (std::size_t section = 0; section < sections_.size(); ++section) {
    if (!sections_[section].is_invalid) continue;
    const SourceRange range{sections_[section].begin,
                            section + 1 < sections_.size() ? sections_[section + 1].begin : size_};
    builder_.tree.skipped_ranges.push_back(range);
    bool is_first = true;
    for (; index < nodes.size(); ++index) {
      Node& node = nodes[index];
      if (node.range.begin >= range.end && node.kind != NodeKind::empty) break;
      const Node* parent = node.get_parent();
      const bool is_top_level =
          parent == nullptr ? node.kind != NodeKind::mapping : parent->get_parent() == nullptr;
      if (node.range.begin < range.begin || !is_top_level) continue;
      if (!std::exchange(is_first, false) || node.role != Role::key) node.is_invalid = true;
    }
  }
}

// Returns the first line after the one at `offset` that is indented by at most `column`.
Offset Scanner::find_block_end(Offset offset, int column) const {
  for (offset = find_next_line(offset); offset < size_ && !is_document_marker(offset);
       offset = find_next_line(offset)) {
    const Offset content = skip_unicode_blanks(offset);
    const int indent = get_indent(offset);
    const bool is_closer = peek(content) == ']' || peek(content) == '}';
    const bool has_only_spaces = content == offset + static_cast<Offset>(indent);
    if (indent <= column && !is_content_end(content) && !is_closer && has_only_spaces) break;
  }
  return offset;
}

bool Scanner::recover_value(SourceRange range, support::DiagnosticMessage message) {
  reporter_.error(range, std::move(message));
  const Offset from = std::max(value_begin_, std::min(offset_, range.begin));
  if (value_depth_ == 0 || !expects_value_) return recover_section(from);
  if (builder_.get_node_count() == value_index_) {
    token_ = Node{.range = get_rest_of_line(value_begin_)};
    add_token();
  }
  builder_.tree.nodes[value_index_].is_invalid = true;
  offset_ = find_block_end(std::max(from, builder_.tree.nodes.back().range.begin), owner_column_);
  builder_.tree.skipped_ranges.push_back({value_begin_, offset_});
  expects_value_ = false;
  return false;
}

bool Scanner::recover_line(Offset begin, support::DiagnosticMessage message) {
  const SourceRange rest = get_rest_of_line(begin);
  reporter_.error(rest, std::move(message));
  const int column = static_cast<int>(begin - line_);
  if (open_block(begin, is_unspaced_dash(get_text(rest)) ? '-' : '\0')) {
    token_ = Node{.range = rest, .is_invalid = true};
    add_token();
    if (builder_.expects(Role::value)) builder_.add_empty(rest.end).is_invalid = true;
  } else {
    sections_.back().is_invalid = true;
  }
  // A C comment is skipped up to its end.
  const std::string_view ahead = text_.substr(begin, 4096);
  const std::size_t closer = ahead.starts_with("/*") ? ahead.find("*/") : ahead.npos;
  offset_ = find_block_end(begin + static_cast<Offset>(closer == ahead.npos ? 0 : closer), column);
  builder_.tree.skipped_ranges.push_back({begin, offset_});
  indents_.add_entry(owner_column_ = column, begin, false);
  return false;
}

bool Scanner::recover_section(Offset from) {
  complete_entry();
  properties_ = {};
  if (!builder_.tree.nodes.empty()) from = std::max(from, builder_.tree.nodes.back().range.begin);
  offset_ = find_block_end(from, top_column_);
  while (is_indicator(skip_blanks(offset_), '-')) offset_ = find_block_end(offset_, top_column_);
  sections_.back().is_invalid = true;
  return false;
}

ScanResult scan_with_recovery(support::Reporter& reporter) { return Scanner{reporter}.scan(); }

}  // namespace reliquary::yaml
