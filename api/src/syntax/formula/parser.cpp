#include "syntax/formula/parser.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "support/characters.hpp"
#include "support/decimal.hpp"
#include "support/type_keywords.hpp"
#include "syntax/formula/lexer.hpp"

namespace reliquary::formula {
namespace {

using detail::Opcode;

enum class Precedence : std::uint8_t {
  logical_or,
  logical_and,
  logical_not,
  comparison,
  sum,
  product,
  sign
};

struct InfixOperator {
  std::string_view text;
  Precedence precedence;
  Opcode opcode;
};

constexpr InfixOperator infix_operators[] = {
    {"or", Precedence::logical_or, Opcode::jump_if_nonzero},
    {"and", Precedence::logical_and, Opcode::jump_if_zero},
    {"<", Precedence::comparison, Opcode::less},
    {"<=", Precedence::comparison, Opcode::less_equal},
    {"==", Precedence::comparison, Opcode::equal},
    {"!=", Precedence::comparison, Opcode::not_equal},
    {">=", Precedence::comparison, Opcode::greater_equal},
    {">", Precedence::comparison, Opcode::greater},
    {"+", Precedence::sum, Opcode::add},
    {"-", Precedence::sum, Opcode::subtract},
    {"*", Precedence::product, Opcode::multiply},
    {"/", Precedence::product, Opcode::divide}};

struct Function {
  std::string_view text;
  Opcode opcode;
  std::uint32_t argument_count;
  bool is_variadic = false;
};

constexpr Function functions[] = {{"min", Opcode::minimum, 2, true},
                                  {"max", Opcode::maximum, 2, true},
                                  {"abs", Opcode::absolute, 1},
                                  {"floor", Opcode::floor, 1},
                                  {"ceil", Opcode::ceil, 1},
                                  {"round", Opcode::round, 1},
                                  {"if", Opcode::jump, 3}};
static_assert(std::ranges::equal(functions, keywords::formula_functions, {}, &Function::text,
                                 &keywords::Keyword::text));

// Returns the operator that `text` denotes in other notations, or an empty view.
std::string_view suggest_operator(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> synonyms[] = {{"=", "=="},
                                                                        {"&&", "and"},
                                                                        {"&", "and"},
                                                                        {"and", "and"},
                                                                        {"||", "or"},
                                                                        {"|", "or"},
                                                                        {"or", "or"},
                                                                        {"<>", "!="},
                                                                        {"=<", "<="},
                                                                        {"=>", ">="},
                                                                        {"x", "*"},
                                                                        {"\xC3\x97", "*"},
                                                                        {"\xC3\xB7", "/"},
                                                                        {"\xE2\x88\x92", "-"},
                                                                        {"\xE2\x80\x93", "-"},
                                                                        {"\xE2\x89\xA4", "<="},
                                                                        {"\xE2\x89\xA5", ">="},
                                                                        {"\xE2\x89\xA0", "!="}};
  for (const auto& [synonym, replacement] : synonyms) {
    if (support::equal_ignoring_case(text, synonym)) return replacement;
  }
  return {};
}

// A precedence-climbing parser. Each function that returns false has set the error.
class Parser {
 public:
  explicit Parser(std::string_view text) : text_{text} {}

  Expression parse_text() && {
    if (text_.size() > max_length) {
      report_error({0, 1}, {"limit", "this formula is longer than the limit of 4,096 characters"});
      return std::move(result_);
    }
    advance();
    if (parse_expression(Precedence::logical_or) && token_.kind != Token::Kind::end)
      report_unexpected("an operator");
    return std::move(result_);
  }

 private:
  Token advance() {
    previous_ = std::exchange(token_, read_token(text_, token_.range.end));
    return previous_;
  }

  bool report_error(SourceRange range, support::DiagnosticMessage message) {
    result_.error = SyntaxError{range, std::move(message)};
    return false;
  }

  bool report_unexpected(std::string_view expected) {
    if (token_.kind == Token::Kind::end) {
      return report_error(
          previous_.range,
          {"bad-formula", std::format("the formula ends where {} is expected", expected)});
    }
    support::DiagnosticMessage message{"bad-formula",
                                       std::format("the formula has `{}` where {} is expected",
                                                   support::truncate_text(token_.text), expected)};
    if (token_.text == "!") {
      message.label = "write `not`";
    } else if (token_.text == "%") {
      message.label = "there is no `%`: write a percentage as a fraction, such as `0.1`";
    } else if (token_.text == ")" && depth_ == 0) {
      message.label = "this has no matching `(`";
    } else if (support::get_unicode_space_length(token_.text) > 0) {
      message.label = "this is no ordinary space";
    } else if (const std::string_view suggestion = suggest_operator(token_.text);
               !suggestion.empty() && suggestion != token_.text) {
      message = support::add_suggestion(std::move(message), suggestion);
    } else if (previous_.kind == Token::Kind::number &&
               (token_.kind == Token::Kind::name || token_.text == "(")) {
      message.label = "to multiply, write `*` before this";
    }
    return report_error(token_.range, std::move(message));
  }

