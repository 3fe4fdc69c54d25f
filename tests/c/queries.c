#include "check.h"

static void check_contents(const rq_world* world, rq_entity monk, rq_entity shield) {
  rq_type hands;
  CHECK(rq_get_inventories(world, monk, &hands, 1) == 1 &&
        hands.id == find_type(world, "Monk.Hands").id);
  rq_slot slots[3] = {[2] = {.count = -1}};
  CHECK(rq_get_slots(world, monk, hands, slots, 2) == 3 && slots[2].count == -1);
  CHECK(entities_equal(slots[0].entity, shield) &&
        slots[0].entry.id == find_type(world, "Monk.Hands.Defence").id);
  CHECK(slots[1].item.id == find_type(world, "Potion").id);
  CHECK(slots[1].count == 2 && slots[1].capacity == 5);
  rq_type_count item_counts[2];
  CHECK(rq_get_player_item_counts(world, 1, item_counts, 2) == 2);
  CHECK(item_counts[0].type.id == find_type(world, "Potion").id && item_counts[0].count == 2);
  rq_entity entities[2];
  CHECK(rq_get_entity_count(world) == 2 && rq_get_entities(world, entities, 2) == 2);
  CHECK(entities_equal(entities[0], monk) && entities_equal(entities[1], shield));
}

static void check_armor(const rq_world* world, rq_entity monk) {
  const rq_type armor = find_type(world, "Armor"), guarded = find_type(world, "Guarded");
  rq_type stats[2];
  CHECK(rq_get_stats(world, monk, stats, 2) == 2 && stats[1].id == armor.id);
  rq_number number = 0;
  CHECK(rq_get_stat(world, monk, armor, &number) && number == 40 * RQ_ONE);
  CHECK(rq_get_stat_base(world, monk, armor, &number) && number == RQ_ONE);
  rq_stat_term term;
  CHECK(rq_stat_terms(world, monk, armor, &term, 1) == 1);
  CHECK(term.bonus.id == guarded.id && term.stacks == 2 && term.add == 2 * RQ_ONE);
  CHECK(term.percent == 50 * RQ_ONE && term.multiply == 2 * RQ_ONE);
  rq_bonus_source sources[2];
  CHECK(rq_get_stat_sources(world, monk, armor, guarded, sources, 2) == 2);
  CHECK(sources[0].kind == RQ_SOURCE_ITEM && sources[0].type.id == find_type(world, "Shield").id);
  CHECK(sources[1].kind == RQ_SOURCE_TIMER && sources[1].stacks == 1);
  rq_type_count bonus;
  CHECK(rq_get_boni(world, monk, &bonus, 1) == 1 && bonus.type.id == guarded.id &&
        bonus.count == 2);
  rq_timer timer;
  CHECK(rq_get_timers(world, monk, &timer, 1) == 1 &&
        timer.effect.id == find_type(world, "Harden").id);
  CHECK(timer.bonus.id == guarded.id && timer.expiry_time_ms == 3000);
}

void test_queries(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type potion = find_type(world, "Potion"), heal = find_type(world, "Heal");
  const rq_entity monk = spawn_entity(world, "Monk");
  const rq_entity shield = rq_give(world, monk, find_type(world, "Shield"), 1).entity;
  CHECK(rq_give(world, monk, potion, 3).done);
  CHECK(rq_use(world, monk, (rq_item){.type = potion}, monk).done);
  CHECK(rq_reserve(world, 100) && rq_prepare_for_readers(world));
  check_contents(world, monk, shield);
  check_armor(world, monk);

  rq_type ability;
  CHECK(rq_get_abilities(world, monk, &ability, 1) == 6 && ability.id == heal.id);
  CHECK(rq_has_ability(world, monk, heal));
  CHECK(rq_find_ability(world, monk, rq_find_type(world, "engine.UseItem")).id ==
        find_type(world, "Monk.Drink").id);
  CHECK(rq_find_ability(world, monk, find_type(world, "Bargain")).id == 0);
  CHECK(rq_give(world, monk, find_type(world, "Relic"), 1).done &&
        !rq_has_ability(world, monk, heal));
  CHECK(rq_set_user_value(world, monk, UINT64_MAX).done &&
        rq_user_value(world, monk) == UINT64_MAX);
}
