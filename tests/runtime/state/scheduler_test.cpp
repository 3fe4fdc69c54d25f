#include "state/scheduler.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace reliquary::state {
namespace {

Task make_test_task(std::int64_t time_ms, std::uint8_t component, std::uint32_t entity,
                    std::uint32_t key = 0) {
  return {time_ms, component, Entity{entity, 1}, TypeId{key}};
}

bool is_never_obsolete(const Task& /*task*/) { return false; }

std::vector<std::vector<Task>> pop_all_batches(Scheduler& scheduler, std::int64_t time_ms) {
  std::vector<std::vector<Task>> batches;
  for (std::vector<Task> batch; scheduler.pop_due_tasks(time_ms, batch);) batches.push_back(batch);
  return batches;
}

TEST(Scheduler, OrdersByTimeComponentAndEntityAndBatchesKeys) {
  const std::vector<std::vector<Task>> expected{
      {make_test_task(5, 9, 9)},
      {make_test_task(7, 1, 2), make_test_task(7, 1, 2, 1)},
      {make_test_task(7, 1, 3)},
      {make_test_task(7, 2, 3)}};
  Scheduler scheduler;
  for (const int index : {2, 1, 3, 0}) {
    for (const Task& task : expected[index]) scheduler.add_task(task, is_never_obsolete);
  }
  EXPECT_EQ(pop_all_batches(scheduler, 7), expected);
}

TEST(Scheduler, KeepsTasksThatAreNotDue) {
  Scheduler scheduler;
  scheduler.add_task(make_test_task(8, 0, 0), is_never_obsolete);
  EXPECT_TRUE(pop_all_batches(scheduler, 7).empty());
  EXPECT_EQ(pop_all_batches(scheduler, 8).size(), 1U);
}

TEST(Scheduler, SweepsObsoleteAndDuplicateTasks) {
  Scheduler scheduler;
  const Task permanent = make_test_task(0, 0, 1);
  for (std::int64_t due_time = 1; due_time <= 10'000; ++due_time) {
    const auto is_obsolete = [&](const Task& task) {
      return task != permanent && task.time_ms != due_time;
    };
    scheduler.add_task(permanent, is_obsolete);
    scheduler.add_task(make_test_task(due_time, 0, 0), is_obsolete);
  }
  EXPECT_LT(scheduler.tasks().size(), 100U);
  const auto batches = pop_all_batches(scheduler, 10'000);
  EXPECT_EQ(batches.front().front(), permanent);
  EXPECT_EQ(batches.back().front().time_ms, 10'000);
}

}  // namespace
}  // namespace reliquary::state
