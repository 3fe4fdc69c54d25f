#pragma once

#include <optional>
#include <string_view>

#include "compiler/resolve/name_resolver.hpp"
#include "syntax/formula/parser.hpp"

namespace reliquary::resolve {

// Parses one scalar as a formula, resolves its names, and reports errors inside its text.
class FormulaReader {
 public:
  // `scalar` is in the declaration of `declaring_object`, and is a value or an operand of `member`.
  FormulaReader(GraphBuilder& builder, NameResolver& names, ObjectId declaring_object,
                MemberId member, const Node& scalar);

  [[nodiscard]] bool is_malformed() const { return expression_.error.has_value(); }
  // Returns whether the text contains a term's name, or an operator after its first token.
  [[nodiscard]] bool has_formula_tokens() const;
  // Returns whether the text is one word that is neither a known name nor similar to one.
  [[nodiscard]] bool is_unknown_word();
  // Returns a formula, a number if it has no term, or `Value::error()`.
  Value read();

 private:
  [[nodiscard]] std::string_view get_text(SourceRange range) const;
  // Converts a range in the formula's text to one in the file.
  SourceRange get_source_range(SourceRange range);
  Span get_span(SourceRange range);
  NameReference make_reference(SourceRange range, ObjectId expected_type);
  std::optional<FormulaTerm> resolve_term(const formula::Term& term);
  bool check_context(const formula::Term& term);
  ObjectId resolve_stat(const formula::Term& term);
  ObjectId resolve_argument(const formula::Term& term);

  GraphBuilder& builder_;
  NameResolver& names_;
  ObjectId declaring_object_;
  MemberId member_;
  const Node& scalar_;
  const ParsedFile& file_;
  std::string_view text_;
  bool is_within_budget_;
  formula::Expression expression_;
};

}  // namespace reliquary::resolve
