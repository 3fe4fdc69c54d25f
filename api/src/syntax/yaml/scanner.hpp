#pragma once

#include <string>
#include <vector>

#include "support/reporter.hpp"
#include "syntax/yaml/indent_stack.hpp"
#include "syntax/yaml/lexer.hpp"

namespace reliquary::yaml {

struct ScanResult {
  Tree tree;                 // aliases are not resolved
  std::string patched_text;  // see `ParserInput`
};

// Reports the syntax errors of text that yaml-cpp rejects, and builds a tree of all that remains.
[[nodiscard]] ScanResult scan_with_recovery(support::Reporter& reporter);

// A tolerant line-by-line scanner. It reports only invalid YAML, and need not report all of it.
// The `scan_` functions that return `bool` return false if they have left the current line.
class Scanner : Lexer {
 public:
  explicit Scanner(support::Reporter& reporter);
  ScanResult scan() &&;

 private:
  // A top-level key with its value, which ends where the next section begins.
  struct Section {
    Offset begin = 0;
    bool is_invalid = false;
  };

  struct Bracket {
    Offset opener = 0;
    std::size_t depth = 0;  // of the builder inside it
    std::uint32_t element_count = 0;
    SourceRange last_node{};
    bool has_node = false;   // since the last comma or colon
    bool has_colon = false;  // since the last comma
    bool has_explicit_key = false;
  };

  // scanner.cpp
  void scan_line();
  [[nodiscard]] bool is_invalid_indent(int indent, Offset content) const;
  bool skip_fence_or_directive();
  void finish_line();
  void end_document();
  void start_section(int indent);
  void scan_entries();
  bool scan_node();
  void add_token();
  void finish_value(SourceRange range, bool starts_line);
  void decode_scalars();
  void invalidate_sections();

  // scanner_blocks.cpp
  bool enter_entry(SourceRange entry, char indicator);
  bool open_block(Offset begin, char indicator);
  void complete_entry();
  bool check_sibling(const IndentStack::Level& level, Offset key);
  bool report_indent_error(const IndentError& error, Offset detected);
  void report_indented_sections();
  void report_misplaced_value(Offset begin);

  // scanner_scalars.cpp
  bool scan_properties();
  void attach_properties();
  bool scan_quoted();
  bool scan_block_scalar();
  [[nodiscard]] SourceRange find_plain_range(Offset offset) const;
  void scan_plain_lines(bool starts_line);
  void recover_plain_lines(bool starts_line, SourceRange next);

  // scanner_flow.cpp
  bool scan_flow();
  bool open_bracket();
  bool skip_to_flow_token();
  bool scan_flow_colon();
  bool scan_flow_node();
  bool scan_flow_separator();
  void scan_flow_plain();

  // Error recovery: each function skips the invalid text and returns false, so that callers can
  // write `return recover_value(range, message)`.
  bool recover_flow(SourceRange range, support::DiagnosticMessage message);
  bool recover_value(SourceRange range, support::DiagnosticMessage message);
  bool recover_line(Offset begin, support::DiagnosticMessage message);
  bool recover_section(Offset from);
  [[nodiscard]] Offset find_block_end(Offset offset, int column) const;

  support::Reporter& reporter_;
  syntax::TreeBuilder builder_;
  std::string patched_text_;
  std::vector<Section> sections_;
  std::size_t first_aligned_section_ = 0;  // it and the later ones start in `top_column_`
  IndentStack indents_{text_};
  std::vector<Bracket> brackets_;
  std::vector<SourceRange> invalid_indents_;  // with tabs or Unicode spaces

  Offset offset_;
  Offset line_ = 0;
  Node token_;                     // the last scalar or alias, until its role is known
  syntax::Properties properties_;  // of `token_`
  SourceRange key_{};              // the last one; empty after a dash
  Offset indicator_end_ = 0;       // of the last `:`, `-` or `?`
  Offset value_begin_ = 0;         // of the block key or value that is being scanned
  std::uint32_t value_index_ = 0;  // of its node
  std::size_t value_depth_ = 0;
  int owner_column_ = -1;  // of the key or dash whose value comes next
  int top_column_ = -1;    // of the root block collection, once it is known
  bool expects_value_ = false;
  bool is_rescanning_ = false;
  bool has_reported_fence_ = false;
};

}  // namespace reliquary::yaml
