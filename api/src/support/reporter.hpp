#pragma once

#include <reliquary/diagnostic.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace reliquary::support {

// A diagnostic without a location.
struct DiagnosticMessage {
  std::string_view code;
  std::string message;
  std::string label{};
  std::string replacement{};  // if not empty, the fix for the marked text
};

// Collects the diagnostics of one file.
class Reporter {
 public:
  static constexpr std::size_t max_diagnostics = 100'000;

  Reporter(const Source& source, std::vector<Diagnostic>& diagnostics)
      : source_{source}, diagnostics_{diagnostics} {}

  // The result is valid until the next report.
  Diagnostic& error(SourceRange range, DiagnosticMessage message);
  // Warnings are dropped from half of `max_diagnostics` on, so that they cannot displace an error.
  void report(Severity severity, SourceRange range, DiagnosticMessage message);
  void report_duplicate_key(SourceRange range, SourceRange earlier, std::string_view key);
  // Takes linear time.
  [[nodiscard]] std::size_t count_errors() const;
  // If true, further reports are dropped, and a parser should stop.
  [[nodiscard]] bool is_full() const { return diagnostics_.size() > max_diagnostics; }

  [[nodiscard]] Location locate(SourceRange range) const {
    return source_.locate(range.begin, range.end);
  }
  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] std::string_view text(SourceRange range) const {
    return source_.text().substr(range.begin, range.end - range.begin);
  }

 private:
  const Source& source_;
  std::vector<Diagnostic>& diagnostics_;
  Diagnostic overflow_;
};

[[nodiscard]] DiagnosticMessage make_code_fence_error();

// Returns the first line of `text`, truncated to fit in a message.
[[nodiscard]] std::string truncate_text(std::string_view text);

// Adds "did you mean" and its fix, unless `suggestion` is empty.
[[nodiscard]] DiagnosticMessage add_suggestion(DiagnosticMessage message,
                                               std::string_view suggestion);
// Suggests the closest match for `word` among `candidates`, if there is one.
[[nodiscard]] DiagnosticMessage add_suggestion(DiagnosticMessage message, std::string_view word,
                                               std::span<const std::string_view> candidates);

}  // namespace reliquary::support
