#include "admission/capacity.hpp"

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>
#include <reliquary/builtin.hpp>

namespace reliquary::admission {
namespace {

// Returns `sum + weight * count`, saturating. No argument is negative.
std::int64_t add_weight(std::int64_t sum, std::int64_t weight, std::int64_t count) {
  constexpr std::int64_t max = std::numeric_limits<std::int64_t>::max();
  return count > 0 && weight > (max - sum) / count ? max : sum + weight * count;
}

std::int64_t get_base_weight(const Graph& graph, ObjectId item, ObjectId stat) {
  for (const auto& [key, value] : graph.value(item, builtin::member::game_entity_stats).as_map()) {
    if (key.as_object() == stat) return std::max<std::int64_t>(0, value.as_number().millionths);
  }
  return 0;
}

// Weighs each type once, so the time is linear even for rules that the loader is about to refuse.
class NewItemWeigher {
 public:
  NewItemWeigher(const Graph& weights, const Graph& creator, ObjectId stat)
      : weights_{weights}, creator_{creator}, stat_{stat} {}

  std::int64_t compute_weight(ObjectId item, int depth = 0) {
    if (const auto found = cache_.find(item); found != cache_.end()) return found->second;
    std::int64_t weight = get_base_weight(weights_, item, stat_);
    if (depth > max_depth) return weight;
    cache_[item] = weight;
    namespace member = builtin::member;
    for (const Value ability : creator_.value(item, member::game_entity_abilities).as_set()) {
      const Value contents = creator_.value(ability.as_object(), member::inventory_starts_with);
      for (const auto& [inner, count] : contents.as_map()) {
        if (count.as_int() <= 0) continue;
        weight = add_weight(weight, compute_weight(inner.as_object(), depth + 1), count.as_int());
      }
    }
    return cache_[item] = weight;
  }

 private:
  static constexpr int max_depth = 64;  // deeper than any item that can be created
  using Entry = std::pair<ObjectId, std::int64_t>;

  const Graph& weights_;
  const Graph& creator_;
  ObjectId stat_;
  boost::container::flat_map<ObjectId, std::int64_t, std::less<>,
                             boost::container::small_vector<Entry, 16>>
      cache_;
};

std::int64_t compute_item_weight(const ItemList& weights, ItemIndex item, EntityIndex entity,
                                 ObjectId stat, const ContentSource* contents) {
  const Graph& graph = weights.graph();
  const ObjectId object = weights[item].object;
  if (!weights[item].unique) return get_base_weight(graph, object, stat);
  if (entity == no_entity) return compute_new_item_weight(graph, graph, object, stat);
  RELIQUARY_ASSERT(contents != nullptr);
  return add_weight(get_base_weight(graph, object, stat),
                    contents->compute_content_weight(entity, weights, stat), 1);
}

}  // namespace

std::int64_t compute_new_item_weight(const Graph& weights, const Graph& creator, ObjectId item,
                                     ObjectId stat) {
  return NewItemWeigher{weights, creator, stat}.compute_weight(item);
}

std::int64_t compute_load(const ItemIndex* items, const SlotValue* values, std::uint32_t slot_count,
                          const ItemList& weights, ObjectId stat, const ContentSource* contents) {
  std::int64_t load = 0;
  for (std::uint32_t slot = 0; slot < slot_count; ++slot) {
    if (items[slot] == no_item) continue;
    const std::int64_t weight =
        compute_item_weight(weights, items[slot], decode_entity(values[slot]), stat, contents);
    load = add_weight(load, weight, decode_count(values[slot]));
  }
  return load;
}

std::int64_t count_within_capacities(Slots slots, const ContentSource* contents, ItemIndex item,
                                     EntityIndex entity) {
  return count_within_capacities(slots, contents, [&](ObjectId stat) {
    return compute_item_weight(*slots.table->table->weights, item, entity, stat, contents);
  });
}

}  // namespace reliquary::admission
