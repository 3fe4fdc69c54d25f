#pragma once

#include <map>
#include <reliquary/result.hpp>
#include <span>
#include <vector>

#include "rules/rules.hpp"

namespace reliquary::rules {

struct ResearchResult {
  SharedRules rules;  // null if a Tech cannot be researched
  Flaw flaw = Flaw::none;
  TypeId subject{};
};

// Returns the rules after researching `techs` in order. No intermediate rules are compiled or kept.
[[nodiscard]] ResearchResult apply_techs(const Rules& before, std::span<const TypeId> techs);

// Rebuilds the rules of all players after opening or reloading. Equal lists of Techs share rules.
class RulesCache {
 public:
  explicit RulesCache(SharedRules base) : base_{std::move(base)} {}

  // `techs` may hold ids that are not canonical. Repeats are skipped.
  [[nodiscard]] ResearchResult get_rules(std::span<const TypeId> techs);

 private:
  SharedRules base_;
  std::map<std::vector<TypeId>, SharedRules> rules_by_techs_{{{}, base_}};
};

}  // namespace reliquary::rules
