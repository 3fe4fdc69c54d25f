#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "analysis/budget.hpp"
#include "analysis/lint_context.hpp"

namespace reliquary::analysis {

// The net amount of each good: an item type, a Resource or a Pool. Amounts affect only warnings, so
// they need not be exact.
using Goods = std::map<ObjectId, double>;

// One way to make an Exchange or a use, which a player can repeat at will.
struct Conversion {
  // Invalid for a substitution, which converts an item to the abstract key of a `takes`.
  ObjectId ability{};
  ObjectId item{};  // the subject `item` of the ability's formulas, if the result depends on it
  Goods goods{};
  bool is_source = false;   // it yields a good that it does not take, and consumes nothing
  bool is_average = false;  // `goods` is the expected value of a RandomEffect
};

// Returns the conversions of `abilities` under the rules of `graph`, which is the graph of
// `context` or derived from it. Omits an ability with a `limit` or a cooldown, and one whose
// condition or cost depends on the state of the game. The result is incomplete if `budget` is
// exhausted.
[[nodiscard]] std::vector<Conversion> find_conversions(const LintContext& context,
                                                       const Graph& graph,
                                                       std::span<const ObjectId> abilities,
                                                       Budget& budget);

// Returns whether a use or firing with the optional Cooldown `cooldown` can be repeated at once.
[[nodiscard]] bool is_instant(const Graph& graph, Value cooldown);

struct CycleStep {
  const Conversion* conversion;
  double count;
};

// Returns conversions that together lose no good and increase the sum of `get_gain`, or an empty
// vector if there are none. The steps are in the order of `conversions`.
[[nodiscard]] std::vector<CycleStep> find_gaining_cycle(
    std::span<const Conversion* const> conversions,
    const std::function<double(const Conversion&)>& get_gain, Budget& budget);

}  // namespace reliquary::analysis
