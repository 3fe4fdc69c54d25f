// Types, fields and their names.

#include <reliquary/builtin.hpp>

#include "commands/result_text.hpp"
#include "world/world_data.hpp"

namespace reliquary {

TypeId World::type(std::string_view qualified_name) const {
  return data_->state.catalog->find_type(qualified_name);
}

TypeId World::type(ObjectId object) const { return data_->state.catalog->get_type(object); }
ObjectId World::get_object(TypeId type) const { return data_->state.get_info(type).object; }
std::string_view World::name(TypeId type) const { return data_->state.catalog->get_name(type); }

std::string_view World::short_name(TypeId type) const {
  return data_->state.catalog->get_short_name(type);
}

bool World::is_a(TypeId type, TypeId ancestor, PlayerId player) const {
  return get_object(type) && get_object(ancestor) &&
         graph(player).is_a(get_object(type), get_object(ancestor));
}

bool World::is_unique(TypeId item) const {
  return data_->state.get_info(item).get_storage() == rules::ItemStorage::unique;
}

FieldId World::field(TypeId type, std::string_view name) const {
  if (!get_object(type)) return {};
  const Expected<MemberId> member = graph().find_member(get_object(type), name);
  return member ? data_->state.catalog->get_field(*member) : FieldId{};
}

Value World::value(PlayerId player, TypeId type, FieldId field) const {
  const MemberId member = data_->state.catalog->find_member(field);
  if (!member || !get_object(type) || player.index >= PlayerId::count) return {};
  return graph(player).value(get_object(type), member);
}

const Graph& World::graph() const {
  data_->mark_rules_borrowed();
  return data_->state.catalog->graph();
}

const Graph& World::graph(PlayerId player) const {
  if (player.index >= PlayerId::count) return graph();
  data_->mark_rules_borrowed();
  return data_->state.players[player.index].rules->graph();
}

std::string World::describe(const Result& result) const {
  // These are errors in the mods, so the reader needs the names that the files use.
  const bool is_mod_error = result.flaw == Flaw::rules_would_not_load ||
                            result.flaw == Flaw::changes_uniqueness ||
                            result.flaw == Flaw::drops_type;
  return commands::format_result(result, [&](TypeId type) {
    const ObjectId object = get_object(type);
    const std::string_view display_name =
        object && !is_mod_error ? graph().value(object, builtin::member::entity_name).as_text()
                                : "";
    return display_name.empty() ? short_name(type) : display_name;
  });
}

}  // namespace reliquary
