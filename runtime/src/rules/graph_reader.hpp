#pragma once

#include <algorithm>
#include <reliquary/builtin.hpp>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/expression.hpp"

namespace reliquary::rules {

namespace member = builtin::member;

// The objects that a compiled table was read from, ascending. It is valid until one is patched.
using Dependencies = std::vector<ObjectId>;

// Reads a player's graph, and records each object that was read.
class GraphReader {
 public:
  GraphReader(const Graph& graph, const Catalog& catalog) : graph_{graph}, catalog_{catalog} {}

  void add_dependency(ObjectId object) {
    if (dependencies_.empty() || dependencies_.back() != object) dependencies_.push_back(object);
  }
  Value read_value(ObjectId object, MemberId member) {
    add_dependency(object);
    return graph_.value(object, member);
  }
  std::int64_t read_millionths(ObjectId object, MemberId member) {
    return read_value(object, member).as_number().millionths;
  }
  Expression read_expression(ObjectId object, MemberId member) {
    return to_expression(read_value(object, member), member);
  }
  [[nodiscard]] Expression to_expression(Value value, MemberId member) const {
    if (value.as_formula() == nullptr) return {value.as_number().millionths};
    return {0, value.as_formula(), &graph_.field(member)};
  }
  TypeId read_type(ObjectId object, MemberId member) {
    return catalog_.get_type(read_value(object, member).as_object());
  }
  std::vector<ObjectId> read_objects(ObjectId object, MemberId member) {
    std::vector<ObjectId> objects;
    for (const Value element : read_value(object, member).as_set()) {
      objects.push_back(element.as_object());
    }
    return objects;
  }
  std::vector<BonusIndex> read_boni(ObjectId object, MemberId member) {
    std::vector<BonusIndex> boni;
    for (const ObjectId bonus : read_objects(object, member)) {
      add_dependency(bonus);
      if (get_info(bonus).is(Role::bonus)) boni.push_back(get_info(bonus).bonus);
    }
    return boni;
  }
  std::span<const ObjectId> read_ancestors(ObjectId object) {
    add_dependency(object);
    return graph_.linearization(object);
  }
  bool is_a(ObjectId object, ObjectId type) {
    add_dependency(object);
    return graph_.is_a(object, type);
  }

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const TypeInfo& get_info(ObjectId object) const {
    return catalog_[catalog_.get_type(object)];
  }

  Dependencies take_dependencies() {
    std::ranges::sort(dependencies_);
    dependencies_.erase(std::ranges::unique(dependencies_).begin(), dependencies_.end());
    return std::move(dependencies_);
  }

 private:
  const Graph& graph_;
  const Catalog& catalog_;
  Dependencies dependencies_;
};

// Returns `fallback` if `value` is null.
inline std::int64_t get_int_or(Value value, std::int64_t fallback) {
  return value.is_null() ? fallback : value.as_int();
}

}  // namespace reliquary::rules
