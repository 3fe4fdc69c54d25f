#pragma once

#include <format>
#include <string>
#include <utility>

#include "support/reporter.hpp"

// Diagnostics about a file or directory as a whole.
namespace reliquary::mods {

[[nodiscard]] inline Diagnostic make_path_diagnostic(std::string path,
                                                     support::DiagnosticMessage message,
                                                     Severity severity = Severity::error) {
  Diagnostic diagnostic{.severity = severity,
                        .code = std::string{message.code},
                        .message = std::move(message.message),
                        .label = std::move(message.label)};
  diagnostic.location.file = std::move(path);
  return diagnostic;
}

[[nodiscard]] inline Diagnostic make_unreadable_error(std::string path, std::string_view reason) {
  std::string message = std::format("cannot read `{}`: {}", path, reason);
  return make_path_diagnostic(std::move(path), {"unreadable", std::move(message)});
}

[[nodiscard]] inline Diagnostic make_ignored_file_warning(std::string path, std::string message,
                                                          std::string advice) {
  return make_path_diagnostic(
      std::move(path), {"ignored-file", std::move(message), std::move(advice)}, Severity::warning);
}

}  // namespace reliquary::mods
