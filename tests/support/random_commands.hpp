#pragma once

#include <cstddef>
#include <cstdint>
#include <reliquary/world.hpp>
#include <vector>

#include "random.hpp"

namespace reliquary::test {

// The valid players that random commands name.
inline constexpr PlayerId used_players[] = {PlayerId{0}, PlayerId{1}, PlayerId{2}, PlayerId{255}};

// Returns the concrete descendants of `base`, sorted by name.
std::vector<TypeId> find_concrete_types(const World& world, ObjectId base);

// Generates commands for a world of any rules. Most arguments are valid, and some are not. Equal
// worlds get equal commands on every machine. It lists the types once, so construct a new one after
// a reload.
class RandomCommands {
 public:
  // Above `target_entity_count` entities, a growing share of the commands destroys one.
  RandomCommands(const World& world, std::uint64_t seed, std::size_t target_entity_count = 24);

  Command generate_command(const World& world);

 private:
  struct Types {
    std::vector<TypeId> all, holders, items, inventories, uses, exchanges, boni, pools, resources,
        techs, links, signals, effects, triggers;
  };
  class Generator;

  Random random_;
  std::size_t target_entity_count_;
  Types types_;
  Entity old_handle_;  // may be stale
};

}  // namespace reliquary::test
