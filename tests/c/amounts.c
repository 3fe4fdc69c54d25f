#include "check.h"

void test_amounts(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type gold = find_type(world, "Gold"), health = find_type(world, "Health");
  CHECK(rq_change_resource(world, 1, gold, 50 * RQ_ONE).amount == 50 * RQ_ONE);
  const rq_command exact_payment = {RQ_CHANGE_RESOURCE,
                                    {.change_resource = {1, gold, -500 * RQ_ONE, true}}};
  CHECK(is_refusal(rq_apply(world, &exact_payment), RQ_REASON_CANNOT_AFFORD, 0));
  CHECK(rq_resource(world, 1, gold) == 50 * RQ_ONE);
  rq_result result = rq_change_resource(world, 1, gold, -500 * RQ_ONE);
  CHECK(result.done && result.reason == RQ_REASON_CANNOT_AFFORD && result.amount == -50 * RQ_ONE);

  const rq_entity monk = spawn_entity(world, "Monk");
  const rq_command exact_damage = {RQ_CHANGE_POOL,
                                   {.change_pool = {monk, health, -31 * RQ_ONE, true}}};
  CHECK(is_refusal(rq_apply(world, &exact_damage), RQ_REASON_MISSING, 0));
  result = rq_change_pool(world, monk, health, -31 * RQ_ONE);
  CHECK(result.done && result.reason == RQ_REASON_MISSING && result.amount == -30 * RQ_ONE);
}

void test_counts(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type guarded = find_type(world, "Guarded");
  const rq_entity monk = spawn_entity(world, "Monk");
  CHECK(is_refusal(rq_grant(world, monk, guarded, 0), RQ_REASON_INVALID, RQ_FLAW_COUNT));
  CHECK(rq_grant(world, monk, guarded, 5).moved == 5 &&
        rq_revoke(world, monk, guarded, 2).moved == 2);
  const rq_command exact_revoke = {RQ_REVOKE, {.revoke = {monk, guarded, 4, true}}};
  CHECK(is_refusal(rq_apply(world, &exact_revoke), RQ_REASON_MISSING, 0));
  CHECK(rq_get_stack_count(world, monk, guarded) == 3);
  CHECK(rq_revoke(world, monk, guarded, RQ_ALL).moved == 3);
}

void test_numbers(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type heal = find_type(world, "Heal"), potion = find_type(world, "Potion");
  const rq_value fraction = rq_read(world, 0, heal, rq_find_field(world, heal, "range"));
  const rq_value infinity = rq_read(world, 0, heal, rq_find_field(world, heal, "reach"));
  const rq_value boolean = rq_read(world, 0, heal, rq_find_field(world, heal, "loud"));
  const rq_value integer = rq_read(world, 0, potion, rq_find_field(world, potion, "stack_size"));
  int64_t out = 0;
  CHECK(rq_value_to_number(&integer, &out) && out == 5 * RQ_ONE);
  CHECK(rq_value_to_number(&fraction, &out) && out == 2500000);
  CHECK(rq_value_to_number(&infinity, &out) && out == INT64_MIN);
  CHECK(rq_value_to_int(&integer, &out) && out == 5);
  CHECK(rq_value_to_int(&infinity, &out) && out == INT64_MIN);
  CHECK(!rq_value_to_int(&fraction, &out) && !rq_value_to_number(&boolean, &out));

  CHECK(rq_multiply_numbers(4000 * RQ_ONE, 4000 * RQ_ONE) == 16000000 * RQ_ONE);
  CHECK(rq_divide_numbers(2 * RQ_ONE, 3 * RQ_ONE) == 666667 && rq_divide_numbers(RQ_ONE, 0) == 0);
}
