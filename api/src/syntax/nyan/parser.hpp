#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/reporter.hpp"
#include "syntax/nyan/cursor.hpp"

namespace reliquary::nyan {

using syntax::Node;
using syntax::NodeKind;
using syntax::Role;
using syntax::Style;

// The first characters of the compound assignment operators.
inline constexpr std::string_view operator_signs = "+-*/&|";

// Thrown after an error is reported, to skip the rest of the statement.
struct ParseError {};

// Parses the source of `reporter`, which has passed `check_encoding`, and reports its syntax
// errors. An object is invalid if text in or directly after it was skipped.
[[nodiscard]] syntax::Tree parse_tree(support::Reporter& reporter);

// A line-by-line parser that recovers after each error.
class Parser {
 public:
  explicit Parser(support::Reporter& reporter);
  syntax::Tree parse() &&;

 private:
  // Between statements, the builder's open nodes are exactly these.
  struct OpenObject {
    Offset indent = 0;
    Offset body_indent = 0;  // 0 until the body has a line
    bool may_be_misindented = false;
  };

  // parse_lines.cpp
  [[noreturn]] void throw_error(SourceRange range, support::DiagnosticMessage message);
  [[noreturn]] void throw_expected(std::string_view expected, std::string advice = {});
  void skip_line();
  void expect_line_end();
  bool find_next_statement();
  Offset consume_indent();
  void parse_line();
  void check_body();
  void check_indent();
  [[nodiscard]] bool is_at_member() const;
  [[nodiscard]] bool is_at_header() const;
  void recover_statement();
  void parse_top_level_line(SourceRange name);
  [[noreturn]] void throw_unindented_members(SourceRange name);
  void parse_import(SourceRange keyword);

  // parse_objects.cpp
  void open_object(SourceRange name);
  void parse_header();
  void parse_added_parent();
  void close_object();
  SourceRange expect_name(std::string_view expected);
  void add_scalar(SourceRange range, Role role);
  // Calls `parse_element` up to `closer`, and returns the offset after it. The cursor is at the
  // opening bracket.
  Offset parse_bracketed(char closer, auto parse_element) {
    const Offset opener = cursor_.offset++;
    for (skip_space_in_brackets(opener); cursor_.peek() != closer;) {
      parse_element();
      parse_separator(opener, closer);
    }
    const Offset end = cursor_.offset + 1;
    cursor_.try_consume(closer);
    return end;
  }
  void skip_space_in_brackets(Offset opener);
  void parse_separator(Offset opener, char closer);
  [[noreturn]] void throw_unclosed(Offset opener);

  // parse_members.cpp
  void parse_member(SourceRange name);
  void parse_type(std::size_t depth);
  void parse_operator(SourceRange name);
  void parse_value();
  void parse_collection();
  void parse_scalar(Role role);
  void parse_quoted(Role role);

  support::Reporter& reporter_;
  std::string_view text_;
  syntax::TreeBuilder builder_{text_};
  Cursor cursor_{text_};
  Offset statement_begin_ = 0;
  Offset indent_ = 0;  // of the current statement
  std::vector<OpenObject> open_objects_;
  std::optional<std::uint32_t> last_root_index_;  // of the last top-level object
  std::size_t scalar_count_ = 0;
  bool has_reported_indent_ = false;
  bool has_reported_fence_ = false;
};

}  // namespace reliquary::nyan
