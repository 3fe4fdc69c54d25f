#include <memory>

#include "c_api/bridge.hpp"

using namespace reliquary;
using namespace reliquary::c_api;

namespace {

const Graph& get_loaded_graph(const rq_rules* rules) {
  if (!require_non_null(rules, "rules")->loaded) {
    throw std::invalid_argument{"the mods did not load; see their diagnostics"};
  }
  return rules->loaded.graph();
}

std::span<const uint8_t> make_byte_span(const void* data, size_t size, const char* name) {
  return require_non_null(static_cast<const uint8_t*>(data), size, name);
}

template <class List, class T>
List make_owned_list(std::vector<T> elements) {
  auto* owner = new std::vector<T>{std::move(elements)};
  return {owner->data(), owner->size(), owner};
}

template <class T, class List>
void free_owned_list(List* list) {
  if (list) delete static_cast<std::vector<T>*>(std::exchange(*list, {}).owner);
}

PeerRights convert_rights(const rq_peer_rights& from) {
  static_assert(RQ_PLAYER_COUNT == PlayerId::count);
  PeerRights rights{.player = PlayerId{from.player}};
  for (size_t i = 0; i < PlayerId::count; ++i) rights.may_take_from[i] = from.may_take_from[i];
  if (from.max_commands != 0) rights.max_commands = from.max_commands;
  return rights;
}

}  // namespace

rq_world* rq_world_new(const rq_rules* rules, rq_error* error) {
  return run_with_error(error, [&] { return new rq_world{World{get_loaded_graph(rules)}}; });
}

rq_world* rq_world_copy(const rq_world* world, rq_error* error) {
  return run_with_error(error,
                        [&] { return new rq_world{require_non_null(world, "world")->world}; });
}

bool rq_world_assign(rq_world* world, const rq_world* source, rq_error* error) {
  return run_with_error(error, [&] {
    require_non_null(world, "world")->events.restart();
    world->world = require_non_null(source, "source")->world;
    return true;
  });
}

void rq_world_free(rq_world* world) { delete world; }

rq_result rq_reload(rq_world* world, const rq_rules* rules) {
  if (!world || !rules) return make_refusal(RQ_FLAW_NULL_ARGUMENT);
  if (!rules->loaded) return make_refusal(RQ_FLAW_RULES_WOULD_NOT_LOAD);
  return run_command(world, [&](World& w) { return w.reload(rules->loaded.graph()); });
}

bool rq_reserve(rq_world* world, size_t entities) {
  return run_query(world, [&](World& w) {
    w.reserve(entities);
    return true;
  });
}

bool rq_prepare_for_readers(rq_world* world) {
  return run_query(world, [](World& w) {
    w.prepare_for_readers();
    return true;
  });
}

uint64_t rq_world_hash(const rq_world* world) {
  return run_query(world, [](const World& w) { return w.hash(); });
}

bool rq_validate_world(const rq_world* world, rq_error* error) {
  return run_with_error(error, [&] {
    get_value_or_throw(validate_world(require_non_null(world, "world")->world));
    return true;
  });
}

bool rq_first_difference(const rq_world* world, const rq_world* other, rq_difference* out) {
  rq_error error;
  const auto difference = run_with_error(&error, [&] {
    return require_non_null(world, "world")
        ->world.first_difference(require_non_null(other, "other")->world);
  });
  if (!difference && error.message[0] == '\0') return false;
  if (!out) return true;
  *out = {};
  if (difference) {
    copy_value(out->entity, difference->entity);
    copy_value(out->inventory, difference->inventory);
    out->has_slot = write_optional(difference->slot, &out->slot);
  }
  write_text(difference ? difference->description.c_str() : error.message, out->description,
             sizeof out->description);
  return true;
}

void rq_bytes_free(rq_bytes* bytes) { free_owned_list<uint8_t>(bytes); }

rq_bytes rq_save(const rq_world* world, rq_error* error) {
  return run_with_error(error, [&] {
    return make_owned_list<rq_bytes>(require_non_null(world, "world")->world.save());
  });
}

