#include "admission/starting_items.hpp"

#include <format>
#include <reliquary/builtin.hpp>

#include "admission/admit.hpp"

namespace reliquary::admission {
namespace {

std::string format_rejection(const ItemList& items, const AdmissionResult& result,
                             std::int64_t requested_count) {
  if (result.reason == RejectReason::not_allowed) return "no entry of `allowed_items` admits it";
  if (result.reason == RejectReason::full)
    return std::format("only {} of {} fit", result.count, requested_count);
  return std::format("it conflicts with {}",
                     items.graph().short_name(items[result.conflicting_item].object));
}

}  // namespace

ObjectId find_entry(const Graph& graph, ObjectId inventory, ObjectId item) {
  const Table table{graph, std::make_shared<ItemList>(graph, std::span{&item, 1}), inventory};
  return table.classes[table.class_by_item[1]].entry;
}

std::optional<AdmissionFailure> find_rejected_starting_item(const Graph& graph,
                                                            ObjectId inventory) {
  std::vector<ObjectId> objects;
  std::vector<std::int64_t> counts;
  for (const auto& [item, count] :
       graph.value(inventory, builtin::member::inventory_starts_with).as_map()) {
    if (count.as_int() <= 0) continue;
    objects.push_back(item.as_object());
    counts.push_back(count.as_int());
  }
  if (objects.empty()) return std::nullopt;
  // Each type needs a slot, so the first rejected one is among these.
  objects.resize(std::min<std::size_t>(objects.size(), LargeSlotMask::max_slots + 1));

  const auto items = std::make_shared<ItemList>(graph, objects);
  const Table table{graph, items, inventory};
  std::vector<ItemIndex> held(table.slot_count + simd::lane_count);
  std::vector<std::uint32_t> values(held.size());
  const TableView view = table.get_view();
  const Slots slots{&view, held.data(), values.data()};
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const auto item = static_cast<ItemIndex>(i + 1);
    SlotScan<LargeSlotMask> scan{slots, item, slots.get_class(item).items_per_slot};
    const AdmissionResult result = admit_items(slots, scan, item, no_entity, nullptr);
    if (result.count < counts[i])
      return AdmissionFailure{objects[i], format_rejection(*items, result, counts[i])};
    add_to_slots(slots, scan, item, counts[i]);
  }
  return std::nullopt;
}

}  // namespace reliquary::admission
