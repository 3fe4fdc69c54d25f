#pragma once

#include <utility>
#include <vector>

#include "analysis/budget.hpp"
#include "analysis/lint_context.hpp"

namespace reliquary::analysis {

struct InheritedFinding {
  ObjectId object;            // the first object for which the value is invalid
  ObjectId declaring_object;  // `object` or the ancestor whose statement gives the value
  ObjectId key;
  Span location;
};

// Collects the results of a check on one member. A statement is reported once, and only if it is
// valid for none of the objects that inherit it.
class InheritedFindings {
 public:
  InheritedFindings(const LintContext& context, MemberId member)
      : context_{context}, member_{member}, budget_{context.graph()} {}

  // `key` is an element or key of the member's value, or an invalid id if the member is a scalar.
  void add(ObjectId object, ObjectId key, bool is_valid) {
    if (!budget_.is_exhausted_by_step()) (is_valid ? valid_ : invalid_).emplace_back(object, key);
  }
  // Many objects can share one long list. Once the budget is exhausted, nothing is reported.
  [[nodiscard]] bool is_exhausted() const { return budget_.is_exhausted(); }
  [[nodiscard]] std::vector<InheritedFinding> collect() const;

 private:
  const LintContext& context_;
  MemberId member_;
  Budget budget_;
  std::vector<std::pair<ObjectId, ObjectId>> valid_;
  std::vector<std::pair<ObjectId, ObjectId>> invalid_;
};

}  // namespace reliquary::analysis
