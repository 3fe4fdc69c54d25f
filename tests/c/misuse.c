#include "check.h"

static bool is_null_argument_refusal(rq_result result) {
  return is_refusal(result, RQ_REASON_INVALID, RQ_FLAW_NULL_ARGUMENT);
}

// Every query about an entity or a type, none of which can have an answer.
static void check_queries_return_zero(const rq_world* world, rq_entity e, rq_type t) {
  rq_number number = 7;
  CHECK(!rq_exists(world, e) && !rq_get_item_location(world, e, nullptr) &&
        !rq_get_durability(world, e, &number));
  CHECK(!rq_get_stat(world, e, t, &number) && !rq_get_stat_base(world, e, t, &number));
  CHECK(!rq_get_pool(world, e, t, &number) && !rq_has_ability(world, e, t) && number == 7);
  CHECK(!rq_type_of(world, e).id && !rq_get_owner(world, e) && !rq_get_pile_count(world, e));
  CHECK(!rq_get_exchange_count(world, e, t) && !rq_user_value(world, e) &&
        !rq_count_items(world, e, t, t));
  CHECK(!rq_get_inventories(world, e, nullptr, 1) && !rq_get_slots(world, e, t, nullptr, 1));
  CHECK(!rq_get_abilities(world, e, nullptr, 1) && !rq_get_boni(world, e, nullptr, 1) &&
        !rq_get_stack_count(world, e, t));
  CHECK(!rq_get_timers(world, e, nullptr, 1) && !rq_get_stats(world, e, nullptr, 1));
  CHECK(!rq_stat_terms(world, e, t, nullptr, 1) &&
        !rq_get_stat_sources(world, e, t, t, nullptr, 1));
  CHECK(!rq_resource(world, 999, t) && !rq_get_income(world, 999, t));
  CHECK(!rq_get_player_item_counts(world, 999, nullptr, 1) &&
        !rq_get_techs(world, 999, nullptr, 1));
  CHECK(text_equals(rq_name(world, t), "") && text_equals(rq_short_name(world, t), ""));
  CHECK(!rq_is_a(world, t, t, 0) && !rq_is_abstract(world, t) && !rq_is_unique(world, t));
  CHECK(!rq_find_field(world, t, "name").id && !rq_find_ability(world, e, t).id);
  CHECK(rq_read(world, 0, t, (rq_field){t.id}).kind == RQ_VALUE_UNSET);
}

static void check_null_world(const rq_rules* rules, rq_entity monk, rq_type relic) {
  const rq_command order = {RQ_PICKUP, {.pickup = {.holder = monk}}};
  rq_result result;
  CHECK(is_null_argument_refusal(rq_apply(nullptr, &order)) &&
        is_null_argument_refusal(rq_ask(nullptr, &order)));
  CHECK(is_null_argument_refusal(rq_give(nullptr, monk, relic, 1)) &&
        is_null_argument_refusal(rq_reload(nullptr, rules)));
  CHECK(!rq_apply_batch(nullptr, &order, 1, &result) && is_null_argument_refusal(result));
  char text[32];
  rq_describe(nullptr, result, text, sizeof text);
  CHECK(strcmp(text, "An argument is null") == 0);

  check_queries_return_zero(nullptr, monk, relic);
  size_t count = 1;
  CHECK(!rq_events(nullptr, &count) && count == 0 && !rq_get_entities(nullptr, nullptr, 0));
  CHECK(!rq_world_hash(nullptr) && !rq_reserve(nullptr, 1) && !rq_prepare_for_readers(nullptr));
  rq_error error;
  CHECK(!rq_save(nullptr, &error).data && strcmp(error.message, "`world` is null") == 0);
  CHECK(!rq_world_copy(nullptr, nullptr) && !rq_encode(nullptr, &order, 1, nullptr).data);
  rq_clear_events(nullptr);
  rq_world_free(nullptr);
}

