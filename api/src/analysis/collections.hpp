#pragma once

#include <algorithm>
#include <cstdint>
#include <reliquary/graph.hpp>
#include <string_view>
#include <utility>
#include <vector>

#include "graph/adjacency_list.hpp"
#include "graph/key_index.hpp"

// Helpers that treat sets and maps alike: a set's elements are its keys.
namespace reliquary::analysis {

using graph::AdjacencyList;
using graph::count_elements;
using graph::get_key;

[[nodiscard]] inline bool is_collection(Value value) {
  return value.kind() == Value::Kind::set || value.kind() == Value::Kind::map;
}

// Returns whether two collections have the same storage, as an unchanged inherited one has.
[[nodiscard]] inline bool is_shared(Value a, Value b) {
  return count_elements(a) == count_elements(b) && a.as_set().data() == b.as_set().data() &&
         a.as_map().data() == b.as_map().data();
}

// Returns the farthest ancestor whose collection `object` shares, or else `object`.
[[nodiscard]] ObjectId find_origin(const Graph& graph, ObjectId object, MemberId member);

// Returns whether `test` holds for a scalar itself, an element of a set, or a key or value of a
// map.
template <class Test>
bool any_scalar(Value value, Test&& test) {
  if (!is_collection(value)) return test(value);
  for (const Value& element : value.as_set()) {
    if (test(element)) return true;
  }
  for (const MapEntry& entry : value.as_map()) {
    if (test(entry.key) || test(entry.value)) return true;
  }
  return false;
}

template <class Visit>
void for_each_object(Value value, Visit&& visit) {
  any_scalar(value, [&](Value scalar) {
    if (const ObjectId object = scalar.as_object()) visit(object);
    return false;
  });
}

[[nodiscard]] inline std::uint64_t make_pair_key(ObjectId a, ObjectId b) {
  return std::uint64_t{a.index} << 32 | b.index;
}

// Returns whether the value of a `formula` member is a constant other than 0.
[[nodiscard]] inline bool is_always_true(Value condition) { return condition.get_payload() != 0; }

// A total order on the keys of one collection.
using SortKey = std::pair<std::int64_t, std::string_view>;
[[nodiscard]] SortKey make_sort_key(Value key);

// A sorted copy of a collection, for repeated lookups.
class SortedKeys {
 public:
  explicit SortedKeys(Value collection);

  // Returns a map's value, a set's element itself, or an unset value if `key` is absent.
  [[nodiscard]] Value operator[](Value key) const;
  [[nodiscard]] bool contains(Value key) const { return (*this)[key].has_value(); }

 private:
  std::vector<std::pair<SortKey, Value>> sorted_;
};

// Returns the keys of `from` that `in` lacks.
[[nodiscard]] std::vector<Value> find_missing_keys(Value from, Value in);

// Visits an object's members whose type satisfies a predicate, without listing all its members.
class MemberFilter {
 public:
  MemberFilter(const Graph& graph, bool (*predicate)(const MemberType&));

  template <class Visit>
  void for_each(const Graph& graph, ObjectId object, Visit&& visit) const {
    for (const ObjectId ancestor : graph.linearization(object)) {
      for (const MemberId member : by_owner_[ancestor]) visit(member);
    }
  }

 private:
  AdjacencyList<MemberId> by_owner_;
};

[[nodiscard]] bool contains_kind(const MemberType& type, ScalarType::Kind kind);

}  // namespace reliquary::analysis
