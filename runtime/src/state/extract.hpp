#pragma once

#include <bitset>
#include <boost/container/small_vector.hpp>

#include "state/state.hpp"

namespace reliquary::state {

// A part of a world that is copied into a State of its own, to try a command there. Entities keep
// their order but get new indexes.
class Extract {
 public:
  explicit Extract(State& source) : source_{source} { players_.set(0); }

  // Adds the outermost entity around `entity`, with all contents. A stale handle is ignored.
  void include(Entity entity);
  void include(PlayerId player);

  // Replaces the contents of `target`, reusing its memory.
  void copy_to(State& target);

  // Returns the handle in the copy. It is valid after `copy_to`.
  [[nodiscard]] Entity translate(Entity entity) const;
  [[nodiscard]] static PlayerId translate(PlayerId player) { return player; }

 private:
  void include_tree(EntityIndex index);
  void include_link_sources();
  [[nodiscard]] EntityIndex translate_index(EntityIndex index) const;
  void copy_entity(EntityIndex index, State& target) const;

  State& source_;
  boost::container::small_vector<EntityIndex, 64> entities_;
  std::bitset<PlayerId::count> players_;
};

}  // namespace reliquary::state
