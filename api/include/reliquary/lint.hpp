#pragma once

#include <reliquary/export.h>

#include <optional>
#include <reliquary/diagnostic.hpp>
#include <reliquary/load.hpp>
#include <vector>

namespace reliquary {

/// Returns the probable mistakes in mods that load, sorted by file and line: warnings for the
/// requested mods, and an error for each Tech that can never be researched. Returns an empty vector
/// if the load failed. The comment `# reliquary: allow CODE` suppresses that code on its line or,
/// if the line has nothing else, on the next.
[[nodiscard]] RELIQUARY_API std::vector<Diagnostic> lint(const LoadResult& loaded);

/// Returns what `reliquary check` prints, sorted by file and line: the diagnostics of the load and
/// those of `lint`. Comments suppress the load's warnings too, but not its errors.
[[nodiscard]] RELIQUARY_API std::vector<Diagnostic> collect_diagnostics(const LoadResult& loaded);

/// Returns `graph` with the patches of `tech` applied, or `nullopt` if a world would refuse to
/// research it.
[[nodiscard]] RELIQUARY_API std::optional<Graph> try_apply_tech(const Graph& graph, ObjectId tech);

}  // namespace reliquary
