#include "check.h"

static const char* const mod_text =
    "Attack: {is: Stat}\n"
    "Health: {is: Pool}\n"
    "Near: {is: Link}\n"
    "Hit: {is: Signal}\n"
    "Rest: {is: Cooldown, seconds: 3}\n"
    "Burn: {is: ChangePool, pool: Health, amount: -Attack}\n"
    "Drums: {is: StatBonus, stat: Attack, add: 2, at_most: 9, scope: Near}\n"
    "Fury: {is: StatBonus, stat: Attack, add: 1, when: amount(Health) < 5}\n"
    "Thorns: {is: Trigger, event: Hit, cooldown: Rest, effects: [Burn]}\n"
    "Monk: {is: Unit, stats: {Attack: 3, Health: 20}, boni: [Drums, Fury], abilities: [Thorns]}\n";

static void check_link(rq_world* world, rq_entity source, rq_entity member) {
  const rq_type link = find_type(world, "Near");
  const rq_command command = {.kind = RQ_SET_LINK, .as.set_link = {source, link, {&member, 1}}};
  rq_bytes packet = rq_encode(world, &command, 1, nullptr);
  rq_commands decoded;
  CHECK(rq_decode(world, packet.data, packet.size, &decoded, nullptr) && decoded.count == 1);
  rq_bytes_free(&packet);
  CHECK(rq_apply(world, decoded.data).done);
  rq_commands_free(&decoded);
  rq_entity found;
  CHECK(rq_get_link_members(world, source, link, &found, 1) == 1 && entities_equal(found, member));
  CHECK(is_refusal(rq_set_link(world, source, link, (rq_entity_list){nullptr, 2}),
                   RQ_REASON_INVALID, RQ_FLAW_STALE_HANDLE));

  const rq_type attack = find_type(world, "Attack");
  rq_stat_term term;
  CHECK(rq_stat_terms(world, member, attack, &term, 1) == 1 && term.add == 2 * RQ_ONE);
  CHECK(!term.at_least.has_value && term.at_most.has_value && term.at_most.value == 9 * RQ_ONE);
  rq_bonus_source origin;
  CHECK(rq_get_stat_sources(world, member, attack, term.bonus, &origin, 1) == 1);
  CHECK(origin.kind == RQ_SOURCE_LINK && entities_equal(origin.entity, source));
  CHECK(rq_get_inactive_stat_terms(world, member, attack, &term, 1) == 1);
  CHECK(term.status == RQ_TERM_CONDITION_UNMET);
}

void test_mechanics(rq_world* unused_world, const rq_rules* unused_rules) {
  (void)unused_world;
  (void)unused_rules;
  rq_rules* rules = load_text(mod_text, false);
  rq_world* world = rq_world_new(rules, nullptr);
  const rq_entity first = spawn_entity(world, "Monk");
  const rq_entity second = spawn_entity(world, "Monk");
  check_link(world, first, second);

  CHECK(rq_set_team(world, 2, 1).done && rq_get_team(world, 2) == 1);
  const uint64_t hash = rq_world_hash(world);
  CHECK(rq_set_seed(world, 7).done && rq_world_hash(world) != hash);

  const rq_type burn = find_type(world, "Burn");
  CHECK(rq_send_signal(world, second, find_type(world, "Hit"), first).done);
  CHECK(rq_apply_effect(world, first, burn, (rq_entity){0}).done);
  rq_number number = 0;
  CHECK(rq_get_pool(world, first, find_type(world, "Health"), &number) && number == 12 * RQ_ONE);
  rq_cooldown_state cooldown;
  CHECK(rq_get_cooldown(world, second, find_type(world, "Rest"), &cooldown));
  CHECK(cooldown.charges == 0 && cooldown.remaining_ms == 3000);

  const rq_field amount = rq_find_field(world, burn, "amount");
  CHECK(rq_evaluate(world, burn, amount, (rq_formula_subjects){.self = second}, &number));
  CHECK(number == -5 * RQ_ONE);
  const rq_value formula = rq_read(world, 1, burn, amount);
  CHECK(rq_evaluate_value(world, &formula, (rq_formula_subjects){.self = first}, &number));
  CHECK(number == -3 * RQ_ONE);

  rq_type_count grant;
  CHECK(rq_grant(world, first, find_type(world, "Drums"), 2).done);
  CHECK(rq_get_grants(world, first, &grant, 1) == 1 && grant.count == 2);
  CHECK(rq_validate_world(world, nullptr));
  rq_world_free(world);
  rq_rules_free(rules);
}
