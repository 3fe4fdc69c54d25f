#include "state/clock.hpp"

namespace reliquary::state {

bool is_task_pending(const State& state, const Task& task) {
  if (!state.exists(task.entity)) return false;
  bool is_pending = false;
  visit_task_type(task, [&]<class T>(std::type_identity<T>) {
    const T* component = state.find_component<T>(task.entity.index, task.key);
    is_pending = component != nullptr && component->get_due_time() == task.time_ms;
  });
  return is_pending;
}

}  // namespace reliquary::state
