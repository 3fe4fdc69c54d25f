#pragma once

#include <algorithm>
#include <initializer_list>
#include <reliquary/builtin.hpp>
#include <reliquary/load.hpp>
#include <span>
#include <vector>

#include "analysis/collections.hpp"
#include "analysis/patches.hpp"
#include "analysis/syntax_trees.hpp"
#include "graph/adjacency_list.hpp"
#include "graph/key_spans.hpp"

namespace reliquary::analysis {

using builtin::is_builtin;

// Indexes that all lints share. Every reference in a deferred patch is assumed to be added to its
// target and the target's descendants, so the results hold for any combination of Techs: a
// reference that is absent here never occurs in a game.
class LintContext {
 public:
  LintContext(const LoadResult& loaded, const SyntaxTrees& trees);

  [[nodiscard]] const LoadResult& loaded() const { return loaded_; }
  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const SyntaxTrees& get_trees() const { return trees_; }
  [[nodiscard]] std::span<const DeferredChange> get_deferred_changes() const {
    return patches_.deferred;
  }
  [[nodiscard]] std::span<const PatchedMember> get_patched_members() const {
    return patches_.patched;
  }

  // Returns the descendants of `type` that are not built in, including abstract ones.
  [[nodiscard]] std::span<const ObjectId> get_descendants(ObjectId type) const {
    return descendants_[type];
  }
  // Returns whether nothing can be assumed about `object`: it is a mod's abstract base without a
  // concrete descendant, or a deferred patch changes its ancestors.
  [[nodiscard]] bool is_open(ObjectId object) const { return open_[object.index]; }
  // Returns whether `object` is concrete and in a requested mod.
  [[nodiscard]] bool is_subject(ObjectId object) const;
  [[nodiscard]] bool is_requested(Span span) const;
  // Returns whether a field that a mod declares references `object`. The game defines what that
  // means.
  [[nodiscard]] bool is_used_by_game(ObjectId object) const;

  // Returns the number of Budget steps that applying `tech` is worth.
  [[nodiscard]] std::size_t estimate_research_steps(ObjectId tech) const;

  // Returns the span of `element` in the operand of `step`, or else that of the member's name.
  [[nodiscard]] Span find_element_span(const EvaluationStep& step, ObjectId element) const;

  // Returns whether a deferred patch changes `member` of `object` or of an ancestor.
  [[nodiscard]] bool may_change(ObjectId object, MemberId member) const;
  [[nodiscard]] bool may_change_any(ObjectId object,
                                    std::initializer_list<MemberId> members) const {
    return std::ranges::any_of(members,
                               [&](MemberId member) { return may_change(object, member); });
  }
  [[nodiscard]] bool may_equip(ObjectId entry) const {
    return graph_.value(entry, builtin::member::entry_equips).as_bool() ||
           may_change(entry, builtin::member::entry_equips);
  }
  [[nodiscard]] bool may_be(ObjectId object, ObjectId type) const {
    return graph_.is_a(object, type) || is_open(object);
  }

  // Returns whether `test` holds for `type` or a descendant that is concrete or open.
  template <class Test>
  bool any_instance(ObjectId type, Test&& test) const {
    const auto test_instance = [&](ObjectId object) {
      return (!graph_.is_abstract(object) || is_open(object)) && test(object);
    };
    return test_instance(type) || std::ranges::any_of(get_descendants(type), test_instance);
  }

  // Returns whether `test` holds for an object that a deferred patch can add to `member` of
  // `object`.
  template <class Test>
  bool any_added(ObjectId object, MemberId member, Test&& test) const {
    for (const ObjectId base : graph_.linearization(object)) {
      for (const Link& addition : filter_by_member(additions_[base], member)) {
        if (test(addition.object)) return true;
      }
    }
    return false;
  }

  // Returns whether `test` holds for an object that `member` of `object` can reference.
  template <class Test>
  bool any_referenced(ObjectId object, MemberId member, Test&& test) const {
    return any_scalar(graph_.value(object, member),
                      [&](Value named) { return named.as_object() && test(named.as_object()); }) ||
           any_added(object, member, test);
  }

  // Returns whether `test` holds for an object whose `member` can reference `object`.
  template <class Test>
  bool any_referrer(ObjectId object, MemberId member, Test&& test) const {
    for (const Link& reference : filter_by_member(references_[object], member)) {
      if (test(reference.object)) return true;
      for (const Link& sharer : filter_by_member(sharers_[reference.object], member)) {
        if (test(sharer.object)) return true;
      }
    }
    for (const Link& recipient : filter_by_member(recipients_[object], member)) {
      if (test(recipient.object) || std::ranges::any_of(get_descendants(recipient.object), test))
        return true;
    }
    return false;
  }

  [[nodiscard]] bool is_referencing(ObjectId object, MemberId member) const {
    return any_referenced(object, member, [](ObjectId) { return true; });
  }
  [[nodiscard]] bool is_referenced_in(ObjectId object, MemberId member) const {
    return any_referrer(object, member, [](ObjectId) { return true; });
  }

  // Returns whether an entry or equipment can enable `ability`.
  [[nodiscard]] bool is_item_enabled(ObjectId ability) const {
    return is_referenced_in(ability, builtin::member::entry_enable_abilities) ||
           is_referenced_in(ability, builtin::member::item_equip_abilities);
  }

 private:
  struct Link {
    MemberId member;
    ObjectId object;
    auto operator<=>(const Link&) const = default;
  };

  static std::span<const Link> filter_by_member(std::span<const Link> links, MemberId member) {
    return {std::ranges::lower_bound(links, member, {}, &Link::member),
            std::ranges::upper_bound(links, member, {}, &Link::member)};
  }

  void index_descendants();
  void index_deferred_changes();
  void index_references();

  const LoadResult& loaded_;
  const Graph& graph_;
  const SyntaxTrees& trees_;
  Patches patches_;
  AdjacencyList<ObjectId> descendants_;
  std::vector<bool> open_;
  AdjacencyList<MemberId> changeable_;
  AdjacencyList<Link> additions_;   // the references in deferred patches, by target
  AdjacencyList<Link> recipients_;  // the same links, by referenced object
  AdjacencyList<Link> references_;
  // The descendants that share an object's long list, which is indexed only once.
  AdjacencyList<Link> sharers_;
  mutable graph::KeySpans key_spans_;
};

}  // namespace reliquary::analysis
