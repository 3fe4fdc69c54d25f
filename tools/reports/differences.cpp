#include "reports/differences.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <reliquary/load.hpp>
#include <set>

#include "common/json.hpp"
#include "common/text.hpp"
#include "reports/comparison.hpp"
#include "reports/objects.hpp"
#include "reports/save_compatibility.hpp"

namespace reliquary::tools::reports {
namespace {

// Returns the entries of a map, or the elements of a set as keys with unset values.
std::vector<MapEntry> to_map_entries(Value collection) {
  std::vector<MapEntry> entries{collection.as_map().begin(), collection.as_map().end()};
  for (const Value& element : collection.as_set()) entries.push_back({element, {}});
  return entries;
}

std::vector<Value> to_object_values(std::span<const ObjectId> objects) {
  std::vector<Value> values(objects.size());
  std::ranges::transform(objects, values.begin(), Value::object);
  return values;
}

// Marks the objects that a game applies at run time: Techs, and nyan patches that no Tech lists.
std::vector<bool> find_applicable(const Graph& graph) {
  std::vector<bool> applicable(graph.object_count());
  for (const ObjectId object : list_objects(graph)) {
    applicable[object.index] =
        is_concrete(graph, object, builtin::tech) ||
        (graph.patch_target(object) &&
         detect_language(graph.file(graph.span(object).file).path) == SourceLanguage::nyan);
  }
  for (const ObjectId object : list_objects(graph)) {
    for (const ObjectId patch :
         list_referenced_objects(graph, object, builtin::member::tech_patches)) {
      applicable[patch.index] = false;
    }
  }
  return applicable;
}

class Differ {
 public:
  Differ(const Graph& before, const Graph& after)
      : before_{before}, after_{after}, comparison_{before, after} {}

  Differences run() && {
    const std::vector<bool> applicable_before = find_applicable(before_);
    const std::vector<bool> applicable_after = find_applicable(after_);
    for (const ObjectId old_id : list_objects(before_)) {
      const ObjectId new_id = comparison_.get_new_object(old_id);
      if (!new_id) {
        differences_.removed.emplace_back(before_.name(old_id));
        continue;
      }
      compare_object(old_id, new_id);
      if (applicable_before[old_id.index] && applicable_after[new_id.index])
        compare_applied(old_id, new_id);
    }
    for (const ObjectId new_id : list_objects(after_)) {
      if (!comparison_.get_old_object(new_id)) differences_.added.emplace_back(after_.name(new_id));
    }
    differences_.save_incompatibilities = find_save_incompatibilities(before_, after_);
    std::ranges::sort(differences_.removed);
    std::ranges::sort(differences_.added);
    std::ranges::sort(differences_.changed, {}, [](const ObjectChange& change) {
      return std::tie(change.after_applying, change.name, change.former_name);
    });
    return std::move(differences_);
  }

 private:
  void compare_object(ObjectId old_id, ObjectId new_id) {
    ObjectChange change{std::string{after_.name(new_id)}};
    if (before_.short_name(old_id) != after_.short_name(new_id))
      change.former_name = before_.name(old_id);
    if (!comparison_.are_equal(before_.parents(old_id), after_.parents(new_id))) {
      change.values.push_back(
          describe_change({"is", Value::set(to_object_values(before_.parents(old_id))),
                           Value::set(to_object_values(after_.parents(new_id)))}));
    }
    if (before_.is_abstract(old_id) != after_.is_abstract(new_id)) {
      change.values.push_back(
          describe_change({"abstract", Value::boolean(before_.is_abstract(old_id)),
                           Value::boolean(after_.is_abstract(new_id))}));
    }
    for (const MemberChange& member : comparison_.find_changes(before_, after_, old_id)) {
      change.values.push_back(describe_change(member));
    }
    if (!change.values.empty() || !change.former_name.empty())
      differences_.changed.push_back(std::move(change));
  }

  // A deferred patch has no values of its own, so this compares the graphs after applying it.
  void compare_applied(ObjectId old_patch, ObjectId new_patch) {
    const PatchResult before = before_.apply(old_patch);
    const PatchResult after = after_.apply(new_patch);
    std::set<ObjectId> affected{before.changed.begin(), before.changed.end()};
    for (const ObjectId new_id : after.changed) affected.insert(comparison_.get_old_object(new_id));

    for (const ObjectId old_id : affected) {
      if (!old_id || !comparison_.get_new_object(old_id)) continue;
      ObjectChange change{std::string{after_.name(comparison_.get_new_object(old_id))},
                          {},
                          std::string{after_.name(new_patch)}};
      const std::vector<MemberChange> base_changes =
          comparison_.find_changes(before_, after_, old_id);
      for (const MemberChange& member :
           comparison_.find_changes(before.graph, after.graph, old_id)) {
        const bool is_reported = std::ranges::any_of(base_changes, [&](const MemberChange& other) {
          return other.member == member.member && other.before == member.before &&
                 other.after == member.after;
        });
        if (!is_reported) change.values.push_back(describe_change(member));
      }
      if (!change.values.empty()) differences_.changed.push_back(std::move(change));
    }
  }

  [[nodiscard]] ValueChange describe_change(const MemberChange& change) const {
    const auto to_json = [](const Graph& graph, Value value) {
      return value.has_value() ? to_json_value(graph, value) : "";
    };
    const Value::Kind kind = change.before.kind();
    const bool are_collections =
        kind == change.after.kind() && (kind == Value::Kind::set || kind == Value::Kind::map);
    return {change.member,
            are_collections ? format_element_changes(change.before, change.after)
                            : format_transition(change.before, change.after),
            to_json(before_, change.before), to_json(after_, change.after)};
  }

  [[nodiscard]] std::string format_transition(Value old_value, Value new_value) const {
    return std::format("{} -> {}",
                       old_value.has_value() ? before_.to_text(old_value) : "(no value)",
                       new_value.has_value() ? after_.to_text(new_value) : "(no value)");
  }

  [[nodiscard]] std::string format_element_changes(Value old_value, Value new_value) const {
    std::map<std::string, Value> new_entries;
    for (const auto& [key, value] : to_map_entries(new_value))
      new_entries.emplace(after_.to_text(key), value);

    std::vector<std::string> parts;
    for (const auto& [key, value] : to_map_entries(old_value)) {
      const ObjectId new_id =
          key.as_object() ? comparison_.get_new_object(key.as_object()) : ObjectId{};
      const auto match =
          new_entries.find(new_id ? std::string{after_.name(new_id)} : before_.to_text(key));
      if (match == new_entries.end()) {
        parts.push_back("-" + before_.to_text(key));
        continue;
      }
      if (!comparison_.are_equal(value, match->second)) {
        parts.push_back(
            std::format("{} {}", match->first, format_transition(value, match->second)));
      }
      new_entries.erase(match);
    }
    for (const auto& [key, value] : new_entries) {
      parts.push_back(
          std::format("+{}{}", key, value.has_value() ? " " + after_.to_text(value) : ""));
    }
    return parts.empty() ? format_transition(old_value, new_value) : join_text(parts, ", ");
  }

  const Graph& before_;
  const Graph& after_;
  Comparison comparison_;
  Differences differences_;
};

}  // namespace

Differences find_differences(const Graph& before, const Graph& after) {
  return Differ{before, after}.run();
}

}  // namespace reliquary::tools::reports
