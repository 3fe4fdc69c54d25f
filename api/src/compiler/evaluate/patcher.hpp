#pragma once

#include <map>
#include <span>
#include <vector>

#include "compiler/evaluate/graph_builder.hpp"

namespace reliquary::evaluate {

// Merges patches into the operations and parents of their targets. Computes no values.
class Patcher {
 public:
  explicit Patcher(GraphBuilder& builder) : builder_{builder}, catalog_{builder.catalog()} {}

  // Applies the patches that `patch` inherits from, then `patch`.
  void apply(ObjectId patch);
  void add_parents(ObjectId patch);
  void change_members(ObjectId patch);
  // Writes the changes to the builder, and returns their targets in ascending order.
  std::vector<ObjectId> finish();

 private:
  struct Target {
    std::vector<Operation> operations;
    std::vector<ObjectId> parents;
  };

  Target& edit(ObjectId object);
  [[nodiscard]] std::span<const Operation> get_operations(ObjectId object) const;
  void apply_with_ancestors(ObjectId patch, std::vector<ObjectId>& visited);
  void change_operand(ObjectId target, const Operation& change);
  void change_entries(std::span<Operation* const> operations, const Operation& change);
  void modify_operand(Operation& operation, const Operation& change);
  void report_invalid_change(const Operation& operation, const Operation& change,
                             std::string_view reason);

  GraphBuilder& builder_;
  const GraphCatalog& catalog_;
  std::map<ObjectId, Target> targets_;
};

}  // namespace reliquary::evaluate
