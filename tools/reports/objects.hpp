#pragma once

#include <map>
#include <reliquary/builtin.hpp>
#include <reliquary/graph.hpp>
#include <vector>

namespace reliquary::tools::reports {

inline std::vector<ObjectId> list_objects(const Graph& graph) {
  std::vector<ObjectId> objects(graph.object_count());
  for (std::uint32_t index = 0; index < objects.size(); ++index) objects[index] = ObjectId{index};
  return objects;
}

// Returns the elements of the set, or the keys of the map, in `member` of `object`.
inline std::vector<ObjectId> list_referenced_objects(const Graph& graph, ObjectId object,
                                                     MemberId member) {
  const Value value = graph.value(object, member);
  std::vector<ObjectId> objects;
  for (const Value& element : value.as_set()) objects.push_back(element.as_object());
  for (const MapEntry& entry : value.as_map()) objects.push_back(entry.key.as_object());
  return objects;
}

// Returns the last entry of `inventory` for each item, which overrides earlier ones.
inline std::map<ObjectId, ObjectId> get_entries_by_item(const Graph& graph, ObjectId inventory) {
  namespace member = builtin::member;
  std::map<ObjectId, ObjectId> entries;
  for (const ObjectId entry :
       list_referenced_objects(graph, inventory, member::inventory_allowed_items)) {
    entries[graph.value(entry, member::entry_item).as_object()] = entry;
  }
  return entries;
}

inline bool is_concrete(const Graph& graph, ObjectId object, ObjectId type) {
  return graph.is_a(object, type) && !graph.is_abstract(object);
}

inline bool is_requested(const Graph& graph, ObjectId object) {
  return graph.mods()[graph.mod(object).index].requested;
}

}  // namespace reliquary::tools::reports
