// What stays valid across loads, rollbacks and reloads.

#include <stdio.h>

#include "check.h"

static rq_world* create_world(const char* text) {
  rq_rules* rules = load_text(text, false);
  rq_world* world = rq_world_new(rules, nullptr);
  CHECK(world != nullptr);
  rq_rules_free(rules);
  return world;
}

static rq_result reload_text(rq_world* world, const char* text) {
  rq_rules* rules = load_text(text, false);
  const rq_result result = rq_reload(world, rules);
  rq_rules_free(rules);
  return result;
}

void test_version(rq_world* world, const rq_rules* rules) {
  (void)world, (void)rules;
  const rq_version version = rq_get_version();
  CHECK(version.major == RQ_VERSION_MAJOR && version.minor == RQ_VERSION_MINOR &&
        version.patch == RQ_VERSION_PATCH);
}

void test_load_in_place(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type relic = find_type(world, "Relic");
  const rq_entity monk = spawn_entity(world, "Monk");
  const uint64_t saved_hash = rq_world_hash(world);
  rq_bytes save = rq_save(world, nullptr);
  CHECK(rq_give(world, monk, find_type(world, "Bible"), 1).done);
  const rq_result refusal = rq_give(world, monk, relic, 1);

  rq_error error;
  const uint64_t changed_hash = rq_world_hash(world);
  CHECK(!rq_load_save(world, save.data, save.size - 1, &error) && error.message[0] != '\0');
  CHECK(rq_world_hash(world) == changed_hash);
  CHECK(rq_load_save(world, save.data, save.size, &error) && rq_world_hash(world) == saved_hash);
  rq_bytes_free(&save);

  char text[64];
  rq_describe(world, refusal, text, sizeof text);
  CHECK(strcmp(text, "Holy relic conflicts with Bible in Monk.Hands") == 0);
  CHECK(rq_save_file(world, "c_test.save", nullptr) && rq_give(world, monk, relic, 1).done);
  CHECK(rq_load_save_file(world, "c_test.save", nullptr) && remove("c_test.save") == 0);
  CHECK(rq_world_hash(world) == saved_hash && take_event_count(world, RQ_EVENT_MOVED) == 0);
  CHECK(!rq_load_save_file(world, "c_test.save", &error) && strstr(error.message, "c_test.save"));
}

void test_views_across_rollback(rq_world* unused, const rq_rules* rules) {
  (void)unused, (void)rules;
  rq_world* world = create_world(
      "Helm: {is: Item, name: Iron helm}\n"
      "Forging: {is: Tech, patches: [Rename: {patch: Helm, name: {add: ' of the master smith'}}]}");
  const rq_type helm = find_type(world, "Helm");
  rq_world* snapshot = rq_world_copy(world, nullptr);
  CHECK(rq_research(world, 1, find_type(world, "Forging")).done);
  const rq_text name = rq_read(world, 1, helm, rq_find_field(world, helm, "name")).text;
  rq_clear_events(world);

  CHECK(rq_world_assign(world, snapshot, nullptr));
  rq_world_free(snapshot);
  CHECK(text_equals(name, "Iron helm of the master smith"));
  CHECK(text_equals(rq_read(world, 1, helm, rq_find_field(world, helm, "name")).text, "Iron helm"));
  CHECK(take_event_count(world, RQ_EVENT_PLAYER_BONI_CHANGED) == 1);
  rq_world_free(world);
}

void test_ids_across_rules(rq_world* unused, const rq_rules* rules) {
  (void)unused, (void)rules;
  const char* with_cap = "Cap: {is: Item}\nHelm: {is: Item}\n";
  rq_world* world = create_world("Helm: {is: Item}\n");
  rq_world* copy = rq_world_copy(world, nullptr);
  const rq_type helm = find_type(world, "Helm");
  CHECK(reload_text(world, with_cap).done);
  CHECK(reload_text(copy, "Hood: {is: Item}\nHelm: {is: Item}\n").done);
  CHECK(is_refusal(rq_spawn(copy, find_type(world, "Cap"), 0, 1), RQ_REASON_INVALID, RQ_FLAW_TYPE));

  rq_rules* edited = load_text(with_cap, false);
  rq_bytes save = rq_save(world, nullptr);
  rq_world* opened = rq_open(edited, save.data, save.size, nullptr);
  const rq_entity spawned = rq_spawn(opened, helm, 0, 1).entity;
  CHECK(text_equals(rq_name(opened, rq_type_of(opened, spawned)), "camp.Helm"));
  rq_bytes_free(&save);
  rq_rules_free(edited);
  rq_world_free(opened);
  rq_world_free(copy);
  rq_world_free(world);
}

void test_rollback_across_reload(rq_world* world, const rq_rules* rules) {
  (void)rules;
  rq_world* snapshot = rq_world_copy(world, nullptr);
  CHECK(is_refusal(reload_text(world, "Helm: {is: Item, stack_size: many}\n"), RQ_REASON_INVALID,
                   RQ_FLAW_RULES_WOULD_NOT_LOAD));
  CHECK(rq_world_hash(world) == rq_world_hash(snapshot));
  CHECK(reload_text(world, "Helm: {is: Item}\n").done);
  CHECK(take_event_count(world, RQ_EVENT_RELOADED) == 1);
  CHECK(rq_world_assign(world, snapshot, nullptr) &&
        take_event_count(world, RQ_EVENT_RELOADED) == 1);
  CHECK(rq_world_assign(world, snapshot, nullptr) &&
        take_event_count(world, RQ_EVENT_RELOADED) == 0);
  rq_world_free(snapshot);
}
