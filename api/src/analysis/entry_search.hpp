#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/budget.hpp"
#include "analysis/lint_context.hpp"

namespace reliquary::analysis {

// Finds the entries through which inventories may admit an item, under any combination of Techs.
// Once the budget is exhausted, every search returns true.
class EntrySearch {
 public:
  explicit EntrySearch(const LintContext& context) : context_{context}, budget_{context.graph()} {}

  // Returns whether `test(entry)` holds for an entry of `inventory` that may be the one for `item`.
  template <class Test>
  bool any_entry(ObjectId inventory, ObjectId item, Test&& test) {
    if (budget_.is_exhausted_by_step()) return true;
    const EntryTable& table = get_table(inventory);
    for (const ObjectId type : context_.graph().linearization(item)) {
      for (const auto& [key, entry] :
           std::ranges::equal_range(table.entries, type, {}, &ItemEntry::first)) {
        if (budget_.is_exhausted_by_step() || test(entry)) return true;
        if (!table.may_change) return false;
      }
    }
    return false;
  }

  // Returns whether `test(entry, inventory)` holds where `item` may be admitted.
  template <class Test>
  bool any_admitting(ObjectId item, Test&& test) {
    return any_placement(item, false, test);
  }
  // As `any_admitting`, for the entries that equip.
  template <class Test>
  bool any_equipping(ObjectId item, Test&& test) {
    return any_placement(item, true, test);
  }

  // Returns whether `inventory` may admit `type` or a descendant of it.
  bool may_admit(ObjectId inventory, ObjectId type);
  [[nodiscard]] bool is_exhausted() const { return budget_.is_exhausted(); }

 private:
  using ItemEntry = std::pair<ObjectId, ObjectId>;
  struct EntryTable {
    std::vector<ItemEntry> entries;  // by item type, then the last listed first
    bool may_change = false;
  };

  template <class Test>
  bool any_placement(ObjectId item, bool must_equip, Test& test) {
    const auto test_entry = [&](ObjectId entry) {
      if (budget_.is_exhausted_by_step()) return true;
      if (must_equip && !context_.may_equip(entry)) return false;
      return context_.any_referrer(
          entry, builtin::member::inventory_allowed_items, [&](ObjectId inventory) {
            return any_entry(inventory, item, [&](ObjectId other) { return other == entry; }) &&
                   (is_exhausted() || test(entry, inventory));
          });
    };
    return std::ranges::any_of(context_.graph().linearization(item), [&](ObjectId type) {
      return context_.any_referrer(type, builtin::member::entry_item, test_entry);
    });
  }

  const EntryTable& get_table(ObjectId inventory);

  const LintContext& context_;
  Budget budget_;
  std::unordered_map<ObjectId, EntryTable> tables_;
  std::unordered_map<std::uint64_t, bool> admits_;
};

}  // namespace reliquary::analysis
