#include "scenario/statement.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <reliquary/assert.hpp>
#include <reliquary/commands.hpp>

#include "common/text.hpp"
#include "scenario/script.hpp"

namespace reliquary::tools::scenario {
namespace {

using Words = std::span<const std::string_view>;
constexpr std::string_view expect = "expect ";

template <class Value>
Value get_value_or_throw(Expected<Value> parsed, std::string_view word) {
  if (!parsed) throw ScenarioError{syntax_error_code, word, parsed.error()};
  return *parsed;
}

// Saturates, so that an overflowing count, slot or player is handled like any other large value.
std::int64_t read_integer(std::string_view word) {
  constexpr std::int64_t max_value = std::numeric_limits<std::int64_t>::max();
  const bool negative = word.starts_with('-');
  const std::string_view digits = word.substr(negative ? 1 : 0);
  Expected<std::int64_t> parsed = parse_int(word);
  if (!parsed && !digits.empty() && digits.find_first_not_of("0123456789") == digits.npos) {
    return negative ? -max_value : max_value;
  }
  return std::max(get_value_or_throw(std::move(parsed), word), -max_value);
}

Argument read_argument(const Parameter& parameter, std::string_view word) {
  Argument argument{&parameter, word, word};
  const std::size_t colon = word.rfind(':');
  if (parameter.kind == ParameterKind::count && word == "all") {
    argument.integer = all;
  } else if (parameter.kind >= ParameterKind::integer && parameter.kind <= ParameterKind::count) {
    argument.integer = read_integer(word);
  } else if (parameter.kind == ParameterKind::number || parameter.kind == ParameterKind::seconds) {
    argument.number = get_value_or_throw(parse_number(word), word);
  } else if (colon != word.npos && parameter.kind == ParameterKind::item_or_slot) {
    argument.name = word.substr(0, colon);
    argument.slot = read_integer(word.substr(colon + 1));
  } else if (colon != word.npos && parameter.kind == ParameterKind::new_label) {
    throw ScenarioError{syntax_error_code, word,
                        "a label cannot have a `:` in it, which marks a slot"};
  } else if (colon != word.npos && parameter.kind == ParameterKind::item) {
    throw ScenarioError{syntax_error_code, word,
                        "a slot names an item only where items leave a holder",
                        "write the item's type"};
  }
  return argument;
}

ScenarioError make_usage_error(const Syntax& syntax, std::string_view range, std::string message) {
  return {syntax_error_code,
          range,
          std::move(message),
          {},
          {"the form is `" + format_usage(syntax) + '`'}};
}

void add_option(Statement& statement, std::string_view word) {
  const Syntax& syntax = *statement.syntax;
  const std::size_t equals = word.find('=');
  const std::string_view key = word.substr(0, equals);
  std::vector<std::string_view> keys;
  for (const Parameter& option : syntax.options) {
    keys.push_back(option.key);
    if (option.key != key) continue;
    const bool flag = option.kind == ParameterKind::keyword;
    const auto occurrences = static_cast<std::size_t>(
        std::ranges::count(statement.arguments, &option, &Argument::parameter));
    if (occurrences == option.max_occurrences) {
      throw make_usage_error(
          syntax, word,
          occurrences == 1 ? std::format("`{}` is given twice", key)
                           : std::format("`{}` is given more than {} times", key, occurrences));
    }
    if (flag && word != key)
      throw make_usage_error(syntax, word, std::format("`{}` takes no value", key));
    if (!flag && word.size() <= key.size() + 1) {
      throw make_usage_error(
          syntax, word,
          std::format("`{0}` needs a value, with no blanks: `{0}={1}`", key, option.name));
    }
    statement.arguments.push_back(read_argument(option, flag ? word : word.substr(equals + 1)));
    return;
  }
  ScenarioError error = make_usage_error(
      syntax, key,
      equals == word.npos ? std::format("`{}` is one word too many for `{}`", word, syntax.keywords)
                          : std::format("`{}` has no option `{}`", syntax.keywords, key));
  if (equals == word.npos && moves_items(syntax) && parse_int(word)) {
    error.replacement = std::format("count={}", word);
    error.label = std::format("did you mean `{}`?", error.replacement);
    throw ScenarioError{error};
  }
  throw add_suggestion(std::move(error), keys);
}

Reason read_reason(std::string_view word) {
  for (const Reason reason : get_reasons()) {
    if (to_string(reason) == word) return reason;
  }
  const std::vector<std::string_view> names = get_reason_names();
  throw add_suggestion({syntax_error_code,
                        word,
                        std::format("there is no reason `{}`", word),
                        {},
                        {std::format("the reasons are {}", join_text(names, ", "))}},
                       names);
}

ExpectedResult read_expected_result(const Syntax& syntax, Words words) {
  ExpectedResult expected_result{join_ranges(words.front(), words.back())};
  const bool refused = words.size() == 3 && words[1] == "refused";
  const bool moved = (words.size() == 3 || words.size() == 4) && words[1] == "moved";
  if (!can_be_refused(syntax)) {
    throw ScenarioError{syntax_error_code, expected_result.text,
                        std::format("`{}` takes no `->`", syntax.keywords)};
  }
  if (words[0] != "->" || !(refused || moved)) {
    throw ScenarioError{
        syntax_error_code, expected_result.text,
        "a line can end in `-> refused REASON`, `-> moved N` or `-> moved N REASON`"};
  }
  if (moved && !can_be_partial(syntax)) {
    throw ScenarioError{
        syntax_error_code, words[1],
        std::format("`{}` happens whole or not at all, so it has no `moved`", syntax.keywords)};
  }
  if (moved) expected_result.moved = read_integer(words[2]);
  if (refused || words.size() == 4) expected_result.reason = read_reason(words.back());
  return expected_result;
}

const Syntax& select_syntax(Words words) {
  const std::vector<const Syntax*> candidates = find_syntaxes(words);
  if (!candidates.empty()) {
    // Only `expect slot` has two syntaxes, and the second ends in a keyword.
    const std::vector<Parameter>& second = candidates.back()->parameters;
    const bool by_keyword = candidates.size() > 1 && words.size() == 2 + second.size() &&
                            words.back() == second.back().name;
    return by_keyword ? *candidates.back() : *candidates.front();
  }
  const bool expecting = words[0] == "expect";
  const std::vector<std::string_view> known =
      expecting ? get_expectation_keywords() : get_command_keywords();
  const std::string_view word = expecting && words.size() > 1 ? words[1] : words[0];
  const std::string_view kind = expecting ? "expectation" : "command";
  ScenarioError error = add_suggestion(
      {syntax_error_code, word, std::format("there is no {} `{}`", kind, word)}, known);
  if (expecting && words.size() == 1) error.message = "`expect` needs to say what it expects";
  if (error.label.empty()) {
    error.notes.push_back(std::format("the {}s are {}", kind, join_text(known, ", ")));
  }
  throw ScenarioError{error};
}

}  // namespace

const Argument* Statement::find_option(std::string_view key) const {
  for (const Argument& argument : arguments) {
    if (argument.parameter->key == key) return &argument;
  }
  return nullptr;
}

Statement parse_statement(Words words) {
  RELIQUARY_ASSERT(!words.empty());
  const std::string_view full_text = join_ranges(words.front(), words.back());
  if (full_text.size() > max_line_bytes) {
    throw ScenarioError{syntax_error_code, full_text,
                        "this line is longer than the limit of 4,096 bytes"};
  }
  const auto is_control = [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7f; };
  if (const auto control = std::ranges::find_if(full_text, is_control);
      control != full_text.end()) {
    throw ScenarioError{syntax_error_code,
                        {control, control + 1},
                        "this line has an invisible control character",
                        "delete it, and save the file as plain UTF-8 text"};
  }
  const Syntax& syntax = select_syntax(words);
  const auto arrow = std::find_if(words.begin(), words.end(),
                                  [](std::string_view word) { return word.starts_with("->"); });
  Statement statement{&syntax, join_ranges(words.front(), *(arrow - 1)), {}};
  std::vector<std::string_view> options;
  for (auto word = words.begin() + (syntax.keywords.starts_with(expect) ? 2 : 1); word != arrow;
       ++word) {
    const std::size_t index = statement.arguments.size();
    if (index < syntax.parameters.size() && !word->contains('=')) {
      statement.arguments.push_back(read_argument(syntax.parameters[index], *word));
    } else if (syntax.repeated_parameter && !word->contains('=')) {
      statement.arguments.push_back(read_argument(*syntax.repeated_parameter, *word));
    } else {
      options.push_back(*word);
    }
  }
  if (statement.arguments.size() < syntax.parameters.size()) {
    throw make_usage_error(syntax, statement.text,
                           std::format("`{}` lacks its {}", syntax.keywords,
                                       syntax.parameters[statement.arguments.size()].name));
  }
  for (const std::string_view option : options) add_option(statement, option);
  if (arrow != words.end())
    statement.expected_result = read_expected_result(syntax, {arrow, words.end()});
  return statement;
}

std::vector<std::string_view> find_new_labels(Words words) {
  std::vector<std::string_view> labels;
  if (std::ranges::contains(words, "refused")) return labels;
  if (words.size() > 1 && (words[0] == "spawn" || words[0] == "label")) labels.push_back(words[1]);
  for (const std::string_view word : words) {
    if (word.starts_with("as=")) labels.push_back(word.substr(3));
  }
  return labels;
}

std::vector<std::string_view> get_command_keywords() {
  std::vector<std::string_view> words;
  for (const Syntax& syntax : get_syntaxes())
    words.push_back(syntax.keywords.substr(0, syntax.keywords.find(' ')));
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

std::vector<std::string_view> get_expectation_keywords() {
  std::vector<std::string_view> words;
  for (const Syntax& syntax : get_syntaxes()) {
    if (syntax.keywords.starts_with(expect)) words.push_back(syntax.keywords.substr(expect.size()));
  }
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

std::vector<const Syntax*> find_syntaxes(Words words) {
  std::vector<const Syntax*> candidates;
  if (words.empty()) return candidates;
  std::string start{words[0]};
  if (start == "expect" && words.size() > 1) start.append(" ").append(words[1]);
  for (const Syntax& syntax : get_syntaxes()) {
    if (syntax.keywords == start) candidates.push_back(&syntax);
  }
  return candidates;
}

}  // namespace reliquary::tools::scenario
