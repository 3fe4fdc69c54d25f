#include "check.h"

static const rq_type any_inventory = {0};
static const rq_entity no_entity = {0, 0};

void test_orders(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type relic = find_type(world, "Relic"), potion = find_type(world, "Potion");
  const rq_type bible = find_type(world, "Bible"), hands = find_type(world, "Monk.Hands");
  const rq_entity monk = spawn_entity(world, "Monk"), other = spawn_entity(world, "Monk");
  const rq_entity shop = spawn_entity(world, "Shop"), pile = spawn_entity(world, "Relic");

  CHECK(is_refusal(rq_exchange(world, monk, shop, find_type(world, "Bargain")),
                   RQ_REASON_CANNOT_AFFORD, 0));
  CHECK(rq_change_resource(world, 1, find_type(world, "Gold"), 7 * RQ_ONE).done);
  CHECK(rq_exchange(world, monk, shop, find_type(world, "Bargain")).done);
  CHECK(rq_get_exchange_count(world, shop, find_type(world, "Bargain")) == 1);
  CHECK(rq_resource(world, 1, find_type(world, "Gold")) == 2 * RQ_ONE);

  const rq_command pickup = {RQ_PICKUP, {.pickup = {.holder = monk, .pile = pile, .count = 1}}};
  const rq_result conflict = rq_ask(world, &pickup);
  CHECK(is_refusal(conflict, RQ_REASON_CONFLICT, 0) &&
        text_equals(rq_reason_name(conflict.reason), "conflict"));
  CHECK(conflict.subject.id == relic.id && conflict.obstacle.id == bible.id);
  CHECK(conflict.inventory.id == hands.id &&
        is_refusal(rq_apply(world, &pickup), conflict.reason, 0));
  char text[64];
  CHECK(rq_describe(world, conflict, text, sizeof text) == 45);
  CHECK(strcmp(text, "Holy relic conflicts with Bible in Monk.Hands") == 0);

  CHECK(rq_pickup(world, other, pile, RQ_ALL).moved == 1);
  CHECK(rq_swap(world, monk, (rq_item){.type = bible}, other, (rq_item){.type = relic}).done);
  CHECK(rq_count_items(world, monk, relic, hands) == 1 &&
        rq_count_items(world, other, bible, any_inventory) == 1);

  const rq_result given = rq_give(world, monk, potion, 11);
  CHECK(given.done && given.moved == 10 && given.reason == RQ_REASON_FULL);
  const rq_item second_slot = {.inventory = hands, .slot = 1};
  CHECK(rq_transfer(world, monk, other, second_slot, RQ_ALL).moved == 5);
  CHECK(rq_use(world, monk, (rq_item){.type = potion}, other).done);
  CHECK(rq_get_stack_count(world, other, find_type(world, "Guarded")) == 1);
  CHECK(rq_use(world, monk, (rq_item){.type = potion}, no_entity).done);
  CHECK(rq_get_pile_count(world, rq_drop(world, monk, (rq_item){.type = potion}, 2).entity) == 2);
  CHECK(rq_count_items(world, monk, potion, any_inventory) == 1);

  const rq_item type_and_inventory = {.type = potion, .inventory = hands};
  CHECK(is_refusal(rq_drop(world, monk, type_and_inventory, 1), RQ_REASON_INVALID, RQ_FLAW_TYPE));
  const rq_item slot_without_inventory = {.type = potion, .slot = 1};
  CHECK(
      is_refusal(rq_drop(world, monk, slot_without_inventory, 1), RQ_REASON_INVALID, RQ_FLAW_TYPE));

  const rq_item last_slot = {.inventory = hands, .slot = UINT32_MAX};
  CHECK(is_refusal(rq_drop(world, monk, last_slot, 1), RQ_REASON_INVALID, RQ_FLAW_SLOT));
}

