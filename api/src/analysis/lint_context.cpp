#include "analysis/lint_context.hpp"

namespace reliquary::analysis {

LintContext::LintContext(const LoadResult& loaded, const SyntaxTrees& trees)
    : loaded_{loaded}, graph_{loaded.graph()}, trees_{trees}, patches_{find_patches(graph_)} {
  index_descendants();
  index_deferred_changes();
  index_references();
}

void LintContext::index_descendants() {
  const std::size_t count = graph_.object_count();
  open_.assign(builtin::object_count, false);
  open_.resize(count, true);
  AdjacencyList<ObjectId>::Pairs descendants;
  descendants.reserve(4 * count);
  for (ObjectId object{builtin::object_count}; object.index < count; ++object.index) {
    const bool concrete = !graph_.is_abstract(object);
    for (const ObjectId base : graph_.linearization(object)) {
      if (concrete) open_[base.index] = false;
      if (base != object) descendants.emplace_back(base, object);
    }
  }
  descendants_ = {count, descendants};

  for (const ObjectId object : patches_.deferred_targets) {
    if (is_open(object)) continue;
    open_[object.index] = true;
    for (const ObjectId descendant : descendants_[object]) open_[descendant.index] = true;
  }
  for (const ObjectId parent : patches_.deferred_parents) open_[parent.index] = true;
}

void LintContext::index_deferred_changes() {
  AdjacencyList<MemberId>::Pairs changeable;
  AdjacencyList<Link>::Pairs additions;
  AdjacencyList<Link>::Pairs recipients;
  for (const DeferredChange& change : patches_.deferred) {
    changeable.emplace_back(change.target, change.member);
    for (const EvaluationStep& step : change.trace.steps) {
      if (is_removal(step)) continue;
      for_each_object(step.operand, [&](ObjectId named) {
        additions.emplace_back(change.target, Link{change.member, named});
        recipients.emplace_back(named, Link{change.member, change.target});
      });
    }
  }
  changeable_ = {graph_.object_count(), changeable};
  additions_ = {graph_.object_count(), additions};
  recipients_ = {graph_.object_count(), recipients};
}

void LintContext::index_references() {
  constexpr std::size_t min_shared_size = 8;
  const std::size_t count = graph_.object_count();
  const MemberFilter links{
      graph_, [](const MemberType& type) { return contains_kind(type, ScalarType::Kind::object); }};
  AdjacencyList<Link>::Pairs references;
  AdjacencyList<Link>::Pairs sharers;
  references.reserve(2 * count);
  for (ObjectId object{0}; object.index < count; ++object.index) {
    links.for_each(graph_, object, [&](MemberId member) {
      const Value value = graph_.value(object, member);
      const ObjectId from =
          count_elements(value) < min_shared_size ? object : find_origin(graph_, object, member);
      if (from != object) {
        sharers.emplace_back(from, Link{member, object});
        return;
      }
      for_each_object(
          value, [&](ObjectId named) { references.emplace_back(named, Link{member, object}); });
    });
  }
  references_ = {count, references};
  sharers_ = {count, sharers};
}

Span LintContext::find_element_span(const EvaluationStep& step, ObjectId element) const {
  const graph::GraphCatalog& catalog = *graph_.data().catalog;
  for (const graph::Operation& operation : graph_.data()[step.object].operations) {
    for (const graph::Operation* version = &operation;; version = &version->modification->before) {
      const graph::Operation& written =
          version->modification ? version->modification->change : *version;
      if (catalog.operand_span(written) == step.operand_span) {
        if (const auto span = key_spans_.find(catalog, written, Value::object(element)))
          return *span;
      }
      if (!version->modification) break;
    }
  }
  return step.span;
}

std::size_t LintContext::estimate_research_steps(ObjectId tech) const {
  constexpr std::size_t steps_per_patch = 100;
  constexpr std::size_t steps_per_descendant = 4;
  std::size_t steps = 0;
  for_each_object(graph_.value(tech, builtin::member::tech_patches), [&](ObjectId patch) {
    if (const ObjectId target = graph_.patch_target(patch))
      steps += steps_per_patch + steps_per_descendant * get_descendants(target).size();
  });
  return steps;
}

bool LintContext::may_change(ObjectId object, MemberId member) const {
  return std::ranges::any_of(graph_.linearization(object), [&](ObjectId base) {
    return std::ranges::binary_search(changeable_[base], member);
  });
}

bool LintContext::is_subject(ObjectId object) const {
  return !graph_.is_abstract(object) && graph_.mods()[graph_.mod(object).index].requested;
}

bool LintContext::is_requested(Span span) const {
  return graph_.mods()[graph_.file(span.file).mod.index].requested;
}

bool LintContext::is_used_by_game(ObjectId object) const {
  // Links are sorted by member, and built-in members have the lowest ids.
  const auto has_mod_field = [](std::span<const Link> links) {
    return !links.empty() && !is_builtin(links.back().member);
  };
  return has_mod_field(references_[object]) || has_mod_field(recipients_[object]);
}

}  // namespace reliquary::analysis
