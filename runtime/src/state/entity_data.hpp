#pragma once

#include <array>
#include <cstdint>

#include "admission/slots.hpp"
#include "components/component_store.hpp"
#include "rules/rules.hpp"

namespace reliquary::state {

using admission::EntityIndex, admission::no_entity, admission::SlotValue;
using rules::BonusIndex, rules::BonusRules, rules::Catalog, rules::CompiledType, rules::DirtyFlags,
    rules::Features, rules::InventoryMask, rules::ItemIndex, rules::no_item, rules::Role,
    rules::Rules;

// A SIMD load that runs past the end of either array stays within the EntityHot.
struct InlineSlots {
  std::array<SlotValue, rules::inline_slot_count> values;
  std::array<ItemIndex, rules::inline_slot_count> items;
};

struct ExternalStorage {
  std::uint32_t slot_offset;     // in the arenas, unless the type is inline
  std::uint32_t ability_offset;  // likewise
  std::uint32_t pile_count;      // of a counted item
};

// All that a transfer reads or writes of an entity, in one cache line.
struct alignas(64) EntityHot {
  union {
    InlineSlots inline_slots{};  // if the type is inline and not a counted item
    ExternalStorage external;    // otherwise
  };
  std::uint32_t generation = 0;        // odd while the entity exists
  std::uint64_t inline_abilities = 0;  // if the type is inline
  const CompiledType* type = nullptr;
  std::uint32_t epoch = 0;            // the owner's, when `valid_stat_mask` was last set
  std::uint16_t valid_stat_mask = 0;  // bit n: the stats whose index is n modulo 16 are cached
  std::uint8_t owner = 0;
  bool needs_general_path : 1 = true;  // unless the type satisfies FastPath
  bool is_carried : 1 = false;
  bool has_granted_boni : 1 = false;  // a GrantedBonus or a BonusTimer
  bool has_emissions : 1 = false;
  bool has_income : 1 = false;
  bool has_dynamic_income : 1 = false;  // its income depends on a formula
  bool is_visited : 1 = false;          // only within `finish_transaction`
  bool is_dying : 1 = false;            // its Destroyed triggers are running

  // Returns false if the entity has no contribution, and cannot have one.
  [[nodiscard]] bool may_contribute() const {
    return type->can_contribute || has_granted_boni || has_emissions || has_income ||
           has_dynamic_income;
  }
  // Returns 1 for a unique item, and 0 for an entity that is no item.
  [[nodiscard]] std::int64_t get_pile_count() const {
    return type->is_counted() ? external.pile_count : std::uint32_t{type->unique};
  }
  void set_pile_count(std::int64_t count) {
    RELIQUARY_ASSERT(type->is_counted() && count >= 0 && count < admission::entity_tag_bit);
    external.pile_count = static_cast<std::uint32_t>(count);
  }
  // See `limits::max_piles_per_stack`.
  [[nodiscard]] bool is_oversized_pile() const { return get_pile_count() > type->stack_size; }
};
static_assert(sizeof(EntityHot) == 64);

struct EntityCold {
  union {
    std::array<std::int64_t, rules::inline_stat_count> inline_stats{};  // the cached values
    std::uint32_t stat_offset;  // in the arena, if the type has more stats
  };
  std::uint64_t user_value = 0;
  components::ComponentStore::ListIndex components = 0;
  EntityIndex carrier = no_entity;
};

}  // namespace reliquary::state
