#pragma once

#include <boost/container/small_vector.hpp>

#include "state/state.hpp"

// Connects `Scheduled` components to the scheduler.
namespace reliquary::state {

// Returns whether the task's component still exists with that due time.
[[nodiscard]] bool is_task_pending(const State& state, const Task& task);

template <components::Scheduled T>
Task make_task(Entity entity, const T& component) {
  return {component.get_due_time(), components::component_index<T>, entity,
          TypeId{static_cast<std::uint32_t>(component.get_key())}};
}

// Adds or replaces `component`, and schedules it if it is Scheduled.
template <class T>
void add_component(State& state, EntityIndex index, const T& component) {
  state.put_component(index, component);
  if constexpr (components::Scheduled<T>) {
    RELIQUARY_ASSERT(component.get_due_time() > state.time_ms);
    state.scheduler.add_task(make_task(state.get_handle(index), component),
                             [&](const Task& task) { return !is_task_pending(state, task); });
  }
}

// Calls `visit(std::type_identity<T>)` with the component type that `task` refers to.
void visit_task_type(const Task& task, auto visit) {
  using components::Component;
  boost::mp11::mp_with_index<std::variant_size_v<Component>>(task.component, [&](auto index) {
    using T = std::variant_alternative_t<index, Component>;
    if constexpr (components::Scheduled<T>) visit(std::type_identity<T>{});
  });
}

// Runs the tasks of the earliest instant up to `time_ms`, and moves the clock there. It calls
// `run_task(entity, component)` by component type, then by handle, then in the order of
// `get_rank(task)`. Returns false, and does nothing, if no task is due.
bool run_next_instant(State& state, std::int64_t time_ms, auto get_rank, auto run_task) {
  boost::container::small_vector<Task, 8> batch;
  if (!state.scheduler.pop_due_tasks(time_ms, batch)) return false;
  RELIQUARY_ASSERT(batch[0].time_ms >= state.time_ms);
  state.time_ms = batch[0].time_ms;
  do {
    if (batch.size() > 1 && state.exists(batch[0].entity)) std::ranges::sort(batch, {}, get_rank);
    for (const Task& task : batch) {
      if (!is_task_pending(state, task)) continue;
      visit_task_type(task, [&]<class T>(std::type_identity<T>) {
        run_task(task.entity, T{*state.find_component<T>(task.entity.index, task.key)});
      });
    }
  } while (state.scheduler.pop_due_tasks(state.time_ms, batch));
  return true;
}

}  // namespace reliquary::state
