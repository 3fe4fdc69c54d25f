#include "analysis/collections.hpp"

namespace reliquary::analysis {

ObjectId find_origin(const Graph& graph, ObjectId object, MemberId member) {
  const Value value = graph.value(object, member);
  if (count_elements(value) == 0) return object;
  for (const ObjectId parent : graph.parents(object)) {
    if (is_shared(value, graph.value(parent, member))) return find_origin(graph, parent, member);
  }
  return object;
}

SortKey make_sort_key(Value key) {
  switch (key.kind()) {
    case Value::Kind::object:
      return {key.as_object().index, {}};
    case Value::Kind::infinity:
      return {key.as_infinity(), "inf"};
    case Value::Kind::file:
      return {key.file_mod().index, key.as_text()};
    default:
      return {key.get_payload(), key.as_text()};
  }
}

SortedKeys::SortedKeys(Value collection) {
  sorted_.reserve(count_elements(collection));
  for (const Value& element : collection.as_set())
    sorted_.emplace_back(make_sort_key(element), element);
  for (const auto& [key, value] : collection.as_map())
    sorted_.emplace_back(make_sort_key(key), value);
  std::sort(sorted_.begin(), sorted_.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
}

Value SortedKeys::operator[](Value key) const {
  const SortKey sort_key = make_sort_key(key);
  const auto found = std::partition_point(
      sorted_.begin(), sorted_.end(), [&](const auto& entry) { return entry.first < sort_key; });
  return found != sorted_.end() && found->first == sort_key ? found->second : Value{};
}

std::vector<Value> find_missing_keys(Value from, Value in) {
  if (is_shared(from, in)) return {};
  // Usually one collection is a prefix of the other.
  const std::size_t count = count_elements(from);
  const std::size_t common = std::min(count, count_elements(in));
  std::size_t index = 0;
  while (index < common && get_key(from, index) == get_key(in, index)) ++index;

  std::vector<Value> missing;
  if (index == count) return missing;
  const SortedKeys present{index == count_elements(in) ? Value{} : in};
  for (; index < count; ++index) {
    if (!present.contains(get_key(from, index))) missing.push_back(get_key(from, index));
  }
  return missing;
}

MemberFilter::MemberFilter(const Graph& graph, bool (*predicate)(const MemberType&)) {
  AdjacencyList<MemberId>::Pairs pairs;
  for (std::uint32_t index = 0; index < graph.member_count(); ++index) {
    const Field& field = graph.field(MemberId{index});
    if (predicate(field.type)) pairs.emplace_back(field.owner, MemberId{index});
  }
  by_owner_ = {graph.object_count(), pairs};
}

bool contains_kind(const MemberType& type, ScalarType::Kind kind) {
  return type.element.kind == kind ||
         (type.shape == MemberType::Shape::map && type.key.kind == kind);
}

}  // namespace reliquary::analysis
