#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "admission/admit.hpp"
#include "support/mods.hpp"

namespace reliquary::admission {
namespace {

constexpr const char* items_text = R"(
Weight: {is: Stat}
Holy: {is: Item, abstract: true}
Potion: {is: Item, stack_size: 5, stats: {Weight: 2}}
Relic: {is: Holy, stack_size: 3}
Feather: {is: Item, stack_size: 9, stats: {Weight: -1}}
Any: {is: InventoryItem, item: Item}
Kit:
  is: Item
  stats: {Weight: 1}
  abilities: [Inside: {is: Inventory, slots: 1, allowed_items: [Any], starts_with: {Potion: 3}}]
)";
enum : std::uint8_t { potion = 1, relic, feather, kit };

// The slots of one Inventory with the given members. Every entity contains a weight of 4.
template <class Mask>
class TestInventory final : public ContentSource {
 public:
  explicit TestInventory(const std::string& members)
      : graph_{test::load_graph(items_text + ("Pack: {is: Inventory, " + members + "}"))} {}

  [[nodiscard]] AdmissionResult admit(ItemIndex item, EntityIndex entity = no_entity) {
    return admit_items(slots, scan_slots(item), item, entity, this);
  }
  void add_items(ItemIndex item, std::int64_t count) {
    SlotScan<Mask> scan = scan_slots(item);
    add_to_slots(slots, scan, item, count);
  }
  void set_slot(std::uint32_t slot, ItemIndex item, SlotValue value) {
    items_[slot] = item;
    values_[slot] = value;
  }
  [[nodiscard]] SlotScan<Mask> scan_slots(ItemIndex item) const {
    return {slots, item, slots.get_class(item).items_per_slot};
  }
  [[nodiscard]] std::vector<SlotValue> get_values() const {
    return {values_.begin(), values_.begin() + slots.size()};
  }
  [[nodiscard]] std::int64_t compute_content_weight(EntityIndex /*entity*/,
                                                    const ItemList& /*weights*/,
                                                    ObjectId /*stat*/) const override {
    return 4 * Number::scale;
  }

 private:
  Graph graph_;
  Table table_{
      graph_,
      std::make_shared<ItemList>(
          graph_, std::vector{graph_.find_object("m.Potion"), graph_.find_object("m.Relic"),
                              graph_.find_object("m.Feather"), graph_.find_object("m.Kit")}),
      graph_.find_object("m.Pack")};
  TableView view_ = table_.get_view();
  std::vector<ItemIndex> items_ = std::vector<ItemIndex>(view_.slot_count + simd::lane_count);
  std::vector<SlotValue> values_ = std::vector<SlotValue>(items_.size());

 public:
  const Slots slots{&view_, items_.data(), values_.data()};
};

template <class Mask>
class Admission : public testing::Test {};
using MaskTypes = testing::Types<SmallSlotMask, LargeSlotMask>;
TYPED_TEST_SUITE(Admission, MaskTypes);

TYPED_TEST(Admission, NearestEntryAppliesAndTheLastOfEqualOnes) {
  TestInventory<TypeParam> pack{R"(slots: 2, allowed_items: [
    First: {is: InventoryItem, item: Holy, items_per_slot: 7},
    Second: {is: InventoryItem, item: Holy, items_per_slot: 8}, Any])"};
  EXPECT_EQ(pack.admit(relic).count, 16);
  EXPECT_EQ(pack.admit(potion).count, 10);
  EXPECT_EQ(pack.admit(kit).count, 2);
  EXPECT_EQ(pack.admit(kit).reason, RejectReason::full);
}

TYPED_TEST(Admission, ItemWithoutAnEntryIsNotAllowed) {
  TestInventory<TypeParam> pack{"slots: 2, allowed_items: [A: {is: InventoryItem, item: Holy}]"};
  EXPECT_EQ(pack.admit(potion).count, 0);
  EXPECT_EQ(pack.admit(potion).reason, RejectReason::not_allowed);
}

