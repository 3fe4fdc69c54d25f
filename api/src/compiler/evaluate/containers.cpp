#include <algorithm>
#include <format>
#include <unordered_map>

#include "admission/starting_items.hpp"
#include "compiler/evaluate/cycles.hpp"
#include "compiler/evaluate/error_locator.hpp"
#include "compiler/evaluate/evaluate.hpp"
#include "graph/limits.hpp"
#include "graph/text.hpp"

namespace reliquary::evaluate {
namespace {

namespace member = builtin::member;
using Objects = std::vector<ObjectId>;

class ContainerChecker {
 public:
  ContainerChecker(GraphBuilder& builder, std::span<const ObjectId> objects)
      : builder_{builder}, graph_{builder.graph()}, data_{builder.data()} {
    for (const ObjectId object : objects) {
      if (data_[object].abstract) continue;
      if (data_.is_a(object, builtin::game_entity)) entities_.push_back(object);
      if (!data_.is_a(object, builtin::inventory)) continue;
      if (!get_enabled_inventories(object).empty()) enabling_.push_back(object);
      if (!get_starting_items(object).empty()) prefilled_.push_back(object);
    }
  }

  void check() {
    check_enabling();
    for (const ObjectId entity : entities_) check_count(entity);
    // Parents first, so that a child does not repeat their errors.
    std::ranges::stable_sort(prefilled_, {},
                             [&](ObjectId id) { return data_[id].linearization.size(); });
    for (const ObjectId inventory : prefilled_) check_fit(inventory);
    check_nesting();
  }

 private:
  [[nodiscard]] std::span<const Value> get_set(ObjectId object, MemberId member) const {
    return data_.value(object, member).as_set();
  }

  [[nodiscard]] std::span<const MapEntry> get_starting_items(ObjectId inventory) const {
    return data_.value(inventory, member::inventory_starts_with).as_map();
  }

  // Many objects can share one long list, so the result for such a list is cached.
  template <class Collect>
  const Objects& collect_cached(std::span<const Value> list, Objects& scratch, Collect collect) {
    constexpr std::size_t min_cached_size = 16;
    scratch.clear();
    Objects* found = &scratch;
    if (list.size() > min_cached_size) {
      const auto [entry, is_new] = by_list_.try_emplace(list.data());
      found = &entry->second;
      if (!is_new) return *found;
    }
    for (const Value& element : list) collect(element.as_object(), *found);
    std::ranges::sort(*found);
    found->erase(std::unique(found->begin(), found->end()), found->end());
    return *found;
  }

  // The results of this function and the next are valid until the next call of either.
  const Objects& get_inventories(ObjectId object, MemberId abilities) {
    return collect_cached(get_set(object, abilities), listed_,
                          [&](ObjectId ability, Objects& found) {
                            if (data_.is_a(ability, builtin::inventory)) found.push_back(ability);
                          });
  }

  const Objects& get_enabled_inventories(ObjectId inventory) {
    return collect_cached(
        get_set(inventory, member::inventory_allowed_items), enabled_,
        [&](ObjectId entry, Objects& found) {
          const Objects& enabled = get_inventories(entry, member::entry_enable_abilities);
          // A count above the limit is an error anyway.
          const std::size_t count = std::min(enabled.size(), limits::max_inventories + 1);
          found.insert(found.end(), enabled.data(), enabled.data() + count);
        });
  }

  template <class Next>
  TopologicalOrder sort_from(Objects found, Next next) {
    std::vector<Edge> edges;
    std::set<ObjectId> seen{found.begin(), found.end()};
    for (std::size_t index = 0; index < found.size(); ++index) {
      const ObjectId from = found[index];
      const auto& successors = next(from);
      if (!builder_.try_consume_budget(successors.size() * 4, from)) return {};
      for (const ObjectId to : successors) {
        edges.emplace_back(from, to);
        if (seen.insert(to).second) found.push_back(to);
      }
    }
    return sort_topologically(edges);
  }