void test_null_arguments(rq_world* world, const rq_rules* rules) {
  check_null_world(rules, spawn_entity(world, "Monk"), find_type(world, "Relic"));
  CHECK(is_null_argument_refusal(rq_apply(world, nullptr)) &&
        is_null_argument_refusal(rq_ask(world, nullptr)));
  CHECK(is_null_argument_refusal(rq_reload(world, nullptr)) &&
        !rq_apply_batch(world, nullptr, 1, nullptr));
  CHECK(!rq_find_type(world, nullptr).id &&
        !rq_find_field(world, find_type(world, "Monk"), nullptr).id);
  CHECK(rq_get_element(world, nullptr, 0).kind == RQ_VALUE_UNSET && !rq_events(world, nullptr));
  CHECK(rq_get_entities(world, nullptr, 5) == 1 && rq_first_difference(world, nullptr, nullptr));

  rq_error error;
  const char* path = nullptr;
  CHECK(!rq_load(nullptr, 1, nullptr, &error) && strcmp(error.message, "`paths` is null") == 0);
  CHECK(!rq_load(&path, 1, nullptr, &error) && strcmp(error.message, "`paths` is null") == 0);
  CHECK(!rq_world_new(nullptr, &error) && strcmp(error.message, "`rules` is null") == 0);
  CHECK(!rq_open(rules, nullptr, 1, &error) && strcmp(error.message, "`save` is null") == 0);
  CHECK(!rq_open_file(rules, nullptr, &error) && strcmp(error.message, "`path` is null") == 0);
  CHECK(!rq_save_file(world, nullptr, nullptr) && !rq_world_assign(world, nullptr, nullptr));
  CHECK(!rq_decode(world, "", 0, nullptr, &error) && strcmp(error.message, "`out` is null") == 0);
  CHECK(!rq_rules_ok(nullptr) && !rq_rules_hash(nullptr) && !rq_get_mods(nullptr, nullptr, 0));
  CHECK(!rq_get_diagnostic(nullptr, 0, nullptr) && rq_print_diagnostics(nullptr) == 1);
  CHECK(!rq_load_save(world, nullptr, 1, &error) && strcmp(error.message, "`save` is null") == 0);
  CHECK(!rq_load_save_file(nullptr, "x", nullptr) && !rq_validate_world(nullptr, nullptr));
  CHECK(!rq_apply_packet(world, "", 0, nullptr, nullptr, &error) &&
        strcmp(error.message, "`rights` is null") == 0);
  const rq_command advance = {RQ_ADVANCE, {.advance = {1}}};
  CHECK(is_null_argument_refusal(rq_check_rights(world, &advance, nullptr)));
  CHECK(is_null_argument_refusal(rq_preview_command(world, &advance, (rq_entity){}, nullptr)));
  CHECK(!rq_preview_get_stats(nullptr, nullptr, 1) && !rq_value_to_int(nullptr, nullptr));
  rq_preview_free(nullptr);
  rq_results_free(nullptr);
  rq_rules_free(nullptr);
  rq_parse_cache_free(nullptr);
  rq_bytes_free(nullptr);
  rq_commands_free(nullptr);
}

void test_stale_arguments(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_entity destroyed = spawn_entity(world, "Monk");
  CHECK(rq_destroy(world, destroyed).done);
  const rq_entity reused = spawn_entity(world, "Monk");
  const rq_type relic = find_type(world, "Relic"), unknown_type = {123456};
  const uint64_t hash = rq_world_hash(world);
  CHECK(is_refusal(rq_give(world, destroyed, relic, 1), RQ_REASON_INVALID, RQ_FLAW_STALE_HANDLE));
  CHECK(is_refusal(rq_give(world, reused, unknown_type, 1), RQ_REASON_INVALID, RQ_FLAW_TYPE));
  CHECK(is_refusal(rq_give(world, reused, relic, 0), RQ_REASON_INVALID, RQ_FLAW_COUNT));
  CHECK(is_refusal(rq_convert(world, reused, 256), RQ_REASON_INVALID, RQ_FLAW_PLAYER));
  check_queries_return_zero(world, destroyed, unknown_type);
  CHECK(rq_world_hash(world) == hash);
  CHECK(text_equals(rq_reason_name(200), "") && text_equals(rq_event_name(200), ""));
  CHECK(text_equals(rq_cause_name(200), ""));
}
