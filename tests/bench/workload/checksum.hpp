#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "rules.hpp"
#include "support/random.hpp"

namespace reliquary::bench {

template <class T>
concept Inventories = requires(const T view, UnitId unit, int index) {
  { view.count_items(unit, index) } -> std::same_as<int>;
  { view.get_stat(unit, index) } -> std::same_as<Millionths>;
  { view.has_ability(unit, index) } -> std::same_as<bool>;
};

// Returns the reads of the `transfer-read` case for `order`, as one checksum term.
std::uint64_t read_receiver(const Inventories auto& world, const UnitOrder& order) {
  return static_cast<std::uint64_t>(world.get_stat(order.receiver, order.stat_to_read)) * 2 +
         world.has_ability(order.receiver, order.ability_to_read);
}

std::uint64_t compute_checksum(const Inventories auto& world, std::size_t unit_count,
                               std::uint64_t total_moved) {
  std::uint64_t hash = test::mix_bits(total_moved);
  const auto hash_value = [&](std::int64_t value) {
    hash = test::mix_bits(hash + static_cast<std::uint64_t>(value));
  };
  for (UnitId unit = 0; unit < unit_count; ++unit) {
    for (int item = 0; item < item_type_count; ++item) hash_value(world.count_items(unit, item));
    for (int stat = 0; stat < stat_count; ++stat) hash_value(world.get_stat(unit, stat));
    for (int ability = 0; ability < ability_count; ++ability)
      hash_value(world.has_ability(unit, ability));
  }
  return hash;
}

}  // namespace reliquary::bench
