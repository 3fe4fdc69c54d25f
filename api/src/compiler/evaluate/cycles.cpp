#include "compiler/evaluate/cycles.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

namespace reliquary::evaluate {

std::vector<std::size_t> find_components(std::size_t vertex_count,
                                         const std::vector<IndexEdge>& edges) {
  // Tarjan's algorithm numbers a component after its successors. Boost's implementation is
  // iterative.
  const boost::compressed_sparse_row_graph<> graph{boost::edges_are_unsorted_multi_pass,
                                                   edges.begin(), edges.end(), vertex_count};
  std::vector<std::size_t> components(vertex_count);
  boost::strong_components(graph, boost::make_iterator_property_map(
                                      components.begin(), get(boost::vertex_index, graph)));
  return components;
}

TopologicalOrder sort_topologically(const std::vector<Edge>& edges) {
  if (edges.empty()) return {};
  std::vector<ObjectId> objects;
  for (const auto& [from, to] : edges) objects.insert(objects.end(), {from, to});
  std::ranges::sort(objects);
  objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
  const auto vertex = [&](ObjectId object) {
    return static_cast<std::size_t>(std::ranges::lower_bound(objects, object) - objects.begin());
  };
  std::vector<IndexEdge> pairs;
  pairs.reserve(edges.size());
  for (const auto& [from, to] : edges) pairs.emplace_back(vertex(from), vertex(to));

  const std::vector<std::size_t> component = find_components(objects.size(), pairs);
  std::vector<std::vector<ObjectId>> members(std::ranges::max(component) + 1);
  for (std::size_t index = 0; index < objects.size(); ++index)
    members[component[index]].push_back(objects[index]);
  std::vector<bool> cyclic(members.size());
  for (const auto& [from, to] : pairs) {
    if (component[from] == component[to]) cyclic[component[from]] = true;
  }

  TopologicalOrder sorted;
  for (std::size_t index = 0; index < members.size(); ++index) {
    sorted.order.insert(sorted.order.end(), members[index].begin(), members[index].end());
    if (cyclic[index]) sorted.cycles.push_back(std::move(members[index]));
  }
  return sorted;
}

}  // namespace reliquary::evaluate
