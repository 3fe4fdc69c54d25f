#pragma once

#include <string_view>
#include <vector>

#include "graph/data.hpp"

namespace reliquary::graph {

struct MemberLookupResult {
  MemberId member{};
  MemberId ambiguous_match{};  // a second member of that name, from another ancestor
  MemberId hidden{};           // a built-in member of that name, which `member` hides
};

[[nodiscard]] inline std::uint64_t make_member_key(ObjectId owner, std::uint64_t name_hash) {
  return name_hash + owner.index;
}

// Of two inherited members of one name, that of the higher precedence hides the other. An extension
// is a built-in member that is newer than the first release, whose mods may use its name.
enum class MemberPrecedence : std::uint8_t { extension, core, mod };

[[nodiscard]] MemberPrecedence get_precedence(const GraphCatalog& catalog, MemberId member);

// Adds `member`, which has the name that `found` is the result for, as a further match.
void add_member_match(const GraphCatalog& catalog, MemberLookupResult& found, MemberId member);

// Returns the member with that name or alias that `owner` itself declares, or an invalid id.
[[nodiscard]] MemberId find_declared_member(const GraphCatalog& catalog, ObjectId owner,
                                            std::string_view name, std::uint64_t name_hash);

// Looks up an unqualified name or alias. A member that `object` declares hides those of its
// ancestors.
[[nodiscard]] MemberLookupResult find_member_by_name(const GraphData& graph, ObjectId object,
                                                     std::string_view name);

// Looks up `Parent.member`, where `Parent` is a suffix of the full name of `object` or of an
// ancestor.
[[nodiscard]] MemberLookupResult find_qualified_member(const GraphData& graph, ObjectId object,
                                                       std::string_view name);

// Returns whether `object` inherits from `ancestor` when parents added by patches are ignored,
// except those added by mods visible to `viewer`.
[[nodiscard]] bool is_written_ancestor(const GraphData& graph, ObjectId object, ObjectId ancestor,
                                       ModId viewer = {});

// Returns up to `max_count` members that have no value, in slot order.
[[nodiscard]] std::vector<MemberId> find_unset_members(const ObjectState& state,
                                                       std::size_t max_count);

}  // namespace reliquary::graph
