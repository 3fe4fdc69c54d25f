#include "rules/research.hpp"

#include <set>

namespace reliquary::rules {

ResearchResult apply_techs(const Rules& before, std::span<const TypeId> techs) {
  const Catalog& catalog = before.catalog();
  Graph graph = before.graph();
  std::vector<ObjectId> changed;
  for (const TypeId tech : techs) {
    const PatchResult result = graph.apply(catalog[tech].object);
    if (!result) return {nullptr, Flaw::rules_would_not_load, tech};
    if (const ObjectId item = admission::find_item_with_changed_uniqueness(graph, result)) {
      return {nullptr, Flaw::changes_uniqueness, catalog.get_type(item)};
    }
    graph = result.graph;
    std::vector<ObjectId> merged;
    std::ranges::set_union(changed, result.changed, std::back_inserter(merged));
    changed = std::move(merged);
  }
  return {std::make_shared<Rules>(before, std::move(graph), changed, techs)};
}

ResearchResult RulesCache::get_rules(std::span<const TypeId> techs) {
  std::vector<TypeId> distinct;
  std::set<TypeId> seen;
  for (const TypeId tech : techs) {
    const TypeId canonical = base_->catalog().canonicalize(tech);
    if (seen.insert(canonical).second) distinct.push_back(canonical);
  }
  if (const auto found = rules_by_techs_.find(distinct); found != rules_by_techs_.end()) {
    return {found->second};
  }
  ResearchResult result = apply_techs(*base_, distinct);
  if (result.rules) rules_by_techs_.emplace(std::move(distinct), result.rules);
  return result;
}

}  // namespace reliquary::rules
