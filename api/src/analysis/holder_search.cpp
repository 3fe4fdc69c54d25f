#include "analysis/holder_search.hpp"

#include <utility>

namespace reliquary::analysis {

namespace {

namespace member = builtin::member;

bool mark_visited(std::vector<std::uint32_t>& visits, ObjectId object, std::uint32_t search) {
  return std::exchange(visits[object.index], search) != search;
}

}  // namespace

HolderSearch::HolderSearch(const LintContext& context)
    : context_{context},
      budget_{context.graph()},
      outer_visits_(context.graph().object_count()),
      inner_visits_(outer_visits_.size()) {}

HolderMatch HolderSearch::match_entry(ObjectId entry, ObjectId trait) {
  if (budget_.is_exhausted_by_step()) return HolderMatch::possible_match;
  HolderMatch result = HolderMatch::none;
  context_.any_referrer(entry, member::inventory_allowed_items, [&](ObjectId inventory) {
    result = std::max(result, match_ability(inventory, trait));
    return result == HolderMatch::possible_match;
  });
  return result;
}

bool HolderSearch::entity_has(ObjectId entity, ObjectId trait) {
  ++inner_search_;
  return has(entity, trait);
}

bool HolderSearch::any_entity_has(ObjectId type, ObjectId stat) {
  auto [known, is_new] = by_type_.try_emplace(make_pair_key(type, stat));
  if (is_new) {
    const auto has_stat = [&](ObjectId entity) { return has(entity, stat); };
    known->second = has_stat(type) || std::ranges::any_of(context_.get_descendants(type), has_stat);
  }
  return known->second;
}

HolderMatch HolderSearch::match_ability(ObjectId ability, ObjectId trait) {
  if (budget_.is_exhausted_by_step()) return HolderMatch::possible_match;
  auto [known, is_new] = by_ability_.try_emplace(make_pair_key(ability, trait));
  if (is_new) {
    ++inner_search_;
    known->second = search_holders(ability, [&](ObjectId entity) { return has(entity, trait); });
  }
  return known->second;
}

HolderMatch HolderSearch::search_holders(ObjectId ability,
                                         const std::function<bool(ObjectId)>& test) {
  ++outer_search_;
  HolderMatch result = HolderMatch::none;
  const auto try_entity = [&](ObjectId entity) {
    result = HolderMatch::no_match;
    return budget_.is_exhausted_by_step() || test(entity);
  };
  const auto try_enabler = [&](ObjectId entry) {
    return context_.any_referrer(entry, member::inventory_allowed_items, [&](ObjectId outer) {
      if (mark_visited(outer_visits_, outer, outer_search_)) outer_stack_.push_back(outer);
      return budget_.is_exhausted_by_step();
    });
  };
  outer_stack_ = {ability};
  while (!outer_stack_.empty()) {
    const ObjectId next = outer_stack_.back();
    outer_stack_.pop_back();
    if (context_.is_open(next) || context_.is_referenced_in(next, member::item_equip_abilities) ||
        context_.any_referrer(next, member::game_entity_abilities, try_entity) ||
        context_.any_referrer(next, member::entry_enable_abilities, try_enabler)) {
      return HolderMatch::possible_match;
    }
  }
  return result;
}

bool HolderSearch::has(ObjectId entity, ObjectId trait) {
  if (budget_.is_exhausted_by_step() || context_.is_open(entity)) return true;
  if (!context_.graph().is_a(trait, builtin::stat)) return can_gain_ability(entity, trait);
  return context_.any_referenced(entity, member::game_entity_stats, [&](ObjectId stat) {
    return stat == trait || budget_.is_exhausted_by_step();
  });
}

bool HolderSearch::can_gain_ability(ObjectId entity, ObjectId type) {
  const auto try_ability = [&](ObjectId ability) {
    if (!mark_visited(inner_visits_, ability, inner_search_)) return budget_.is_exhausted_by_step();
    if (context_.may_be(ability, builtin::inventory)) inner_stack_.push_back(ability);
    return context_.may_be(ability, type) || budget_.is_exhausted_by_step();
  };
  const auto try_entry = [&](ObjectId entry) {
    return budget_.is_exhausted_by_step() || may_equip_ability(entry, type) ||
           context_.any_referenced(entry, member::entry_enable_abilities, try_ability);
  };
  inner_stack_.clear();
  if (context_.any_referenced(entity, member::game_entity_abilities, try_ability)) return true;
  while (!inner_stack_.empty()) {
    const ObjectId inventory = inner_stack_.back();
    inner_stack_.pop_back();
    if (context_.any_referenced(inventory, member::inventory_allowed_items, try_entry)) return true;
  }
  return false;
}

bool HolderSearch::may_equip_ability(ObjectId entry, ObjectId type) {
  if (!context_.may_equip(entry)) return false;
  auto [known, is_new] = item_types_by_ability_.try_emplace(type);
  std::unordered_set<ObjectId>& item_types = known->second;
  const auto add_item = [&](ObjectId item) {
    if (!item_types.contains(item)) item_types.insert_range(context_.graph().linearization(item));
    return budget_.is_exhausted_by_step();
  };
  if (is_new) {
    context_.any_instance(type, [&](ObjectId ability) {
      return budget_.is_exhausted_by_step() ||
             context_.any_referrer(ability, member::item_equip_abilities, add_item);
    });
  }
  return context_.any_referenced(entry, member::entry_item, [&](ObjectId item) {
    return is_exhausted() || context_.is_open(item) || item_types.contains(item);
  });
}

std::vector<InheritedFinding> find_unavailable_abilities(const LintContext& context,
                                                         MemberId member) {
  HolderSearch holders{context};
  InheritedFindings findings{context, member};
  for (const ObjectId entry : context.get_descendants(builtin::inventory_item)) {
    // With incomplete results, a base's list could be reported wrongly.
    if (holders.is_exhausted()) return {};
    const Value abilities = context.graph().value(entry, member);
    for (std::size_t index = 0; index < count_elements(abilities); ++index) {
      if (!abilities.as_map().empty() && abilities.as_map()[index].value.get_payload() == 0)
        continue;
      const ObjectId ability = get_key(abilities, index).as_object();
      const HolderMatch result = holders.match_entry(entry, ability);
      if (result != HolderMatch::none)
        findings.add(entry, ability, result == HolderMatch::possible_match);
    }
  }
  return findings.collect();
}

}  // namespace reliquary::analysis
