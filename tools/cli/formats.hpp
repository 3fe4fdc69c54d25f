#pragma once

#include <iosfwd>
#include <reliquary/diagnostic.hpp>
#include <span>

// Writes diagnostics in machine-readable formats.
namespace reliquary::tools::cli {

void write_json(std::ostream& out, std::span<const Diagnostic> diagnostics);

// SARIF 2.1.0.
void write_sarif(std::ostream& out, std::span<const Diagnostic> diagnostics);

// Workflow commands, which GitHub Actions shows as annotations.
void write_github(std::ostream& out, std::span<const Diagnostic> diagnostics);

}  // namespace reliquary::tools::cli