  void check_enabling() {
    const auto next = [&](ObjectId inventory) { return get_enabled_inventories(inventory); };
    for (const Objects& cycle : sort_from(enabling_, next).cycles) {
      std::vector<Edge> links;  // an entry, and the inventory that it enables
      for (const ObjectId inventory : cycle) {
        for (const Value& entry : get_set(inventory, member::inventory_allowed_items)) {
          for (const ObjectId to :
               get_inventories(entry.as_object(), member::entry_enable_abilities)) {
            if (std::ranges::binary_search(cycle, to)) links.emplace_back(entry.as_object(), to);
          }
        }
      }
      ErrorLocator locator{builder_, links[0].first};
      for (const auto& [entry, to] : links) {
        if (entry == links[0].first)
          locator.key(member::entry_enable_abilities, Value::object(to));
        else
          locator.add_patches_on(entry, {member::entry_enable_abilities});
      }
      for (const ObjectId inventory : cycle) {
        locator.add_patches_on(inventory, {member::inventory_allowed_items});
      }
      locator
          .report("inventory-cycle",
                  "entries enable inventories in a cycle: " +
                      format_cycle(builder_, cycle, "has an entry that enables", next))
          .label("an inventory in `enable_abilities` could keep itself enabled");
    }
  }

  void check_count(ObjectId entity) {
    reached_ = get_inventories(entity, member::game_entity_abilities);
    for (std::size_t index = 0;
         index < reached_.size() && reached_.size() <= limits::max_inventories; ++index) {
      for (const ObjectId enabled : get_enabled_inventories(reached_[index])) {
        if (reached_.size() > limits::max_inventories) break;
        if (!std::ranges::contains(reached_, enabled)) reached_.push_back(enabled);
      }
    }
    if (reached_.size() <= limits::max_inventories) return;
    ErrorLocator locator{builder_, entity};
    locator.members({member::game_entity_abilities});
    for (const ObjectId inventory : std::span{reached_}.first(limits::max_inventories)) {
      locator.add_patches_on(inventory, {member::inventory_allowed_items});
    }
    locator
        .report("limit", std::format("{} can have more than the limit of {} inventories",
                                     builder_.name(entity), limits::max_inventories))
        .label("those that its items can enable count too");
  }

  [[nodiscard]] bool is_valid(ObjectId object) const {
    return !data_[object].has_invalid_value && !data_[object].has_unresolved_parents &&
           !data_[object].abstract;
  }

  void check_fit(ObjectId inventory) {
    const std::span<const Value> entries = get_set(inventory, member::inventory_allowed_items);
    const auto is_valid_object = [&](Value part) { return is_valid(part.as_object()); };
    const std::span<const MapEntry> starting_items = get_starting_items(inventory);
    if (!is_valid(inventory) ||
        !checked_
             .emplace(entries.data(), starting_items.data(),
                      data_.value(inventory, member::inventory_capacity).as_map().data(),
                      data_.value(inventory, member::inventory_slots).as_int())
             .second) {
      return;
    }
    // Compiling an entry takes about as long as copying 8 elements, and each item scans the slots.
    const std::size_t scans =
        starting_items.size() * std::min<std::size_t>(starting_items.size(), 4096) / 32;
    if (!builder_.try_consume_budget((entries.size() + starting_items.size()) * 8 + scans,
                                     inventory) ||
        !std::ranges::all_of(entries, is_valid_object) ||
        !std::ranges::all_of(starting_items, is_valid_object, &MapEntry::key)) {
      return;
    }
    const auto rejected = admission::find_rejected_starting_item(graph_, inventory);
    if (!rejected) return;
    const auto failed = [&](ObjectId ancestor) { return invalid_inventories_.contains(ancestor); };
    const bool inherited = std::ranges::any_of(data_[inventory].linearization, failed);
    invalid_inventories_.insert(inventory);
    if (inherited) return;

    ErrorLocator locator{builder_, inventory};
    locator.members({member::inventory_starts_with, member::inventory_slots,
                     member::inventory_allowed_items, member::inventory_capacity},
                    Value::object(rejected->item));
    for (const MapEntry& counted : starting_items) {
      locator.add_patches_on(counted.key.as_object(),
                             {member::item_stack_size, member::game_entity_stats,
                              member::item_unique, member::item_durability});
    }
    for (const Value& entry : entries) {
      locator.add_patches_on(entry.as_object(), {member::entry_items_per_slot,
                                                 member::entry_conflicts, member::entry_item});
    }
    locator.add_parent_patches(rejected->item)
        .report("starting-items", std::format("{} in the `starts_with` of {} does not fit: {}",
                                              builder_.name(rejected->item),
                                              builder_.name(inventory), rejected->message))
        .label("start with less, or change the `slots`, `capacity` or entries that reject it");
  }

