#include "compiler/resolve/suggestions.hpp"

#include <format>
#include <reliquary/keywords.hpp>

#include "support/characters.hpp"
#include "support/decimal.hpp"
#include "support/type_keywords.hpp"

namespace reliquary::resolve {

std::string_view suggest_object_key(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> synonyms[] = {
      {"is", "is"},          {"iss", "is"},      {"si", "is"},        {"isa", "is"},
      {"is_a", "is"},        {"type", "is"},     {"kind", "is"},      {"class", "is"},
      {"base", "is"},        {"parent", "is"},   {"parents", "is"},   {"extends", "is"},
      {"inherit", "is"},     {"inherits", "is"}, {"target", "patch"}, {"modify", "patch"},
      {"members", "fields"}, {"docs", "doc"},    {"comment", "doc"},  {"alias", "aliases"}};
  const std::string lower = support::to_lower_case(name);
  for (const auto& [synonym, key] : synonyms) {
    if (lower == synonym) return key;
  }
  static const std::vector<std::string_view> keys =
      support::get_keyword_texts(keywords::object_keys);
  const std::string_view key = find_closest_match(name, keys);
  return !key.empty() && key[0] == lower[0] ? key : "";
}

std::optional<Operator> suggest_operator(std::string_view name) {
  using enum Operator;
  constexpr std::pair<std::string_view, Operator> synonyms[] = {
      {"+", add},          {"+=", add},         {"plus", add},          {"append", add},
      {"increase", add},   {"insert", add},     {"-", subtract},        {"-=", subtract},
      {"minus", subtract}, {"sub", subtract},   {"decrease", subtract}, {"*", multiply},
      {"*=", multiply},    {"times", multiply}, {"mul", multiply},      {"mult", multiply},
      {"/", divide},       {"/=", divide},      {"div", divide},        {"delete", remove},
      {"without", remove}, {"only", keep},      {"merge", with},        {"whit", with},
      {"update", with},    {"=", set},          {"replace", set}};
  const std::string lower = support::to_lower_case(name);
  for (const auto& [synonym, op] : synonyms) {
    if (lower == synonym) return op;
  }
  for (const keywords::OperatorKeyword& known : keywords::operators) {
    if (!find_closest_match(name, {&known.yaml, 1}).empty()) return known.op;
  }
  return {};
}

std::optional<OperatorInText> parse_operator_in_text(std::string_view text) {
  if (text.size() < 3 || support::is_digit(text[0]) || text[0] != support::to_lower(text[0]))
    return {};
  for (const keywords::OperatorKeyword& known : keywords::operators) {
    if (known.op != Operator::set && text.starts_with(known.nyan)) {
      return OperatorInText{known.op, support::trim_whitespace(text.substr(known.nyan.size()))};
    }
    const std::size_t size = known.yaml.size();
    if (size > 0 && text.size() > size && text.starts_with(known.yaml) &&
        (text[size] == ' ' || text[size] == ':')) {
      return OperatorInText{known.op, support::trim_whitespace(text.substr(size + 1))};
    }
  }
  return {};
}

std::pair<std::string, std::string> suggest_number(std::string_view text) {
  if (const std::string name = support::to_lower_case(text);
      name.starts_with("infinit") || name == "unlimited") {
    return {"write `inf`", "inf"};
  }
  if (std::ranges::any_of(text.substr(0, 1),
                          [](char c) { return static_cast<unsigned char>(c) > 127; })) {
    return {
        "this starts with a character that a number cannot have: type `-` and the digits 0 to 9",
        ""};
  }
  const std::size_t size = text.find_first_not_of("+-0123456789. '");
  std::string number{text.substr(0, size)};
  std::erase_if(number, [](char c) { return c == ' ' || c == '\''; });
  const std::string_view rest = text.substr(std::min(size, text.size()));
  if (std::ranges::none_of(text, support::is_digit)) return {};
  if (text[0] == 'x' || text[0] == '*') return {"to multiply it, write `{multiply: …}`", ""};
  const bool comments = rest.starts_with('#') || rest.starts_with("//");
  // Dropping a rest with digits would change the value, as in `1 000 gold` with a no-break space.
  const bool is_expression = !comments && (rest.starts_with('*') || rest.starts_with('/') ||
                                           std::ranges::any_of(rest, support::is_digit));
  if (is_expression || support::read_decimal(number, support::Precision::millionths).error !=
                           support::DecimalError::none) {
    return {"write one number, such as `12` or `0.5`; expressions are not evaluated", ""};
  }
  return {std::format("write only the number, `{}`{}", number,
                      comments ? "; a comment starts with a space and `#`" : ""),
          number};
}

std::string suggest_name_syntax(std::string_view text, bool in_list, bool takes_list) {
  if (text.contains(" - ")) return "start each `-` of a list in the same column";
  if (in_list && (text.starts_with('+') || text.starts_with('-'))) {
    return "to change the inherited list, write `{add: [A], remove: [B]}` in place of the list";
  }
  if (text.starts_with('-')) return "put a space after the `-`";
  if (text.starts_with("\xE2\x80")) return "start each line of a list with a plain `-` and a space";
  if (text.contains(':')) return "put a space after the colon";
  if (text.contains(',')) {
    if (!takes_list) return "it takes only one object";
    return in_list ? "give each name a `-` of its own, without commas"
                   : "put the names in square brackets, `[` and `]`";
  }
  if (text.contains(' ')) {
    if (!takes_list) return "a name has no spaces";
    return in_list ? "a comma is missing between two names, or a name has a space in it"
                   : "give each name a line that starts with `- `, or write `[A, B]` with a comma";
  }
  return "a name has only the letters A to Z, digits and `_`, and starts with no digit";
}

}  // namespace reliquary::resolve
