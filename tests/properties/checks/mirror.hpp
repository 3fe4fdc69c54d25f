#pragma once

#include <map>
#include <optional>
#include <reliquary/world.hpp>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace reliquary::test {

// A renderer's copy of a world that it has followed from the start. Entities, items and abilities
// come from events alone. The rest is cached from queries until an event invalidates it.
class Mirror {
 public:
  explicit Mirror(const World& world);

  // Throws a Violation at an event that contradicts the earlier ones.
  void apply_events(std::span<const Event> events);
  void set_user_value(Entity entity, std::uint64_t value);
  // Throws a Violation unless the mirror equals `world`.
  void compare_world(const World& world);

 private:
  struct MirrorEntity {
    TypeId type{};
    PlayerId owner{};
    std::uint64_t user_value = 0;
    Entity carrier{};
    TypeId carrier_inventory{};
    // By inventory and item type. A pile's own items have no inventory.
    std::map<std::pair<TypeId, TypeId>, std::int64_t> item_counts{};
    std::set<TypeId> abilities{};
    std::map<TypeId, std::vector<Slot>> slots{};
    std::optional<std::string> boni_text{};
    std::optional<std::int64_t> durability{};
    std::map<TypeId, std::vector<Entity>> link_members{};
    std::map<TypeId, std::int64_t> charges{};
  };
  struct MirrorPlayer {
    std::map<TypeId, Number> stockpiles{};
    std::map<TypeId, Number> income{};
    std::optional<std::uint32_t> team{};
  };

  MirrorEntity& get_entity(Entity entity);
  void apply_event(const Event& event);
  void check_entity_fields(const Event& event);
  void apply_move(const Event& event);
  void apply_migration(const Event& event);
  void invalidate_boni(PlayerId player);
  void invalidate_rules(PlayerId player);
  void compare_entity(const World& world, Entity entity, MirrorEntity& mirrored) const;

  std::map<Entity, MirrorEntity> entities_;
  std::map<PlayerId, MirrorPlayer> players_;
  std::vector<TypeId> resources_;
  std::vector<TypeId> links_;
  std::vector<TypeId> cooldowns_;
  std::int64_t time_ms_ = 0;
};

}  // namespace reliquary::test
