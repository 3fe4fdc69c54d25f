#include <format>
#include <string_view>

#include "analysis/entry_search.hpp"
#include "analysis/formula_terms.hpp"
#include "analysis/holder_search.hpp"
#include "analysis/inherited_findings.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

class BonusCheck {
 public:
  explicit BonusCheck(const LintContext& context)
      : context_{context},
        graph_{context.graph()},
        holders_{context},
        entries_{context},
        terms_{context} {}

  void check(ObjectId bonus, Diagnostics& diagnostics) {
    const std::string_view advice = get_no_op_advice(bonus);
    if (advice.empty() && (!graph_.is_a(bonus, builtin::stat_bonus) || is_useful(bonus))) return;
    if (is_read_by_formula(bonus)) return;
    const Span location = graph_.span(bonus);
    diagnostics.push_back(
        advice.empty()
            ? make_diagnostic(bonus)
            : make_warning(graph_, "useless-bonus", location,
                           std::format("{} changes nothing", quote_name(graph_, bonus, location)),
                           std::string{advice}));
  }

  void check_equip_stats(Diagnostics& diagnostics) {
    InheritedFindings findings{context_, member::item_equip_stats};
    for (const ObjectId item : context_.get_descendants(builtin::item)) {
      if (findings.is_exhausted() || entries_.is_exhausted() || holders_.is_exhausted()) return;
      for_each_object(graph_.value(item, member::item_equip_stats), [&](ObjectId stat) {
        findings.add(item, stat, match_equipment(item, stat) != HolderMatch::no_match);
      });
    }
    for (const InheritedFinding& finding : findings.collect()) {
      const std::string stat = quote_name(graph_, finding.key, finding.location);
      diagnostics.push_back(
          make_warning(graph_, "useless-bonus", finding.location,
                       std::format("nothing that equips {} has the stat {}",
                                   quote_name(graph_, finding.object, finding.location), stat),
                       std::format("add {} to the `stats` of a holder, if need be as 0", stat)));
    }
  }

 private:
  // Returns what to change if `bonus` has no effect wherever it lands, or else an empty text.
  [[nodiscard]] std::string_view get_no_op_advice(ObjectId bonus) const {
    const auto equals = [&](MemberId member, Value neutral) {
      const Value value = graph_.value(bonus, member);
      return value.kind() == neutral.kind() && value.get_payload() == neutral.get_payload() &&
             !context_.may_change(bonus, member);
    };
    const Value zero = Value::number({});
    if (!context_.get_descendants(bonus).empty()) return {};
    if (equals(member::bonus_when, zero)) return "its `when` is always false";
    const bool is_neutral =
        equals(member::resource_bonus_per_second, zero) ||
        (equals(member::stat_bonus_add, zero) && equals(member::stat_bonus_percent, zero) &&
         equals(member::stat_bonus_multiply, Value::number(Number::from_integer(1))) &&
         equals(member::stat_bonus_at_least, Value::null()) &&
         equals(member::stat_bonus_at_most, Value::null()));
    // A neutral bonus can still outrank others of its group, or mean something to the game.
    if (!is_neutral || !equals(member::bonus_group, Value::null()) ||
        context_.is_used_by_game(bonus) ||
        !std::ranges::all_of(graph_.members(bonus), [](MemberId id) { return is_builtin(id); })) {
      return {};
    }
    return graph_.is_a(bonus, builtin::stat_bonus)
               ? "give it `add`, `percent`, `multiply`, `at_least` or `at_most`"
               : "its `per_second` is 0";
  }

  bool is_read_by_formula(ObjectId bonus) {
    return std::ranges::any_of(graph_.linearization(bonus),
                               [&](ObjectId type) { return !terms_.get_terms(type).empty(); });
  }

  bool is_useful(ObjectId bonus) {
    return context_.any_referenced(bonus, member::stat_bonus_stat, [&](ObjectId stat) {
      const auto of_type = [&](ObjectId type) { return any_entity_has(type, stat); };
      if (context_.any_referenced(bonus, member::bonus_player_wide, of_type)) return true;
      if (!is_local(bonus) && !context_.may_change(bonus, member::bonus_player_wide)) return false;
      if (context_.may_change(bonus, member::bonus_scope)) return of_type(builtin::game_entity);
      const ObjectId scope = graph_.value(bonus, member::bonus_scope).as_object();
      if (graph_.is_a(scope, builtin::self)) return source_has(bonus, stat);
      return of_type(graph_.is_a(scope, builtin::contents) ? builtin::item : builtin::game_entity);
    });
  }

