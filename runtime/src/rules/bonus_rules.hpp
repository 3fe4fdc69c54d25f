#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "rules/features.hpp"
#include "rules/scope.hpp"

namespace reliquary::rules {

struct BonusRules {
  TypeId type;
  ObjectId stat;
  TypeId resource;
  ObjectId group;
  Scope scope;
  Features features;
  std::int64_t max_stacks = 0;
  std::int64_t rank = 0;
  Expression when;
  Expression add;
  Expression percent;
  Expression multiply{Number::scale};
  Expression per_second;
  std::optional<Expression> at_least;
  std::optional<Expression> at_most;
  std::vector<ObjectId> required;
  std::vector<ObjectId> recipient_types;  // `player_wide`; if empty, any type
  Dependencies dependencies;

  // Returns whether it is income, or lands on another entity than its source.
  [[nodiscard]] bool is_contribution() const { return resource || scope.kind != ScopeKind::self; }
  // Returns whether each stack only adds a constant to one stat, independent of all other state.
  [[nodiscard]] bool is_linear() const;
};

[[nodiscard]] std::shared_ptr<const BonusRules> compile_bonus(const Graph& graph,
                                                              const Catalog& catalog, TypeId type);

// By BonusIndex. Research shares the elements that it does not patch.
using BonusTable = std::vector<std::shared_ptr<const BonusRules>>;

// The sums of linear boni for one stat.
struct LinearTerms {
  std::int64_t add = 0;
  std::int64_t percent = 0;
};

// Returns whether `term_count` terms like `value`, each with `max_stack_count` stacks, can be
// summed in 64 bits.
[[nodiscard]] bool is_summable(std::int64_t value, std::int64_t max_stack_count,
                               std::size_t term_count);

// The boni of an entity or of an entry. Linear ones are summed at compile time, so computing a stat
// visits only the others.
struct BonusList {
  BonusList() = default;
  BonusList(const std::vector<BonusIndex>& boni, const BonusTable& table,
            std::int64_t max_stack_count);

  std::vector<BonusIndex> summed;
  std::vector<BonusIndex> unsummed;
  bool has_contributions = false;
  bool has_requirements = false;
};

}  // namespace reliquary::rules
