#pragma once

#include <string>
#include <vector>

#include "rules/name_registry.hpp"

namespace reliquary::rules {

// Maps between the ids that games hold (TypeId, FieldId) and those of one graph (ObjectId,
// MemberId). Several public ids have one target after a reload renamed or merged objects; the
// canonical one among them is the one that the world stores and reports.
template <class PublicId, class GraphId>
class IdTable {
 public:
  // `get_name(target)` returns a qualified name. `previous` is the table from before a reload, or
  // null; `find_successor(old_target)` returns what one of its targets has become, if anything.
  IdTable(NameRegistry& registry, std::size_t target_count, const auto& get_name,
          const IdTable* previous, const auto& find_successor)
      : canonical_ids_(target_count) {
    std::vector<PublicId> name_ids;
    for (GraphId target{0}; target.index < target_count; ++target.index) {
      const NameRegistry::Entry entry = registry.intern(get_name(target));
      name_ids.emplace_back(entry.index);
      names_.push_back(entry.name);
    }
    if (previous != nullptr) keep_previous_ids(*previous, find_successor);

    for (GraphId target{0}; target.index < target_count; ++target.index) {
      PublicId id = name_ids[target.index];
      // A renamed object keeps the id of its former name, even if a new object takes that name.
      for (std::string name; find_target(id) && find_target(id) != target;) {
        name = std::string{registry.get_name(id.index)} + '\'';
        id = PublicId{registry.intern(name).index};
      }
      set_target(id, target);
      if (!canonical_ids_[target.index]) canonical_ids_[target.index] = id;
    }
  }

  // One more than the highest public id that has a target.
  [[nodiscard]] std::size_t get_id_count() const { return targets_.size(); }
  [[nodiscard]] GraphId find_target(PublicId id) const {
    return id.index < targets_.size() ? targets_[id.index] : GraphId{};
  }
  [[nodiscard]] PublicId find_canonical_id(GraphId target) const {
    return target.index < canonical_ids_.size() ? canonical_ids_[target.index] : PublicId{};
  }
  [[nodiscard]] std::string_view get_name(GraphId target) const { return names_[target.index]; }

 private:
  void set_target(PublicId id, GraphId target) {
    if (id.index >= targets_.size()) targets_.resize(std::size_t{id.index} + 1);
    targets_[id.index] = target;
  }

  void keep_previous_ids(const IdTable& previous, const auto& find_successor) {
    for (PublicId id{0}; id.index < previous.get_id_count(); ++id.index) {
      const GraphId old_target = previous.find_target(id);
      const GraphId target = old_target ? find_successor(old_target) : GraphId{};
      if (!target) continue;
      set_target(id, target);
      // Of two objects that were merged, the one that kept its name provides the canonical id.
      PublicId& canonical = canonical_ids_[target.index];
      if (!canonical || previous.get_name(old_target) == get_name(target)) {
        canonical = previous.find_canonical_id(old_target);
      }
    }
  }

  std::vector<GraphId> targets_;
  std::vector<PublicId> canonical_ids_;
  std::vector<std::string_view> names_;
};

}  // namespace reliquary::rules
