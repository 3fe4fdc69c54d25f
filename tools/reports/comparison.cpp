#include "reports/comparison.hpp"

#include <algorithm>
#include <format>
#include <reliquary/formula.hpp>

#include "common/value_trace.hpp"
#include "reports/objects.hpp"

namespace reliquary::tools::reports {
namespace {

// Returns the only requested mod of `mods` if `others` has no mod of that name, else an invalid id.
ModId find_sole_unmatched_mod(std::span<const Mod> mods, std::span<const Mod> others) {
  if (std::ranges::count_if(mods, &Mod::requested) != 1) return {};
  const auto sole_mod = std::ranges::find_if(mods, &Mod::requested);
  const bool is_matched = std::ranges::contains(others, sole_mod->name, &Mod::name);
  return is_matched ? ModId{} : ModId{static_cast<std::uint32_t>(sole_mod - mods.begin())};
}

}  // namespace

Comparison::Comparison(const Graph& before, const Graph& after)
    : old_mods_{before.mods()},
      new_mods_{after.mods()},
      renamed_from_{find_sole_unmatched_mod(old_mods_, new_mods_)},
      renamed_to_{find_sole_unmatched_mod(new_mods_, old_mods_)},
      new_objects_(before.object_count()),
      old_objects_(after.object_count()) {
  if (!renamed_from_ || !renamed_to_) renamed_from_ = renamed_to_ = {};
  for (const ObjectId old_id : list_objects(before)) {
    ObjectId new_id = after.find_object(before.name(old_id));
    if (!new_id && before.mod(old_id) == renamed_from_) {
      new_id = after.find_object(
          std::format("{}.{}", new_mods_[renamed_to_.index].name, before.short_name(old_id)));
    }
    new_objects_[old_id.index] = new_id;
    if (new_id) old_objects_[new_id.index] = old_id;
  }
}

bool Comparison::is_same_mod(ModId old_mod, ModId new_mod) const {
  return old_mod == renamed_from_ ? new_mod == renamed_to_
                                  : old_mods_[old_mod.index].name == new_mods_[new_mod.index].name;
}

bool Comparison::are_equal(Value old_value, Value new_value) const {
  if (old_value.kind() != new_value.kind()) return false;
  switch (old_value.kind()) {
    case Value::Kind::object:
      return get_new_object(old_value.as_object()) == new_value.as_object();
    case Value::Kind::formula:
      return old_value.as_formula()->is_equivalent(*new_value.as_formula(),
                                                   [&](ObjectId id) { return get_new_object(id); });
    case Value::Kind::file:
      return old_value.as_text() == new_value.as_text() &&
             is_same_mod(old_value.file_mod(), new_value.file_mod());
    case Value::Kind::set:
      return std::ranges::equal(old_value.as_set(), new_value.as_set(),
                                [&](Value a, Value b) { return are_equal(a, b); });
    case Value::Kind::map:
      return std::ranges::equal(old_value.as_map(), new_value.as_map(),
                                [&](const MapEntry& a, const MapEntry& b) {
                                  return are_equal(a.key, b.key) && are_equal(a.value, b.value);
                                });
    default:
      return old_value == new_value;
  }
}

bool Comparison::are_equal(std::span<const ObjectId> old_objects,
                           std::span<const ObjectId> new_objects) const {
  return std::ranges::equal(old_objects, new_objects,
                            [&](ObjectId a, ObjectId b) { return get_new_object(a) == b; });
}

std::vector<MemberChange> Comparison::find_changes(const Graph& before, const Graph& after,
                                                   ObjectId old_object) const {
  const ObjectId new_object = get_new_object(old_object);
  std::vector<MemberId> unmatched = after.members(new_object);
  std::vector<MemberChange> changes;
  for (const MemberId old_id : before.members(old_object)) {
    const Field& old_field = before.field(old_id);
    const auto has_same_name = [&](MemberId new_id) {
      const Field& field = after.field(new_id);
      return field.name == old_field.name || std::ranges::contains(field.aliases, old_field.name);
    };
    auto match = std::ranges::find_if(unmatched, [&](MemberId new_id) {
      return after.field(new_id).owner == get_new_object(old_field.owner) && has_same_name(new_id);
    });
    if (match == unmatched.end()) match = std::ranges::find_if(unmatched, has_same_name);

    const Value old_value = get_effective_value(before, old_object, old_id);
    if (match == unmatched.end()) {
      if (old_value.has_value())
        changes.push_back({before.member_name(old_object, old_id), old_value, {}});
      continue;
    }
    if (const Value new_value = get_effective_value(after, new_object, *match);
        !are_equal(old_value, new_value)) {
      changes.push_back({after.member_name(new_object, *match), old_value, new_value});
    }
    unmatched.erase(match);
  }
  for (const MemberId new_id : unmatched) {
    const Value new_value = after.value(new_object, new_id);
    if (new_value.has_value())
      changes.push_back({after.member_name(new_object, new_id), {}, new_value});
  }
  return changes;
}

}  // namespace reliquary::tools::reports
