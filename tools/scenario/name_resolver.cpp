#include "scenario/name_resolver.hpp"

#include <format>
#include <reliquary/builtin.hpp>

#include "common/lookup.hpp"

namespace reliquary::tools::scenario {

void NameResolver::resolve(Statement& statement, std::size_t index, const Graph& rules) const {
  Argument& argument = statement.arguments[index];
  const ParameterKind kind = argument.parameter->kind;
  if (kind >= ParameterKind::label && kind <= ParameterKind::item_or_slot) {
    resolve_word(argument, argument.slot ? builtin::inventory : argument.parameter->expected_type);
  } else if (kind == ParameterKind::member && statement[index - 1].object) {
    const Expected<MemberId> member = rules.find_member(statement[index - 1].object, argument.word);
    if (!member) throw ScenarioError{name_error_code, argument.word, member.error()};
    argument.member = *member;
  } else if (kind == ParameterKind::value && statement[index - 1].member) {
    const MemberType& type = rules.field(statement[index - 1].member).type;
    if (type.shape == MemberType::Shape::scalar && type.element.kind == ScalarType::Kind::object &&
        argument.word != "null") {
      resolve_word(argument, type.element.object);
    }
  }
}

void NameResolver::resolve_word(Argument& argument, ObjectId expected_type) const {
  if (const auto label = labels_.find(argument.name); label != labels_.end()) {
    argument.entity = label->second;
    return;
  }
  const Expected<ObjectId> object = find(argument.name, expected_type);
  if (object) {
    argument.object = *object;
    return;
  }
  const ParameterKind kind = argument.parameter->kind;
  if (kind != ParameterKind::object && kind != ParameterKind::value) {
    const ScenarioError error = make_unknown_label_error(argument.name);
    if (kind == ParameterKind::label || !error.replacement.empty()) throw ScenarioError{error};
  }
  throw ScenarioError{name_error_code, argument.name, object.error()};
}

ScenarioError NameResolver::make_unknown_label_error(std::string_view word) const {
  std::vector<std::string_view> known;
  known.reserve(labels_.size());
  for (const auto& label : labels_) known.push_back(label.first);
  return add_suggestion({name_error_code, word, std::format("there is no label `{}`", word),
                         "`spawn`, `label` and `as=` make labels; `give` labels only unique items"},
                        known);
}

Entity NameResolver::get_labeled_entity(std::string_view label) const {
  const auto found = labels_.find(label);
  if (found == labels_.end()) throw make_unknown_label_error(label);
  return found->second;
}

void NameResolver::bind(std::string_view label, Entity entity) {
  unbind(label);
  labels_.emplace(label, entity);
  by_entity_.emplace(entity, label);
}

void NameResolver::unbind(std::string_view label) {
  const auto found = labels_.find(label);
  if (found == labels_.end()) return;
  by_entity_.erase({found->second, found->first});
  labels_.erase(found);
}

std::string_view NameResolver::find_label(Entity entity) const {
  const auto first = by_entity_.lower_bound({entity, {}});
  return first != by_entity_.end() && first->first == entity ? first->second : std::string_view{};
}

Expected<ObjectId> NameResolver::find(std::string_view name, ObjectId expected_type) const {
  std::pair<std::string, ObjectId> key{name, expected_type};
  if (const auto known = lookup_cache_.find(key); known != lookup_cache_.end())
    return known->second;
  Expected<ObjectId> object = mod_ ? find_in_mod(graph_, name, mod_, expected_type)
                                   : find_object(graph_, name, expected_type);
  if (object) lookup_cache_.emplace(std::move(key), *object);
  return object;
}

std::string_view NameResolver::get_shortest_name(ObjectId object) const {
  const std::string_view name = graph_.short_name(object);
  if (graph_.mod(object) == mod_) return name;
  const Expected<ObjectId> match = find(name, {});
  return match && *match == object ? name : graph_.name(object);
}

}  // namespace reliquary::tools::scenario
