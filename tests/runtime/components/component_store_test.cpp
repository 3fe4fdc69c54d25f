#include "components/component_store.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace reliquary::components {
namespace {

class ComponentStoreTest : public testing::Test {
 protected:
  [[nodiscard]] std::vector<std::int64_t> get_stack_counts() const {
    std::vector<std::int64_t> counts;
    for (const GrantedBonus& grant : store.get_all<GrantedBonus>(list)) {
      counts.push_back(grant.stacks);
    }
    return counts;
  }

  ComponentStore store;
  ComponentStore::ListIndex list = 0;
};

TEST_F(ComponentStoreTest, SortsByKeyAndReplacesAnEqualKey) {
  for (const std::uint32_t key : {7U, 3U, 5U}) store.put(list, GrantedBonus{TypeId{key}, key});
  store.put(list, GrantedBonus{TypeId{5}, 50});
  EXPECT_EQ(get_stack_counts(), (std::vector<std::int64_t>{3, 50, 7}));
  EXPECT_EQ(store.find<GrantedBonus>(list, 4), nullptr);
}

TEST_F(ComponentStoreTest, TypesWithEqualKeysAreIndependent) {
  store.put(list, ExchangeCount{TypeId{1}, 30});
  store.put(list, GrantedBonus{TypeId{1}, 20});
  store.put(list, GrantedBonus{TypeId{2}, 21});
  store.put(list, Durability{10});
  EXPECT_EQ(store.find<BonusTimer>(list, 1), nullptr);

  store.erase<BonusTimer>(list, 1);
  store.erase<GrantedBonus>(list, 1);
  EXPECT_EQ(get_stack_counts(), std::vector<std::int64_t>{21});
  store.replace_all<GrantedBonus>(list, {});
  EXPECT_EQ(store.get_list(list).size(), 2U);
  EXPECT_EQ(store.find<ExchangeCount>(list, 1)->count, 30);
  EXPECT_EQ(store.find<Durability>(list, 0)->remaining, 10);
}

TEST_F(ComponentStoreTest, EmptiedListIsReleasedAndReused) {
  store.put(list, Durability{1});
  const ComponentStore::ListIndex released = list;
  store.erase<Durability>(list, 0);
  EXPECT_EQ(list, 0U);
  store.clear(list);

  ComponentStore::ListIndex other = 0;
  store.put(other, Durability{2});
  store.put(list, Durability{3});
  EXPECT_EQ(other, released);
  EXPECT_NE(list, other);
  EXPECT_TRUE(store.get_list(0).empty());
}

}  // namespace
}  // namespace reliquary::components
