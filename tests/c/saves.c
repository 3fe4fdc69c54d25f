#include <stdio.h>

#include "check.h"

void test_copies(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_entity monk = spawn_entity(world, "Monk");
  CHECK(rq_give(world, monk, find_type(world, "Potion"), 7).done);
  rq_clear_events(world);
  rq_world* copy = rq_world_copy(world, nullptr);
  CHECK(rq_world_hash(copy) == rq_world_hash(world) && !rq_first_difference(world, copy, nullptr));

  size_t count = 0;
  CHECK(rq_give(world, monk, find_type(world, "Potion"), 1).done);
  CHECK(rq_give(copy, monk, find_type(world, "Potion"), 2).done);
  CHECK(rq_events(world, &count)->count == 1 && rq_world_hash(copy) != rq_world_hash(world));
  rq_difference difference;
  CHECK(rq_first_difference(world, copy, &difference) && entities_equal(difference.entity, monk));
  CHECK(difference.inventory.id == find_type(world, "Monk.Hands").id);
  CHECK(difference.has_slot && difference.slot == 1 && strstr(difference.description, "Potion"));

  CHECK(rq_world_assign(world, copy, nullptr) && rq_world_hash(copy) == rq_world_hash(world));
  rq_world_free(copy);
  CHECK(rq_events(world, &count)->count == 2);
}

void test_saves(rq_world* world, const rq_rules* rules) {
  const rq_entity monk = spawn_entity(world, "Monk");
  rq_error error = {"stale"};
  rq_bytes save = rq_save(world, &error);
  CHECK(save.data && error.message[0] == '\0');
  rq_world* opened = rq_open(rules, save.data, save.size, &error);
  CHECK(rq_world_hash(opened) == rq_world_hash(world) && rq_exists(opened, monk));
  rq_world_free(opened);
  CHECK(!rq_open(rules, save.data, save.size - 1, &error) && error.message[0] != '\0');
  rq_bytes_free(&save);
  CHECK(save.data == nullptr);
  rq_bytes_free(&save);

  CHECK(rq_save_file(world, "c_test.save", &error));
  opened = rq_open_file(rules, "c_test.save", &error);
  CHECK(rq_world_hash(opened) == rq_world_hash(world) && remove("c_test.save") == 0);
  rq_world_free(opened);
  CHECK(!rq_open_file(rules, "c_test.save", &error) && strstr(error.message, "c_test.save"));
  CHECK(!rq_save_file(world, "no/such/directory", &error) && strstr(error.message, "no/such"));
}

void test_encoding(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type hands = find_type(world, "Monk.Hands");
  const rq_entity monk = spawn_entity(world, "Monk");
  rq_command sent[] = {
      {RQ_GIVE, {.give = {.holder = monk, .item = find_type(world, "Potion"), .count = 7}}},
      {RQ_DROP, {.drop = {monk, {.inventory = hands, .slot = 1}, RQ_ALL, {0}, true}}}};
  rq_error error;
  rq_bytes bytes = rq_encode(world, sent, 2, &error);
  rq_commands received;
  CHECK(rq_decode(world, bytes.data, bytes.size, &received, &error) && received.count == 2);
  const rq_drop_command drop = received.data[1].as.drop;
  CHECK(received.data[1].kind == RQ_DROP && drop.count == RQ_ALL && drop.exact);
  CHECK(drop.item.inventory.id == hands.id && drop.item.slot == 1 && drop.item.type.id == 0);
  rq_result results[2];
  CHECK(rq_apply_batch(world, received.data, received.count, results) && results[1].moved == 2);
  rq_commands_free(&received);

  CHECK(!rq_decode_with_limit(world, bytes.data, bytes.size, 1, &received, &error));
  CHECK(strstr(error.message, "2 commands exceed the limit of 1"));
  CHECK(!rq_decode(world, bytes.data, bytes.size - 1, &received, &error));
  CHECK(received.count == 0 && error.message[0] != '\0');
  rq_bytes_free(&bytes);
  sent[0] = (rq_command){RQ_EXCHANGE, {.exchange = {.items = {[7] = {.entity = monk}}}}};
  bytes = rq_encode(world, sent, 1, &error);
  CHECK(rq_decode(world, bytes.data, bytes.size, &received, &error));
  CHECK(entities_equal(received.data[0].as.exchange.items[7].entity, monk));
  rq_commands_free(&received);
  rq_bytes_free(&bytes);

  sent[1].kind = 0;
  CHECK(!rq_encode(world, sent, 2, &error).data);
  CHECK(strcmp(error.message, "command 1 has an unknown kind") == 0);
}

void test_reload(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type potion = find_type(world, "Potion");
  const rq_entity pile = rq_spawn(world, potion, 0, 5).entity;
  rq_rules* edited = load_text("Relic: {is: Item}\n", false);
  const rq_result result = rq_reload(world, edited);
  CHECK(is_refusal(result, RQ_REASON_INVALID, RQ_FLAW_DROPS_TYPE) &&
        result.subject.id == potion.id);
  rq_rules_free(edited);

  edited = load_text("Tonic: {is: Item, aliases: [Potion], stack_size: 3}\n", false);
  CHECK(rq_reload(world, edited).done);
  rq_rules_free(edited);
  CHECK(text_equals(rq_name(world, potion), "camp.Tonic") && rq_get_pile_count(world, pile) == 3);
}
