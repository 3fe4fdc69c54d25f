#include "common/lookup.hpp"

#include <algorithm>
#include <format>
#include <reliquary/builtin.hpp>

namespace reliquary::tools {
namespace {

Error make_ambiguity_error(const Graph& graph, std::string_view name, ObjectId first,
                           ObjectId second) {
  return {std::format("`{}` could be `{}` or `{}`; give the full name", name, graph.name(first),
                      graph.name(second))};
}

}  // namespace

std::string_view get_local_name(const Graph& graph, ObjectId object) {
  ObjectId outermost = object;
  while (const ObjectId outer = graph.get_enclosing_object(outermost)) outermost = outer;
  return graph.name(object).substr(graph.name(outermost).rfind('.') + 1);
}

Expected<ObjectId> find_in_mod(const Graph& graph, std::string_view name, ModId mod,
                               ObjectId expected_type) {
  Expected<ObjectId> resolved = graph.resolve_name_in_mod(name, mod, expected_type);
  if (resolved && !builtin::is_builtin(*resolved)) return resolved;
  // An object in a nyan namespace also wins over a built-in one, if it has the expected type.
  ObjectId local;
  for (ObjectId object{builtin::object_count}; object.index < graph.object_count();
       ++object.index) {
    if (!graph.name(object).ends_with(name) || graph.mod(object) != mod ||
        get_local_name(graph, object) != name)
      continue;
    if (resolved && expected_type && !graph.is_a(object, expected_type)) continue;
    if (local) return make_ambiguity_error(graph, name, local, object);
    local = object;
  }
  if (local) return local;
  return resolved;
}

Expected<ObjectId> find_object(const Graph& graph, std::string_view name, ObjectId expected_type) {
  if (const ObjectId object = graph.find_object(name)) return object;
  std::vector<ObjectId> result;
  std::string error;
  for (std::uint32_t mod = 0; mod < graph.mods().size(); ++mod) {
    if (!graph.mods()[mod].requested) continue;
    const Expected<ObjectId> object = find_in_mod(graph, name, ModId{mod}, expected_type);
    if (!object) {
      // The longest message is the one with a suggestion.
      if (object.error().size() > error.size()) error = object.error();
    } else if (!std::ranges::contains(result, *object)) {
      result.push_back(*object);
    }
  }
  if (result.size() > 1)
    std::erase_if(result, [](ObjectId object) { return builtin::is_builtin(object); });
  if (result.size() == 1) return result[0];
  if (result.empty()) {
    return Error{error.empty() ? std::format("there is no object `{}`", name) : error};
  }
  return make_ambiguity_error(graph, name, result[0], result[1]);
}

}  // namespace reliquary::tools
