#include "check.h"

void test_dry_runs(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_entity monk = spawn_entity(world, "Monk");
  const rq_command commands[] = {
      {RQ_GIVE, {.give = {.holder = monk, .item = find_type(world, "Potion"), .count = 99}}},
      {RQ_CHANGE_POOL, {.change_pool = {monk, find_type(world, "Health"), -RQ_ONE, false}}},
      {RQ_RESEARCH, {.research = {1, find_type(world, "Faith")}}},
      {RQ_DESTROY, {.destroy = {monk}}}};
  for (size_t i = 0; i < sizeof commands / sizeof *commands; ++i) {
    rq_clear_events(world);
    const uint64_t hash = rq_world_hash(world);
    const rq_result dry_run = rq_ask(world, &commands[i]);
    size_t count = 0;
    CHECK(rq_world_hash(world) == hash && !rq_events(world, &count));
    rq_clear_events(world);
    const rq_result result = rq_apply(world, &commands[i]);
    CHECK(dry_run.done && result.done && dry_run.reason == result.reason);
    CHECK(dry_run.moved == result.moved && dry_run.amount == result.amount);
  }
}

void test_preview(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type armor = find_type(world, "Armor"), health = find_type(world, "Health");
  const rq_type potion = find_type(world, "Potion"), heal = find_type(world, "Heal");
  const rq_entity monk = spawn_entity(world, "Monk"), relic = spawn_entity(world, "Relic");
  CHECK(rq_give(world, monk, potion, 1).done &&
        rq_change_pool(world, monk, health, -25 * RQ_ONE).done);
  rq_preview* preview = rq_preview_new();
  rq_value_change stat, pool;
  rq_type ability;
  rq_number value = 0;

  const rq_command use = {RQ_USE, {.use = {.user = monk, .item = {.type = potion}}}};
  const uint64_t hash = rq_world_hash(world);
  CHECK(rq_preview_command(world, &use, monk, preview).done && rq_world_hash(world) == hash);
  CHECK(rq_preview_get_stats(preview, &stat, 1) == 1 && stat.stat.id == armor.id);
  CHECK(rq_preview_get_pools(preview, &pool, 1) == 1 && pool.stat.id == health.id);
  CHECK(stat.before == RQ_ONE && pool.before == 5 * RQ_ONE && rq_apply(world, &use).done);
  CHECK(rq_get_stat(world, monk, armor, &value) && value == stat.after && value == 9 * RQ_ONE);
  CHECK(rq_get_pool(world, monk, health, &value) && value == pool.after && value == 15 * RQ_ONE);

  const rq_command pickup = {RQ_PICKUP, {.pickup = {.holder = monk, .pile = relic, .count = 1}}};
  CHECK(rq_preview_command(world, &pickup, monk, preview).moved == 1);
  CHECK(rq_preview_get_lost_abilities(preview, &ability, 1) == 1 && ability.id == heal.id);
  CHECK(rq_preview_get_stats(preview, nullptr, 0) == 0 && rq_apply(world, &pickup).done);

  const rq_command drop = {
      RQ_DROP, {.drop = {.holder = monk, .item = {.type = find_type(world, "Relic")}, .count = 1}}};
  CHECK(rq_preview_command(world, &drop, monk, preview).done);
  CHECK(rq_preview_get_gained_abilities(preview, &ability, 1) == 1 && ability.id == heal.id);
  CHECK(rq_preview_command(world, &(rq_command){}, monk, preview).flaw == RQ_FLAW_KIND);
  CHECK(rq_preview_get_gained_abilities(preview, nullptr, 0) == 0);
  rq_preview_free(preview);
}
