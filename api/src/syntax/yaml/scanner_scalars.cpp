#include <algorithm>
#include <utility>

#include "syntax/yaml/scanner.hpp"
#include "syntax/yaml/syntax_errors.hpp"

namespace reliquary::yaml {

bool Scanner::scan_properties() {
  for (char c = peek(offset_); c == '&' || c == '!'; c = peek(offset_)) {
    const SourceRange range{offset_, find_property_end(offset_)};
    SourceRange& property = c == '&' ? properties_.anchor : properties_.tag;
    if (property.end != 0 || get_text(range) == "&") {
      const SourceRange rest = get_rest_of_line(offset_);
      return recover_flow(rest, make_invalid_start_error(get_text(rest)));
    }
    property = range;
    offset_ = skip_blanks(range.end);
  }
  return true;
}

// Passes the scanned properties on to the next node that is added.
void Scanner::attach_properties() {
  if (properties_.anchor.end != 0) builder_.next_properties.anchor = properties_.anchor;
  if (properties_.tag.end != 0) builder_.next_properties.tag = properties_.tag;
  properties_ = {};
}

bool Scanner::scan_quoted() {
  const Offset begin = offset_;
  const std::optional<Offset> end = find_quoted_end(begin, owner_column_);
  const std::string_view token = get_text({begin, end.value_or(begin)});
  const Offset next = skip_blanks(end.value_or(begin));
  // A missing quote pairs the opening one with the first quote of a later scalar.
  const bool ends_plausibly = is_content_end(next) || is_indicator(next, ':') ||
                              (!brackets_.empty() && !support::is_name_character(peek(next)));
  if (!end || (!ends_plausibly && token.find_first_of("\r\n") != token.npos)) {
    return recover_flow(get_rest_of_line(begin), make_unclosed_error(text_[begin]));
  }
  // yaml-cpp rejects surrogates. The value is decoded from the original text.
  for (auto escape = token.find("\\u"); escape != token.npos;
       escape = token.find("\\u", escape + 2)) {
    if (support::to_lower(token[escape + 2]) == 'd') patched_text_[begin + escape + 2] = '0';
  }
  token_ = Node{.range = {begin, *end}, .style = get_scalar_style(text_[begin])};
  offset_ = *end;
  return true;
}

bool Scanner::scan_block_scalar() {
  token_ = Node{.range = {offset_, find_block_header_end(offset_)},
                .style = get_scalar_style(text_[offset_])};
  if (!is_word_end(token_.range.end) || !is_content_end(skip_blanks(token_.range.end))) {
    const SourceRange rest = get_rest_of_line(offset_);
    if (!expects_value_) return recover_line(offset_, make_pair_error(get_text(rest)));
    return recover_value(rest, make_invalid_start_error(get_text(rest)));
  }
  if (value_begin_ < offset_ && peek(value_begin_ - 1) == ' ') {
    patched_text_[value_begin_ - 1] = '\t';  // see `EventParser::add_block_scalar`
  }
  offset_ = skip_blanks(token_.range.end);
  for (finish_line(); offset_ < size_ && !is_document_marker(offset_);
       offset_ = find_next_line(offset_)) {
    if (is_line_end(skip_blanks(offset_))) continue;
    if (get_indent(offset_) <= owner_column_) break;
    token_.range.end = find_line_end(offset_);
  }
  add_token();
  expects_value_ = false;
  return false;
}

// Returns the part of a plain scalar outside brackets that is on the line of `offset`.
SourceRange Scanner::find_plain_range(Offset offset) const {
  SourceRange range{offset, offset};
  for (; !is_line_end(offset) && !is_indicator(offset, ':'); ++offset) {
    if (!support::is_blank(text_[offset])) {
      range.end = offset + 1;
    } else if (peek(offset + 1) == '#') {
      break;
    }
  }
  return range;
}

// Extends `token_` over every line that is indented further than its key or dash, and adds it.
void Scanner::scan_plain_lines(bool starts_line) {
  bool has_comment = peek(offset_) == '#';
  for (finish_line(); !has_comment && offset_ < size_ && !is_document_marker(offset_);) {
    const Offset content = skip_unicode_blanks(offset_);
    if (is_line_end(content)) {
      std::fill(&patched_text_[offset_], &patched_text_[content], ' ');
      offset_ = find_next_line(content);
      continue;
    }
    if (get_indent(offset_) <= std::max(owner_column_, top_column_) || text_[content] == '#') break;
    const SourceRange next = find_plain_range(content);
    if (is_indicator(skip_blanks(next.end), ':')) return recover_plain_lines(starts_line, next);
    token_.range.end = next.end;
    offset_ = skip_blanks(next.end);
    has_comment = peek(offset_) == '#';
    finish_line();
  }
  add_token();
  expects_value_ = false;
}

// `next` would continue the plain scalar in `token_`, but it is a key.
void Scanner::recover_plain_lines(bool starts_line, SourceRange next) {
  const SourceRange first = find_plain_range(token_.range.begin);
  const std::string_view text = get_text(first);
  const bool is_element = key_.begin == key_.end;
  const bool has_dash = is_indicator(next.begin, '-');
  if (has_dash && starts_line && support::is_dotted_name(text)) {
    recover_value(first, make_missing_dash_error(text));
  } else if (is_element && next.begin - offset_ == first.begin - line_ && is_object_name(text) &&
             is_object_name(get_text(next))) {
    recover_value(next, make_missing_dash_error(get_text(next)));
  } else if (starts_line) {
    recover_line(first.begin, make_pair_error(text));
  } else if (is_element && !has_dash && support::is_name(text)) {
    recover_value(first, make_pair_error(text));
  } else {  // the next line gets an indentation error
    add_token();
    expects_value_ = false;
  }
}

}  // namespace reliquary::yaml
