#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "support/characters.hpp"
#include "support/reporter.hpp"
#include "syntax/yaml/indent_stack.hpp"

// Diagnostics for common mistakes in YAML.
namespace reliquary::yaml {

using support::DiagnosticMessage;

// Matches `-Heal`.
constexpr bool is_unspaced_dash(std::string_view text) {
  return text.size() > 1 && text[0] == '-' && support::is_name_start(text[1]) &&
         !support::equal_ignoring_case(text, "-inf");
}
// Object names are CamelCase by convention.
constexpr bool is_object_name(std::string_view text) {
  return support::is_name(text) && support::is_upper(text[0]);
}
// Matches `A {is`, which YAML takes for the key of `A {is: Item}`, and likewise `A:{is`.
[[nodiscard]] bool has_unclosed_bracket(std::string_view key);

// `line` is where `key: value` is expected.
[[nodiscard]] DiagnosticMessage make_pair_error(std::string_view line);
// `value` contains an indicator, as `reason` explains.
[[nodiscard]] DiagnosticMessage make_missing_quotes_error(std::string_view reason,
                                                          std::string_view value);
// `value` starts with a character that no plain scalar may start with.
[[nodiscard]] DiagnosticMessage make_invalid_start_error(std::string_view value);
// The flow mapping `braces` has `key` without a colon.
[[nodiscard]] DiagnosticMessage make_missing_value_error(std::string_view key,
                                                         std::string_view braces);
[[nodiscard]] DiagnosticMessage make_tag_error(std::string_view tag);
[[nodiscard]] DiagnosticMessage make_escape_error();
[[nodiscard]] DiagnosticMessage make_unclosed_error(char opener);
[[nodiscard]] DiagnosticMessage make_stray_error(char indicator);
[[nodiscard]] DiagnosticMessage make_missing_comma_error();
[[nodiscard]] DiagnosticMessage make_missing_dash_error(std::string_view element);
// `detected` is the offset of the entry at which the error was detected.
[[nodiscard]] DiagnosticMessage make_indent_error(const IndentError& error, std::uint32_t detected);
[[nodiscard]] DiagnosticMessage make_unindented_body_error(std::string_view key);
[[nodiscard]] DiagnosticMessage make_unindented_value_error(std::string_view key);
// `subject` is what `name` is meant to name, such as "an object".
[[nodiscard]] DiagnosticMessage make_name_error(std::string_view name, std::string_view subject);
// `key` takes object names, but has the node that `description` describes, whose value is `text`.
[[nodiscard]] DiagnosticMessage make_reference_error(std::string_view key, std::string_view text,
                                                     std::string_view description, bool in_list);

// Reports all `indents` with tabs or Unicode spaces at once, since one editor setting causes them.
void report_invalid_indents(support::Reporter& reporter, std::span<const SourceRange> indents);
// Reports the token at `offset` when no more specific cause is known.
void report_unexpected_token(support::Reporter& reporter, std::uint32_t offset);

}  // namespace reliquary::yaml
