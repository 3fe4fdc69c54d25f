#pragma once

#include <map>
#include <reliquary/graph.hpp>
#include <set>
#include <string>
#include <string_view>

#include "scenario/script.hpp"
#include "scenario/statement.hpp"

namespace reliquary::tools::scenario {

// Resolves a scenario's words to labels, and to objects in the scope of one mod.
class NameResolver {
 public:
  using Labels = std::map<std::string, Entity, std::less<>>;

  // If `mod` is invalid, names are looked up in every requested mod.
  NameResolver(Graph graph, ModId mod) : graph_{std::move(graph)}, mod_{mod} {}

  // Resolves `arguments[index]`; the preceding ones must be resolved. Throws ScenarioError for an
  // unknown name. `check_argument_kind` detects a label in place of an object, or the reverse.
  void resolve(Statement& statement, std::size_t index, const Graph& rules) const;

  void bind(std::string_view label, Entity entity);
  void unbind(std::string_view label);
  [[nodiscard]] const Labels& labels() const { return labels_; }
  // Throws ScenarioError if there is no such label.
  [[nodiscard]] Entity get_labeled_entity(std::string_view label) const;
  // Returns the alphabetically first label of `entity`, or an empty string.
  [[nodiscard]] std::string_view find_label(Entity entity) const;
  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] Expected<ObjectId> find(std::string_view name, ObjectId expected_type) const;
  // Returns the short name if it resolves to `object`, and otherwise the qualified name.
  [[nodiscard]] std::string_view get_shortest_name(ObjectId object) const;

 private:
  void resolve_word(Argument& argument, ObjectId expected_type) const;
  [[nodiscard]] ScenarioError make_unknown_label_error(std::string_view word) const;

  Graph graph_;
  ModId mod_;
  Labels labels_;
  std::set<std::pair<Entity, std::string>> by_entity_;
  mutable std::map<std::pair<std::string, ObjectId>, ObjectId>
      lookup_cache_;  // an uncached lookup can scan the graph
};

}  // namespace reliquary::tools::scenario
