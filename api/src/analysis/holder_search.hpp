#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/budget.hpp"
#include "analysis/inherited_findings.hpp"
#include "analysis/lint_context.hpp"

namespace reliquary::analysis {

// Ascending, so that `std::max` combines two results.
enum class HolderMatch : std::uint8_t { none, no_match, possible_match };

// Tests whether the entities that can hold items through an entry have a trait: a stat, or an
// ability of some type. Follows equipment, and inventories that items enable, to any depth.
class HolderSearch {
 public:
  explicit HolderSearch(const LintContext& context);

  HolderMatch match_entry(ObjectId entry, ObjectId trait);
  // Tests the entities that can have `ability`, which may be an inventory.
  HolderMatch match_ability(ObjectId ability, ObjectId trait);
  // As `match_ability`, with any `test` of an entity.
  HolderMatch search_holders(ObjectId ability, const std::function<bool(ObjectId)>& test);
  bool entity_has(ObjectId entity, ObjectId trait);
  // Returns whether an entity of `type` may have `stat`.
  bool any_entity_has(ObjectId type, ObjectId stat);
  // Once the budget is exhausted, every search reports a possible match.
  [[nodiscard]] bool is_exhausted() const { return budget_.is_exhausted(); }

 private:
  bool has(ObjectId entity, ObjectId trait);
  bool can_gain_ability(ObjectId entity, ObjectId type);
  bool may_equip_ability(ObjectId entry, ObjectId type);

  const LintContext& context_;
  Budget budget_;
  std::unordered_map<std::uint64_t, HolderMatch> by_ability_;
  std::unordered_map<std::uint64_t, bool> by_type_;
  // The items whose `equip_abilities` have an ability of a type, and their ancestors.
  std::unordered_map<ObjectId, std::unordered_set<ObjectId>> item_types_by_ability_;
  // The outer search goes from an ability to its holders, the inner one in the other direction.
  std::uint32_t outer_search_ = 0;
  std::uint32_t inner_search_ = 0;
  std::vector<std::uint32_t> outer_visits_;  // the last search that visited each object
  std::vector<std::uint32_t> inner_visits_;
  std::vector<ObjectId> outer_stack_;
  std::vector<ObjectId> inner_stack_;
};

// Returns the ability types in `member` of entries that no holder of the entry can have. A map's
// key with the value 0 is ignored.
[[nodiscard]] std::vector<InheritedFinding> find_unavailable_abilities(const LintContext& context,
                                                                       MemberId member);

}  // namespace reliquary::analysis
