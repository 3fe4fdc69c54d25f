#include "rules/bonus_rules.hpp"

#include <limits>

namespace reliquary::rules {
namespace {

constexpr std::int64_t uncapped = std::numeric_limits<std::int64_t>::max();

Features get_scope_features(ScopeKind scope) {
  if (scope == ScopeKind::carrier) return {Features::carrier_scope};
  if (scope == ScopeKind::contents) return {Features::contents_scope};
  if (scope == ScopeKind::link) return {Features::link_scope};
  return {scope == ScopeKind::allied || scope == ScopeKind::hostile ? Features::team_scope : 0};
}

Features get_term_features(const FormulaTerm& term) {
  using Kind = FormulaTerm::Kind;
  const bool is_carrier = term.subject == FormulaTerm::Subject::carrier;
  Features features{Features::reads_any};
  if (is_carrier) features |= {Features::reads_carrier};
  if (term.kind == Kind::amount || term.kind == Kind::durability) {
    features |= {Features::reads_amounts};
  }
  if (term.kind == Kind::total) {
    features |= {Features::reads_total | (is_carrier ? Features::reads_carrier_total : 0)};
  }
  return features;
}

}  // namespace

bool BonusRules::is_linear() const {
  return multiply.is_constant(Number::scale) && when.is_always_true() && features == Features{} &&
         !at_least && !at_most && max_stacks == uncapped && !group && required.empty() &&
         recipient_types.empty() && !is_contribution();
}

std::shared_ptr<const BonusRules> compile_bonus(const Graph& graph, const Catalog& catalog,
                                                TypeId type) {
  GraphReader reader{graph, catalog};
  const ObjectId object = catalog[type].object;
  auto bonus = std::make_shared<BonusRules>();
  const auto read_expression = [&](MemberId member) {
    const Expression expression = reader.read_expression(object, member);
    if (expression.formula == nullptr) return expression;
    for (const FormulaTerm& term : expression.formula->terms()) {
      bonus->features |= get_term_features(term);
    }
    return expression;
  };
  const auto read_bound = [&](MemberId member) {
    return reader.read_value(object, member).is_null() ? std::nullopt
                                                       : std::optional{read_expression(member)};
  };

  bonus->type = type;
  bonus->group = reader.read_value(object, member::bonus_group).as_object();
  bonus->max_stacks = get_int_or(reader.read_value(object, member::bonus_max_stacks), uncapped);
  bonus->rank = reader.read_value(object, member::bonus_rank).as_int();
  bonus->required = reader.read_objects(object, member::bonus_requires);
  bonus->recipient_types = reader.read_objects(object, member::bonus_player_wide);
  bonus->when = read_expression(member::bonus_when);
  bonus->scope = compile_scope(reader, get_bonus_scope(graph, object));
  bonus->features |= get_scope_features(bonus->scope.kind);
  if (reader.is_a(object, builtin::stat_bonus)) {
    bonus->stat = reader.read_value(object, member::stat_bonus_stat).as_object();
    bonus->add = read_expression(member::stat_bonus_add);
    bonus->percent = read_expression(member::stat_bonus_percent);
    bonus->multiply = read_expression(member::stat_bonus_multiply);
    bonus->at_least = read_bound(member::stat_bonus_at_least);
    bonus->at_most = read_bound(member::stat_bonus_at_most);
  }
  if (reader.is_a(object, builtin::resource_bonus)) {
    bonus->resource = reader.read_type(object, member::resource_bonus_resource);
    bonus->per_second = read_expression(member::resource_bonus_per_second);
  }
  bonus->dependencies = reader.take_dependencies();
  return bonus;
}

bool is_summable(std::int64_t value, std::int64_t max_stack_count, std::size_t term_count) {
  // The boni and equipment of an entity's 64 inventories can each sum to this without overflow.
  constexpr std::int64_t max_sum = std::int64_t{1} << 55;
  const std::int64_t bound = max_sum / std::max<std::int64_t>(1, max_stack_count) /
                             std::max<std::int64_t>(1, static_cast<std::int64_t>(term_count));
  return -bound <= value && value <= bound;
}

BonusList::BonusList(const std::vector<BonusIndex>& boni, const BonusTable& table,
                     std::int64_t max_stack_count) {
  for (const BonusIndex index : boni) {
    const BonusRules& bonus = *table[index];
    const bool is_summed = bonus.is_linear() &&
                           is_summable(bonus.add.constant, max_stack_count, boni.size()) &&
                           is_summable(bonus.percent.constant, max_stack_count, boni.size());
    (is_summed ? summed : unsummed).push_back(index);
    has_contributions |= bonus.is_contribution();
    has_requirements |= !bonus.required.empty();
  }
}

}  // namespace reliquary::rules
