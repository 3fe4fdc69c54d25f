#pragma once

#include <string_view>

#include "support/characters.hpp"
#include "syntax/tree_builder.hpp"

namespace reliquary::nyan {

using syntax::Offset;

// A position in text whose only zero byte follows its end.
class Cursor {
 public:
  explicit Cursor(std::string_view text)
      : offset{static_cast<Offset>(support::get_bom_length(text))}, text_{text.data()} {}

  Offset offset;

  [[nodiscard]] char peek(Offset distance = 0) const { return text_[offset + distance]; }
  [[nodiscard]] bool is_at_end() const { return peek() == '\0'; }
  [[nodiscard]] bool is_at_line_end() const { return is_at_end() || support::is_line_end(peek()); }
  [[nodiscard]] bool is_at_content_end() const { return is_at_line_end() || peek() == '#'; }
  [[nodiscard]] std::string_view get_text(SourceRange range) const {
    return {text_ + range.begin, range.end - range.begin};
  }

  void skip_blanks() {
    while (support::is_blank(peek())) ++offset;
  }
  // Also consumes the blanks after `expected`.
  bool try_consume(char expected) {
    if (peek() != expected) return false;
    ++offset;
    skip_blanks();
    return true;
  }
  // Consumes a dotted name and the blanks after it. The range is empty if no name starts here.
  SourceRange consume_name() {
    SourceRange name{offset, offset};
    while (support::is_name_start(text_[name.end])) {
      while (support::is_name_character(text_[name.end])) ++name.end;
      if (text_[name.end] == '.' && support::is_name_start(text_[name.end + 1])) ++name.end;
    }
    offset = name.end;
    skip_blanks();
    return name;
  }
  // Moves to the next line, and returns the range that it skipped without the line end.
  SourceRange skip_line() {
    SourceRange rest{offset, offset};
    while (!is_at_line_end()) rest.end = ++offset;
    if (peek() == '\r' && peek(1) == '\n') ++offset;
    if (!is_at_end()) ++offset;
    return rest;
  }
  // Returns the word or single character at the cursor, for a message.
  [[nodiscard]] SourceRange peek_token() const {
    SourceRange token{offset, offset};
    if (is_at_content_end()) return token;
    const auto is_word_character = [](char c) {
      return support::is_name_character(c) || static_cast<unsigned char>(c) >= 0x80;
    };
    while (is_word_character(text_[token.end])) ++token.end;
    if (token.end == offset) ++token.end;
    return token;
  }

 private:
  const char* text_;
};

}  // namespace reliquary::nyan
