#include "mods/order.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <format>
#include <reliquary/assert.hpp>
#include <set>

namespace reliquary::mods {
namespace {

// An edge from a mod to one that must load before it.
struct OrderEdge {
  std::size_t target = 0;  // index into the mods
  SourceRange range{};     // of the target's name in the manifest
  bool is_required = false;
};
using OrderEdges = std::vector<std::vector<OrderEdge>>;  // by source index

const std::string& get_mod_name(const FoundMod& mod) { return mod.manifest.name; }

const FoundMod* find_mod(const std::vector<FoundMod>& mods, const std::string& name) {
  const auto mod = std::ranges::lower_bound(mods, name, {}, get_mod_name);
  return mod != mods.end() && mod->manifest.name == name ? &*mod : nullptr;
}

void check_versions(FoundMod& mod, const std::vector<FoundMod>& mods) {
  for (const auto& dependency : mod.manifest.required) {
    const FoundMod* other = find_mod(mods, dependency.name);
    if (other == nullptr || !other->manifest.version ||
        dependency.constraint.is_satisfied_by(*other->manifest.version))
      continue;
    mod.make_reporter()
        .error(dependency.constraint_range,
               {"wrong-version",
                std::format("`{}` requires `{}` in version {}, but it has version {}",
                            mod.manifest.name, dependency.name,
                            support::truncate_text(dependency.constraint.text),
                            format_version(*other->manifest.version)),
                "install a matching version, or relax this constraint"})
        .notes.push_back({other->manifest.version_range.end == 0 ? "it states no `version`"
                                                                 : "its version is stated here",
                          other->locate(other->manifest.version_range)});
  }
}

void check_incompatibilities(FoundMod& mod, const std::vector<FoundMod>& mods) {
  for (const auto& conflict : mod.manifest.incompatible) {
    const FoundMod* other = find_mod(mods, conflict.name);
    if (other == nullptr) continue;
    const auto names_this_mod = [&](const auto& entry) { return entry.name == mod.manifest.name; };
    // A mutual conflict is reported once.
    if (other < &mod && std::ranges::any_of(other->manifest.incompatible, names_this_mod)) continue;
    mod.make_reporter()
        .error(conflict.range,
               {"incompatible-mods",
                std::format("`{}` is incompatible with `{}`", mod.manifest.name, conflict.name),
                "load only one of the two"})
        .notes.push_back({"that mod is here", other->locate(other->manifest.name_range)});
  }
}

OrderEdges collect_edges(const std::vector<FoundMod>& mods) {
  OrderEdges edges(mods.size());
  for (std::size_t i = 0; i < mods.size(); ++i) {
    for (const bool is_required : {true, false}) {
      for (const auto& entry : is_required ? mods[i].manifest.required : mods[i].manifest.after) {
        if (const FoundMod* other = find_mod(mods, entry.name))
          edges[i].push_back(
              {static_cast<std::size_t>(other - mods.data()), entry.range, is_required});
      }
    }
  }
  return edges;
}

// Reports each strongly connected component once, at its first mod by name, and removes its edges.
void break_cycles(std::vector<FoundMod>& mods, OrderEdges& edges) {
  boost::adjacency_list<> graph{mods.size()};
  for (std::size_t i = 0; i < mods.size(); ++i) {
    for (const OrderEdge& edge : edges[i]) boost::add_edge(i, edge.target, graph);
  }
  std::vector<std::size_t> components(mods.size());
  boost::strong_components(graph, components.data());
  std::vector<FoundMod*> first_by_component(mods.size());
  for (std::size_t i = 0; i < mods.size(); ++i) {
    const auto is_in_cycle = [&](const OrderEdge& edge) {
      return components[edge.target] == components[i];
    };
    const auto edge = std::ranges::find_if(edges[i], is_in_cycle);
    if (edge == edges[i].end()) continue;
    std::string step = std::format("`{}` {} `{}`", mods[i].manifest.name,
                                   edge->is_required ? "requires" : "loads after",
                                   mods[edge->target].manifest.name);
    if (FoundMod*& first = first_by_component[components[i]]; first == nullptr) {
      first = &mods[i];
      first->make_reporter().error(
          edge->range, {"mod-cycle", step + ", which closes a cycle in which no mod can load first",
                        "remove one of these dependencies"});
    } else {
      first->manifest.diagnostics.back().notes.push_back(
          {std::move(step), mods[i].locate(edge->range)});
    }
    mods[i].manifest.incomplete = true;
    std::erase_if(edges[i], is_in_cycle);
  }
}

}  // namespace

std::vector<FoundMod> sort_by_load_order(std::vector<FoundMod> mods) {
  RELIQUARY_ASSERT(std::ranges::is_sorted(mods, {}, get_mod_name));
  if (mods.empty()) return mods;
  for (FoundMod& mod : mods) {
    check_versions(mod, mods);
    check_incompatibilities(mod, mods);
  }
  OrderEdges edges = collect_edges(mods);
  break_cycles(mods, edges);

  // Kahn's algorithm, which takes the first by name of the mods that are ready.
  std::vector<std::vector<std::size_t>> dependents(mods.size());
  std::vector<std::size_t> pending_counts(mods.size());
  std::set<std::size_t> ready;
  for (std::size_t i = 0; i < mods.size(); ++i) {
    for (const OrderEdge& edge : edges[i]) dependents[edge.target].push_back(i);
    pending_counts[i] = edges[i].size();
    if (edges[i].empty()) ready.insert(i);
  }
  std::vector<FoundMod> ordered;
  while (!ready.empty()) {
    const std::size_t next = ready.extract(ready.begin()).value();
    ordered.push_back(std::move(mods[next]));
    for (const std::size_t dependent : dependents[next]) {
      if (--pending_counts[dependent] == 0) ready.insert(dependent);
    }
  }
  RELIQUARY_ASSERT(ordered.size() == mods.size());
  return ordered;
}

}  // namespace reliquary::mods
