#pragma once

#include <reliquary/graph.hpp>
#include <span>
#include <string>
#include <vector>

namespace reliquary::tools::reports {

// A value is unset on the side that lacks the member.
struct MemberChange {
  std::string member;
  Value before;
  Value after;
};

// Matches the objects of two graphs as a saved game does: by full name and alias. If
// each side is one mod that the other lacks, the two count as versions of one.
class Comparison {
 public:
  Comparison(const Graph& before, const Graph& after);

  // These return an invalid id for an object that the other graph lacks.
  [[nodiscard]] ObjectId get_new_object(ObjectId old_object) const {
    return new_objects_[old_object.index];
  }
  [[nodiscard]] ObjectId get_old_object(ObjectId new_object) const {
    return old_objects_[new_object.index];
  }

  [[nodiscard]] bool are_equal(Value old_value, Value new_value) const;
  [[nodiscard]] bool are_equal(std::span<const ObjectId> old_objects,
                               std::span<const ObjectId> new_objects) const;

  // `before` and `after` are the two graphs, or the results of applying a Tech to them.
  [[nodiscard]] std::vector<MemberChange> find_changes(const Graph& before, const Graph& after,
                                                       ObjectId old_object) const;

 private:
  [[nodiscard]] bool is_same_mod(ModId old_mod, ModId new_mod) const;

  std::span<const Mod> old_mods_;
  std::span<const Mod> new_mods_;
  ModId renamed_from_;
  ModId renamed_to_;
  std::vector<ObjectId> new_objects_;
  std::vector<ObjectId> old_objects_;
};

}  // namespace reliquary::tools::reports
