#include <format>

#include "compiler/evaluate/cycles.hpp"
#include "compiler/evaluate/error_locator.hpp"
#include "compiler/evaluate/evaluate.hpp"
#include "graph/limits.hpp"

namespace reliquary::evaluate {
namespace {

using ObjectSpan = std::span<const ObjectId>;

void break_cycle(GraphBuilder& builder, ObjectSpan cycle) {
  const auto is_in_cycle = [&](ObjectId object) {
    return std::ranges::binary_search(cycle, object);
  };
  const auto parents = [&](ObjectId object) { return builder[object].parents; };
  // If a parent that a patch added is part of the cycle, report the error there.
  Span location =
      find_parent_span(builder, cycle[0], *std::ranges::find_if(parents(cycle[0]), is_in_cycle));
  for (const ObjectId object : cycle) {
    for (const Operation& operation : builder[object].operations) {
      if (operation.member || !is_in_cycle(operation.operand.as_object())) continue;
      location = builder.catalog().span(operation);
    }
  }
  builder
      .error("inheritance-cycle", location,
             "an object cannot inherit from itself, but " +
                 format_cycle(builder, cycle, "inherits from", parents))
      .label(cycle.size() == 1 ? "name another object as its parent, such as `Item`"
                               : "take one parent out of this cycle");
  for (const ObjectId object : cycle) {
    ObjectState& state = builder.edit(object);
    std::vector<ObjectId> rest{state.parents.begin(), state.parents.end()};
    std::erase_if(rest, is_in_cycle);
    state.parents = builder.arena().copy(rest);
    state.has_unresolved_parents = true;
  }
}

// Most objects have no children, and are left out of the topological sort.
std::vector<ObjectId> sort_parents_first(GraphBuilder& builder, ObjectSpan objects) {
  std::vector<bool> is_parent(builder.catalog().objects.size());
  for (const ObjectId object : objects) {
    for (const ObjectId parent : builder[object].parents) is_parent[parent.index] = true;
  }
  std::vector<Edge> edges;
  std::vector<bool> is_pending(is_parent.size());
  for (const ObjectId object : objects) {
    is_pending[object.index] = true;
    if (!is_parent[object.index]) continue;
    for (const ObjectId parent : builder[object].parents) edges.emplace_back(object, parent);
  }
  const TopologicalOrder sorted = sort_topologically(edges);
  for (const std::vector<ObjectId>& cycle : sorted.cycles) break_cycle(builder, cycle);
  std::vector<ObjectId> order;
  order.reserve(objects.size());
  const auto append = [&](ObjectId object) {
    if (is_pending[object.index]) order.push_back(object);
    is_pending[object.index] = false;
  };
  for (const ObjectId object : objects) {
    if (is_parent[object.index] && builder[object].parents.empty()) append(object);
  }
  std::ranges::for_each(sorted.order, append);
  std::ranges::for_each(objects, append);
  RELIQUARY_ASSERT(order.size() == objects.size());
  return order;
}

class Linearizer {
 public:
  explicit Linearizer(GraphBuilder& builder) : builder_{builder} {}

  void run(ObjectId object) {
    ObjectState& state = builder_.edit(object);
    for (const ObjectId parent : state.parents)
      state.has_unresolved_parents |= builder_[parent].has_unresolved_parents;
    ObjectSpan ancestors =
        state.parents.empty() ? ObjectSpan{} : builder_[state.parents[0]].linearization;
    if (state.parents.size() > limits::max_ancestors) {
      ancestors = state.parents;
    } else if (state.parents.size() > 1 &&
               builder_.try_consume_budget(state.parents.size() * state.parents.size() / 4,
                                           object)) {
      if (merge(state.parents))
        ancestors = merged_;
      else
        report_order(object, state);
    }
    if (ancestors.size() > limits::max_ancestors) report_depth(object, state);
    if (ancestors.size() > limits::max_ancestors ||
        !builder_.try_consume_budget(ancestors.size() / 4, object)) {
      state.has_unresolved_parents = true;
      ancestors = {};
    }
    const std::span<ObjectId> linearization =
        builder_.arena().make_array<ObjectId>(ancestors.size() + 1);
    linearization[0] = object;
    std::ranges::copy(ancestors, linearization.begin() + 1);
    state.linearization = linearization;
    compute_layout(object, state);
  }

 private:
  // The C3 merge: repeatedly takes the first head that is in no list's tail.
  bool merge(ObjectSpan parents) {
    in_tails_.resize(builder_.catalog().objects.size());
    lists_.clear();
    merged_.clear();
    for (const ObjectId parent : parents) lists_.push_back(builder_[parent].linearization);
    lists_.push_back(parents);
    for (const ObjectSpan list : lists_) {
      for (const ObjectId later : list.subspan(1)) ++in_tails_[later.index];
    }
    while (merged_.size() <= limits::max_ancestors) {
      const auto candidate = std::ranges::find_if(
          lists_, [&](ObjectSpan list) { return !list.empty() && in_tails_[list[0].index] == 0; });
      if (candidate == lists_.end()) break;
      merged_.push_back(candidate->front());
      for (ObjectSpan& list : lists_) {
        if (list.empty() || list[0] != merged_.back()) continue;
        list = list.subspan(1);
        if (!list.empty()) --in_tails_[list[0].index];
      }
    }
    std::erase_if(lists_, [](ObjectSpan list) { return list.empty(); });
    for (const ObjectSpan list : lists_) {
      for (const ObjectId left : list) in_tails_[left.index] = 0;
    }
    return lists_.empty() || merged_.size() > limits::max_ancestors;
  }