  bool enter_level(const Token& opener) {
    return ++depth_ <= max_depth ||
           report_error(
               opener.range,
               {"limit", std::format("this formula is nested deeper than the limit of {} levels",
                                     max_depth)});
  }

  bool close_parenthesis(const Token& opener, std::string_view expected) {
    if (token_.kind == Token::Kind::end) {
      return report_error(opener.range, {"bad-formula", "this `(` has no matching `)`"});
    }
    if (token_.text != ")") return report_unexpected(expected);
    advance();
    return true;
  }

  bool parse_expression(Precedence min_precedence) {
    if (!parse_operand(min_precedence)) return false;
    bool follows_comparison = false;
    for (;;) {
      const auto* infix = std::ranges::find(infix_operators, token_.text, &InfixOperator::text);
      if (infix == std::end(infix_operators) || infix->precedence < min_precedence) return true;
      const bool is_comparison = infix->precedence == Precedence::comparison;
      if (std::exchange(follows_comparison, is_comparison) && is_comparison) {
        return report_error(token_.range, {"bad-formula", "comparisons cannot be chained",
                                           "join two comparisons with `and`"});
      }
      advance();
      if (!parse_expression(static_cast<Precedence>(std::to_underlying(infix->precedence) + 1)))
        return false;
      result_.nodes.push_back({Node::Kind::infix, infix->opcode, 2, infix->text});
    }
  }

  bool parse_operand(Precedence min_precedence) {
    if (token_.text == "not") {
      if (min_precedence <= Precedence::logical_not)
        return parse_prefix(Opcode::logical_not, Precedence::logical_not);
      return report_error(token_.range,
                          {"bad-formula", std::format("`not` cannot follow `{}`", previous_.text),
                           "put `not` and its operand in parentheses"});
    }
    if (token_.text == "-") return parse_prefix(Opcode::negate, Precedence::sign);
    if (token_.text == "+" && read_token(text_, token_.range.end).kind == Token::Kind::number)
      advance();
    if (token_.text == "(") return parse_parentheses();
    if (token_.kind == Token::Kind::number) return parse_number();
    if (token_.kind == Token::Kind::name &&
        !support::is_keyword(token_.text, keywords::formula_operator_words)) {
      return parse_name();
    }
    return report_unexpected("a number or a name");
  }

  bool parse_prefix(Opcode opcode, Precedence precedence) {
    const Token sign = advance();
    if (!enter_level(sign) || !parse_expression(precedence)) return false;
    --depth_;
    result_.nodes.push_back({Node::Kind::prefix, opcode, 1, sign.text});
    return true;
  }

  bool parse_parentheses() {
    const Token opener = advance();
    if (!enter_level(opener) || !parse_expression(Precedence::logical_or) ||
        !close_parenthesis(opener, "an operator or `)`"))
      return false;
    --depth_;
    result_.nodes.push_back({.kind = Node::Kind::parentheses, .operand_count = 1});
    return true;
  }

  // Returns whether the current token is a comma inside one number. `max(1,5)` has two arguments,
  // but `max(1,000)` does not.
  [[nodiscard]] bool is_digit_separator(const Token& before, const Token& after) const {
    if (token_.text != "," || after.kind != Token::Kind::number ||
        after.range.begin != before.range.end + 1)
      return false;
    return call_depth_ == 0 ||
           (after.text.size() > 1 && after.text[0] == '0' && support::is_digit(after.text[1]));
  }

  bool parse_number() {
    constexpr auto precision = support::Precision::millionths;
    const Token number = advance();
    if (const Token next = read_token(text_, token_.range.end); is_digit_separator(number, next)) {
      const std::string_view digits =
          text_.substr(number.range.begin, next.range.end - number.range.begin);
      return report_error(
          {number.range.begin, next.range.end},
          {"bad-number", support::format_decimal_error(support::truncate_text(digits), precision),
           "", support::suggest_decimal(digits, precision)});
    }
    const support::Decimal decimal = support::read_decimal(number.text, precision);
    if (decimal.error != support::DecimalError::none) {
      return report_error(number.range,
                          {"bad-number", support::format_decimal_error(
                                             support::truncate_text(number.text), precision)});
    }
    result_.nodes.push_back({.constant = Number::from_millionths(decimal.value)});
    return true;
  }

