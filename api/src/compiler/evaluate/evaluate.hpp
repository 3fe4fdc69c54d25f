#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "compiler/evaluate/graph_builder.hpp"

// The stages that a load runs on all objects, and Graph::apply on those that a patch affects.
namespace reliquary::evaluate {

// Computes the linearizations and layouts of `objects`, and returns them with parents first.
std::vector<ObjectId> linearize(GraphBuilder& builder, std::span<const ObjectId> objects);

// Returns the span where `object` names `parent`, or else that of its first parent.
[[nodiscard]] Span find_parent_span(const GraphBuilder& builder, ObjectId object, ObjectId parent);

// Returns the index of the longest proper suffix of the object's linearization that is an
// ancestor's whole linearization.
[[nodiscard]] std::size_t find_shared_suffix_index(const GraphBuilder& builder, ObjectId object);

// Returns "A `verb` B, which `verb` A". `cycle` is ascending, and `next` returns an object's
// successors.
template <class Next>
std::string format_cycle(const GraphBuilder& builder, std::span<const ObjectId> cycle,
                         std::string_view verb, Next next) {
  constexpr std::size_t max_shown = 8;
  std::vector<ObjectId> seen;
  std::string text{builder.name(cycle[0])};
  for (ObjectId current = cycle[0]; !std::ranges::contains(seen, current);) {
    if (seen.size() == max_shown) return text + ", and so on";
    text.append(seen.empty() ? " " : ", which ").append(verb).append(" ");
    seen.push_back(current);
    const auto& successors = next(current);
    current = *std::ranges::find_if(successors, [&](ObjectId successor) {
      return std::ranges::binary_search(cycle, successor);
    });
    text += builder.name(current);
  }
  return text;
}

// Computes the values of `objects`, in which parents must precede children.
void evaluate_values(GraphBuilder& builder, std::span<const ObjectId> objects);

// Checks the rules that apply to single objects.
void check_rules(GraphBuilder& builder, std::span<const ObjectId> objects);
// Checks the rules that apply to all objects together.
void check_totals(GraphBuilder& builder);
// Checks the rules for inventories, and for entities that have them.
void check_containers(GraphBuilder& builder, std::span<const ObjectId> objects);
// Checks that the entities among `objects` have the slots that their starting items reserve.
void check_reservations(GraphBuilder& builder, std::span<const ObjectId> objects);

// Returns whether `object` contributes the same dependencies between stats and boni to both graphs.
[[nodiscard]] bool has_same_dependencies(const GraphData& before, const GraphData& after,
                                         ObjectId object);
// Checks that the evaluation of each stat and bonus ends, within the limit on its depth.
void check_formula_dependencies(GraphBuilder& builder);
// Checks that each effect that runs other effects ends, within the limits on depth and count.
void check_effect_nesting(GraphBuilder& builder);

}  // namespace reliquary::evaluate
