#include <format>
#include <map>
#include <reliquary/formula.hpp>
#include <reliquary/items.hpp>
#include <set>

#include "analysis/entry_search.hpp"
#include "analysis/formula_terms.hpp"
#include "analysis/holder_search.hpp"
#include "analysis/inherited_findings.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

// Decides whether an element of an item's own `stats`, `boni` or `abilities` is for its holder.
class EquipmentCheck {
 public:
  explicit EquipmentCheck(const LintContext& context)
      : context_{context},
        graph_{context.graph()},
        budget_{graph_, 4},
        entries_{context},
        holders_{context},
        terms_{context} {}

  bool is_misplaced(ObjectId item, MemberId list, MemberId equip_list, ObjectId element) {
    budget_.consume(1 + count_members(item) / 8);
    if (is_exhausted()) return false;
    const bool is_use = graph_.is_a(element, builtin::use_item);
    if (!is_use && !is_equipped(item)) return false;
    if (has(item, equip_list, element)) return false;
    if (list == member::game_entity_stats) return is_misplaced_stat(item, element);
    if (list == member::game_entity_boni) return is_misplaced_bonus(item, element);
    return is_misplaced_ability(item, element);
  }

  [[nodiscard]] bool is_exhausted() const {
    return budget_.is_exhausted() || entries_.is_exhausted() || holders_.is_exhausted();
  }

 private:
  [[nodiscard]] std::size_t count_members(ObjectId item) const {
    std::size_t count = 0;
    for (const MemberId list :
         {member::game_entity_stats, member::game_entity_boni, member::game_entity_abilities,
          member::item_equip_stats, member::item_equip_boni, member::item_equip_abilities}) {
      count += count_elements(graph_.value(item, list));
    }
    return count;
  }

  [[nodiscard]] bool has(ObjectId item, MemberId list, ObjectId element) const {
    return context_.any_referenced(item, list, [&](ObjectId other) { return other == element; });
  }

  [[nodiscard]] bool has_equipment(ObjectId item) const {
    return context_.is_referencing(item, member::item_equip_stats) ||
           context_.is_referencing(item, member::item_equip_boni) ||
           context_.is_referencing(item, member::item_equip_abilities);
  }

  bool is_equipped(ObjectId item) {
    return entries_.any_equipping(item, [](ObjectId, ObjectId) { return true; });
  }

  bool is_misplaced_stat(ObjectId item, ObjectId stat) {
    const auto is_zero = [&](const MapEntry& entry) {
      return entry.key.as_object() == stat && entry.value.get_payload() == 0;
    };
    if (std::ranges::any_of(graph_.value(item, member::game_entity_stats).as_map(), is_zero))
      return false;
    // An item with a Pool and with equipment is presumably destructible.
    if (graph_.is_a(stat, builtin::pool) && has_equipment(item)) return false;
    // The item's own triggers and conditional boni can read its stats.
    const bool has_rules = context_.is_referencing(item, member::game_entity_abilities) ||
                           context_.is_referencing(item, member::game_entity_boni);
    if (has_rules && !terms_.get_terms(stat).empty()) return false;

    const std::set<ObjectId>& readers = get_reading_inventories(stat);
    const auto is_reader = [&](ObjectId type) { return readers.contains(type); };
    return entries_.any_equipping(item, [&](ObjectId, ObjectId inventory) {
      return holders_.match_ability(inventory, stat) == HolderMatch::possible_match;
    }) && !entries_.any_admitting(item, [&](ObjectId, ObjectId inventory) {
      return std::ranges::any_of(graph_.linearization(inventory), is_reader);
    });
  }

  // Returns the inventory types in which a capacity, formula, bonus or effect uses an item's
  // `stat`.
  const std::set<ObjectId>& get_reading_inventories(ObjectId stat) {
    auto [known, is_new] = reading_inventories_.try_emplace(stat);
    std::set<ObjectId>& types = known->second;
    if (!is_new) return types;
    if (context_.is_referenced_in(stat, member::inventory_capacity) ||
        context_.is_used_by_game(stat)) {
      types.insert(builtin::inventory);
    }
    for (const FormulaTerm& term : terms_.get_terms(stat)) {
      if (term.kind == FormulaTerm::Kind::total || term.subject == FormulaTerm::Subject::item)
        types.insert(term.inventory ? term.inventory : builtin::inventory);
    }
    const auto add_scope = [&](ObjectId scope) {
      if (graph_.is_a(scope, builtin::used_item)) types.insert(builtin::inventory);
      if (graph_.is_a(scope, builtin::contents))
        types.insert(graph_.value(scope, member::contents_inventory).as_object());
      return false;
    };
    context_.any_referrer(stat, member::stat_bonus_stat, [&](ObjectId bonus) {
      return context_.any_referenced(bonus, member::bonus_scope, add_scope);
    });
    context_.any_referrer(stat, member::change_pool_pool, [&](ObjectId effect) {
      return context_.any_referenced(effect, member::effect_scope, add_scope);
    });
    return types;
  }

