#include <algorithm>
#include <format>
#include <map>
#include <vector>

#include "compiler/evaluate/cycles.hpp"
#include "compiler/evaluate/error_locator.hpp"
#include "compiler/evaluate/evaluate.hpp"
#include "graph/limits.hpp"
#include "graph/text.hpp"

namespace reliquary::evaluate {
namespace {

constexpr MemberId listed_effects = builtin::member::effect_list_effects;
constexpr MemberId weighted_effects = builtin::member::random_effect_weights;

// What one run of an effect on one recipient can lead to.
struct EffectSize {
  std::size_t depth = 0;
  std::size_t count = 0;
};

std::vector<ObjectId> get_nested_effects(const GraphData& graph, ObjectId effect) {
  std::vector<ObjectId> nested;
  for (const Value& listed : graph.value(effect, listed_effects).as_set())
    nested.push_back(listed.as_object());
  for (const MapEntry& entry : graph.value(effect, weighted_effects).as_map())
    nested.push_back(entry.key.as_object());
  return nested;
}

void report_effect_cycle(GraphBuilder& builder, std::span<const ObjectId> cycle) {
  ErrorLocator locator{builder, cycle[0]};
  locator.members({listed_effects, weighted_effects});
  for (const ObjectId effect : cycle)
    locator.add_patches_on(effect, {listed_effects, weighted_effects});
  const auto next = [&](ObjectId effect) { return get_nested_effects(builder.data(), effect); };
  locator
      .report("effect-cycle",
              "effects run each other in a cycle: " + format_cycle(builder, cycle, "runs", next))
      .label("to repeat an effect, use a Trigger with `every`");
}

EffectSize compute_effect_size(const GraphData& graph, ObjectId effect,
                               std::map<ObjectId, EffectSize>& sizes) {
  EffectSize size;
  // A RandomEffect runs only one of its effects.
  for (const MapEntry& entry : graph.value(effect, weighted_effects).as_map()) {
    const EffectSize& nested = sizes[entry.key.as_object()];
    size = {std::max(size.depth, nested.depth + 1), std::max(size.count, nested.count + 1)};
  }
  for (const Value& listed : graph.value(effect, listed_effects).as_set()) {
    const EffectSize& nested = sizes[listed.as_object()];
    size = {std::max(size.depth, nested.depth + 1), size.count + nested.count + 1};
  }
  return size;
}

}  // namespace

void check_effect_nesting(GraphBuilder& builder) {
  if (!builder.catalog().has_nested_effects) return;
  const GraphData& graph = builder.data();
  std::vector<Edge> edges;
  for (ObjectId id{builtin::object_count}; id.index < builder.catalog().objects.size();
       ++id.index) {
    if (!graph.is_a(id, builtin::effect) || graph[id].abstract) continue;
    const std::vector<ObjectId> nested_effects = get_nested_effects(graph, id);
    if (!builder.try_consume_budget(nested_effects.size() * 8, id)) return;
    for (const ObjectId nested : nested_effects) edges.emplace_back(id, nested);
  }
  const TopologicalOrder sorted = sort_topologically(edges);
  for (const std::vector<ObjectId>& cycle : sorted.cycles) report_effect_cycle(builder, cycle);
  if (!sorted.cycles.empty()) return;

  std::map<ObjectId, EffectSize> sizes;
  for (const ObjectId effect : sorted.order) {
    if (graph[effect].abstract) continue;
    const EffectSize size = compute_effect_size(graph, effect, sizes);
    sizes[effect] = size;
    const bool is_too_deep = size.depth > limits::max_effect_depth;
    if (!is_too_deep && size.count <= limits::max_nested_effects) continue;
    ErrorLocator{builder, effect}
        .members({listed_effects, weighted_effects})
        .report("limit", std::format("{} {} the limit of {} effects", builder.name(effect),
                                     is_too_deep ? "nests deeper than" : "runs more than",
                                     format_thousands(is_too_deep ? limits::max_effect_depth
                                                                  : limits::max_nested_effects)))
        .label("the effects that its effects run count too");
    return;
  }
}

}  // namespace reliquary::evaluate