  bool check_name(const Token& name) {
    return support::is_dotted_name(name.text) ||
           report_error(
               name.range,
               {"bad-formula", std::format("`{}` is no name", support::truncate_text(name.text)),
                "a name must follow each dot"});
  }

  bool parse_name() {
    Token name = advance();
    if (!check_name(name)) return false;
    for (const std::string_view literal : {"false", "true"}) {
      if (!support::equal_ignoring_case(name.text, literal)) continue;
      result_.nodes.push_back(
          {.spelling = literal, .constant = Number::from_integer(literal == "true" ? 1 : 0)});
      return true;
    }
    const auto* function = std::ranges::find(functions, name.text, &Function::text);
    if (function != std::end(functions) && token_.text == "(") return parse_call(name, *function);

    Term term;
    const std::uint32_t begin = name.range.begin;
    if (const auto subject = remove_subject(name)) {
      term.subject = *subject;
      term.subject_range = {begin, name.range.begin - 1};
    }
    if (const keywords::TermKeyword* keyword = find_term_keyword(name.text);
        keyword && (!keyword->parameter_type || token_.text == "(")) {
      term.kind = keyword->kind;
      term.keyword = name.range;
      if (keyword->parameter_type && !parse_term_arguments(term)) return false;
    } else if (token_.text == "(") {
      return report_unknown_function(name, name.range.begin != begin);
    } else {
      term.object = name.range;
    }
    result_.terms.push_back(term);
    result_.nodes.push_back({Node::Kind::term, Opcode::term});
    return true;
  }

  bool report_unknown_function(const Token& name, bool has_subject) {
    std::vector<std::string_view> candidates;
    if (!has_subject) candidates = support::get_keyword_texts(keywords::formula_functions);
    for (const keywords::TermKeyword& keyword : keywords::formula_terms) {
      if (keyword.parameter_type) candidates.push_back(keyword.text);
    }
    std::string listed;
    for (const std::string_view candidate : candidates)
      listed += std::format("{}`{}`", listed.empty() ? "" : ", ", candidate);
    return report_error(name.range,
                        support::add_suggestion(
                            {"bad-formula",
                             std::format("there is no {} `{}`", has_subject ? "term" : "function",
                                         support::truncate_text(name.text)),
                             "write one of " + listed},
                            name.text, candidates));
  }

  bool parse_term_arguments(Term& term) {
    const Token opener = advance();
    if (!parse_object_name(term.object)) return false;
    if (term.kind == FormulaTerm::Kind::total && token_.text == ",") {
      advance();
      if (!parse_object_name(term.inventory)) return false;
    }
    return close_parenthesis(opener, "`)`");
  }

  bool parse_object_name(SourceRange& range) {
    if (token_.kind != Token::Kind::name) return report_unexpected("the name of an object");
    range = token_.range;
    return check_name(advance());
  }

  bool parse_call(const Token& name, const Function& function) {
    const Token opener = advance();
    if (!enter_level(opener)) return false;
    ++call_depth_;
    std::uint32_t count = 0;
    do {
      if (count++ > 0) advance();
      if (!parse_expression(Precedence::logical_or)) return false;
    } while (token_.text == ",");
    if (!close_parenthesis(opener, "an operator, `,` or `)`")) return false;
    --depth_;
    --call_depth_;
    if (count < function.argument_count ||
        (count > function.argument_count && !function.is_variadic)) {
      return report_error(
          name.range, {"bad-formula",
                       std::format("`{}` takes {}{} argument{}, but has {}", name.text,
                                   function.is_variadic ? "at least " : "", function.argument_count,
                                   function.argument_count == 1 ? "" : "s", count)});
    }
    result_.nodes.push_back({Node::Kind::call, function.opcode, count, function.text});
    return true;
  }

  std::string_view text_;
  Token token_;
  Token previous_;
  std::size_t depth_ = 0;
  std::size_t call_depth_ = 0;
  Expression result_;
};

}  // namespace

Expression parse(std::string_view text) { return Parser{text}.parse_text(); }

}  // namespace reliquary::formula
