#include "compiler/evaluate/patcher.hpp"

#include <algorithm>
#include <format>

#include "graph/formula_compiler.hpp"
#include "graph/key_index.hpp"
#include "graph/limits.hpp"
#include "graph/operators.hpp"

namespace reliquary::evaluate {
namespace {

bool is_map(Value value) { return value.kind() == Value::Kind::map; }

bool has_fraction(Value value) {
  bool found = false;
  for_each_scalar(value, [&](Value part, bool is_key) {
    found |= !is_key && part.kind() == Value::Kind::number && !part.to_int();
  });
  return found;
}

// If every key of a `with` has its own operator, there is no plain `with` operation to receive new
// keys. Inserts one.
void insert_empty_with(std::vector<Operation>& operations, MemberId member) {
  const auto first = std::ranges::find_if(operations, [&](const Operation& operation) {
    return operation.member == member && is_map(operation.operand);
  });
  if (first == operations.end() || first->op < Operator::add || first->op > Operator::divide)
    return;
  Operation plain = *first;
  plain.op = Operator::with;
  plain.operand = Value::map({});
  plain.modification = nullptr;
  operations.insert(first, plain);
}

}  // namespace

void Patcher::apply(ObjectId patch) {
  std::vector<ObjectId> visited;
  apply_with_ancestors(patch, visited);
}

void Patcher::apply_with_ancestors(ObjectId patch, std::vector<ObjectId>& visited) {
  if (!catalog_[patch].target || std::ranges::contains(visited, patch)) return;
  visited.push_back(patch);
  for (const ObjectId parent : builder_[patch].parents) apply_with_ancestors(parent, visited);
  builder_.applied_patches.insert(patch);
  add_parents(patch);
  change_members(patch);
}

Patcher::Target& Patcher::edit(ObjectId object) {
  const auto [entry, is_new] = targets_.try_emplace(object);
  if (is_new) {
    const ObjectState& state = builder_[object];
    entry->second = {{state.operations.begin(), state.operations.end()},
                     {state.parents.begin(), state.parents.end()}};
  }
  return entry->second;
}

std::span<const Operation> Patcher::get_operations(ObjectId object) const {
  const auto target = targets_.find(object);
  return target == targets_.end() ? builder_[object].operations : target->second.operations;
}

void Patcher::add_parents(ObjectId patch) {
  const ObjectId id = catalog_[patch].target;
  for (const Operation& addition : builder_[patch].operations) {
    if (addition.member || addition.appended) continue;
    Target& target = edit(id);
    const ObjectId parent = addition.operand.as_object();
    if (target.parents.size() > limits::max_ancestors) return;
    if (std::ranges::contains(target.parents, parent)) continue;
    target.parents.insert(addition.in_front ? target.parents.begin() : target.parents.end(),
                          parent);
    target.operations.emplace_back(addition).appended = true;
  }
}

void Patcher::change_members(ObjectId patch) {
  const ObjectId target = catalog_[patch].target;
  const bool appends = !catalog_.language(patch).patches_are_data && !catalog_[target].is_patch;
  // A copy, since a patch can be its own target.
  const std::span<const Operation> current = get_operations(patch);
  for (const Operation& change : std::vector<Operation>{current.begin(), current.end()}) {
    if (!change.member) continue;
    if (appends)
      edit(target).operations.emplace_back(change).appended = true;
    else
      change_operand(target, change);
  }
}

void Patcher::change_operand(ObjectId target, const Operation& change) {
  std::vector<Operation>& operations = edit(target).operations;
  if (change.op == Operator::with && !catalog_.language(change.declaring_object).patches_are_data) {
    insert_empty_with(operations, change.member);
  }
  std::vector<Operation*> own;
  for (Operation& operation : operations) {
    if (operation.member == change.member && !operation.appended) own.push_back(&operation);
  }
  if (change.overrides > 0 ||
      (own.empty() && catalog_.language(change.declaring_object).patches_are_data)) {
    Operation replacement = change;
    if (change.overrides > 0) --replacement.overrides;
    if (own.empty()) return operations.push_back(replacement);
    replacement.modification = builder_.arena().store(Modification{*own.back(), change});
    const auto index = operations.begin() + (own.back() - operations.data());
    *index = replacement;
    operations.erase(
        std::remove_if(operations.begin(), index,
                       [&](const Operation& old) { return old.member == change.member; }),
        index);
  } else if (!own.empty()) {
    if (is_map(own.back()->operand) && own.size() > 1)
      change_entries(own, change);
    else
      modify_operand(*own.back(), change);
  } else if (!change.operand.is_error() && !builder_[target].has_skipped_members) {
    const std::string_view name = catalog_[change.member].field.name;
    builder_
        .error("bad-patch", catalog_.span(change),
               std::format("the patch {} does not change `{}`, so it has no operand to change",
                           builder_.name(target), name))
        .label("a patch on a patch names only members that its target changes")
        .note(std::format("{} is declared here", builder_.name(target)),
              builder_.graph().span(target));
  }
}

// A `with` is stored as one operation for each operator in it. Changes each key in the operation
// that contains it.
void Patcher::change_entries(std::span<Operation* const> operations, const Operation& change) {
  std::vector<MapEntry> rest{change.operand.as_map().begin(), change.operand.as_map().end()};
  const bool by_key = !rest.empty() && !is_assignment(change.op) && change.op != Operator::keep;
  const auto first = std::ranges::find_if(
      operations, [](const Operation* operation) { return is_map(operation->operand); });
  for (auto position = operations.end(); position-- != first;) {
    Operation part = change;
    if (by_key) {
      const KeyIndex key_index{(*position)->operand};
      const auto matching =
          std::stable_partition(rest.begin(), rest.end(), [&](const MapEntry& entry) {
            return position != first && key_index.find(entry.key) == KeyIndex::none;
          });
      if (matching == rest.end()) continue;
      part.operand = Value::map(builder_.arena().copy(std::vector<MapEntry>{matching, rest.end()}));
      rest.erase(matching, rest.end());
    } else if (is_assignment(change.op) && position != first) {
      part.operand = Value::map({});
    }
    modify_operand(**position, part);
  }
}

void Patcher::modify_operand(Operation& operation, const Operation& change) {
  if (!operation.operand.has_value()) return;
  const MemberType& type = catalog_[change.member].field.type;
  const bool takes_keys = type.shape == MemberType::Shape::map && !is_map(operation.operand) &&
                          !operation.operand.is_null();
  if (takes_keys && is_map(change.operand)) {
    return report_invalid_change(operation, change,
                                 "that is a list of keys, which has no values to change");
  }
  const bool fractions = catalog_.language(change.declaring_object).fractions_fit_int;
  const bool is_integer = type.element.kind == ScalarType::Kind::integer &&
                          !is_scaling(operation.op) &&
                          operation.operand.kind() != Value::Kind::number;
  if (is_integer && !fractions && !is_scaling(change.op) && has_fraction(change.operand)) {
    return report_invalid_change(operation, change,
                                 "that is an int, which takes only whole numbers");
  }
  if (!builder_.try_consume_budget(get_combination_cost(operation.operand, change),
                                   change.declaring_object))
    return;
  const Expected<Value> result =
      apply_operation(builder_.graph(), builder_.arena(), operation.operand, change, is_integer);
  if (!result) return report_invalid_change(operation, change, result.error());
  builder_.try_consume_budget(
      count_elements(*result) * 2 + result->as_text().size() / sizeof(Value),
      change.declaring_object);
  operation.modification = builder_.arena().store(Modification{operation, change});
  operation.operand = *result;
  if (result->is_null()) operation.op = Operator::set;
}

void Patcher::report_invalid_change(const Operation& operation, const Operation& change,
                                    std::string_view reason) {
  builder_
      .error(get_operation_error_code(reason), catalog_.operand_span(change),
             std::format("{} cannot change the operand that {} has for `{}`: {}",
                         builder_.name(change.declaring_object),
                         builder_.name(operation.declaring_object),
                         catalog_[change.member].field.name, reason))
      .note("the operand is here", catalog_.operand_span(operation));
}

std::vector<ObjectId> Patcher::finish() {
  std::vector<ObjectId> ids;
  for (const auto& [id, target] : targets_) {
    ObjectState& state = builder_.edit(id);
    state.operations = builder_.arena().copy(target.operations);
    state.parents = builder_.arena().copy(target.parents);
    ids.push_back(id);
  }
  targets_.clear();
  return ids;
}

}  // namespace reliquary::evaluate
