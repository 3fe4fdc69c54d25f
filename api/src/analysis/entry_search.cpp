#include "analysis/entry_search.hpp"

#include <algorithm>

namespace reliquary::analysis {

bool EntrySearch::may_admit(ObjectId inventory, ObjectId type) {
  if (budget_.is_exhausted_by_step()) return true;
  if (type == builtin::item) return !get_table(inventory).entries.empty();
  auto [known, is_new] = admits_.try_emplace(make_pair_key(inventory, type));
  if (is_new) {
    known->second = context_.any_instance(type, [&](ObjectId item) {
      return context_.is_open(item) || any_entry(inventory, item, [](ObjectId) { return true; });
    });
  }
  return known->second;
}

const EntrySearch::EntryTable& EntrySearch::get_table(ObjectId inventory) {
  constexpr MemberId list = builtin::member::inventory_allowed_items;
  const bool may_change = context_.may_change(inventory, list);
  auto [known, is_new] =
      tables_.try_emplace(may_change ? inventory : find_origin(context_.graph(), inventory, list));
  EntryTable& table = known->second;
  if (!is_new) return table;

  table.may_change = may_change;
  context_.any_referenced(inventory, list, [&](ObjectId entry) {
    table.may_change |= context_.may_change(entry, builtin::member::entry_item);
    return context_.any_referenced(entry, builtin::member::entry_item, [&](ObjectId type) {
      table.entries.emplace_back(type, entry);
      return budget_.is_exhausted_by_step();
    });
  });
  std::ranges::reverse(table.entries);
  std::ranges::stable_sort(table.entries, {}, &ItemEntry::first);
  return table;
}

}  // namespace reliquary::analysis
