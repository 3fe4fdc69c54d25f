#pragma once

#include <cstdint>
#include <limits>

#include "admission/slots.hpp"

// An inventory's `capacity`. An item weighs its base value of the stat, or 0 if that is negative,
// plus the weight of its contents at every depth. All weights are in millionths and saturate.
namespace reliquary::admission {

// Access to the contents of unique items that exist as entities.
class ContentSource {
 public:
  // Returns the weight of what `entity` contains, with base values from `weights`.
  [[nodiscard]] virtual std::int64_t compute_content_weight(EntityIndex entity,
                                                            const ItemList& weights,
                                                            ObjectId stat) const = 0;

 protected:
  ~ContentSource() = default;
};

// Returns the weight of a new `item` and its `starts_with`. Base values are read from `weights`,
// and `starts_with` from `creator`, the rules that would create the item.
[[nodiscard]] std::int64_t compute_new_item_weight(const Graph& weights, const Graph& creator,
                                                   ObjectId item, ObjectId stat);

// Returns the weight of the first `slot_count` slots. `contents` may be null if no slot holds an
// entity.
[[nodiscard]] std::int64_t compute_load(const ItemIndex* items, const SlotValue* values,
                                        std::uint32_t slot_count, const ItemList& weights,
                                        ObjectId stat, const ContentSource* contents);

// Returns how many more items the capacities allow, or -1 if one is already exceeded.
// `get_weight(stat)` returns the weight of one item.
std::int64_t count_within_capacities(const Slots& slots, const ContentSource* contents,
                                     const auto& get_weight) {
  const Table& table = *slots.table->table;
  std::int64_t count = std::numeric_limits<std::int64_t>::max();
  for (const auto [stat, limit] : table.capacities) {
    const std::int64_t load =
        compute_load(slots.items, slots.values, slots.size(), *table.weights, stat, contents);
    if (load > limit) return -1;
    if (const std::int64_t weight = get_weight(stat); weight > 0) {
      count = std::min(count, (limit - load) / weight);
    }
  }
  return count;
}

// The same for `item`, which is the unique item `entity` or, with `no_entity`, counted or new.
[[nodiscard]] std::int64_t count_within_capacities(Slots slots, const ContentSource* contents,
                                                   ItemIndex item, EntityIndex entity);

}  // namespace reliquary::admission
