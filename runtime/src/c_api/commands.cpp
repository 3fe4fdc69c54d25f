#include "c_api/bridge.hpp"

using namespace reliquary;
using namespace reliquary::c_api;

namespace {

// Long enough for the world to prefetch in, and short enough to stay in the cache.
constexpr size_t batch_size = 256;

template <class T>
rq_result apply_command(rq_world* world, const T& converted) noexcept {
  return run_command(world, [&](World& w) { return w.apply(converted); });
}

// Applies `commands` up to the first of an unknown kind, or refuses the first command if it is of
// one. Returns the number of commands consumed.
size_t apply_known_commands(rq_world& handle, std::span<const rq_command> commands,
                            rq_result* results) {
  handle.batch.clear();
  for (const rq_command& command : commands) {
    if (!append_command(handle.batch, command)) break;
  }
  if (handle.batch.empty()) {
    if (results) *results = make_refusal(RQ_FLAW_KIND);
    return 1;
  }
  handle.results.resize(results ? handle.batch.size() : 0);
  handle.world.apply(handle.batch, handle.results);
  write_list(handle.results, results, handle.results.size());
  return handle.batch.size();
}

std::string_view describe_c_only_flaw(rq_flaw flaw) {
  switch (flaw) {
    case RQ_FLAW_NULL_ARGUMENT:
      return "An argument is null";
    case RQ_FLAW_KIND:
      return "This call does not accept that command kind";
    case RQ_FLAW_OUT_OF_MEMORY:
      return "Out of memory";
    default:
      return {};
  }
}

}  // namespace

rq_result rq_apply(rq_world* world, const rq_command* command) {
  return run_with_command(world, command,
                          [](World& w, const auto& converted) { return w.apply(converted); });
}

bool rq_apply_batch(rq_world* world, const rq_command* commands, size_t count, rq_result* results) {
  size_t done = 0;
  const bool has_arguments = world && (commands || count == 0);
  const bool finished = has_arguments && run_with_error(nullptr, [&] {
                          while (done < count) {
                            done += apply_known_commands(
                                *world, {commands + done, std::min(batch_size, count - done)},
                                results ? results + done : nullptr);
                          }
                          return true;
                        });
  const rq_flaw flaw = has_arguments ? RQ_FLAW_OUT_OF_MEMORY : RQ_FLAW_NULL_ARGUMENT;
  if (results) std::fill(results + done, results + count, make_refusal(flaw));
  return finished;
}

rq_result rq_ask(const rq_world* world, const rq_command* command) {
  return run_with_command(world, command,
                          [](const World& w, const auto& converted) { return w.ask(converted); });
}

rq_text rq_reason_name(rq_reason reason) {
  return convert_to<rq_text>(to_string(convert_to<Reason>(reason)));
}

size_t rq_describe(const rq_world* world, rq_result result, char* out, size_t capacity) {
  const std::string_view description =
      describe_c_only_flaw(world ? result.flaw : rq_flaw{RQ_FLAW_NULL_ARGUMENT});
  const size_t length = write_text(description, out, capacity);
  if (length > 0) return length;
  return run_query(world, [&](const World& w) {
    return write_text(w.describe(convert_to<Result>(result)), out, capacity);
  });
}

rq_result rq_pickup(rq_world* world, rq_entity holder, rq_entity pile, int64_t count) {
  return apply_command(world, Pickup{to_cpp(holder), to_cpp(pile), count});
}

rq_result rq_drop(rq_world* world, rq_entity holder, rq_item item, int64_t count) {
  return apply_command(world, Drop{to_cpp(holder), to_cpp(item), count});
}

rq_result rq_transfer(rq_world* world, rq_entity giver, rq_entity receiver, rq_item item,
                      int64_t count) {
  return apply_command(world, Transfer{to_cpp(giver), to_cpp(receiver), to_cpp(item), count});
}

rq_result rq_swap(rq_world* world, rq_entity first, rq_item first_item, rq_entity second,
                  rq_item second_item) {
  return apply_command(
      world, Swap{to_cpp(first), to_cpp(first_item), to_cpp(second), to_cpp(second_item)});
}