bool rq_save_file(const rq_world* world, const char* path, rq_error* error) {
  return run_with_error(error, [&] {
    get_value_or_throw(
        require_non_null(world, "world")->world.save_file(require_non_null(path, "path")));
    return true;
  });
}

rq_world* rq_open(const rq_rules* rules, const void* save, size_t size, rq_error* error) {
  return run_with_error(error, [&] {
    return new rq_world{get_value_or_throw(
        World::open(get_loaded_graph(rules), make_byte_span(save, size, "save")))};
  });
}

rq_world* rq_open_file(const rq_rules* rules, const char* path, rq_error* error) {
  return run_with_error(error, [&] {
    return new rq_world{get_value_or_throw(
        World::open_file(get_loaded_graph(rules), require_non_null(path, "path")))};
  });
}

bool rq_load_save(rq_world* world, const void* save, size_t size, rq_error* error) {
  return run_with_error(error, [&] {
    get_value_or_throw(
        require_non_null(world, "world")->world.load_save(make_byte_span(save, size, "save")));
    world->events.restart();
    return true;
  });
}

bool rq_load_save_file(rq_world* world, const char* path, rq_error* error) {
  return run_with_error(error, [&] {
    get_value_or_throw(
        require_non_null(world, "world")->world.load_save_file(require_non_null(path, "path")));
    world->events.restart();
    return true;
  });
}

void rq_commands_free(rq_commands* commands) {
  if (commands) delete static_cast<CommandList*>(std::exchange(*commands, {}).owner);
}

rq_bytes rq_encode(const rq_world* world, const rq_command* commands, size_t count,
                   rq_error* error) {
  return run_with_error(error, [&] {
    std::vector<Command> list;
    for (const rq_command& command : require_non_null(commands, count, "commands")) {
      if (!append_command(list, command)) {
        throw std::invalid_argument{"command " + std::to_string(list.size()) +
                                    " has an unknown kind"};
      }
    }
    return make_owned_list<rq_bytes>(require_non_null(world, "world")->world.encode(list));
  });
}

bool rq_decode(const rq_world* world, const void* bytes, size_t size, rq_commands* out,
               rq_error* error) {
  return rq_decode_with_limit(world, bytes, size, max_packet_commands, out, error);
}

bool rq_decode_with_limit(const rq_world* world, const void* bytes, size_t size,
                          size_t max_commands, rq_commands* out, rq_error* error) {
  return run_with_error(error, [&] {
    *require_non_null(out, "out") = {};
    const World& reader = require_non_null(world, "world")->world;
    auto list = std::make_unique<CommandList>();
    for (const Command& command :
         get_value_or_throw(reader.decode(make_byte_span(bytes, size, "bytes"), max_commands))) {
      list->append(command);
    }
    *out = {list->commands.data(), list->commands.size(), list.release()};
    return true;
  });
}

rq_result rq_check_rights(const rq_world* world, const rq_command* command,
                          const rq_peer_rights* rights) {
  if (!rights) return make_refusal(RQ_FLAW_NULL_ARGUMENT);
  return run_with_command(world, command, [&](const World& w, const auto& converted) {
    return w.check_rights(converted, convert_rights(*rights));
  });
}

void rq_results_free(rq_results* results) { free_owned_list<rq_result>(results); }

bool rq_apply_packet(rq_world* world, const void* bytes, size_t size, const rq_peer_rights* rights,
                     rq_results* out, rq_error* error) {
  if (out) *out = {};
  return run_with_error(error, [&] {
    World& target = require_non_null(world, "world")->world;
    const std::vector<Result> results = get_value_or_throw(target.apply_packet(
        make_byte_span(bytes, size, "bytes"), convert_rights(*require_non_null(rights, "rights"))));
    if (out) {
      std::vector<rq_result> converted(results.size());
      write_list(results, converted.data(), converted.size());
      *out = make_owned_list<rq_results>(std::move(converted));
    }
    return true;
  });
}
