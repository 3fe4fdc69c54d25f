#include "check.h"

void test_diagnostics(rq_world* world, const rq_rules* rules) {
  rq_rules* broken = load_text("Relic: {is: Item}\nBible: {is: Item, valu: 3}\n", false);
  CHECK(!rq_rules_ok(broken) && rq_rules_hash(broken) == 0 && rq_get_diagnostic_count(broken) == 1);
  rq_diagnostic found;
  CHECK(rq_get_diagnostic(broken, 0, &found) && !rq_get_diagnostic(broken, 1, &found));
  CHECK(found.is_error && strcmp(found.code, "unknown-member") == 0);
  CHECK(strstr(found.message, "`valu`") && strstr(found.label, "`value`"));
  CHECK(strcmp(found.location.file, "camp/a.yaml") == 0);
  CHECK(found.location.line == 2 && found.location.column == 19 && found.location.end_column == 23);

  char text[6];
  CHECK(rq_format_diagnostic(broken, 0, text, sizeof text) > 50 && strcmp(text, "error") == 0);
  CHECK(rq_format_diagnostic(broken, 1, text, sizeof text) == 0 && text[0] == '\0');

  rq_error error;
  CHECK(!rq_world_new(broken, &error) && strstr(error.message, "did not load"));
  CHECK(is_refusal(rq_reload(world, broken), RQ_REASON_INVALID, RQ_FLAW_RULES_WOULD_NOT_LOAD));
  rq_rules_free(broken);

  rq_rules* twice = load_text("Relic: {is: Item}\nRelic: {is: Item}\n", false);
  rq_note note;
  CHECK(rq_get_diagnostic_notes(twice, 0, &note, 1) == 1 && note.location.line == 1);
  rq_rules_free(twice);

  rq_mod mods[2];
  CHECK(rq_get_mods(rules, mods, 2) == 2);
  CHECK(strcmp(mods[1].name, "camp") == 0 && strcmp(mods[1].version, "1.2.0") == 0);
}

static void count_files(void* context, size_t parsed, size_t total) {
  if (parsed == total) *(size_t*)context = total;
}

void test_load_options(rq_world* world, const rq_rules* rules) {
  (void)world;
  const char* mod_text = "Ghost: {is: Unit, abilities: [PickupItem]}\n";
  rq_rules* plain = load_text(mod_text, false);
  rq_rules* linted = load_text(mod_text, true);
  CHECK(rq_rules_ok(linted) && rq_get_diagnostic_count(linted) > rq_get_diagnostic_count(plain));
  CHECK(rq_rules_hash(plain) == rq_rules_hash(linted));
  CHECK(rq_rules_hash(plain) != rq_rules_hash(rules));
  rq_rules_free(plain);
  rq_rules_free(linted);

  const char *path = "here/a", *directory = "there";
  const char *manifest = "name: a\nrequires: [b]\n", *item = "X: {is: Item}\n";
  rq_file files[] = {{"here/a/mod.yaml", manifest, strlen(manifest)},
                     {"there/b/mod.yaml", "name: b\nnot read", 8},
                     {"there/b/x.yaml", item, strlen(item)}};
  size_t parsed = 0;
  const rq_load_options options = {.mod_search_paths = &directory,
                                   .mod_search_path_count = 1,
                                   .files = files,
                                   .file_count = 3,
                                   .cache = rq_parse_cache_new(),
                                   .threads = 1,
                                   .progress = count_files,
                                   .context = &parsed};
  for (int pass = 0; pass < 2; ++pass) {
    rq_rules* both = rq_load(&path, 1, &options, nullptr);
    CHECK(rq_rules_ok(both) && rq_get_mods(both, nullptr, 0) == 3 && parsed > 0);
    rq_rules_free(both);
  }

  rq_error error;
  files[2] = files[1];
  CHECK(!rq_load(&path, 1, &options, &error));
  CHECK(strcmp(error.message, "`files` has there/b/mod.yaml twice") == 0);
  rq_parse_cache_free(options.cache);
}

static rq_value read_member(const rq_world* world, const char* object, const char* name) {
  const rq_type owner = find_type(world, object);
  return rq_read(world, 0, owner, rq_find_field(world, owner, name));
}

void test_values(rq_world* world, const rq_rules* rules) {
  const rq_type monk = find_type(world, "Monk"), unit = rq_find_type(world, "engine.Unit");
  CHECK(text_equals(rq_name(world, monk), "camp.Monk") &&
        text_equals(rq_short_name(world, monk), "Monk"));
  CHECK(rq_is_a(world, monk, unit, 0) && !rq_is_a(world, unit, monk, 0));
  CHECK(rq_is_abstract(world, unit) && !rq_is_abstract(world, monk));
  CHECK(rq_is_unique(world, find_type(world, "Shield")) &&
        !rq_is_unique(world, find_type(world, "Relic")));
  rq_type first;
  CHECK(rq_get_types(world, &first, 1) > 40 && text_equals(rq_name(world, first), "engine.Entity"));
  CHECK(rq_find_type(world, "camp.Nun").id == 0 && rq_find_field(world, monk, "no").id == 0);

  CHECK(read_member(world, "Heal", "range").kind == RQ_VALUE_NUMBER);
  CHECK(read_member(world, "Heal", "range").scalar == 2500000);
  CHECK(read_member(world, "Heal", "loud").scalar == 1);
  CHECK(read_member(world, "Heal", "reach").kind == RQ_VALUE_INFINITY);
  CHECK(read_member(world, "Heal", "reach").scalar == -1);
  CHECK(read_member(world, "Heal", "power").kind == RQ_VALUE_FORMULA);
  CHECK(text_equals(read_member(world, "Heal", "power").text, "2 * Armor"));
  CHECK(read_member(world, "Potion", "stack_size").scalar == 5);
  CHECK(read_member(world, "Potion", "durability").kind == RQ_VALUE_NULL);
  CHECK(text_equals(read_member(world, "Relic", "name").text, "Holy relic"));
  rq_mod mods[2];
  rq_get_mods(rules, mods, 2);
  const rq_value icon = read_member(world, "Relic", "icon");
  CHECK(text_equals(icon.text, "camp.yaml") && text_equals(icon.mod_directory, mods[1].directory));

  const rq_value abilities = read_member(world, "Monk", "abilities");
  CHECK(abilities.kind == RQ_VALUE_SET && abilities.size == 6);
  CHECK(rq_get_element(world, &abilities, 0).object.id == find_type(world, "Heal").id);
  CHECK(rq_get_element(world, &abilities, 6).kind == RQ_VALUE_UNSET);
  CHECK(rq_get_key(world, &abilities, 0).kind == RQ_VALUE_UNSET);
  const rq_value stats = read_member(world, "Monk", "stats");
  CHECK(rq_get_key(world, &stats, 1).object.id == find_type(world, "Armor").id);
  CHECK(rq_get_element(world, &stats, 0).scalar == 30 * RQ_ONE);

  char text[8];
  CHECK(rq_format_number(-RQ_ONE / 2, text, sizeof text) == 4 && strcmp(text, "-0.5") == 0);
}
