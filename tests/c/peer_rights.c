#include "check.h"

void test_peer_rights(rq_world* world, const rq_rules* rules) {
  (void)rules;
  const rq_type potion = find_type(world, "Potion");
  const rq_entity own = spawn_entity(world, "Monk");
  const rq_entity enemy = rq_spawn(world, find_type(world, "Monk"), 2, 1).entity;
  CHECK(rq_give(world, own, potion, 1).done && rq_give(world, enemy, potion, 3).done);
  const rq_command commands[] = {
      {RQ_TRANSFER,
       {.transfer =
            {.giver = enemy, .receiver = own, .item = {.type = potion}, .count = 2, .by = own}}},
      {RQ_DROP, {.drop = {.holder = enemy, .item = {.type = potion}, .count = 1}}},
      {RQ_GIVE, {.give = {.holder = own, .item = potion, .count = 1}}},
      {RQ_DROP, {.drop = {.holder = own, .item = {.type = potion}, .count = 1}}}};
  rq_bytes packet = rq_encode(world, commands, 4, nullptr);
  rq_peer_rights rights = {.player = 1};
  CHECK(rq_ask(world, &commands[0]).done);
  CHECK(is_refusal(rq_check_rights(world, &commands[0], &rights), RQ_REASON_FORBIDDEN, 0));

  rq_results results;
  rq_error error;
  CHECK(rq_apply_packet(world, packet.data, packet.size, &rights, &results, &error));
  CHECK(results.count == 4 && results.data[3].moved == 1);
  for (int i = 0; i < 3; ++i) CHECK(is_refusal(results.data[i], RQ_REASON_FORBIDDEN, 0));
  CHECK(rq_count_items(world, enemy, potion, (rq_type){}) == 3);
  rq_results_free(&results);

  rights.may_take_from[2] = true;
  CHECK(rq_apply_packet(world, packet.data, packet.size, &rights, nullptr, nullptr));
  CHECK(rq_count_items(world, enemy, potion, (rq_type){}) == 1);

  const uint64_t hash = rq_world_hash(world);
  CHECK(!rq_apply_packet(world, packet.data, packet.size - 1, &rights, &results, &error));
  rights.max_commands = 3;
  CHECK(!rq_apply_packet(world, packet.data, packet.size, &rights, &results, &error));
  CHECK(strstr(error.message, "4 commands exceed the limit of 3"));
  CHECK(results.count == 0 && rq_world_hash(world) == hash);
  rq_bytes_free(&packet);
}
