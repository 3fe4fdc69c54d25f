#include "c_api/bridge.hpp"

using namespace reliquary;
using namespace reliquary::c_api;

namespace {

StatTerms get_stat_terms(const World& world, rq_entity entity, rq_type stat) {
  return world.stat_terms(to_cpp(entity), to_cpp(stat)).value_or(StatTerms{});
}

}  // namespace

bool rq_exists(const rq_world* world, rq_entity entity) {
  return run_query(world, [&](const World& w) { return w.exists(to_cpp(entity)); });
}

size_t rq_get_entity_count(const rq_world* world) {
  return run_query(world, [](const World& w) { return w.get_entity_count(); });
}

size_t rq_get_entities(const rq_world* world, rq_entity* out, size_t capacity) {
  return run_query(
      world, [&](const World& w) { return w.get_entities(make_output<Entity>(out, capacity)); });
}

rq_type rq_type_of(const rq_world* world, rq_entity entity) {
  return run_query(world,
                   [&](const World& w) { return convert_to<rq_type>(w.type_of(to_cpp(entity))); });
}

rq_player rq_get_owner(const rq_world* world, rq_entity entity) {
  return run_query(
      world, [&](const World& w) { return convert_to<rq_player>(w.get_owner(to_cpp(entity))); });
}

int64_t rq_get_pile_count(const rq_world* world, rq_entity pile) {
  return run_query(world, [&](const World& w) { return w.get_pile_count(to_cpp(pile)); });
}

bool rq_get_item_location(const rq_world* world, rq_entity item, rq_item_location* out) {
  return run_query(world, [&](const World& w) {
    return write_optional(w.get_item_location(to_cpp(item)), out);
  });
}

bool rq_get_durability(const rq_world* world, rq_entity item, int64_t* out) {
  return run_query(
      world, [&](const World& w) { return write_optional(w.get_durability(to_cpp(item)), out); });
}

int64_t rq_get_exchange_count(const rq_world* world, rq_entity vendor, rq_type exchange) {
  return run_query(world, [&](const World& w) {
    return w.get_exchange_count(to_cpp(vendor), to_cpp(exchange));
  });
}

uint64_t rq_user_value(const rq_world* world, rq_entity entity) {
  return run_query(world, [&](const World& w) { return w.user_value(to_cpp(entity)); });
}

rq_result rq_set_user_value(rq_world* world, rq_entity entity, uint64_t value) {
  return run_command(world, [&](World& w) { return w.set_user_value(to_cpp(entity), value); });
}

size_t rq_get_inventories(const rq_world* world, rq_entity holder, rq_type* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_inventories(to_cpp(holder), make_output<TypeId>(out, capacity));
  });
}

size_t rq_get_slots(const rq_world* world, rq_entity holder, rq_type inventory, rq_slot* out,
                    size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_slots(to_cpp(holder), to_cpp(inventory), make_output<Slot>(out, capacity));
  });
}

int64_t rq_count_reserved_slots(const rq_world* world, rq_entity holder, rq_type inventory) {
  return run_query(world, [&](const World& w) {
    return w.count_reserved_slots(to_cpp(holder), to_cpp(inventory));
  });
}

int64_t rq_count_items(const rq_world* world, rq_entity holder, rq_type item, rq_type inventory) {
  return run_query(world, [&](const World& w) {
    return w.count_items(to_cpp(holder), to_cpp(item), to_cpp(inventory));
  });
}

size_t rq_get_abilities(const rq_world* world, rq_entity entity, rq_type* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_abilities(to_cpp(entity), make_output<TypeId>(out, capacity));
  });
}

rq_type rq_find_ability(const rq_world* world, rq_entity entity, rq_type ability) {
  return run_query(world, [&](const World& w) {
    return convert_to<rq_type>(w.find_ability(to_cpp(entity), to_cpp(ability)));
  });
}

bool rq_has_ability(const rq_world* world, rq_entity entity, rq_type ability) {
  return run_query(world,
                   [&](const World& w) { return w.has_ability(to_cpp(entity), to_cpp(ability)); });
}

size_t rq_get_boni(const rq_world* world, rq_entity entity, rq_type_count* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_boni(to_cpp(entity), make_output<TypeCount>(out, capacity));
  });
}

int64_t rq_get_stack_count(const rq_world* world, rq_entity entity, rq_type bonus) {
  return run_query(
      world, [&](const World& w) { return w.get_stack_count(to_cpp(entity), to_cpp(bonus)); });
}

