#include <cstdint>
#include <format>
#include <map>
#include <set>

#include "analysis/holder_index.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

// Searches for a holder that can have a live entry of each type that a bonus `requires`.
class SetCheck {
 public:
  explicit SetCheck(const LintContext& context)
      : context_{context}, graph_{context.graph()}, budget_{graph_}, holders_{context} {}

  void check(ObjectId bonus, Diagnostics& diagnostics) {
    parts_ = graph_.value(bonus, member::bonus_requires).as_set();
    // The limit bounds the depth of the recursion.
    constexpr std::size_t max_part_count = 64;
    if (parts_.empty() || parts_.size() > max_part_count) return;
    obstacle_ = {};
    if (may_complete_anywhere(bonus) || budget_.is_exhausted() || holders_.is_exhausted()) return;

    const Span location = graph_.span(bonus);
    const auto quote = [&](ObjectId object) { return quote_name(graph_, object, location); };
    std::string cause;
    std::string label;
    switch (obstacle_.kind) {
      case Obstacle::Kind::missing_entry:
        cause = std::format("nothing that has the bonus and holds its other parts has the entry {}",
                            quote(obstacle_.first));
        label = "list every entry of `requires` in the inventories of one holder";
        break;
      case Obstacle::Kind::no_room:
        cause = std::format("{} has too few slots for all of its parts", quote(obstacle_.first));
        label = "add `slots`, or move a part to another inventory";
        break;
      case Obstacle::Kind::conflict:
        cause = std::format("{} conflicts with the item of {}", quote(obstacle_.first),
                            quote(obstacle_.second));
        label = "remove the conflict, or move a part to another inventory";
        break;
    }
    Diagnostic found = make_warning(
        graph_, "impossible-set", location,
        std::format("the `requires` of {} can never be met: {}", quote(bonus), cause), label);
    if (!is_builtin(obstacle_.first)) {
      found.notes.push_back({std::format("{} is declared here", quote(obstacle_.first)),
                             graph_.locate(graph_.span(obstacle_.first))});
    }
    diagnostics.push_back(std::move(found));
  }

 private:
  struct Placement {
    ObjectId inventory;
    ObjectId entry;
    auto operator<=>(const Placement&) const = default;
  };

  // The reason why the attempt that got furthest failed.
  struct Obstacle {
    enum class Kind : std::uint8_t { missing_entry, no_room, conflict };
    Kind kind = Kind::missing_entry;
    std::size_t progress = 0;
    ObjectId first{};
    ObjectId second{};
  };

  bool fail(const Obstacle& obstacle) {
    if (!obstacle_.first ||
        std::pair{obstacle.kind, obstacle.progress} > std::pair{obstacle_.kind, obstacle_.progress})
      obstacle_ = obstacle;
    return false;
  }

  bool may_complete_anywhere(ObjectId bonus) {
    if (std::ranges::any_of(parts_, [&](Value part) { return context_.is_open(part.as_object()); }))
      return true;
    const bool is_only_innate = context_.is_referenced_in(bonus, member::game_entity_boni) &&
                                !context_.is_referenced_in(bonus, member::entry_boni) &&
                                !context_.is_referenced_in(bonus, member::item_equip_boni) &&
                                !context_.is_referenced_in(bonus, member::grant_bonus) &&
                                !context_.is_used_by_game(bonus);
    if (!is_only_innate) {
      return holders_.any_holder(
          [&](const InventorySet& inventories) { return may_complete(inventories); });
    }
    return context_.any_referrer(bonus, member::game_entity_boni, [&](ObjectId entity) {
      return context_.is_open(entity) || may_complete(holders_.get_inventories(entity));
    });
  }

