#pragma once

// The C interface's tests are a plain C program, which the package's tests also build.

#include <reliquary/reliquary.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
void check(bool holds, const char* condition, const char* file, int line);

bool text_equals(rq_text text, const char* expected);
bool entities_equal(rq_entity left, rq_entity right);
bool is_refusal(rq_result result, rq_reason reason, rq_flaw flaw);

// Finds a type by its name in the mod `camp`.
rq_type find_type(const rq_world* world, const char* name);
// Spawns for player 1.
rq_entity spawn_entity(rq_world* world, const char* name);
// Returns the number of pending events of `kind`, and clears all events.
size_t take_event_count(rq_world* world, rq_event_kind kind);
// Loads `text` from memory, as the only file of a mod named `camp`.
rq_rules* load_text(const char* text, bool lint);

// Each gets a new world of the mod in the directory `camp`.
typedef void test(rq_world* world, const rq_rules* rules);
test test_diagnostics, test_load_options, test_values;
test test_orders, test_game_commands, test_batches, test_events, test_queries;
test test_copies, test_saves, test_encoding, test_reload;
test test_version, test_amounts, test_counts, test_numbers, test_dry_runs, test_preview;
test test_commands_in_event_loop, test_rollback_in_event_loop, test_peer_rights;
test test_load_in_place, test_views_across_rollback, test_ids_across_rules;
test test_rollback_across_reload, test_mechanics, test_tooltip;
test test_null_arguments, test_stale_arguments;
