#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "support/characters.hpp"
#include "syntax/tree_builder.hpp"

namespace reliquary::yaml {

using syntax::Node;
using syntax::NodeKind;
using syntax::Offset;
using syntax::Role;
using syntax::Style;
using syntax::Tree;

constexpr bool is_flow_indicator(char c) {
  return c == ',' || c == '[' || c == ']' || c == '{' || c == '}';
}
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }
constexpr bool is_null_spelling(std::string_view text) {
  return text == "~" || text == "null" || text == "Null" || text == "NULL";
}
// Returns the style of a scalar that starts with `c`.
constexpr Style get_scalar_style(char c) {
  if (is_quote(c)) return c == '"' ? Style::double_quoted : Style::single_quoted;
  if (c == '|' || c == '>') return c == '|' ? Style::literal : Style::folded;
  return Style::plain;
}

// Stateless lexical queries on YAML text. `line` is always the offset of a line's first byte.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_{text}, size_{static_cast<Offset>(text.size())} {}

  // Returns 0 past the end.
  [[nodiscard]] char peek(Offset offset) const { return offset < size_ ? text_[offset] : '\0'; }
  [[nodiscard]] std::string_view get_text(SourceRange range) const {
    return text_.substr(range.begin, range.end - range.begin);
  }

  [[nodiscard]] bool is_line_end(Offset offset) const {
    return offset >= size_ || support::is_line_end(text_[offset]);
  }
  [[nodiscard]] bool is_word_end(Offset offset) const {
    return offset >= size_ || support::is_whitespace(text_[offset]);
  }
  [[nodiscard]] bool is_content_end(Offset offset) const {
    return is_line_end(offset) || text_[offset] == '#';
  }
  [[nodiscard]] bool is_indicator(Offset offset, char indicator) const {
    return peek(offset) == indicator && is_word_end(offset + 1);
  }
  // Whether `---` or `...` starts a line at `offset`.
  [[nodiscard]] bool is_document_marker(Offset offset) const {
    const char c = peek(offset);
    return (c == '-' || c == '.') && peek(offset + 1) == c && peek(offset + 2) == c &&
           is_word_end(offset + 3) && get_column(offset) == 0;
  }
  // Whether a dotted name and a colon start at `offset`.
  [[nodiscard]] bool is_pair_start(Offset offset) const {
    const Offset begin = offset;
    while (support::is_name_character(peek(offset)) || peek(offset) == '.') ++offset;
    return offset > begin && is_indicator(skip_blanks(offset), ':');
  }
  [[nodiscard]] bool is_entry_start(Offset offset) const {
    return is_pair_start(offset) || is_indicator(offset, '-');
  }

  [[nodiscard]] int get_column(Offset offset) const {
    const std::size_t text_begin = support::get_bom_length(text_);
    Offset line = offset;
    while (line > text_begin && !support::is_line_end(text_[line - 1])) --line;
    return static_cast<int>(offset - line);
  }
  [[nodiscard]] int get_indent(Offset line) const {
    Offset offset = line;
    while (peek(offset) == ' ') ++offset;
    return static_cast<int>(offset - line);
  }

  [[nodiscard]] Offset skip_blanks(Offset offset) const {
    while (support::is_blank(peek(offset))) ++offset;
    return offset;
  }
  // Also skips no-break and other Unicode spaces.
  [[nodiscard]] Offset skip_unicode_blanks(Offset offset) const {
    offset = skip_blanks(offset);
    while (const std::size_t length = support::get_unicode_space_length(text_.substr(offset))) {
      offset = skip_blanks(offset + static_cast<Offset>(length));
    }
    return offset;
  }
  [[nodiscard]] Offset find_line_end(Offset offset) const {
    while (!is_line_end(offset)) ++offset;
    return offset;
  }
  [[nodiscard]] Offset find_next_line(Offset offset) const {
    offset = find_line_end(offset);
    return std::min(size_, offset + (peek(offset) == '\r' && peek(offset + 1) == '\n' ? 2 : 1));
  }
  // Excludes a trailing comment and trailing blanks.
  [[nodiscard]] SourceRange get_rest_of_line(Offset offset) const {
    SourceRange rest{offset, offset};
    for (; !is_line_end(offset); ++offset) {
      if (!support::is_blank(text_[offset])) {
        rest.end = offset + 1;
      } else if (peek(offset + 1) == '#') {
        break;
      }
    }
    return rest;
  }

  // Returns the end of the anchor, alias or tag at `offset`.
  [[nodiscard]] Offset find_property_end(Offset offset) const {
    const bool is_verbatim_tag = peek(offset) == '!' && peek(offset + 1) == '<';
    while (!is_word_end(offset) && (is_verbatim_tag || !is_flow_indicator(text_[offset]))) {
      if (text_[offset++] == '>' && is_verbatim_tag) break;
    }
    return offset;
  }
  // Returns the end of the `|` or `>` at `offset` with its chomping and indentation indicators.
  [[nodiscard]] Offset find_block_header_end(Offset offset) const {
    for (++offset; peek(offset) == '+' || peek(offset) == '-' || support::is_digit(peek(offset));) {
      ++offset;
    }
    return offset;
  }
  // Returns the offset after the quote that closes the one at `begin`. Returns nullopt if a block
  // entry in `owner_column` or less comes first, which yaml-cpp would make a part of the scalar.
  [[nodiscard]] std::optional<Offset> find_quoted_end(Offset begin, int owner_column) const {
    const char quote = text_[begin];
    for (Offset offset = begin + 1; offset < size_; ++offset) {
      const char c = text_[offset];
      if (c == quote) {
        if (quote == '"' || peek(offset + 1) != quote) return offset + 1;
        ++offset;
      } else if (c == '\\' && quote == '"' && !is_line_end(offset + 1)) {
        ++offset;
      } else if (support::is_line_end(c) &&
                 (is_document_marker(offset + 1) || (get_indent(offset + 1) <= owner_column &&
                                                     is_entry_start(skip_blanks(offset + 1))))) {
        break;
      }
    }
    return std::nullopt;
  }

 protected:
  std::string_view text_;
  Offset size_;
};

}  // namespace reliquary::yaml
