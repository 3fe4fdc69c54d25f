#pragma once

#include "rules/graph_reader.hpp"

namespace reliquary::rules {

enum class ScopeKind : std::uint8_t {
  self,
  target,
  used_item,
  carrier,
  contents,
  owned,
  allied,
  hostile,
  link,
  nobody  // a Scope that descends from no built-in one
};

struct Scope {
  ScopeKind kind = ScopeKind::self;
  ObjectId object{};  // the inventory type of `contents`, or the Link itself
};

inline Scope compile_scope(GraphReader& reader, ObjectId scope) {
  static constexpr std::array bases{builtin::self,    builtin::target,   builtin::used_item,
                                    builtin::carrier, builtin::contents, builtin::owned,
                                    builtin::allied,  builtin::hostile,  builtin::link};
  const auto ancestors = reader.read_ancestors(scope);
  const auto nearest = std::ranges::find_first_of(ancestors, bases);
  if (nearest == ancestors.end()) return {ScopeKind::nobody};
  const auto kind = static_cast<ScopeKind>(std::ranges::find(bases, *nearest) - bases.begin());
  if (kind != ScopeKind::contents) return {kind, scope};
  return {kind, reader.read_value(scope, member::contents_inventory).as_object()};
}

}  // namespace reliquary::rules