rq_result rq_use(rq_world* world, rq_entity user, rq_item item, rq_entity target) {
  return apply_command(world, Use{to_cpp(user), to_cpp(item), to_cpp(target)});
}

rq_result rq_exchange(rq_world* world, rq_entity customer, rq_entity vendor, rq_type exchange) {
  return apply_command(world, Exchange{to_cpp(customer), to_cpp(vendor), to_cpp(exchange)});
}

rq_result rq_spawn(rq_world* world, rq_type type, rq_player player, int64_t count) {
  return apply_command(world, Spawn{to_cpp(type), PlayerId{player}, count});
}

rq_result rq_give(rq_world* world, rq_entity holder, rq_type item, int64_t count) {
  return apply_command(world, Give{to_cpp(holder), to_cpp(item), count});
}

rq_result rq_take(rq_world* world, rq_entity holder, rq_item item, int64_t count) {
  return apply_command(world, Take{to_cpp(holder), to_cpp(item), count});
}

rq_result rq_merge(rq_world* world, rq_entity from, rq_entity onto, int64_t count) {
  return apply_command(world, Merge{to_cpp(from), to_cpp(onto), count});
}

rq_result rq_swap_slots(rq_world* world, rq_entity holder, rq_type inventory, uint32_t first,
                        uint32_t second) {
  return apply_command(world, SwapSlots{to_cpp(holder), to_cpp(inventory), first, second});
}

rq_result rq_grant(rq_world* world, rq_entity entity, rq_type bonus, int64_t count) {
  return apply_command(world, Grant{to_cpp(entity), to_cpp(bonus), count});
}

rq_result rq_revoke(rq_world* world, rq_entity entity, rq_type bonus, int64_t count) {
  return apply_command(world, Revoke{to_cpp(entity), to_cpp(bonus), count});
}

rq_result rq_change_durability(rq_world* world, rq_entity item, int64_t amount) {
  return apply_command(world, ChangeDurability{to_cpp(item), amount});
}

rq_result rq_change_pool(rq_world* world, rq_entity entity, rq_type pool, rq_number amount) {
  return apply_command(world,
                       ChangePool{to_cpp(entity), to_cpp(pool), Number::from_millionths(amount)});
}

rq_result rq_change_resource(rq_world* world, rq_player player, rq_type resource,
                             rq_number amount) {
  return apply_command(
      world, ChangeResource{PlayerId{player}, to_cpp(resource), Number::from_millionths(amount)});
}

rq_result rq_destroy(rq_world* world, rq_entity entity) {
  return apply_command(world, Destroy{to_cpp(entity)});
}

rq_result rq_convert(rq_world* world, rq_entity entity, rq_player player) {
  return apply_command(world, Convert{to_cpp(entity), PlayerId{player}});
}

rq_result rq_transform(rq_world* world, rq_entity entity, rq_type type) {
  return apply_command(world, Transform{to_cpp(entity), to_cpp(type)});
}

rq_result rq_research(rq_world* world, rq_player player, rq_type tech) {
  return apply_command(world, Research{PlayerId{player}, to_cpp(tech)});
}

rq_result rq_advance(rq_world* world, int64_t milliseconds) {
  return apply_command(world, Advance{milliseconds});
}

rq_result rq_set_team(rq_world* world, rq_player player, uint32_t team) {
  return apply_command(world, SetTeam{PlayerId{player}, team});
}

rq_result rq_set_link(rq_world* world, rq_entity entity, rq_type link, rq_entity_list members) {
  return run_command(world, [&](World& w) {
    copy_value(world->link_members, members);
    return w.set_link(to_cpp(entity), to_cpp(link), world->link_members);
  });
}

rq_result rq_send_signal(rq_world* world, rq_entity entity, rq_type signal, rq_entity target) {
  return apply_command(world, SendSignal{to_cpp(entity), to_cpp(signal), to_cpp(target)});
}

rq_result rq_apply_effect(rq_world* world, rq_entity entity, rq_type effect, rq_entity target) {
  return apply_command(world, ApplyEffect{to_cpp(entity), to_cpp(effect), to_cpp(target)});
}

rq_result rq_set_seed(rq_world* world, int64_t seed) { return apply_command(world, SetSeed{seed}); }
