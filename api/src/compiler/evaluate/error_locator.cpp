#include "compiler/evaluate/error_locator.hpp"

#include <format>
#include <ranges>

#include "graph/members.hpp"
#include "graph/text.hpp"

namespace reliquary::evaluate {

// Calls `visit` for the operations on `member` of `object`, last first, until it returns false.
template <class Visit>
void ErrorLocator::visit_operations(ObjectId object, MemberId member, Visit visit) const {
  for (const ObjectId owner : builder_[object].linearization) {
    const std::span<const Operation> operations = builder_[owner].operations;
    for (const auto& operation : std::views::reverse(operations)) {
      if (operation.member == member && !visit(owner, operation)) return;
    }
  }
}

void ErrorLocator::add_inherited_candidate(ObjectId object, ObjectId owner,
                                           const Operation& operation, Span location) {
  add_candidate(owner, operation, location);
  add_inheritance_path(object, owner);
}

void ErrorLocator::add_candidate(ObjectId owner, const Operation& operation, Span location) {
  const GraphCatalog& catalog = builder_.catalog();
  const Operation& cause = operation.modification ? operation.modification->change : operation;
  if (!catalog[cause.declaring_object].is_patch) return;
  const std::tuple rank{builder_.applied_patches.contains(cause.declaring_object) ||
                            builder_.applied_patches.contains(operation.declaring_object),
                        catalog[cause.declaring_object].mod, owner == object_};
  Candidate candidate{cause.declaring_object,
                      operation.modification ? catalog.span(cause) : location};
  if (!primary_.patch || rank > rank_) {
    std::swap(primary_, candidate);
    rank_ = rank;
  }
  if (!secondary_.patch && candidate.patch != primary_.patch) secondary_ = candidate;
}

ErrorLocator& ErrorLocator::members(std::initializer_list<MemberId> members, Value key) {
  // Use the nearest ancestor that sets one of the members, if it inherits from all the others that
  // do.
  const std::span<const ObjectId> linearization = builder_[object_].linearization;
  const auto get_position = [&](ObjectId owner) { return std::ranges::find(linearization, owner); };
  std::vector<std::pair<ObjectId, const Operation*>> last_operations;
  for (const MemberId member : members) {
    visit_operations(object_, member, [&](ObjectId owner, const Operation& operation) {
      if (!builtin::is_builtin(operation.declaring_object))
        last_operations.emplace_back(owner, &operation);
      return false;
    });
  }
  if (!last_operations.empty() && !object_span_.file) {
    const auto [owner, operation] = *std::ranges::min_element(
        last_operations, {}, [&](const auto& last) { return get_position(last.first); });
    bool inherits_all = true;
    for (const auto& last : last_operations)
      inherits_all &= builder_.data().is_a(owner, last.first);
    if (inherits_all)
      object_span_ =
          builder_.find_key_span(*operation, key).value_or(builder_.catalog().span(*operation));
  }
  return add_patches_on(object_, members);
}

ErrorLocator& ErrorLocator::key(MemberId member, Value key) {
  visit_operations(object_, member, [&](ObjectId owner, const Operation& operation) {
    const std::optional<Span> location = builder_.find_key_span(operation, key);
    if (!location) return !is_assignment(operation.op);
    add_inherited_candidate(object_, owner, operation, *location);
    if (!object_span_.file) object_span_ = *location;
    return false;
  });
  return *this;
}

ErrorLocator& ErrorLocator::step(ObjectId owner, const Operation& operation, Span location) {
  // Steps from two parents can fail in combination although each succeeds alone.
  if (owner == object_) object_span_ = location;
  bool reached = false;
  visit_operations(object_, operation.member, [&](ObjectId ancestor, const Operation& earlier) {
    reached |= &earlier == &operation;
    if (reached)
      add_inherited_candidate(object_, ancestor, earlier,
                              &earlier == &operation ? location : builder_.catalog().span(earlier));
    return !reached || !is_assignment(earlier.op);
  });
  return *this;
}

ErrorLocator& ErrorLocator::add_patches_on(ObjectId other,
                                           std::initializer_list<MemberId> members) {
  for (const MemberId member : members) {
    visit_operations(other, member, [&](ObjectId owner, const Operation& operation) {
      add_inherited_candidate(other, owner, operation, builder_.catalog().span(operation));
      return !is_assignment(operation.op);
    });
  }
  return *this;
}

ErrorLocator& ErrorLocator::add_parent_patches(ObjectId other) {
  visit_operations(other, MemberId{}, [&](ObjectId owner, const Operation& operation) {
    add_candidate(owner, operation, builder_.catalog().span(operation));
    return true;
  });
  return *this;
}

ErrorLocator& ErrorLocator::add_inheritance_path(ObjectId other, ObjectId ancestor) {
  const GraphData& graph = builder_.data();
  const std::pair path{other, ancestor};
  if (other == ancestor || std::exchange(last_path_, path) == path ||
      !graph.is_a(other, ancestor) || is_written_ancestor(graph, other, ancestor)) {
    return *this;
  }
  visit_operations(other, MemberId{}, [&](ObjectId owner, const Operation& operation) {
    if (graph.is_a(operation.operand.as_object(), ancestor)) {
      add_candidate(owner, operation, builder_.catalog().span(operation));
    }
    return true;
  });
  return *this;
}

ErrorLocator& ErrorLocator::set_fallback(Span span) {
  if (!object_span_.file) object_span_ = span;
  return *this;
}

DiagnosticBuilder ErrorLocator::report(std::string_view code, std::string message) {
  const Graph& graph = builder_.graph();
  set_fallback(graph.span(object_));
  const bool at_patch = primary_.patch && (object_span_ == primary_.span ||
                                           rank_ > std::tuple{false, graph.mod(object_), false});
  const DiagnosticBuilder diagnostic =
      builder_.error(code, at_patch ? primary_.span : object_span_, std::move(message));
  if (at_patch) {
    diagnostic.note(std::format("the patch {} breaks {}", quote_code(graph.name(primary_.patch)),
                                quote_code(graph.name(object_))),
                    object_span_ == primary_.span ? graph.span(object_) : object_span_);
  }
  for (const Candidate& candidate : {at_patch ? Candidate{} : primary_, secondary_}) {
    if (!candidate.patch) continue;
    diagnostic.note(std::format("the patch {} contributes to this error",
                                quote_code(graph.name(candidate.patch))),
                    candidate.span);
  }
  return diagnostic;
}

}  // namespace reliquary::evaluate
