#pragma once

#include <optional>
#include <reliquary/formula.hpp>
#include <span>

#include "analysis/lint_context.hpp"

namespace reliquary::analysis {

// The terms of all formulas, including those that Techs assign. It is built on first use.
class FormulaTerms {
 public:
  explicit FormulaTerms(const LintContext& context) : context_{context} {}

  // Returns the distinct terms whose first argument is `object`.
  std::span<const FormulaTerm> get_terms(ObjectId object);

 private:
  const LintContext& context_;
  std::optional<AdjacencyList<FormulaTerm>> by_object_;
};

}  // namespace reliquary::analysis
