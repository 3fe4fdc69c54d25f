#pragma once

#include <reliquary/diagnostic.hpp>
#include <vector>

// A lint may report duplicate or suppressed diagnostics; `lint` removes them.
namespace reliquary::analysis {

class LintContext;
using Diagnostics = std::vector<Diagnostic>;

void check_drops_inherited(const LintContext& context, Diagnostics& diagnostics);
void check_equal_rank(const LintContext& context, Diagnostics& diagnostics);
void check_exchange_loop(const LintContext& context, Diagnostics& diagnostics);
void check_former_name(const LintContext& context, Diagnostics& diagnostics);
void check_hidden_member(const LintContext& context, Diagnostics& diagnostics);
void check_impossible_exchange(const LintContext& context, Diagnostics& diagnostics);
void check_impossible_occupies(const LintContext& context, Diagnostics& diagnostics);
void check_impossible_set(const LintContext& context, Diagnostics& diagnostics);
void check_misplaced_equipment(const LintContext& context, Diagnostics& diagnostics);
void check_missing_file(const LintContext& context, Diagnostics& diagnostics);
void check_missing_pool(const LintContext& context, Diagnostics& diagnostics);
void check_mixed_numbers(const LintContext& context, Diagnostics& diagnostics);
void check_mod_clash(const LintContext& context, Diagnostics& diagnostics);
void check_never_equipped(const LintContext& context, Diagnostics& diagnostics);
void check_no_inventory(const LintContext& context, Diagnostics& diagnostics);
void check_research_order(const LintContext& context, Diagnostics& diagnostics);
void check_shadowed_entry(const LintContext& context, Diagnostics& diagnostics);
void check_shadowed_use(const LintContext& context, Diagnostics& diagnostics);
void check_trigger_loop(const LintContext& context, Diagnostics& diagnostics);
void check_unresearchable_tech(const LintContext& context, Diagnostics& diagnostics);
void check_unused_entry(const LintContext& context, Diagnostics& diagnostics);
void check_useless_bonus(const LintContext& context, Diagnostics& diagnostics);
void check_useless_conflict(const LintContext& context, Diagnostics& diagnostics);
void check_useless_disable(const LintContext& context, Diagnostics& diagnostics);
void check_useless_stacking(const LintContext& context, Diagnostics& diagnostics);

}  // namespace reliquary::analysis
