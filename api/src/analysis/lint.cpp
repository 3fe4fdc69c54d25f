#include <algorithm>
#include <array>
#include <reliquary/lint.hpp>
#include <tuple>

#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/suppressions.hpp"

namespace reliquary {
namespace {

constexpr std::array all_lints{
    analysis::check_drops_inherited,     analysis::check_equal_rank,
    analysis::check_exchange_loop,       analysis::check_former_name,
    analysis::check_hidden_member,       analysis::check_impossible_exchange,
    analysis::check_impossible_occupies, analysis::check_impossible_set,
    analysis::check_misplaced_equipment, analysis::check_missing_file,
    analysis::check_missing_pool,        analysis::check_mixed_numbers,
    analysis::check_mod_clash,           analysis::check_never_equipped,
    analysis::check_no_inventory,        analysis::check_research_order,
    analysis::check_shadowed_entry,      analysis::check_shadowed_use,
    analysis::check_trigger_loop,        analysis::check_unresearchable_tech,
    analysis::check_unused_entry,        analysis::check_useless_bonus,
    analysis::check_useless_conflict,    analysis::check_useless_disable,
    analysis::check_useless_stacking};

auto get_sort_key(const Diagnostic& diagnostic) {
  const Location& location = diagnostic.location;
  return std::tie(location.file, location.line, location.column, diagnostic.code,
                  diagnostic.message);
}

void sort_and_merge(std::vector<Diagnostic>& diagnostics) {
  std::stable_sort(diagnostics.begin(), diagnostics.end(),
                   [](const auto& a, const auto& b) { return get_sort_key(a) < get_sort_key(b); });
  diagnostics.erase(
      std::unique(diagnostics.begin(), diagnostics.end(),
                  [](const auto& a, const auto& b) { return get_sort_key(a) == get_sort_key(b); }),
      diagnostics.end());
}

std::vector<Diagnostic> run_lints(const LoadResult& loaded,
                                  std::span<const Diagnostic> load_diagnostics) {
  const analysis::SyntaxTrees trees{loaded.get_partial_graph()};
  analysis::Suppressions suppressions{loaded.get_partial_graph(), trees};
  analysis::Diagnostics diagnostics;
  if (loaded) {
    const analysis::LintContext context{loaded, trees};
    for (const auto run : all_lints) run(context, diagnostics);
    std::erase_if(diagnostics,
                  [&](const Diagnostic& found) { return suppressions.is_suppressed(found); });
  }
  for (const Diagnostic& found : load_diagnostics) {
    if (found.severity == Severity::error || !suppressions.is_suppressed(found))
      diagnostics.push_back(found);
  }
  if (loaded) sort_and_merge(diagnostics);
  return diagnostics;
}

}  // namespace

std::vector<Diagnostic> lint(const LoadResult& loaded) { return run_lints(loaded, {}); }

std::vector<Diagnostic> collect_diagnostics(const LoadResult& loaded) {
  return run_lints(loaded, loaded.diagnostics());
}

}  // namespace reliquary
