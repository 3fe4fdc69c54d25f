#include "state/boni.hpp"

#include <algorithm>
#include <boost/container/flat_map.hpp>

#include "state/saturate.hpp"

namespace reliquary::state {
namespace {

using rules::ScopeKind;

void remove_stacks_if(StackList& list, auto predicate) {
  list.erase(std::remove_if(list.begin(), list.end(), predicate), list.end());
}

void sort_and_merge(StackList& list) {
  if (list.size() < 2) return;
  std::ranges::sort(list, {}, &BonusStacks::bonus);
  auto last = list.begin();
  for (auto next = last + 1; next != list.end(); ++next) {
    if (next->bonus == last->bonus) {
      last->count = saturating_add(last->count, next->count);
    } else {
      *++last = *next;
    }
  }
  list.erase(last + 1, list.end());
}

// Returns the entity's own stacks of the boni that satisfy `predicate` and their `requires`.
StackList collect_own_stacks(State& state, EntityIndex index, bool includes_summed,
                             auto predicate) {
  const Rules& rules = state.get_rules(index);
  StackList list;
  for_each_own_source(state, index, includes_summed,
                      [&](BonusIndex bonus, const BonusSource& source) {
                        if (!list.empty() && list.back().bonus == bonus) {
                          list.back().count += source.stacks;
                        } else if (predicate(rules.get_bonus(bonus))) {
                          list.push_back({bonus, source.stacks});
                        }
                      });
  sort_and_merge(list);
  remove_stacks_if(list, [&](BonusStacks stacks) {
    return !meets_requirements(state, index, rules.get_bonus(stacks.bonus));
  });
  return list;
}

// Returns the stacks that land on the entity, before `when`, of the boni that satisfy `predicate`.
StackList collect_candidates(State& state, EntityIndex index, bool includes_summed,
                             auto predicate) {
  const Rules& rules = state.get_rules(index);
  const auto is_selected = [&](const BonusRules& bonus) {
    return predicate(bonus) && is_recipient_type(state, index, bonus);
  };
  StackList list = collect_own_stacks(state, index, includes_summed, [&](const BonusRules& bonus) {
    return bonus.scope.kind == ScopeKind::self && is_selected(bonus);
  });
  // Many sources send the same few boni, so they are merged at once.
  for_each_received_source(state, index, [&](BonusIndex bonus, const BonusSource& source) {
    const auto position = std::ranges::lower_bound(list, bonus, {}, &BonusStacks::bonus);
    if (position != list.end() && position->bonus == bonus) {
      position->count = saturating_add(position->count, source.stacks);
    } else if (is_selected(rules.get_bonus(bonus))) {
      list.insert(position, {bonus, source.stacks});
    }
  });
  return list;
}

// Applies `when`, `max_stacks` and `group` to `list`, and keeps the boni that satisfy `predicate`.
// Of the others, it evaluates only those that can outrank one of these.
void select_effective(Evaluator& evaluator, EntityIndex index, StackList& list, auto predicate) {
  const Rules& rules = evaluator.state.get_rules(index);
  constexpr BonusIndex no_winner = 0xffff'ffff;
  boost::container::flat_map<ObjectId, BonusIndex, std::less<>,
                             boost::container::small_vector<std::pair<ObjectId, BonusIndex>, 8>>
      winners;
  for (const BonusStacks stacks : list) {
    const BonusRules& bonus = rules.get_bonus(stacks.bonus);
    if (bonus.group && predicate(bonus)) winners.try_emplace(bonus.group, no_winner);
  }
  const FormulaContext context = make_context(evaluator.state, index);
  remove_stacks_if(list, [&](BonusStacks stacks) {
    const BonusRules& bonus = rules.get_bonus(stacks.bonus);
    return !(bonus.group ? winners.contains(bonus.group) : predicate(bonus)) ||
           evaluator.evaluate(bonus.when, context) == 0;
  });
  for (BonusStacks& stacks : list) {
    const BonusRules& bonus = rules.get_bonus(stacks.bonus);
    stacks.count = std::min(stacks.count, bonus.max_stacks);
    if (!bonus.group) continue;
    BonusIndex& winner = winners.at(bonus.group);
    if (winner == no_winner || bonus.rank > rules.get_bonus(winner).rank) winner = stacks.bonus;
  }
  if (winners.empty()) return;
  remove_stacks_if(list, [&](BonusStacks stacks) {
    const BonusRules& bonus = rules.get_bonus(stacks.bonus);
    return bonus.group && (winners.at(bonus.group) != stacks.bonus || !predicate(bonus));
  });
}

StackList collect_boni(Evaluator& evaluator, EntityIndex index, bool includes_summed,
                       auto predicate) {
  StackList list =
      collect_candidates(evaluator.state, index, includes_summed,
                         [&](const BonusRules& bonus) { return bonus.group || predicate(bonus); });
  if (!list.empty()) select_effective(evaluator, index, list, predicate);
  return list;
}

bool can_contribute(const EntityHot& hot) {
  return (hot.type->can_contribute || hot.has_granted_boni) && !hot.is_dying;
}

}  // namespace

bool meets_requirements(State& state, EntityIndex index, const BonusRules& bonus) {
  return std::ranges::all_of(bonus.required, [&](ObjectId entry_type) {
    const HolderView<> holder{state, index};
    const Graph& graph = state.get_rules(index).graph();
    bool is_live = false;
    holder.for_each_stack([&](const Stack& stack) {
      const admission::TableView& table = holder.get_inventory(stack.inventory).table;
      is_live = is_live || graph.is_a(table.classes[stack.item_class].entry, entry_type);
    });
    return is_live;
  });
}

bool is_recipient_type(const State& state, EntityIndex index, const BonusRules& bonus) {
  return bonus.recipient_types.empty() ||
         std::ranges::any_of(bonus.recipient_types, [&](ObjectId type) {
           return state.get_rules(index).graph().is_a(state.get_type(index).object, type);
         });
}

StackList collect_effective_boni(Evaluator& evaluator, EntityIndex index) {
  return collect_boni(evaluator, index, true, [](const BonusRules&) { return true; });
}

StackList collect_boni_of_type(Evaluator& evaluator, EntityIndex index, ObjectId type) {
  const State& state = evaluator.state;
  return collect_boni(evaluator, index, true, [&](const BonusRules& bonus) {
    return state.get_rules(index).graph().is_a(state.get_info(bonus.type).object, type);
  });
}

StackList collect_unsummed_boni(Evaluator& evaluator, EntityIndex index, ObjectId stat) {
  return collect_boni(evaluator, index, false,
                      [&](const BonusRules& bonus) { return bonus.stat == stat; });
}

Features collect_formula_reads(State& state, EntityIndex index) {
  const Rules& rules = state.get_rules(index);
  Features reads;
  for_each_own_source(state, index, false, [&](BonusIndex bonus, const BonusSource&) {
    const BonusRules& own = rules.get_bonus(bonus);
    if (own.scope.kind == ScopeKind::self) reads |= own.features;
  });
  for_each_received_source(state, index, [&](BonusIndex bonus, const BonusSource&) {
    reads |= rules.get_bonus(bonus).features;
  });
  return reads;
}

EmissionList compute_emissions(State& state, EntityIndex index) {
  const EntityHot& hot = state.hot[index];
  EmissionList emissions;
  if (!can_contribute(hot)) return emissions;
  const auto is_emitted = [&](const BonusRules& bonus) {
    const ScopeKind scope = bonus.scope.kind;
    return hot.is_carried ? scope == ScopeKind::carrier || scope == ScopeKind::contents
                          : scope != ScopeKind::self;
  };
  for (const auto [bonus, count] : collect_own_stacks(state, index, false, is_emitted)) {
    const rules::Scope scope = state.get_rules(index).get_bonus(bonus).scope;
    emissions.push_back({bonus, hot.owner, scope.kind, scope.object, count});
  }
  return emissions;
}

// Resource boni have the scope Self, and share a group only with each other.
IncomeList compute_income(State& state, EntityIndex index, bool& is_dynamic) {
  const EntityHot& hot = state.hot[index];
  IncomeList income;
  if (hot.is_carried || !can_contribute(hot)) return income;
  const Rules& rules = state.get_rules(index);
  const auto is_income = [](const BonusRules& bonus) { return static_cast<bool>(bonus.resource); };
  StackList list = collect_own_stacks(state, index, false, is_income);
  if (list.empty()) return income;
  is_dynamic = std::ranges::any_of(list, [&](BonusStacks stacks) {
    return rules.get_bonus(stacks.bonus).features.has(Features::reads_any);
  });

  Evaluator evaluator{state};
  select_effective(evaluator, index, list, is_income);
  for (const auto [bonus, count] : list) {
    const std::int64_t per_second =
        evaluator.evaluate(rules.get_bonus(bonus).per_second, make_context(state, index));
    income.push_back({bonus, hot.owner, per_second, count});
  }
  return income;
}

}  // namespace reliquary::state
