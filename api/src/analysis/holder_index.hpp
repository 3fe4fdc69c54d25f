#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "analysis/budget.hpp"
#include "analysis/entry_search.hpp"
#include "analysis/lint_context.hpp"

namespace reliquary::analysis {

// The inventories that one type may have, including those that items enable, in ascending order.
using InventorySet = std::vector<ObjectId>;

// The distinct inventory sets of all entity types. It is built on first use.
class HolderIndex {
 public:
  explicit HolderIndex(const LintContext& context)
      : context_{context}, budget_{context.graph()}, entries_{context} {}

  const InventorySet& get_inventories(ObjectId entity);

  // Returns whether `test` holds for the inventories of some type. Returns true if no type has an
  // inventory, as in a library for other mods, or if the budget is exhausted.
  template <class Test>
  bool any_holder(Test&& test) {
    index_holders();
    return holders_.empty() || is_exhausted() ||
           std::ranges::any_of(holders_, [&](const InventorySet* inventories) {
             budget_.consume(inventories->size());
             return is_exhausted() || test(*inventories);
           });
  }

  // Returns whether some entity may hold `type` or a descendant of it.
  bool may_be_held(ObjectId type);
  EntrySearch& get_entries() { return entries_; }
  [[nodiscard]] bool is_exhausted() const {
    return budget_.is_exhausted() || entries_.is_exhausted();
  }

 private:
  void index_holders();
  const InventorySet& collect_inventories(std::vector<ObjectId> roots);

  const LintContext& context_;
  Budget budget_;
  EntrySearch entries_;
  std::set<InventorySet> sets_;
  std::unordered_map<ObjectId, const InventorySet*> by_entity_;
  std::unordered_map<ObjectId, bool> is_held_;
  std::vector<const InventorySet*> holders_;
  bool is_indexed_ = false;
};

}  // namespace reliquary::analysis