  bool is_misplaced_bonus(ObjectId item, ObjectId bonus) {
    const ObjectId scope = get_bonus_scope(graph_, bonus);
    const bool is_unique = admission::is_unique(graph_, item);
    if (graph_.is_a(scope, builtin::carrier)) return !is_unique;
    if (graph_.is_a(scope, builtin::contents)) return !has_inventory(item);
    if (!graph_.is_a(scope, builtin::self) || graph_.is_a(bonus, builtin::resource_bonus))
      return true;
    if (!graph_.is_a(bonus, builtin::stat_bonus)) return !is_unique;
    // `useless-bonus` reports a nested bonus at the same location, with the same advice.
    return graph_.get_enclosing_object(bonus) != item &&
           !has(item, member::game_entity_stats,
                graph_.value(bonus, member::stat_bonus_stat).as_object());
  }

  bool is_misplaced_ability(ObjectId item, ObjectId ability) {
    if (has_inventory(item)) return false;
    if (graph_.is_a(ability, builtin::use_item)) return true;
    if (graph_.is_a(ability, builtin::trigger)) return is_misplaced_trigger(item, ability);
    // The game may use the ability on a pile, so report it only if equipping does nothing else.
    return !has_equipment(item) && !entries_.any_admitting(item, [&](ObjectId entry, ObjectId) {
      return context_.is_referencing(entry, member::entry_boni) ||
             context_.is_referencing(entry, member::entry_enable_abilities) ||
             context_.is_referencing(entry, member::entry_disable_abilities);
    });
  }

  [[nodiscard]] bool is_misplaced_trigger(ObjectId item, ObjectId trigger) const {
    const ObjectId event = graph_.value(trigger, member::trigger_event).as_object();
    const auto is_event = [&](ObjectId signal) { return event && graph_.is_a(event, signal); };
    if (is_event(builtin::item_added) || is_event(builtin::item_removed) ||
        is_event(builtin::item_used)) {
      return true;
    }
    if (event && !is_event(builtin::spawned) && !is_event(builtin::destroyed) &&
        !admission::is_unique(graph_, item)) {
      return true;
    }
    return any_scalar(graph_.value(trigger, member::trigger_effects), [&](Value value) {
      const ObjectId effect = value.as_object();
      const ObjectId pool = graph_.value(effect, member::change_pool_pool).as_object();
      const ObjectId scope = graph_.value(effect, member::effect_scope).as_object();
      const bool is_on_item =
          graph_.is_a(scope, builtin::self) ||
          (graph_.is_a(scope, builtin::target) && (!event || is_builtin(event)));
      return pool && is_on_item && !has(item, member::game_entity_stats, pool);
    });
  }

  [[nodiscard]] bool has_inventory(ObjectId item) const {
    return context_.any_referenced(item, member::game_entity_abilities, [&](ObjectId ability) {
      return graph_.is_a(ability, builtin::inventory);
    });
  }

  const LintContext& context_;
  const Graph& graph_;
  Budget budget_;
  EntrySearch entries_;
  HolderSearch holders_;
  FormulaTerms terms_;
  std::map<ObjectId, std::set<ObjectId>> reading_inventories_;
};

}  // namespace

void check_misplaced_equipment(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  const bool has_equipping_entry = context.any_instance(
      builtin::inventory_item, [&](ObjectId entry) { return context.may_equip(entry); });
  EquipmentCheck check{context};
  for (const auto& [list, equip_list] :
       {std::pair{member::game_entity_stats, member::item_equip_stats},
        std::pair{member::game_entity_boni, member::item_equip_boni},
        std::pair{member::game_entity_abilities, member::item_equip_abilities}}) {
    if (!has_equipping_entry && list != member::game_entity_abilities) continue;
    InheritedFindings findings{context, list};
    context.any_instance(builtin::item, [&](ObjectId item) {
      const Value elements = graph.value(item, list);
      if (count_elements(elements) == 0 || graph.is_a(item, builtin::unit) ||
          graph.is_a(item, builtin::building) || graph.is_a(item, builtin::ambient)) {
        return false;
      }
      for_each_object(elements, [&](ObjectId element) {
        findings.add(item, element, !check.is_misplaced(item, list, equip_list, element));
      });
      return check.is_exhausted();
    });
    if (check.is_exhausted()) return;

    for (const InheritedFinding& finding : findings.collect()) {
      // A base that is no Item, such as a mixin of units, cannot have `equip_list`.
      if (!graph.is_a(finding.declaring_object, builtin::item)) continue;
      const Span location = finding.location;
      diagnostics.push_back(make_warning(
          graph, "misplaced-equipment", location,
          std::format("{} in the `{}` of {} applies to the item itself, and not to its holder",
                      quote_name(graph, finding.key, location), graph.field(list).name,
                      quote_name(graph, finding.declaring_object, location)),
          std::format("move it to `{}`", graph.field(equip_list).name)));
    }
  }
}

}  // namespace reliquary::analysis