  bool may_complete(const InventorySet& inventories) {
    if (budget_.is_exhausted_by_step()) return true;
    candidates_.assign(parts_.size(), {});
    for (const ObjectId inventory : inventories) {
      const auto add_candidate = [&](ObjectId entry) {
        for (std::size_t index = 0; index < parts_.size(); ++index) {
          if (graph_.is_a(entry, parts_[index].as_object()) && may_be_live(inventory, entry))
            candidates_[index].push_back({inventory, entry});
        }
        return budget_.is_exhausted_by_step();
      };
      if (context_.is_open(inventory) ||
          context_.any_referenced(inventory, member::inventory_allowed_items, add_candidate)) {
        return true;
      }
    }
    const auto missing =
        std::ranges::find_if(candidates_, [](const auto& list) { return list.empty(); });
    if (missing != candidates_.end()) {
      const auto present_count =
          std::ranges::count_if(candidates_, [](const auto& list) { return !list.empty(); });
      return fail({Obstacle::Kind::missing_entry, static_cast<std::size_t>(present_count),
                   parts_[static_cast<std::size_t>(missing - candidates_.begin())].as_object()});
    }
    chosen_.clear();
    return place_parts(inventories, 0);
  }

  // Returns false if other entries of `inventory` take every item of `entry`.
  bool may_be_live(ObjectId inventory, ObjectId entry) {
    return context_.any_referenced(entry, member::entry_item, [&](ObjectId type) {
      return type == builtin::item || context_.any_instance(type, [&](ObjectId item) {
        return holders_.get_entries().any_entry(inventory, item,
                                                [&](ObjectId other) { return other == entry; });
      });
    });
  }

  // Chooses by backtracking a placement for each part from `index` on.
  bool place_parts(const InventorySet& inventories, std::size_t index) {
    if (index == parts_.size()) return true;
    for (const Placement& placement : candidates_[index]) {
      budget_.consume(1 + chosen_.size());
      if (budget_.is_exhausted()) return true;
      const bool is_new = chosen_.insert(placement).second;
      if ((!is_new || (is_free_of_conflicts(placement) && has_slots(inventories))) &&
          place_parts(inventories, index + 1)) {
        return true;
      }
      if (is_new) chosen_.erase(placement);
    }
    return false;
  }

  bool is_free_of_conflicts(const Placement& added) {
    const auto excludes = [&](ObjectId entry, ObjectId other) {
      const ObjectId item = graph_.value(other, member::entry_item).as_object();
      const Value conflicts = graph_.value(entry, member::entry_conflicts);
      budget_.consume(count_elements(conflicts));
      if (!item || context_.may_change(entry, member::entry_conflicts) ||
          !any_scalar(conflicts, [&](Value type) { return graph_.is_a(item, type.as_object()); })) {
        return false;
      }
      return !fail({Obstacle::Kind::conflict, chosen_.size(), entry, other});
    };
    return std::ranges::none_of(chosen_, [&](const Placement& other) {
      return other != added && other.inventory == added.inventory &&
             (excludes(added.entry, other.entry) || excludes(other.entry, added.entry));
    });
  }

  bool has_slots(const InventorySet& inventories) {
    std::map<ObjectId, std::int64_t> used_slots;
    for (const auto& [inventory, entry] : chosen_) {
      ++used_slots[inventory];
      if (context_.may_change(entry, member::entry_occupies)) continue;
      for (const MapEntry& reserved : graph_.value(entry, member::entry_occupies).as_map()) {
        const auto is_target = [&](ObjectId other) {
          return graph_.is_a(other, reserved.key.as_object());
        };
        budget_.consume(inventories.size());
        if (budget_.is_exhausted()) return true;
        if (std::ranges::count_if(inventories, is_target) == 1)
          used_slots[*std::ranges::find_if(inventories, is_target)] += reserved.value.as_int();
      }
    }
    for (const auto& [inventory, count] : used_slots) {
      if (count > graph_.value(inventory, member::inventory_slots).as_int() &&
          !context_.may_change(inventory, member::inventory_slots)) {
        return fail({Obstacle::Kind::no_room, chosen_.size(), inventory});
      }
    }
    return true;
  }

  const LintContext& context_;
  const Graph& graph_;
  Budget budget_;
  HolderIndex holders_;
  std::span<const Value> parts_;
  std::vector<std::vector<Placement>> candidates_;  // for each part
  std::set<Placement> chosen_;
  Obstacle obstacle_;
};

}  // namespace

void check_impossible_set(const LintContext& context, Diagnostics& diagnostics) {
  SetCheck check{context};
  for (const ObjectId bonus : context.get_descendants(builtin::bonus)) {
    if (context.is_subject(bonus) && !context.may_change(bonus, member::bonus_requires))
      check.check(bonus, diagnostics);
  }
}

}  // namespace reliquary::analysis
