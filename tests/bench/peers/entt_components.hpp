#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <entt/entity/entity.hpp>

#include "bench/workload/rules.hpp"

namespace reliquary::bench::ecs {

// EnTT's own id has 20 bits of index, too few for a million units and their stacks.
enum class Entity : std::uint32_t {};

struct EntityLayout {
  using value_type = Entity;
  using entity_type = std::uint32_t;
  using version_type = std::uint8_t;
  static constexpr entity_type entity_mask = 0xff'ffff;
  static constexpr entity_type version_mask = 0xff;
};

struct Inventory {
  std::array<Entity, slot_count> slots;
  std::uint8_t unit_type;
};

struct Stat {
  Millionths value = 0;
  std::int32_t add = 0;
  std::int32_t percent = 0;
};

struct Stats {
  std::array<Stat, stat_count> values;
};

struct Abilities {
  AbilitySet active = own_abilities;
};

}  // namespace reliquary::bench::ecs

template <>
struct entt::entt_traits<reliquary::bench::ecs::Entity>
    : entt::basic_entt_traits<reliquary::bench::ecs::EntityLayout> {
  static constexpr std::size_t page_size = ENTT_SPARSE_PAGE;
};
