#include <format>
#include <string>
#include <string_view>
#include <unordered_map>

#include "analysis/holder_search.hpp"
#include "analysis/inherited_findings.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {

void check_missing_pool(const LintContext& context, Diagnostics& diagnostics) {
  namespace member = builtin::member;
  const Graph& graph = context.graph();
  // A mod with only items is a library for others.
  if (!context.any_instance(builtin::game_entity, [&](ObjectId entity) {
        return !graph.is_a(entity, builtin::item) || graph.is_a(entity, builtin::unit);
      })) {
    return;
  }
  HolderSearch holders{context};
  std::unordered_map<ObjectId, bool> is_present_by_type;
  const auto is_present = [&](ObjectId type) {
    auto [known, is_new] = is_present_by_type.try_emplace(type);
    if (!is_new) return known->second;
    known->second = context.any_instance(type, [&](ObjectId pool) {
      return context.is_open(pool) || context.is_referenced_in(pool, member::game_entity_stats) ||
             holders.any_entity_has(builtin::game_entity, pool);
    });
    return known->second;
  };
  const auto report = [&](const InheritedFindings& findings, MemberId pool_member,
                          std::string_view consequence) {
    for (const InheritedFinding& finding : findings.collect()) {
      const Span location = finding.location;
      const std::string pool = quote_name(
          graph, finding.key ? finding.key : graph.value(finding.object, pool_member).as_object(),
          location);
      diagnostics.push_back(make_warning(
          graph, "missing-pool", location,
          std::format("{} {}: no {} has the pool {}", quote_name(graph, finding.object, location),
                      consequence, finding.key ? "user" : "entity", pool),
          std::format("add {} to the `stats` of an entity, or name another pool", pool)));
    }
  };
  const auto check_member = [&](ObjectId type, MemberId pool_member, std::string_view consequence) {
    InheritedFindings findings{context, pool_member};
    context.any_instance(type, [&](ObjectId object) {
      const ObjectId pool = graph.value(object, pool_member).as_object();
      if (pool && pool != builtin::pool)
        findings.add(object, {}, context.any_referenced(object, pool_member, is_present));
      return false;
    });
    report(findings, pool_member, consequence);
  };
  check_member(builtin::change_pool, member::change_pool_pool, "changes nothing");
  check_member(builtin::trigger, member::trigger_pool, "never fires");

  InheritedFindings costs{context, member::use_cost};
  context.any_instance(builtin::use_item, [&](ObjectId use) {
    for (const auto& [key, cost] : graph.value(use, member::use_cost).as_map()) {
      const ObjectId pool = key.as_object();
      const bool is_free = cost.as_formula() == nullptr && cost.get_payload() == 0;
      costs.add(use, pool,
                is_free || (is_present(pool) &&
                            holders.match_ability(use, pool) != HolderMatch::no_match));
    }
    return costs.is_exhausted() || holders.is_exhausted();
  });
  if (!holders.is_exhausted()) report(costs, member::use_cost, "can never be paid for");
}

}  // namespace reliquary::analysis
