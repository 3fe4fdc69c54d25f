#include "syntax/formula/lexer.hpp"

#include <algorithm>

#include "support/characters.hpp"

namespace reliquary::formula {
namespace {

bool is_word_character(char c) { return support::is_name_character(c) || c == '.'; }

// The sign of an exponent is a part of a decimal, but `0x1e+2` is a sum.
std::size_t get_number_length(std::string_view text) {
  const bool is_hexadecimal = support::equal_ignoring_case(text.substr(0, 2), "0x");
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const bool is_exponent_sign = (text[length] == '+' || text[length] == '-') && !is_hexadecimal &&
                                  support::to_lower(text[length - 1]) == 'e';
    if (!is_word_character(text[length]) && !is_exponent_sign) break;
  }
  return length;
}

std::size_t get_sign_length(std::string_view text) {
  constexpr std::string_view pairs[] = {"<=", ">=", "==", "!=", "&&", "||", "<>", "=<", "=>", "**"};
  if (std::ranges::contains(pairs, text.substr(0, 2))) return 2;
  std::size_t length = 1;
  while (length < text.size() && support::is_utf8_continuation(text[length])) ++length;
  return length;
}

}  // namespace

Token read_token(std::string_view text, std::size_t offset) {
  while (offset < text.size() && support::is_whitespace(text[offset])) ++offset;
  const std::string_view rest = text.substr(offset);
  const auto make_token = [&](Token::Kind kind, std::size_t length) {
    return Token{kind,
                 rest.substr(0, length),
                 {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(offset + length)}};
  };
  if (rest.empty()) return make_token(Token::Kind::end, 0);
  if (support::is_digit(rest[0]) ||
      (rest[0] == '.' && rest.size() > 1 && support::is_digit(rest[1]))) {
    return make_token(Token::Kind::number, get_number_length(rest));
  }
  if (!support::is_name_start(rest[0])) return make_token(Token::Kind::sign, get_sign_length(rest));
  return make_token(
      Token::Kind::name,
      static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_character) - rest.begin()));
}

std::optional<FormulaTerm::Subject> remove_subject(Token& token) {
  const std::size_t dot = token.text.find('.');
  const auto found = std::ranges::find(keywords::formula_subjects, token.text.substr(0, dot),
                                       &keywords::Keyword::text);
  if (dot == std::string_view::npos || found == keywords::formula_subjects.end()) return {};
  token.text.remove_prefix(dot + 1);
  token.range.begin += static_cast<std::uint32_t>(dot + 1);
  return static_cast<FormulaTerm::Subject>(found - keywords::formula_subjects.begin());
}

const keywords::TermKeyword* find_term_keyword(std::string_view word) {
  const auto found = std::ranges::find(keywords::formula_terms, word, &keywords::TermKeyword::text);
  return found == keywords::formula_terms.end() ? nullptr : &*found;
}

const keywords::TermKeyword* find_term_keyword(FormulaTerm::Kind kind) {
  const auto found = std::ranges::find(keywords::formula_terms, kind, &keywords::TermKeyword::kind);
  return found == keywords::formula_terms.end() ? nullptr : &*found;
}

}  // namespace reliquary::formula