  void compute_layout(ObjectId object, ObjectState& state) {
    const ObjectSpan linearization = state.linearization;
    std::size_t index = find_shared_suffix_index(builder_, object);
    state.layout = index < linearization.size() ? builder_[linearization[index]].layout : nullptr;
    state.builtin_ancestors.reset();
    if (index < linearization.size())
      state.builtin_ancestors = builder_[linearization[index]].builtin_ancestors;
    while (index-- > 0) {
      const ObjectId owner = linearization[index];
      const ObjectInfo& info = builder_.catalog()[owner];
      if (builtin::is_builtin(owner)) state.builtin_ancestors.set(owner.index);
      if (info.member_count == 0 || !builder_.try_consume_budget(2, object)) continue;
      state.layout = builder_.arena().store(Layout{state.layout, owner, info.first_member,
                                                   info.member_count, count_slots(state.layout)});
    }
  }

  ErrorLocator make_locator(ObjectId object, ObjectSpan parents) {
    ErrorLocator locator{builder_, object};
    builder_.edit(object).linearization = {builder_.arena().store(object), 1};
    locator.set_fallback(find_parent_span(builder_, object, parents.back()))
        .add_parent_patches(object);
    for (const ObjectId parent : parents) locator.add_parent_patches(parent);
    return locator;
  }

  void report_depth(ObjectId object, const ObjectState& state) {
    if (state.has_unresolved_parents) return;
    make_locator(object, state.parents.first(1))
        .report("limit", std::format("{} has more ancestors than the limit of {}",
                                     builder_.name(object), limits::max_ancestors));
  }

  void report_order(ObjectId object, ObjectState& state) {
    if (std::exchange(state.has_unresolved_parents, true)) return;
    const ObjectSpan parents = state.parents;
    const std::string prefix =
        std::format("the parents of {} are in an impossible order", builder_.name(object));
    for (std::size_t later = 1; later < parents.size(); ++later) {
      for (const ObjectId earlier : parents.first(later)) {
        if (!builder_.data().is_a(parents[later], earlier)) continue;
        const bool added = later >= builder_.catalog().declaration(object).parents.count;
        make_locator(object, parents.first(later + 1))
            .report("parent-order",
                    std::format("{}: {} inherits from {}, so it must come before it", prefix,
                                builder_.name(parents[later]), builder_.name(earlier)))
            .label(added ? std::format("a patch adds it last, so it may not inherit from {}",
                                       builder_.name(earlier))
                         : std::format("put {} first, or leave out {}",
                                       builder_.name(parents[later]), builder_.name(earlier)));
        return;
      }
    }
    const ObjectId head = lists_[0][0];
    const ObjectSpan blocking_list = *std::ranges::find_if(lists_, [&](ObjectSpan list) {
      return std::find(list.begin() + 1, list.end(), head) != list.end();
    });
    make_locator(object, parents)
        .report("parent-order",
                std::format("{}: they disagree on whether {} or {} comes first", prefix,
                            builder_.name(head), builder_.name(blocking_list[0])))
        .label("list those two in the same order everywhere");
  }

  GraphBuilder& builder_;
  std::vector<ObjectSpan> lists_;
  std::vector<ObjectId> merged_;
  std::vector<std::uint16_t> in_tails_;  // by object
};

}  // namespace

Span find_parent_span(const GraphBuilder& builder, ObjectId object, ObjectId parent) {
  const GraphCatalog& catalog = builder.catalog();
  for (const Operation& operation : builder[object].operations) {
    if (!operation.member && operation.operand.as_object() == parent)
      return catalog.span(operation);
  }
  const ParsedFile& file = catalog.parsed(object);
  const auto tokens = get_slice(file.tokens, catalog.declaration(object).parents);
  for (const declarations::Token& token : tokens) {
    if (get_last_part(file.text(token)) == get_last_part(catalog[parent].name)) {
      return catalog.span(object, token.range);
    }
  }
  return tokens.empty() ? builder.graph().span(object) : catalog.span(object, tokens[0].range);
}

std::size_t find_shared_suffix_index(const GraphBuilder& builder, ObjectId object) {
  const ObjectSpan linearization = builder[object].linearization;
  std::size_t index = 1;
  while (index < linearization.size() &&
         builder[linearization[index]].linearization.size() != linearization.size() - index) {
    ++index;
  }
  return index;
}

std::vector<ObjectId> linearize(GraphBuilder& builder, ObjectSpan objects) {
  std::vector<ObjectId> order = sort_parents_first(builder, objects);
  Linearizer linearizer{builder};
  for (const ObjectId object : order) linearizer.run(object);
  return order;
}

}  // namespace reliquary::evaluate
