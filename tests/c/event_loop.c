#include "check.h"

void test_commands_in_event_loop(rq_world* world, const rq_rules* rules) {
  (void)rules;
  enum { unit_count = 4000 };
  const rq_type health = find_type(world, "Health"), monk_type = find_type(world, "Monk");
  for (uint64_t row = 1; row <= unit_count; ++row) {
    const rq_entity monk = spawn_entity(world, "Monk");
    CHECK(rq_set_user_value(world, monk, row).done);
    CHECK(rq_give(world, monk, find_type(world, "Potion"), 1).done);
    rq_clear_events(world);
  }
  static rq_entity monks[unit_count];
  CHECK(rq_get_entities(world, monks, unit_count) == unit_count);
  for (int i = 0; i < unit_count; ++i)
    CHECK(rq_change_pool(world, monks[i], health, -30 * RQ_ONE).done);

  size_t count = 0, nested_count = 0;
  const rq_event* events = rq_events(world, &count);
  CHECK(count == 2 * (size_t)unit_count);
  for (size_t i = 0; i < count; ++i) {
    if (events[i].kind == RQ_EVENT_POOL_EMPTIED) CHECK(rq_destroy(world, events[i].entity).done);
  }
  rq_clear_events(world);

  events = rq_events(world, &count);
  uint64_t row = 0;
  for (size_t i = 0; i < count; ++i) {
    if (events[i].kind != RQ_EVENT_ENTITY_DESTROYED) continue;
    CHECK(events[i].user_value == ++row && events[i].player == 1);
    CHECK(events[i].entity_type.id == monk_type.id && !rq_exists(world, events[i].entity));
    // A nested call outgrows the buffer of `events`, which must stay readable.
    spawn_entity(world, "Monk");
    rq_events(world, &nested_count);
  }
  CHECK(row == unit_count && nested_count > 2 * count);
  rq_clear_events(world);
  CHECK(rq_events(world, &count) == nullptr && count == 0);
}

void test_rollback_in_event_loop(rq_world* world, const rq_rules* rules) {
  (void)rules;
  rq_world* snapshot = rq_world_copy(world, nullptr);
  const rq_entity monk = spawn_entity(world, "Monk");
  size_t count = 0;
  const rq_event* first_view = rq_events(world, &count);

  CHECK(rq_world_assign(world, snapshot, nullptr));
  CHECK(rq_change_resource(world, 1, find_type(world, "Gold"), RQ_ONE).done);
  rq_clear_events(world);
  const rq_event* second_view = rq_events(world, &count);
  CHECK(count == 1 && second_view->kind == RQ_EVENT_RESOURCE_CHANGED);
  CHECK(first_view->kind == RQ_EVENT_ENTITY_CREATED && entities_equal(first_view->entity, monk));
  rq_world_free(snapshot);
}