void test_game_commands(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type potion = find_type(world, "Potion"), guarded = find_type(world, "Guarded");
  const rq_type hands = find_type(world, "Monk.Hands"), health = find_type(world, "Health");
  const rq_entity monk = spawn_entity(world, "Monk"), one = spawn_entity(world, "Potion");
  const rq_entity three = rq_spawn(world, potion, 0, 3).entity;
  CHECK(rq_merge(world, three, one, 2).moved == 2 && rq_get_pile_count(world, one) == 3);

  const rq_entity shield = rq_give(world, monk, find_type(world, "Shield"), 1).entity;
  rq_item_location location;
  CHECK(rq_swap_slots(world, monk, hands, 0, 2).done &&
        rq_get_item_location(world, shield, &location));
  CHECK(entities_equal(location.holder, monk) && location.inventory.id == hands.id &&
        location.slot == 2);
  int64_t amount = 0;
  CHECK(rq_change_durability(world, shield, 3).done && rq_get_durability(world, shield, &amount) &&
        amount == 7);
  CHECK(rq_take(world, monk, (rq_item){.entity = shield}, 1).done && !rq_exists(world, shield));

  CHECK(rq_grant(world, monk, guarded, 1).done && rq_get_stack_count(world, monk, guarded) == 1);
  CHECK(rq_revoke(world, monk, guarded, 1).done && rq_get_stack_count(world, monk, guarded) == 0);
  CHECK(rq_change_pool(world, monk, health, -4 * RQ_ONE).done);
  CHECK(rq_get_pool(world, monk, health, &amount) && amount == 26 * RQ_ONE);
  CHECK(rq_convert(world, monk, 2).done && rq_get_owner(world, monk) == 2);
  CHECK(rq_transform(world, monk, find_type(world, "Abbot")).done);
  CHECK(rq_type_of(world, monk).id == find_type(world, "Abbot").id);

  rq_type tech;
  CHECK(rq_research(world, 2, find_type(world, "Faith")).done &&
        rq_get_techs(world, 2, &tech, 1) == 1);
  CHECK(tech.id == find_type(world, "Faith").id);
  CHECK(rq_give(world, monk, find_type(world, "Relic"), 1).done);
  CHECK(rq_get_income(world, 2, find_type(world, "Gold")) == RQ_ONE);
  CHECK(rq_advance(world, 1500).done && rq_get_time_ms(world) == 1500);
  CHECK(rq_resource(world, 2, find_type(world, "Gold")) == 1500000);
  CHECK(rq_destroy(world, monk).done && !rq_exists(world, monk));
}

void test_batches(rq_world* world, const rq_rules* rules) {
  (void)rules;
  enum { count = 1000, unknown = 300 };
  static rq_command commands[count];
  static rq_result results[count];
  for (int i = 0; i < count; ++i) commands[i] = (rq_command){RQ_ADVANCE, {.advance = {1}}};
  commands[unknown].kind = UINT32_MAX;
  commands[count - 1].as.advance.milliseconds = -1;

  CHECK(rq_apply_batch(world, commands, count, results) && rq_get_time_ms(world) == count - 2);
  for (int i = 0; i < count; ++i) CHECK(results[i].done == (i != unknown && i != count - 1));
  CHECK(results[unknown].flaw == RQ_FLAW_KIND);
  CHECK(rq_apply_batch(world, commands, 2, nullptr) && rq_get_time_ms(world) == count);
  CHECK(is_refusal(rq_apply(world, &commands[unknown]), RQ_REASON_INVALID, RQ_FLAW_KIND));
  CHECK(is_refusal(rq_ask(world, &commands[unknown]), RQ_REASON_INVALID, RQ_FLAW_KIND));
}

void test_events(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_entity monk = spawn_entity(world, "Monk"), other = spawn_entity(world, "Abbot");
  size_t count = 0;
  const rq_event* event = rq_events(world, &count);
  CHECK(count > 1 && event->kind == RQ_EVENT_ENTITY_CREATED && event->player == 1);
  CHECK(entities_equal(event->entity, monk) && event->source_inventory.id == 0);

  const rq_type potion = find_type(world, "Potion"), hands = find_type(world, "Monk.Hands");
  CHECK(rq_give(world, monk, potion, 3).done);
  rq_clear_events(world);
  CHECK(take_event_count(world, RQ_EVENT_MOVED) == 1);
  CHECK(rq_events(world, &count) == nullptr && count == 0);
  for (size_t moved = 1; moved <= 2; ++moved) {
    const size_t before = count;
    CHECK(rq_transfer(world, monk, other, (rq_item){.type = potion}, (int64_t)moved).done);
    event = rq_events(world, &count) + before;
    CHECK(text_equals(rq_event_name(event->kind), "moved") &&
          text_equals(rq_cause_name(event->cause), "transfer"));
    CHECK(entities_equal(event->entity, monk) && entities_equal(event->target_entity, other) &&
          event->type.id == potion.id);
    CHECK(event->source_inventory.id == hands.id && event->target_inventory.id == hands.id &&
          event->count == (int64_t)moved);
  }
}
