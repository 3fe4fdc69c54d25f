#include <stdio.h>
#include <stdlib.h>

#include "check.h"

void check(bool holds, const char* condition, const char* file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
  exit(1);
}

bool text_equals(rq_text text, const char* expected) {
  return text.size == strlen(expected) && memcmp(text.data, expected, text.size) == 0;
}

bool entities_equal(rq_entity left, rq_entity right) {
  return left.index == right.index && left.generation == right.generation;
}

bool is_refusal(rq_result result, rq_reason reason, rq_flaw flaw) {
  return !result.done && result.reason == reason && result.flaw == flaw;
}

rq_type find_type(const rq_world* world, const char* name) {
  char full_name[64];
  snprintf(full_name, sizeof full_name, "camp.%s", name);
  const rq_type found = rq_find_type(world, full_name);
  CHECK(found.id != 0);
  return found;
}

rq_entity spawn_entity(rq_world* world, const char* name) {
  const rq_result result = rq_spawn(world, find_type(world, name), 1, 1);
  CHECK(result.done);
  return result.entity;
}

size_t take_event_count(rq_world* world, rq_event_kind kind) {
  size_t count = 0, match_count = 0;
  const rq_event* events = rq_events(world, &count);
  for (size_t i = 0; i < count; ++i) match_count += events[i].kind == kind;
  rq_clear_events(world);
  return match_count;
}

rq_rules* load_text(const char* text, bool lint) {
  const char* path = "camp";
  const rq_file file = {"camp/a.yaml", text, strlen(text)};
  const rq_load_options options = {.files = &file, .file_count = 1, .lint = lint};
  return rq_load(&path, 1, &options, nullptr);
}

int main(int argc, char** argv) {
  test* const tests[] = {test_diagnostics,
                         test_load_options,
                         test_values,
                         test_orders,
                         test_game_commands,
                         test_batches,
                         test_events,
                         test_queries,
                         test_copies,
                         test_saves,
                         test_encoding,
                         test_reload,
                         test_null_arguments,
                         test_stale_arguments,
                         test_version,
                         test_amounts,
                         test_counts,
                         test_numbers,
                         test_dry_runs,
                         test_preview,
                         test_tooltip,
                         test_commands_in_event_loop,
                         test_rollback_in_event_loop,
                         test_peer_rights,
                         test_load_in_place,
                         test_views_across_rollback,
                         test_ids_across_rules,
                         test_rollback_across_reload,
                         test_mechanics};
  CHECK(argc == 2);
  const char* path = argv[1];
  rq_rules* rules = rq_load(&path, 1, nullptr, nullptr);
  CHECK(rq_print_diagnostics(rules) == 0 && rq_rules_ok(rules));
  for (size_t i = 0; i < sizeof tests / sizeof *tests; ++i) {
    rq_world* world = rq_world_new(rules, nullptr);
    CHECK(world != nullptr);
    tests[i](world, rules);
    CHECK(rq_validate_world(world, nullptr));
    rq_world_free(world);
  }
  rq_rules_free(rules);
  return 0;
}
