#include "graph/members.hpp"

#include <algorithm>
#include <format>

#include "graph/lookup.hpp"
#include "graph/text.hpp"

namespace reliquary {
namespace graph {

MemberPrecedence get_precedence(const GraphCatalog& catalog, MemberId member) {
  if (!builtin::is_builtin(member)) return MemberPrecedence::mod;
  // A new member is declared after the others of its owner, and a new object after `Patch`.
  constexpr MemberId last_core_members[] = {builtin::member::entity_icon,
                                            builtin::member::game_entity_stats,
                                            builtin::member::item_unique,
                                            builtin::member::entry_dies_with_holder,
                                            builtin::member::inventory_starts_with,
                                            builtin::member::pickup_item,
                                            builtin::member::drop_item,
                                            builtin::member::transfer_item,
                                            builtin::member::use_always,
                                            builtin::member::exchange_limit,
                                            builtin::member::bonus_rank,
                                            builtin::member::stat_bonus_multiply,
                                            builtin::member::resource_bonus_per_second,
                                            builtin::member::change_pool_amount,
                                            builtin::member::change_resource_amount,
                                            builtin::member::grant_seconds,
                                            builtin::member::stat_max,
                                            builtin::member::tech_patches};
  const bool is_core = std::ranges::any_of(last_core_members, [&](MemberId last) {
    return member <= last && catalog[member].field.owner == catalog[last].field.owner;
  });
  return is_core ? MemberPrecedence::core : MemberPrecedence::extension;
}

void add_member_match(const GraphCatalog& catalog, MemberLookupResult& found, MemberId member) {
  if (!found.member) {
    found.member = member;
  } else if (get_precedence(catalog, member) > get_precedence(catalog, found.member)) {
    found = {.member = member, .hidden = found.member};
  } else if (get_precedence(catalog, member) < get_precedence(catalog, found.member)) {
    found.hidden = member;
  } else if (!found.ambiguous_match) {
    found.ambiguous_match = member;
  }
}

MemberId find_declared_member(const GraphCatalog& catalog, ObjectId owner, std::string_view name,
                              std::uint64_t name_hash) {
  const std::uint32_t found =
      catalog.member_index.find(make_member_key(owner, name_hash), [&](std::uint32_t index) {
        const MemberName& entry = catalog.member_names[index];
        return entry.text == name && catalog[entry.member].field.owner == owner;
      });
  return found == HashIndex::none ? MemberId{} : catalog.member_names[found].member;
}

MemberLookupResult find_member_by_name(const GraphData& graph, ObjectId object,
                                       std::string_view name) {
  const std::uint64_t hash = hash_text(name);
  MemberLookupResult found;
  for (const Layout* layout = graph[object].layout; layout; layout = layout->base) {
    const MemberId member = find_declared_member(*graph.catalog, layout->owner, name, hash);
    if (!member) continue;
    add_member_match(*graph.catalog, found, member);
    if (layout->owner == object) break;
  }
  return found;
}

MemberLookupResult find_qualified_member(const GraphData& graph, ObjectId object,
                                         std::string_view name) {
  MemberLookupResult found;
  for (const ObjectId ancestor : graph[object].linearization) {
    if (!ends_with_parts((*graph.catalog)[ancestor].name, get_qualifier(name))) continue;
    const MemberLookupResult candidate = find_member_by_name(graph, ancestor, get_last_part(name));
    if (!found.member) {
      found = candidate;
    } else if (candidate.member && candidate.member != found.member) {
      found.ambiguous_match = candidate.member;
    }
  }
  return found;
}

bool is_written_ancestor(const GraphData& graph, ObjectId object, ObjectId ancestor, ModId viewer) {
  const GraphCatalog& catalog = *graph.catalog;
  std::set<ObjectId> reached{object};
  // A linearization lists each object before its parents.
  for (const ObjectId descendant : graph[object].linearization) {
    if (!reached.contains(descendant)) continue;
    if (descendant == ancestor) return true;

    const bool all_written =
        graph[descendant].parents.size() == catalog.declaration(descendant).parents.count;
    for (const ObjectId parent : graph[descendant].parents) {
      const auto is_invisible_addition = [&](const Operation& operation) {
        return !operation.member && operation.operand.as_object() == parent &&
               !(viewer && is_visible(catalog, catalog[operation.declaring_object].mod, viewer));
      };
      if (all_written ||
          std::ranges::none_of(graph[descendant].operations, is_invisible_addition)) {
        reached.insert(parent);
      }
    }
  }
  return false;
}

std::vector<MemberId> find_unset_members(const ObjectState& state, std::size_t max_count) {
  std::vector<MemberId> unset_members;
  const std::uint32_t count = count_slots(state.layout);
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    if (state.values[slot].has_value() || state.values[slot].is_error()) continue;
    const Layout* layout = state.layout;
    while (layout->first_slot > slot) layout = layout->base;
    unset_members.emplace_back(layout->first_member + slot - layout->first_slot);
    if (unset_members.size() == max_count) break;
  }
  return unset_members;
}

}  // namespace graph

std::vector<MemberId> Graph::members(ObjectId object) const {
  const graph::Layout* layout = (*data_)[object].layout;
  std::vector<MemberId> members(graph::count_slots(layout));
  for (; layout; layout = layout->base) {
    for (std::uint32_t offset = 0; offset < layout->count; ++offset) {
      members[layout->first_slot + offset] = MemberId{layout->first_member + offset};
    }
  }
  return members;
}

std::vector<MemberId> Graph::changed_members(ObjectId object) const {
  std::vector<MemberId> members;
  for (const graph::Operation& operation : (*data_)[object].operations) {
    if (operation.member) members.push_back(operation.member);
  }
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return members;
}

Expected<MemberId> Graph::find_member(ObjectId object, std::string_view name) const {
  const bool qualified = !graph::get_qualifier(name).empty();
  const graph::MemberLookupResult found = qualified
                                              ? graph::find_qualified_member(*data_, object, name)
                                              : graph::find_member_by_name(*data_, object, name);
  if (found.ambiguous_match) {
    return Error{std::format("{} has two members named `{}`; write `{}` or `{}`",
                             short_name(object), name, member_name(object, found.member),
                             member_name(object, found.ambiguous_match))};
  }
  if (found.member) return found.member;
  std::vector<std::string_view> names;
  for (const MemberId member : members(object)) names.push_back(field(member).name);
  const std::string_view suggestion = graph::find_match_or_completion(name, names);
  return Error{std::format("{} has no member `{}`{}", short_name(object), name,
                           graph::format_suggestion(suggestion, "; "))};
}

std::string Graph::member_name(ObjectId object, MemberId member) const {
  const Field& declared = field(member);
  const auto is_match = [&](graph::MemberLookupResult found) {
    return !found.ambiguous_match && (found.member == member || !found.member);
  };
  if (is_match(graph::find_member_by_name(*data_, object, declared.name)))
    return std::string{declared.name};
  std::string short_form =
      std::format("{}.{}", graph::get_last_part(name(declared.owner)), declared.name);
  if (is_match(graph::find_qualified_member(*data_, object, short_form))) return short_form;
  return std::format("{}.{}", name(declared.owner), declared.name);
}

}  // namespace reliquary