  // Tests whether the entities that can equip `item` have `stat`.
  HolderMatch match_equipment(ObjectId item, ObjectId stat) {
    HolderMatch result = HolderMatch::none;
    const bool may_match =
        context_.is_open(item) || entries_.any_equipping(item, [&](ObjectId, ObjectId inventory) {
          result = std::max(result, holders_.match_ability(inventory, stat));
          return result == HolderMatch::possible_match;
        });
    return may_match ? HolderMatch::possible_match : result;
  }

  [[nodiscard]] Diagnostic make_diagnostic(ObjectId bonus) const {
    const Span location = graph_.span(bonus);
    const std::string stat =
        quote_name(graph_, graph_.value(bonus, member::stat_bonus_stat).as_object(), location);
    Diagnostic found = make_warning(graph_, "useless-bonus", location,
                                    std::format("{} reaches nothing that has the stat {}",
                                                quote_name(graph_, bonus, location), stat),
                                    std::format("add {} to the `stats` of what it lands on", stat));
    if (!is_local(bonus)) {
      found.notes.push_back({"it lands only on the types in its `player_wide`"});
      return found;
    }
    context_.any_referrer(bonus, member::game_entity_boni, [&](ObjectId owner) {
      if (!graph_.is_a(owner, builtin::item)) return false;
      found.notes.push_back(
          {std::format("the `boni` of {} count on the item itself; a holder gets its `equip_boni` "
                       "and the `boni` of the InventoryItem",
                       quote_name(graph_, owner, location))});
      return true;
    });
    return found;
  }

  [[nodiscard]] bool is_local(ObjectId bonus) const {
    return graph_.value(bonus, member::bonus_player_wide).as_set().empty();
  }

  bool any_entity_has(ObjectId type, ObjectId stat) {
    // A mod with no entities at all is a library for others.
    return context_.get_descendants(builtin::game_entity).empty() ||
           holders_.any_entity_has(type, stat);
  }

  bool source_has(ObjectId bonus, ObjectId stat) {
    bool listed = false;
    bool unbound = false;  // a source could be on any entity
    const auto on_entity = [&](ObjectId entity) {
      listed = true;
      return holders_.entity_has(entity, stat);
    };
    const auto on_entry = [&](ObjectId entry) {
      listed = true;
      const HolderMatch holders = holders_.match_entry(entry, stat);
      unbound |= holders == HolderMatch::none && context_.get_descendants(entry).empty();
      return holders == HolderMatch::possible_match || context_.is_open(entry);
    };
    const auto on_equipment = [&](ObjectId item) {
      listed = true;
      const HolderMatch holders = match_equipment(item, stat);
      unbound |= holders == HolderMatch::none && context_.get_descendants(item).empty();
      return holders == HolderMatch::possible_match;
    };
    if (context_.any_referrer(bonus, member::game_entity_boni, on_entity) ||
        context_.any_referrer(bonus, member::item_equip_boni, on_equipment) ||
        context_.any_referrer(bonus, member::entry_boni, on_entry)) {
      return true;
    }
    if (!listed && (!context_.get_descendants(bonus).empty() ||
                    context_.is_referenced_in(bonus, member::bonus_group))) {
      return true;
    }
    // A bonus that nothing references is presumably granted by the game.
    unbound |= !listed || context_.is_referenced_in(bonus, member::grant_bonus) ||
               context_.is_used_by_game(bonus);
    return unbound && any_entity_has(builtin::game_entity, stat);
  }

  const LintContext& context_;
  const Graph& graph_;
  HolderSearch holders_;
  EntrySearch entries_;
  FormulaTerms terms_;
};

}  // namespace

void check_useless_bonus(const LintContext& context, Diagnostics& diagnostics) {
  BonusCheck check{context};
  for (const ObjectId bonus : context.get_descendants(builtin::bonus)) {
    if (context.is_subject(bonus)) check.check(bonus, diagnostics);
  }
  check.check_equip_stats(diagnostics);
}

}  // namespace reliquary::analysis
