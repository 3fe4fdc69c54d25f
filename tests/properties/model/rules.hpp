#pragma once

#include <algorithm>
#include <cstdint>
#include <reliquary/builtin.hpp>
#include <reliquary/graph.hpp>
#include <span>
#include <vector>

// A second implementation of the runtime's rules, which shares no code with the library's. It is
// plain and slow on purpose: items move one at a time, nothing is compiled, and no derived value
// outlives a change.
namespace reliquary::model {

namespace member = builtin::member;

using Objects = std::vector<ObjectId>;

// A map entry: an object and an int, or a number's millionths.
struct Amount {
  ObjectId object;
  std::int64_t amount = 0;
};

template <class List, class Element>
bool contains(const List& list, const Element& element) {
  return std::ranges::contains(list, element);
}

// One player's rules, read from the graph on every call.
class Rules {
 public:
  explicit Rules(Graph graph) : graph_{std::move(graph)} {}

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] bool is_a(ObjectId object, ObjectId type) const {
    return object && graph_.is_a(object, type);
  }
  [[nodiscard]] bool is_concrete(ObjectId object, ObjectId type) const {
    return is_a(object, type) && !graph_.is_abstract(object);
  }
  [[nodiscard]] bool is_any_of(ObjectId object, const Objects& types) const;

  [[nodiscard]] bool has_value(ObjectId object, MemberId member) const;
  [[nodiscard]] bool get_bool(ObjectId object, MemberId member) const;
  // Returns an int, or a number's millionths.
  [[nodiscard]] std::int64_t get_amount(ObjectId object, MemberId member) const;
  [[nodiscard]] ObjectId get_object(ObjectId object, MemberId member) const;
  [[nodiscard]] Objects get_set(ObjectId object, MemberId member) const;
  [[nodiscard]] std::vector<Amount> get_map(ObjectId object, MemberId member) const;
  // Returns the entries of a map with their values unconverted.
  [[nodiscard]] std::span<const MapEntry> get_entries(ObjectId object, MemberId member) const {
    return graph_.value(object, member).as_map();
  }
  // Also removes duplicates.
  [[nodiscard]] Objects sort_by_name(Objects objects) const;

  [[nodiscard]] bool is_unique(ObjectId item) const;
  [[nodiscard]] Objects get_own_inventories(ObjectId type) const;
  // Returns the last of the `candidates` whose `member` is the nearest ancestor of `item`.
  [[nodiscard]] ObjectId find_nearest(const Objects& candidates, MemberId member,
                                      ObjectId item) const;
  [[nodiscard]] ObjectId find_entry(ObjectId inventory, ObjectId item) const;
  [[nodiscard]] std::int64_t get_items_per_slot(ObjectId inventory, ObjectId item) const;
  [[nodiscard]] bool has_conflict(ObjectId inventory, ObjectId first, ObjectId second) const;
  [[nodiscard]] std::int64_t get_base_weight(ObjectId item, ObjectId stat) const;

 private:
  Graph graph_;
};

}  // namespace reliquary::model
