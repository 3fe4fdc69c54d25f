#pragma once

#include <cstdint>
#include <reliquary/world.hpp>
#include <tuple>

#include "support/random.hpp"

namespace reliquary::test {

// A running hash of a world's outputs. It hashes types by name, since ids differ between processes.
class Digest {
 public:
  explicit Digest(const World& world) : world_{world} {}

  [[nodiscard]] std::uint64_t value() const { return value_; }

  void add_values(const auto&... values) { (add_value(values), ...); }

  // Adds the results of the queries about `entity`.
  void add_entity_state(Entity entity) {
    for (const TypeId ability : world_.get_abilities(entity)) add_values(ability);
    for (const TypeCount& bonus : world_.get_boni(entity)) add_values(bonus.type, bonus.count);
    for (const Timer& timer : world_.get_timers(entity)) {
      add_values(timer.effect, timer.expiry_time_ms);
    }
    for (const TypeId stat : world_.get_stats(entity)) {
      add_values(*world_.get_stat(entity, stat), world_.stat_terms(entity, stat)->terms.size(),
                 world_.get_pool(entity, stat).value_or(Number{}));
    }
    add_values(world_.get_team(world_.get_owner(entity)));
    for (const TypeId inventory : world_.get_inventories(entity)) {
      for (const Slot& slot : world_.get_slots(entity, inventory)) {
        add_values(slot.item, slot.count, slot.entity);
      }
    }
  }

 private:
  void add_value(const auto& number) {
    value_ = mix_bits(value_ + static_cast<std::uint64_t>(number) + 1);
  }
  void add_value(Number number) { add_values(number.millionths); }
  void add_value(Entity entity) { add_values(entity.index, entity.generation); }
  void add_value(TypeId type) {
    for (const char letter : world_.name(type)) add_values(letter);
    add_values(0);
  }
  void add_value(const Result& result) { add_tuple(Result::tie_fields(result)); }
  void add_value(const Event& event) { add_tuple(Event::tie_fields(event)); }
  void add_tuple(const auto& fields) {
    std::apply([&](const auto&... values) { add_values(values...); }, fields);
  }

  const World& world_;
  std::uint64_t value_ = 0;
};

}  // namespace reliquary::test
