#pragma once

#include <atomic>
#include <reliquary/world.hpp>
#include <vector>

#include "state/state.hpp"

namespace reliquary::detail {

// What a World owns. Only the State is copied by an assignment.
struct WorldData {
  explicit WorldData(state::State initial) : state{std::move(initial)} {}

  // Records that the game may hold a view into the current rules.
  void mark_rules_borrowed() {
    if (!are_rules_borrowed.load(std::memory_order_relaxed)) {
      are_rules_borrowed.store(true, std::memory_order_relaxed);
    }
  }

  state::State state;
  std::atomic<bool> are_rules_borrowed = false;
  // Borrowed rules that an assignment has replaced. The next research or reload releases them.
  std::vector<rules::SharedRules> retained_rules;
};

// Returns as a vector what `query(Output<T>)` writes.
template <class T>
std::vector<T> collect_output(auto query) {
  std::vector<T> list;
  query(Output<T>{list});
  return list;
}

}  // namespace reliquary::detail
