#include "declarations/parsed_file.hpp"

#include <algorithm>
#include <map>
#include <reliquary/syntax.hpp>

namespace reliquary::declarations {

std::uint32_t ParsedFile::get_source_offset(const Node& scalar, std::size_t value_offset) const {
  const SourceRange range = scalar.range;
  const std::size_t offset = syntax::map_value_offset(
      source_text.substr(range.begin, range.end - range.begin), text(scalar.content), value_offset);
  return range.begin + static_cast<std::uint32_t>(offset);
}

void apply_deferred_errors(std::span<const std::shared_ptr<const ParsedFile>> files,
                           std::vector<Diagnostic>& diagnostics) {
  std::map<std::string_view, const ParsedFile*> files_by_path;
  for (const auto& file : files) {
    if (!file->deferred_errors.empty()) files_by_path.emplace(file->source->path(), file.get());
  }
  const auto find_deferred_error = [&](const Location& location) -> const DeferredError* {
    const auto file = files_by_path.find(location.file);
    if (file == files_by_path.end()) return nullptr;
    const std::vector<DeferredError>& errors = file->second->deferred_errors;
    const auto next = std::ranges::partition_point(
        errors, [&](const DeferredError& error) { return error.scalar.end <= location.begin; });
    return next != errors.end() && next->scalar.begin <= location.begin ? &*next : nullptr;
  };
  std::map<const DeferredError*, const ParsedFile*> triggered;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != Severity::error) continue;
    if (const DeferredError* error = find_deferred_error(diagnostic.location)) {
      triggered.emplace(error, files_by_path[diagnostic.location.file]);
    }
  }
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return triggered.contains(find_deferred_error(diagnostic.location));
  });
  for (const auto& [error, file] : triggered) {
    std::vector<Diagnostic> reported;
    diagnostics.push_back(
        support::Reporter{*file->source, reported}.error(error->range, error->message));
  }
}

}  // namespace reliquary::declarations