  // Returns the unique starting items of an inventory, and the inventories of an item.
  Objects get_contents(ObjectId object) {
    Objects found = get_inventories(object, member::game_entity_abilities);
    for (const auto& [item, count] : get_starting_items(object)) {
      if (count.as_int() > 0 && admission::is_unique(graph_, item.as_object())) {
        found.push_back(item.as_object());
      }
    }
    return found;
  }

  void check_nesting() {
    const auto next = [&](ObjectId object) { return get_contents(object); };
    TopologicalOrder sorted = sort_from(prefilled_, next);
    std::map<ObjectId, std::size_t> entities;  // entities that each creates; 0 after an error
    for (const Objects& cycle : sorted.cycles) {
      const ObjectId first = *std::ranges::find_if(
          cycle, [&](ObjectId id) { return !get_starting_items(id).empty(); });
      ErrorLocator locator{builder_, first};
      locator.members({member::inventory_starts_with});
      for (const ObjectId object : cycle) {
        locator.add_patches_on(object,
                               {member::inventory_starts_with, member::game_entity_abilities});
        entities[object] = 0;
      }
      locator
          .report("starting-items", "`starts_with` nests infinitely: " +
                                        format_cycle(builder_, cycle, "comes with", next))
          .label("in this cycle an item contains itself");
    }
    for (const ObjectId object : sorted.order) {
      if (!entities.contains(object)) entities[object] = count_entities(object, entities);
    }
  }

  std::size_t count_entities(ObjectId object, std::map<ObjectId, std::size_t>& entities) {
    constexpr auto count_cap = static_cast<std::int64_t>(limits::max_starting_entities) + 1;
    std::size_t count_sum = 0;
    for (const auto& [item, count] : get_starting_items(object)) {
      const auto nested = entities.find(item.as_object());
      if (nested == entities.end()) continue;
      count_sum +=
          static_cast<std::size_t>(std::clamp<std::int64_t>(count.as_int(), 0, count_cap)) *
          (1 + nested->second);
    }
    if (count_sum > limits::max_starting_entities) {
      if (!invalid_inventories_.contains(object)) report_size(object);
      return 0;
    }
    for (const ObjectId inventory : get_inventories(object, member::game_entity_abilities)) {
      count_sum += entities[inventory];
    }
    return count_sum;
  }

  void report_size(ObjectId inventory) {
    ErrorLocator{builder_, inventory}
        .members({member::inventory_starts_with})
        .report(
            "limit",
            std::format("the `starts_with` of {} makes more than the limit of {} entities",
                        builder_.name(inventory), format_thousands(limits::max_starting_entities)))
        .label("what these items start with counts too");
  }

  GraphBuilder& builder_;
  const Graph& graph_;
  const GraphData& data_;
  Objects entities_;
  Objects enabling_;
  Objects prefilled_;
  Objects listed_;
  Objects enabled_;
  Objects reached_;
  std::unordered_map<const Value*, Objects> by_list_;
  // Entries, starting items, capacity and slots. A descendant shares the lists that it does not
  // change.
  std::set<std::tuple<const void*, const void*, const void*, std::int64_t>> checked_;
  std::set<ObjectId> invalid_inventories_;
};

}  // namespace

void check_containers(GraphBuilder& builder, std::span<const ObjectId> objects) {
  ContainerChecker{builder, objects}.check();
}

}  // namespace reliquary::evaluate