size_t rq_get_grants(const rq_world* world, rq_entity entity, rq_type_count* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_grants(to_cpp(entity), make_output<TypeCount>(out, capacity));
  });
}

size_t rq_get_timers(const rq_world* world, rq_entity entity, rq_timer* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_timers(to_cpp(entity), make_output<Timer>(out, capacity));
  });
}

size_t rq_get_stats(const rq_world* world, rq_entity entity, rq_type* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_stats(to_cpp(entity), make_output<TypeId>(out, capacity));
  });
}

bool rq_get_stat(const rq_world* world, rq_entity entity, rq_type stat, rq_number* out) {
  return run_query(world, [&](const World& w) {
    return write_optional(w.get_stat(to_cpp(entity), to_cpp(stat)), out);
  });
}

bool rq_get_stat_base(const rq_world* world, rq_entity entity, rq_type stat, rq_number* out) {
  return run_query(world, [&](const World& w) {
    const auto terms = w.stat_terms(to_cpp(entity), to_cpp(stat));
    return write_optional(terms ? std::optional{terms->base} : std::nullopt, out);
  });
}

size_t rq_stat_terms(const rq_world* world, rq_entity entity, rq_type stat, rq_stat_term* out,
                     size_t capacity) {
  return run_query(world, [&](const World& w) {
    return write_list(get_stat_terms(w, entity, stat).terms, out, capacity);
  });
}

size_t rq_get_inactive_stat_terms(const rq_world* world, rq_entity entity, rq_type stat,
                                  rq_stat_term* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    return write_list(get_stat_terms(w, entity, stat).inactive_terms, out, capacity);
  });
}

size_t rq_get_stat_sources(const rq_world* world, rq_entity entity, rq_type stat, rq_type bonus,
                           rq_bonus_source* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    StatTerms all_terms = get_stat_terms(w, entity, stat);
    all_terms.terms.append_range(all_terms.inactive_terms);
    for (const StatTerm& term : all_terms.terms) {
      if (term.bonus == to_cpp(bonus)) return write_list(term.sources, out, capacity);
    }
    return size_t{0};
  });
}

bool rq_get_pool(const rq_world* world, rq_entity entity, rq_type pool, rq_number* out) {
  return run_query(world, [&](const World& w) {
    return write_optional(w.get_pool(to_cpp(entity), to_cpp(pool)), out);
  });
}

bool rq_get_cooldown(const rq_world* world, rq_entity entity, rq_type cooldown,
                     rq_cooldown_state* out) {
  return run_query(world, [&](const World& w) {
    return write_optional(w.get_cooldown(to_cpp(entity), to_cpp(cooldown)), out);
  });
}

size_t rq_get_link_members(const rq_world* world, rq_entity entity, rq_type link, rq_entity* out,
                           size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_link_members(to_cpp(entity), to_cpp(link), make_output<Entity>(out, capacity));
  });
}

bool rq_evaluate(const rq_world* world, rq_type type, rq_field field, rq_formula_subjects subjects,
                 rq_number* out) {
  return run_query(world, [&](const World& w) {
    return write_optional(w.evaluate(to_cpp(type), to_cpp(field), to_cpp(subjects)), out);
  });
}

uint32_t rq_get_team(const rq_world* world, rq_player player) {
  return run_query(world, [&](const World& w) { return w.get_team(PlayerId{player}); });
}

int64_t rq_get_time_ms(const rq_world* world) {
  return run_query(world, [](const World& w) { return w.get_time_ms(); });
}

rq_number rq_resource(const rq_world* world, rq_player player, rq_type resource) {
  return run_query(world, [&](const World& w) {
    return convert_to<rq_number>(w.resource(PlayerId{player}, to_cpp(resource)));
  });
}

rq_number rq_get_income(const rq_world* world, rq_player player, rq_type resource) {
  return run_query(world, [&](const World& w) {
    return convert_to<rq_number>(w.get_income(PlayerId{player}, to_cpp(resource)));
  });
}

size_t rq_get_player_item_counts(const rq_world* world, rq_player player, rq_type_count* out,
                                 size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_player_item_counts(PlayerId{player}, make_output<TypeCount>(out, capacity));
  });
}

size_t rq_get_techs(const rq_world* world, rq_player player, rq_type* out, size_t capacity) {
  return run_query(world, [&](const World& w) {
    return w.get_techs(PlayerId{player}, make_output<TypeId>(out, capacity));
  });
}
