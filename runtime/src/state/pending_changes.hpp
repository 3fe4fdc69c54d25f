#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "components/components.hpp"

namespace reliquary::state {

// Unlike std::bitset, it iterates in a time that follows its size.
class PlayerSet {
 public:
  void set(std::uint8_t player) { words_[player / 64] |= std::uint64_t{1} << player % 64; }

  void reset(std::uint8_t player) { words_[player / 64] &= ~(std::uint64_t{1} << player % 64); }

  // In ascending order.
  void for_each(auto visit) const {
    for (std::size_t word = 0; word < words_.size(); ++word) {
      for (std::uint64_t rest = words_[word]; rest != 0; rest &= rest - 1) {
        visit(static_cast<std::uint8_t>(word * 64 + std::countr_zero(rest)));
      }
    }
  }

 private:
  std::array<std::uint64_t, PlayerId::count / 64> words_{};
};

// What the open transaction has changed, for `finish_transaction`.
struct PendingChanges {
  struct ChangedEntity {
    Entity entity;
    bool reports;
  };

  std::vector<ChangedEntity> entities;
  std::vector<components::Emission> stack_deltas;
  std::vector<components::Income> income_deltas;
  PlayerSet invalid_players;
  bool has_player_changes = false;

  [[nodiscard]] bool is_empty() const {
    return entities.empty() && stack_deltas.empty() && income_deltas.empty() && !has_player_changes;
  }
};

}  // namespace reliquary::state
