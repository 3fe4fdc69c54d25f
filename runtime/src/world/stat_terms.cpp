// Explains the value of a stat, term by term.

#include <map>

#include "state/boni.hpp"
#include "state/stats.hpp"
#include "world/world_data.hpp"

namespace reliquary {
namespace {

using state::EntityIndex, state::State;
using Sources = std::vector<BonusSource>;

// Sources that differ only in their stacks are added up.
void add_source(Sources& sources, const BonusSource& source) {
  const auto existing = std::ranges::find_if(sources, [&](const BonusSource& other) {
    return other.kind == source.kind && other.type == source.type && other.entity == source.entity;
  });
  if (existing == sources.end()) {
    sources.push_back(source);
  } else {
    existing->stacks += source.stacks;
  }
}

struct Candidate {
  Sources sources;
  bool is_received = false;
};

// Returns the boni on `stat` that reach the entity, whether or not they are in effect.
std::map<rules::BonusIndex, Candidate> collect_candidates(State& state, EntityIndex index,
                                                          ObjectId stat) {
  const rules::Rules& rules = state.get_rules(index);
  std::map<rules::BonusIndex, Candidate> candidates;
  const auto is_relevant = [&](const rules::BonusRules& bonus) {
    return bonus.stat == stat && is_recipient_type(state, index, bonus);
  };
  for_each_own_source(state, index, true, [&](rules::BonusIndex bonus, const BonusSource& source) {
    const rules::BonusRules& own = rules.get_bonus(bonus);
    if (own.scope.kind == rules::ScopeKind::self && is_relevant(own)) {
      add_source(candidates[bonus].sources, source);
    }
  });
  for (auto& [bonus, candidate] : candidates) {
    // Timers come last, in the order of their ids, which differs between processes.
    std::ranges::sort(
        std::ranges::find(candidate.sources, BonusSource::Kind::timer, &BonusSource::kind),
        candidate.sources.end(), {},
        [&](const BonusSource& timer) { return state.catalog->get_name(timer.type); });
  }
  for_each_received_source(state, index, [&](rules::BonusIndex bonus, const BonusSource& source) {
    if (!is_relevant(rules.get_bonus(bonus))) return;
    add_source(candidates[bonus].sources, source);
    candidates[bonus].is_received = true;
  });
  return candidates;
}

void add_bonus_terms(State& state, EntityIndex index, ObjectId stat, StatTerms& terms) {
  state::Evaluator evaluator{state};
  const state::StackList effective = collect_effective_boni(evaluator, index);
  for (auto& [bonus_index, candidate] : collect_candidates(state, index, stat)) {
    const rules::BonusRules& bonus = state.get_rules(index).get_bonus(bonus_index);
    const auto found = std::ranges::find(effective, bonus_index, &state::BonusStacks::bonus);
    const std::int64_t stacks = found != effective.end() ? found->count : 0;
    const state::EvaluatedTerm evaluated = evaluate_term(evaluator, index, {bonus_index, stacks});
    StatTerm term{bonus.type,
                  stacks,
                  Number::from_millionths(evaluated.add),
                  Number::from_millionths(evaluated.percent),
                  Number::from_millionths(evaluated.multiply),
                  std::move(candidate.sources)};
    if (bonus.at_least) term.at_least = Number::from_millionths(evaluated.at_least);
    if (bonus.at_most) term.at_most = Number::from_millionths(evaluated.at_most);
    if (found != effective.end()) {
      terms.terms.push_back(std::move(term));
      continue;
    }
    using enum StatTerm::Status;
    if (!candidate.is_received && !meets_requirements(state, index, bonus)) {
      term.status = requirement_unmet;
    } else {
      const bool holds = evaluator.evaluate(bonus.when, make_context(state, index)) != 0;
      term.status = holds ? outranked : condition_unmet;
    }
    terms.inactive_terms.push_back(std::move(term));
  }
}

void add_equipment_terms(State& state, EntityIndex index, ObjectId stat,
                         std::vector<StatTerm>& terms) {
  const state::HolderView<> holder{state, index};
  holder.for_each_stack([&](const state::Stack& stack) {
    for (const rules::EquipmentStat& equipment : holder.get_entry(stack).equipment_stats) {
      if (equipment.stat != stat) continue;
      const TypeId item = state.catalog->get_item_type(stack.item);
      auto term = std::ranges::find(terms, item, &StatTerm::bonus);
      if (term == terms.end()) {
        term = terms.insert(term, {.bonus = item,
                                   .add = Number::from_millionths(equipment.add),
                                   .multiply = Number::from_integer(1)});
      }
      term->stacks += stack.get_count();
      add_source(term->sources, {BonusSource::Kind::item, item, stack.get_count(),
                                 state.get_handle(stack.get_entity())});
    }
  });
}

}  // namespace

std::optional<StatTerms> World::stat_terms(Entity entity, TypeId stat) const {
  const std::optional<Number> value = get_stat(entity, stat);
  if (!value) return std::nullopt;
  State& state = data_->state;
  const rules::CompiledStat& compiled =
      state.get_type(entity.index).stats[find_stat_index(state, entity.index, stat) - 1];

  StatTerms terms{Number::from_millionths(compiled.base), *value};
  add_bonus_terms(state, entity.index, compiled.object, terms);
  add_equipment_terms(state, entity.index, compiled.object, terms.terms);
  std::ranges::sort(terms.terms, {}, [&](const StatTerm& term) { return name(term.bonus); });
  return terms;
}

}  // namespace reliquary
