#include "syntax/yaml/syntax_errors.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "syntax/yaml/lexer.hpp"

namespace reliquary::yaml {
namespace {

constexpr auto npos = std::string_view::npos;

DiagnosticMessage make_error_with_fix(std::string_view code, std::string message,
                                      const std::string& replacement) {
  return {code, std::move(message), std::format("write `{}`", support::truncate_text(replacement)),
          replacement};
}

// Returns `{add: 5}` for `+= 5`, and an empty string if `text` starts with no such operator.
std::string format_as_operation(std::string_view text) {
  constexpr std::string_view signs = "+-*/&|";
  constexpr std::string_view words[] = {"add", "subtract", "multiply", "divide", "keep", "add"};
  if (text.size() < 2 || text[1] != '=' || !signs.contains(text[0])) return {};
  return std::format("{{{}: {}}}", words[signs.find(text[0])],
                     support::trim_whitespace(text.substr(2)));
}

DiagnosticMessage make_operator_error(std::string_view sign, const std::string& replacement) {
  return make_error_with_fix(
      "syntax", std::format("`{}` means nothing in YAML, where operators are words", sign),
      replacement);
}

bool has_unicode_space(std::string_view text) {
  while (!text.empty() && support::get_unicode_space_length(text) == 0) text.remove_prefix(1);
  return !text.empty();
}

DiagnosticMessage make_unicode_space_error(std::string_view text) {
  return {"syntax",
          std::format("`{}` contains a no-break space or an invisible character",
                      support::truncate_text(text)),
          "type it again with ordinary spaces"};
}

// Names the first non-ASCII character, which may be a homoglyph.
std::string describe_non_ascii_letter(std::string_view name) {
  const auto first =
      std::ranges::find_if(name, [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
  if (first == name.end()) return {};
  const std::string letter{first,
                           std::find_if_not(first + 1, name.end(), support::is_utf8_continuation)};
  return std::format("`{}` is not one of the letters A to Z", letter);
}

// Returns a name such as `HolyRelic` if `camel_case`, and otherwise such as `stack_size`.
std::string join_words(std::string_view name, bool camel_case) {
  std::string joined;
  bool is_word_start = false;
  for (const char c : name) {
    const bool is_separator = c == ' ' || c == '-';
    if (is_separator || c == '\'') {
      is_word_start = is_separator;
    } else if (camel_case) {
      joined += std::exchange(is_word_start, false) && c >= 'a' && c <= 'z'
                    ? static_cast<char>(c - 32)
                    : c;
    } else {
      joined.append(std::exchange(is_word_start, false) ? "_" : "").push_back(support::to_lower(c));
    }
  }
  return joined;
}

}  // namespace

bool has_unclosed_bracket(std::string_view key) {
  const auto name_length = std::ranges::find_if_not(key, support::is_name_character) - key.begin();
  const std::size_t next = key.find_first_not_of(":= ", static_cast<std::size_t>(name_length));
  return next != npos && (key[next] == '[' || key[next] == '{') && key.find_first_of("]}") == npos;
}

DiagnosticMessage make_pair_error(std::string_view line) {
  const auto is_key = [](char c) { return support::is_name_character(c) || c == '.'; };
  const auto size = static_cast<std::size_t>(std::ranges::find_if_not(line, is_key) - line.begin());
  const std::string_view key = line.substr(0, size);
  const std::string_view rest = support::trim_whitespace(line.substr(size));
  if (has_unicode_space(line)) return make_unicode_space_error(line);
  if (line.starts_with("//") || line.starts_with("/*") || line.starts_with(';')) {
    return {"syntax", "a comment in YAML starts with `#`"};
  }
  if (line.starts_with("<<<<") || line.starts_with("====") || line.starts_with(">>>>")) {
    return {"syntax", "this line is left from a merge conflict", "keep one version, and delete it"};
  }
  if (is_unspaced_dash(line)) {
    return make_error_with_fix("syntax", "the `-` of a list needs a space after it",
                               std::format("- {}", line.substr(1)));
  }
  if (key.empty()) {
    return {
        "syntax",
        std::format("expected a name and a colon, but found `{}`", support::truncate_text(line)),
        "write `name: value`, or start the line with `#` to make it a comment"};
  }
  if (const std::string operation = format_as_operation(rest); !operation.empty()) {
    return make_operator_error(rest.substr(0, 2), std::format("{}: {}", key, operation));
  }
  if (constexpr std::string_view wide = "："; rest.starts_with(wide)) {
    return make_error_with_fix(
        "syntax", "this is a full-width colon, but YAML needs the ordinary `:`",
        std::format("{}: {}", key, support::trim_whitespace(rest.substr(wide.size()))));
  }
  if (line == "abstract")
    return make_error_with_fix("syntax", "`abstract` needs a value", "abstract: true");
  if (rest.starts_with(':')) {
    return make_error_with_fix(
        "syntax",
        std::format("the colon after `{}` needs a space after it", support::truncate_text(key)),
        std::format("{}: {}", key, rest.substr(1)));
  }
  const bool has_wrong_separator = rest.starts_with('=') || rest.starts_with(';');
  const std::string_view value = support::trim_whitespace(rest.substr(has_wrong_separator ? 1 : 0));
  return make_error_with_fix(
      "syntax", std::format("`{}` needs a colon after it", support::truncate_text(key)),
      std::format("{}:{}{}", key, value.empty() ? "" : " ", value));
}

DiagnosticMessage make_missing_quotes_error(std::string_view reason, std::string_view value) {
  // As in 'It's gold'.
  if (value.size() > 2 && value.front() == '\'' && value.back() == '\'')
    value = value.substr(1, value.size() - 2);
  std::string quoted = "\"";
  for (const char c : value) quoted.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
  quoted += '"';
  return {"syntax", std::string{reason},
          std::format("if this is text, put it in quotes: `{}`", support::truncate_text(quoted)),
          quoted};
}

DiagnosticMessage make_invalid_start_error(std::string_view value) {
  if (std::string operation = format_as_operation(value); !operation.empty()) {
    return make_operator_error(value.substr(0, 2), operation);
  }
  if (value.starts_with("* ") && support::is_dotted_name(value.substr(2))) {
    return make_error_with_fix("syntax", "an element of a list starts with `-`",
                               std::format("-{}", value.substr(1)));
  }
  if (value.starts_with("- ") || value == "-") {
    return make_missing_quotes_error(
        "a `-` starts an element of a list, and belongs at the start of a line", value);
  }
  return make_missing_quotes_error(
      std::format("a value cannot start with `{}`", value.substr(0, 1)), value);
}

DiagnosticMessage make_missing_value_error(std::string_view key, std::string_view braces) {
  const std::size_t space = key.find(' ');
  if (space != npos && support::is_name(key.substr(0, space)) && support::is_digit(key.back()))
    return make_pair_error(key);
  if (braces.ends_with('}') && braces.find_first_of(":=") == npos) {
    return make_error_with_fix(
        "syntax", "braces hold `name: value` pairs; a list goes in `[` and `]`, and text in quotes",
        std::format("[{}]", braces.substr(1, braces.size() - 2)));
  }
  if (key.find_first_of(":=") != npos) return make_pair_error(key);
  return {"syntax",
          std::format("`{}` has no colon and value after it", support::truncate_text(key)),
          "in braces a comma starts the next pair: put text with a comma in quotes, and a list in "
          "`[` and `]`"};
}

DiagnosticMessage make_unclosed_error(char opener) {
  if (opener == '"' || opener == '\'') {
    return {"syntax", "this quote is never closed", std::format("end the text with `{}`", opener)};
  }
  return {
      "syntax", std::format("this bracket `{}` is never closed", opener),
      std::format("end it with `{}`, and indent the lines in between", opener == '[' ? ']' : '}')};
}

DiagnosticMessage make_missing_comma_error() {
  return {"syntax", "a comma is missing here",
          "in brackets, commas separate the entries, and text with `: [ ] { }` in it needs quotes"};
}

DiagnosticMessage make_missing_dash_error(std::string_view element) {
  return {
      "syntax",
      std::format("`{}` is in a list, but has no `-` before it", support::truncate_text(element)),
      "start each element with `- `, with all the dashes in one column"};
}

DiagnosticMessage make_unindented_body_error(std::string_view key) {
  return {"indentation",
          std::format("`{}` is empty, because the lines below it are not indented further than it",
                      support::truncate_text(key)),
          "indent them so that they start to the right of this name's first letter"};
}

DiagnosticMessage make_unindented_value_error(std::string_view key) {
  return {"indentation",
          std::format("this starts in the same column as `{}`, which is empty",
                      support::truncate_text(key)),
          "if it is the value, put it after the colon; a name needs a colon of its own"};
}

DiagnosticMessage make_stray_error(char indicator) {
  if (indicator == ',') return {"syntax", "this comma has nothing to separate", "delete it"};
  return {"syntax", std::format("this `{}` closes no bracket", indicator),
          "delete it, or add the bracket that it should close"};
}

DiagnosticMessage make_name_error(std::string_view name, std::string_view subject) {
  if (has_unicode_space(name)) return make_unicode_space_error(name);
  if (name.ends_with(':')) {
    return make_error_with_fix("syntax", "this name has two colons after it",
                               std::string{name.substr(0, name.find(':'))});
  }
  if (name.find_first_of(":=") != npos) {
    DiagnosticMessage message = make_pair_error(name);
    message.replacement.clear();  // the name is only a part of its line
    return message;
  }
  const std::string joined = join_words(name, subject == "an object");
  DiagnosticMessage message{
      "bad-name", std::format("`{}` cannot be the name of {}: a name has only the letters A to "
                              "Z, digits and `_`, and starts with no digit",
                              support::truncate_text(name), subject)};
  if (support::is_name(joined)) return make_error_with_fix(message.code, message.message, joined);
  if (support::is_dotted_name(name)) {
    message.label = "to change another object, write `patch:` and its name";
  } else if (const std::string letter = describe_non_ascii_letter(name); !letter.empty()) {
    message.label = letter + "; what players see goes in `name:`";
  } else if (support::is_digit(name[0])) {
    message.label = "put the number further back, or spell it out";
  }
  return message;
}

DiagnosticMessage make_reference_error(std::string_view key, std::string_view text,
                                       std::string_view description, bool in_list) {
  if (has_unicode_space(text)) return make_unicode_space_error(text);
  if (text.ends_with(',') && support::is_dotted_name(text.substr(0, text.size() - 1))) {
    return make_error_with_fix("syntax", "no comma belongs at the end of this line",
                               std::string{text.substr(0, text.size() - 1)});
  }
  if (key == "is" && text.starts_with("abstract ")) {
    return {"bad-object", "`is` takes only names", "write `abstract: true` as a member of its own"};
  }
  if (text.starts_with("“") || text.starts_with("‘") || text.starts_with("„")) {
    return {"syntax", "YAML takes typographic quotes for a part of the name", "delete them"};
  }
  std::string joined_names;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::string_view name = text.substr(offset, text.find_first_of(" ,", offset) - offset);
    if (!support::is_dotted_name(name) || !support::is_upper(name[name.rfind('.') + 1])) {
      joined_names.clear();
      break;
    }
    joined_names.append(offset == 0 ? "" : ", ").append(name);
    offset = text.find_first_not_of(" ,", offset + name.size());
  }
  if (joined_names.empty() || key == "patch") {
    const std::string letter = describe_non_ascii_letter(text);
    return {"bad-object",
            std::format("`{}` needs the name of an object, but this is {}", key, description),
            letter.empty() ? "write only a name, such as `Monk`, `Monk.Hands` or `relics.Monk`"
                           : letter};
  }
  return make_error_with_fix(
      "bad-object",
      "a name has no spaces; several names go in `[` and `]`, with a comma between them",
      in_list ? joined_names : std::format("[{}]", joined_names));
}

DiagnosticMessage make_tag_error(std::string_view tag) {
  return {"syntax",
          std::format("YAML takes `{}` for a tag, and {}", support::truncate_text(tag),
                      tag.starts_with("!!") ? "it is no core tag for this value"
                                            : "mods use only core tags such as `!!str`"),
          tag.starts_with("!!")
              ? "delete it: the member's type decides how a value is read"
              : "delete the `!`, or put text in quotes; to take something out of a list, write "
                "`{remove: [Name]}`"};
}

DiagnosticMessage make_escape_error() {
  return {"syntax", "in double quotes a backslash starts an escape such as `\\n`, and this is none",
          "write `/` in a path, or `\\\\` for a backslash"};
}

DiagnosticMessage make_indent_error(const IndentError& error, std::uint32_t detected) {
  return {
      "indentation",
      error.offset == detected ? "the indentation of this line matches none of the lines above it"
                               : "the indentation of this line does not match the lines below it",
      std::format(
          "it is indented by {}; indent it by {}{}", error.column, error.expected_column,
          error.alternative_column < 0 ? "" : std::format(" or by {}", error.alternative_column))};
}

void report_invalid_indents(support::Reporter& reporter, std::span<const SourceRange> indents) {
  const bool has_tab = reporter.text(indents[0]).contains('\t');
  Diagnostic& error = reporter.error(
      indents[0],
      {"indentation",
       std::format("this line is indented with {}, but YAML allows only ordinary spaces",
                   has_tab ? "a tab" : "a no-break space or an invisible character"),
       indents.size() > 1 ? std::format("type spaces instead, in all {} such lines", indents.size())
                          : "type spaces instead"});
  constexpr std::size_t max_edits = 10'000;
  if (indents.size() > max_edits) return;
  error.fix = {"indent with spaces", {}};
  for (const SourceRange indent : indents) {
    std::string spaces;
    for (const char c : reporter.text(indent)) {
      if (support::is_utf8_continuation(c) || c == support::byte_order_mark[0]) continue;
      spaces += c == '\t' ? "  " : " ";
    }
    error.fix->edits.push_back({reporter.locate(indent), spaces});
  }
}

void report_unexpected_token(support::Reporter& reporter, std::uint32_t offset) {
  const Lexer lexer{reporter.source().text()};
  offset = std::min(offset, static_cast<Offset>(reporter.source().text().size()));
  while (offset > 0 && lexer.is_line_end(offset)) --offset;
  SourceRange word{offset, offset};
  while (!lexer.is_word_end(word.end)) ++word.end;
  const int column = lexer.get_column(offset);
  if (lexer.get_indent(offset - static_cast<Offset>(column)) == column) {
    reporter.error(
        word, {"indentation", "this line does not fit the lines above it at this indentation",
               "lines that start in one column are either all `- element` or all `name: value`"});
  } else {
    reporter.error(word, {"syntax",
                          std::format("YAML does not allow `{}` here",
                                      support::truncate_text(lexer.get_text(word))),
                          "if this is text, put it in quotes"});
  }
}

}  // namespace reliquary::yaml
