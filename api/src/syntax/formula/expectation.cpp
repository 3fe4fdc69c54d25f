#include <algorithm>
#include <reliquary/formula_syntax.hpp>

#include "support/type_keywords.hpp"
#include "syntax/formula/lexer.hpp"

namespace reliquary {

FormulaExpectation get_formula_expectation(std::string_view text, std::size_t offset) {
  using formula::Token;
  using Kind = FormulaExpectation::Kind;
  offset = std::min(offset, text.size());
  FormulaExpectation expected{Kind::operand, builtin::stat, offset, offset};
  const auto expect = [&](Kind kind, ObjectId type = {}) {
    expected = {kind, type, offset, offset};
  };
  const keywords::TermKeyword* open_term = nullptr;  // the term whose parentheses are open
  Token previous;
  Token token = formula::read_token(text, 0);
  for (; token.kind != Token::Kind::end && token.range.begin < offset;
       previous = token, token = formula::read_token(text, token.range.end)) {
    if (token.kind != Token::Kind::sign && token.range.end >= offset) break;
    if (token.text == "(") {
      formula::remove_subject(previous);
      open_term = formula::find_term_keyword(previous.text);
      if (open_term && !open_term->parameter_type) open_term = nullptr;
      expect(open_term ? Kind::argument : Kind::operand,
             open_term ? open_term->parameter_type : builtin::stat);
    } else if (token.text == ")") {
      open_term = nullptr;
      expect(Kind::binary_operator);
    } else if (open_term && token.text == "," && open_term->kind == FormulaTerm::Kind::total) {
      expect(Kind::argument, builtin::inventory);
    } else if (open_term) {
      expect(Kind::nothing);
    } else if (token.kind == Token::Kind::sign || token.text == "not" ||
               support::is_keyword(token.text, keywords::formula_operator_words)) {
      expect(Kind::operand, builtin::stat);
    } else {
      expect(Kind::binary_operator);
    }
  }
  if (token.range.begin > offset) return expected;
  if (token.kind == Token::Kind::number) expect(Kind::nothing);
  if (token.kind != Token::Kind::name) return expected;
  if (Token term = token; expected.kind == Kind::operand && formula::remove_subject(term)) {
    if (offset < term.range.begin) {
      token.range.end = term.range.begin - 1;
    } else {
      expected.kind = Kind::term;
      token = term;
    }
  }
  expected.begin = token.range.begin;
  expected.end = token.range.end;
  return expected;
}

}  // namespace reliquary
