#include "support/reporter.hpp"

#include <algorithm>
#include <format>

#include "support/characters.hpp"
#include "support/limits.hpp"

namespace reliquary::support {

Diagnostic& Reporter::error(SourceRange range, DiagnosticMessage message) {
  if (is_full()) return overflow_ = {};
  if (diagnostics_.size() == max_diagnostics) {
    message = limits::too_many_errors();
  }
  Diagnostic& added = diagnostics_.emplace_back();
  added.code = message.code;
  added.message = std::move(message.message);
  added.location = locate(range);
  added.label = std::move(message.label);
  if (!message.replacement.empty()) {
    added.fix = {std::format("write `{}`", truncate_text(message.replacement)),
                 {{added.location, std::move(message.replacement)}}};
  }
  return added;
}

void Reporter::report(Severity severity, SourceRange range, DiagnosticMessage message) {
  if (severity == Severity::warning && diagnostics_.size() >= max_diagnostics / 2) return;
  error(range, std::move(message)).severity = severity;
}

void Reporter::report_duplicate_key(SourceRange range, SourceRange earlier, std::string_view key) {
  error(range, {"duplicate-key", std::format("`{}` is given twice", truncate_text(key)),
                key == "is" ? "several parents go in one list, as in `is: [A, B]`"
                            : "keep only one of the two"})
      .notes.push_back({"it is first given here", locate(earlier)});
}

std::size_t Reporter::count_errors() const {
  return static_cast<std::size_t>(
      std::ranges::count(diagnostics_, Severity::error, &Diagnostic::severity));
}

DiagnosticMessage make_code_fence_error() {
  return {"syntax", "the code fence ``` belongs to the page that this was copied from",
          "delete each line that starts with ```"};
}

std::string truncate_text(std::string_view text) {
  constexpr std::size_t max_length = 60;
  std::size_t size = std::min(text.substr(0, max_length).find_first_of("\r\n"), max_length);
  if (size >= text.size()) return std::string{text};
  while (size > 0 && is_utf8_continuation(text[size])) --size;
  return std::string{text.substr(0, size)} + "…";
}

DiagnosticMessage add_suggestion(DiagnosticMessage message, std::string_view suggestion) {
  message.replacement = suggestion;
  if (!suggestion.empty()) message.label = std::format("did you mean `{}`?", suggestion);
  return message;
}

DiagnosticMessage add_suggestion(DiagnosticMessage message, std::string_view word,
                                 std::span<const std::string_view> candidates) {
  return add_suggestion(std::move(message), find_closest_match(word, candidates));
}

}  // namespace reliquary::support