TYPED_TEST(Admission, ConflictIsSymmetric) {
  for (const auto& [held, added] : {std::pair{potion, relic}, std::pair{relic, potion}}) {
    TestInventory<TypeParam> pack{
        "slots: 3, allowed_items: [Any, A: {is: InventoryItem, item: Potion, conflicts: [Holy]}]"};
    pack.add_items(held, 1);
    EXPECT_EQ(pack.admit(added).count, 0);
    EXPECT_EQ(pack.admit(added).reason, RejectReason::conflict);
    EXPECT_EQ(pack.admit(added).conflicting_item, held);
    EXPECT_EQ(pack.admit(feather).count, 18);
    EXPECT_TRUE(are_contents_valid(pack.slots, &pack));
    pack.set_slot(2, added, 1);
    EXPECT_FALSE(are_contents_valid(pack.slots, &pack));
  }
}

TYPED_TEST(Admission, SelfConflictAdmitsOneItem) {
  TestInventory<TypeParam> pack{
      "slots: 3, allowed_items: [A: {is: InventoryItem, item: Relic, conflicts: [Holy]}]"};
  EXPECT_EQ(pack.admit(relic).count, 1);
  pack.add_items(relic, 1);
  EXPECT_EQ(pack.admit(relic).count, 0);
}

TYPED_TEST(Admission, CapacityCountsContentsAndIgnoresNegativeWeights) {
  TestInventory<TypeParam> pack{"slots: 6, capacity: {Weight: 15}, allowed_items: [Any]"};
  pack.add_items(feather, 9);
  EXPECT_EQ(pack.admit(potion).count, 7);
  EXPECT_EQ(pack.admit(kit).count, 2);     // 1 and its starting items
  EXPECT_EQ(pack.admit(kit, 0).count, 3);  // 1 and the entity's contents
  pack.set_slot(1, kit, encode_slot_value(1, 0));
  EXPECT_EQ(pack.admit(potion).count, 5);
  EXPECT_EQ(pack.admit(feather).count, 36);
}

TYPED_TEST(Admission, PartialStacksAreFilledBeforeFreeSlots) {
  TestInventory<TypeParam> pack{"slots: 5, allowed_items: [Any]"};
  pack.set_slot(1, potion, 4);
  pack.set_slot(2, relic, 1);
  pack.set_slot(4, potion, 2);
  EXPECT_EQ(pack.admit(potion).count, 14);
  pack.add_items(potion, 10);
  EXPECT_EQ(pack.get_values(), (std::vector<SlotValue>{5, 5, 1, 1, 5}));
}

TYPED_TEST(Admission, SmallestStackIsRemovedFirstAndTheLastOfEqualOnes) {
  TestInventory<TypeParam> pack{"slots: 5, allowed_items: [Any]"};
  for (std::uint32_t slot = 0; const SlotValue count : {2U, 5U, 2U, 3U, 5U}) {
    pack.set_slot(slot++, potion, count);
  }
  for (const std::uint32_t expected : {2U, 0U, 3U, 4U, 1U}) {
    const std::uint32_t slot = find_removal_slot(pack.slots, pack.scan_slots(potion));
    ASSERT_EQ(slot, expected);
    remove_from_slot(pack.slots, slot, 5);
  }
  EXPECT_EQ(pack.admit(relic).count, 15);
}

TEST(LargeInventory, IsScannedAcrossWordBoundaries) {
  for (const std::uint32_t slot_count : {63U, 64U, 65U, 4096U}) {
    TestInventory<LargeSlotMask> pack{"allowed_items: [Any], slots: " + std::to_string(slot_count)};
    pack.add_items(potion, 5 * std::int64_t{slot_count} - 2);
    EXPECT_EQ(pack.admit(potion).count, 2);
    EXPECT_EQ(pack.admit(relic).count, 0);
    EXPECT_EQ(find_removal_slot(pack.slots, pack.scan_slots(potion)), slot_count - 1);
  }
}

}  // namespace
}  // namespace reliquary::admission
