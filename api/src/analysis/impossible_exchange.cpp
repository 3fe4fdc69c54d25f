#include <cstdint>
#include <format>
#include <iterator>
#include <reliquary/items.hpp>
#include <set>

#include "analysis/holder_index.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

class ExchangeCheck {
 public:
  explicit ExchangeCheck(const LintContext& context)
      : context_{context}, graph_{context.graph()}, budget_{graph_}, holders_{context} {}

  void check(ObjectId exchange, Diagnostics& diagnostics) {
    const std::vector<MapEntry> takes = get_demands(exchange, member::exchange_takes);
    const std::vector<MapEntry> gives = get_demands(exchange, member::exchange_gives);
    if (holders_.any_holder([&](const InventorySet& inventories) {
          return may_fit(inventories, takes) && may_fit(inventories, gives);
        })) {
      return;
    }
    const Span location = graph_.span(exchange);
    const auto report = [&](const std::string& cause, std::string label) {
      if (holders_.is_exhausted()) return;
      diagnostics.push_back(make_warning(
          graph_, "impossible-exchange", location,
          std::format("{} can never be made: {}", quote_name(graph_, exchange, location), cause),
          std::move(label)));
    };
    for (const auto& [verb, items] : {std::pair{"gives", gives}, std::pair{"takes", takes}}) {
      for (const MapEntry& demand : items) {
        if (may_be_held({&demand, 1})) continue;
        const std::string item = quote_name(graph_, demand.key.as_object(), location);
        const MapEntry single{demand.key, Value::integer(1)};
        if (may_be_held({&single, 1})) {
          report(std::format("it {} {} {}, and nobody can hold that many", verb,
                             demand.value.as_int(), item),
                 "raise the item's `stack_size` or the customer's `slots`");
        } else {
          report(std::format("it {} {}, which nobody can hold", verb, item),
                 std::format("add an entry for {} to the `allowed_items` of the customer", item));
        }
        return;
      }
    }
    report("no single type can hold all that it takes, and then all that it gives",
           "give one customer entries and enough `slots` for all of these items");
  }

 private:
  static constexpr std::int64_t max_slot_count = 4096;
  static constexpr std::int64_t max_stack_size = 1'000'000'000;

  // Returns the items of `list` whose count is not 0.
  std::vector<MapEntry> get_demands(ObjectId exchange, MemberId list) {
    const Value items = graph_.value(exchange, list);
    budget_.consume(count_elements(items));
    std::vector<MapEntry> demands;
    if (budget_.is_exhausted()) return demands;
    std::ranges::copy_if(items.as_map(), std::back_inserter(demands),
                         [](const MapEntry& entry) { return entry.value.as_int() > 0; });
    return demands;
  }

  bool may_be_held(std::span<const MapEntry> items) {
    return holders_.any_holder(
        [&](const InventorySet& inventories) { return may_fit(inventories, items); });
  }

  [[nodiscard]] std::int64_t get_slot_count(ObjectId inventory) const {
    return context_.is_open(inventory) || context_.may_change(inventory, member::inventory_slots)
               ? max_slot_count
               : graph_.value(inventory, member::inventory_slots).as_int();
  }

  // Returns an upper bound of how many of `item` fit in one slot of `inventory`.
  std::int64_t get_stack_size(ObjectId inventory, ObjectId item) {
    EntrySearch& entries = holders_.get_entries();
    if (context_.is_open(inventory)) return max_stack_size;
    if (graph_.is_abstract(item)) return entries.may_admit(inventory, item) ? max_stack_size : 0;
    std::int64_t stack_size = 0;
    entries.any_entry(inventory, item, [&](ObjectId entry) {
      const Value per_slot = graph_.value(entry, member::entry_items_per_slot);
      const bool may_change = context_.may_change(entry, member::entry_items_per_slot) ||
                              context_.may_change(item, member::item_stack_size);
      const Value size =
          per_slot.is_null() ? graph_.value(item, member::item_stack_size) : per_slot;
      stack_size = std::max(stack_size, may_change ? max_stack_size : size.as_int());
      return false;
    });
    return stack_size > 1 && admission::is_unique(graph_, item) ? 1 : stack_size;
  }

  // Returns false if `inventories` lack an entry or the slots for `items`.
  bool may_fit(const InventorySet& inventories, std::span<const MapEntry> items) {
    std::set<ObjectId> admitting;
    std::int64_t required_slots = 0;
    for (const auto& [key, value] : items) {
      const std::int64_t count = value.as_int();

      std::int64_t missing_count = count;
      std::int64_t largest_stack = 0;
      for (const ObjectId inventory : inventories) {
        const std::int64_t stack_size = get_stack_size(inventory, key.as_object());
        if (holders_.is_exhausted()) return true;
        if (stack_size == 0) continue;
        admitting.insert(inventory);
        missing_count -= std::min(missing_count, stack_size * get_slot_count(inventory));
        largest_stack = std::max(largest_stack, stack_size);
      }
      if (missing_count > 0 || largest_stack == 0) return false;
      // The items of an abstract key may share a stack with those of another key.
      if (!graph_.is_abstract(key.as_object())) required_slots += (count - 1) / largest_stack + 1;
    }
    for (const ObjectId inventory : admitting) required_slots -= get_slot_count(inventory);
    return required_slots <= 0;
  }

  const LintContext& context_;
  const Graph& graph_;
  Budget budget_;
  HolderIndex holders_;
};

}  // namespace

void check_impossible_exchange(const LintContext& context, Diagnostics& diagnostics) {
  ExchangeCheck check{context};
  for (const ObjectId exchange : context.get_descendants(builtin::exchange)) {
    const bool is_base = !context.get_descendants(exchange).empty() &&
                         !context.is_referenced_in(exchange, member::game_entity_abilities);
    if (context.is_subject(exchange) && !is_base &&
        !context.may_change_any(exchange, {member::exchange_takes, member::exchange_gives})) {
      check.check(exchange, diagnostics);
    }
  }
}

}  // namespace reliquary::analysis
