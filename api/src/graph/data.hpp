#pragma once

#include <algorithm>
#include <bitset>
#include <map>
#include <memory>
#include <mutex>
#include <reliquary/assert.hpp>
#include <reliquary/builtin.hpp>
#include <reliquary/graph.hpp>
#include <set>
#include <span>
#include <vector>

#include "declarations/parsed_file.hpp"
#include "graph/adjacency_list.hpp"
#include "graph/arena.hpp"
#include "graph/hash_index.hpp"
#include "graph/path.hpp"

// The storage of a Graph: a GraphCatalog, which patches never change, and one ObjectState for each
// object.
namespace reliquary::graph {

using declarations::LanguageOptions;
using declarations::Node;
using declarations::ParsedFile;
using detail::GraphData;

[[nodiscard]] constexpr bool is_assignment(Operator op) {
  return op == Operator::assign || op == Operator::set;
}

[[nodiscard]] constexpr bool is_scaling(Operator op) {
  return op == Operator::multiply || op == Operator::divide;
}

struct Modification;

// An assignment or operator. If `member` is invalid, it is a parent that a patch adds.
struct Operation {
  Value operand;
  const Modification* modification = nullptr;  // null unless a patch has changed it
  MemberId member{};
  ObjectId declaring_object;  // the object or patch whose text contains it
  SourceRange range;
  std::uint32_t node = declarations::none;  // the operand, in the declaring file
  Operator op = Operator::assign;
  std::uint8_t overrides = 0;
  bool appended = false;  // added by a patch, after the object's own operations
  bool in_front = false;  // an added parent goes before the others

  // Returns the operation as it was declared, before any modification.
  [[nodiscard]] const Operation& get_declared() const;
};

struct Modification {
  Operation before;
  Operation change;
};

inline const Operation& Operation::get_declared() const {
  const Operation* version = this;
  while (version->modification) version = &version->modification->before;
  return *version;
}

// The value slots of an object, as a linked list: the members that `owner` declares follow those of
// `base`.
struct Layout {
  const Layout* base = nullptr;
  ObjectId owner;
  std::uint32_t first_member = 0;
  std::uint32_t count = 0;
  std::uint32_t first_slot = 0;
};

inline constexpr std::uint32_t no_slot = 0xffff'ffff;

[[nodiscard]] inline std::uint32_t count_slots(const Layout* layout) {
  return layout ? layout->first_slot + layout->count : 0;
}

[[nodiscard]] inline std::uint32_t find_slot(const Layout* layout, MemberId member) {
  for (; layout; layout = layout->base) {
    const std::uint32_t offset = member.index - layout->first_member;
    if (offset < layout->count) return layout->first_slot + offset;
  }
  return no_slot;
}

struct ObjectState {
  const Layout* layout = nullptr;
  const Value* values = nullptr;  // by slot
  std::span<const ObjectId> linearization;
  std::span<const ObjectId> parents;
  std::span<const Operation> operations;  // those of a patch apply to its target
  std::bitset<builtin::object_count>
      builtin_ancestors;  // by object index; includes the object itself
  bool abstract = false;
  // Set after a reported error and inherited by descendants, to suppress cascading errors.
  bool has_unresolved_parents = false;  // ancestors may be missing
  bool has_skipped_members = false;     // values may be missing
  bool has_invalid_value = false;       // a value has an error

  void mark_invalid() { has_skipped_members = has_invalid_value = true; }
};

struct ObjectInfo {
  std::string_view name;
  std::uint64_t name_hash = 0;
  FileId file;
  ModId mod;
  ObjectId enclosing;
  ObjectId target{};
  std::uint32_t first_member = 0;
  std::uint32_t member_count = 0;
  std::uint32_t nested_name_bits = 0;  // the union of `get_name_bit` of its nested objects
  bool is_patch = false;               // even if its target is unresolved

  [[nodiscard]] Path path() const { return {name, name_hash}; }
};

struct FileInfo {
  std::shared_ptr<const ParsedFile> parsed;
  ModId mod;
  std::uint32_t first_object = 0;
  std::string directory;                                   // relative to the mod's directory
  std::vector<Path> scopes;                                // its namespace, then the enclosing ones
  std::map<std::string_view, std::string_view> imports{};  // full names by alias
};

struct MemberInfo {
  Field field;
  bool is_invalid = false;
  bool repeats_move_back = false;
};

struct MemberName {
  std::string_view text;
  MemberId member;
};

// For each object, the objects that a change to it can affect under any combination of patches.
struct Dependents {
  AdjacencyList<ObjectId> children;
  AdjacencyList<ObjectId>
      users;  // objects that reference it in a member that `check_containers` follows
};

struct GraphCatalog {
  std::vector<Mod> mods;
  std::vector<Path> mod_paths;
  std::vector<FileInfo> files;
  std::vector<ObjectInfo> objects;
  HashIndex object_index;
  std::map<std::string, ObjectId, std::less<>> former_names;
  std::set<std::string_view> former_last_parts;
  std::vector<MemberInfo> members;
  std::vector<MemberName> member_names;  // includes aliases
  HashIndex member_index;                // by owner and name
  // The objects that have the full name of a built-in one, by that one. Only a nyan file named
  // `engine` can declare them.
  std::map<ObjectId, ObjectId> hiding_objects;
  bool has_errors = false;
  // Whether any operation, applied or not, uses these features. Their checks run only then.
  bool has_bonus_formulas = false;
  bool has_nested_effects = false;
  bool has_reservations = false;

  mutable std::once_flag dependents_once;  // computed when the first patch is applied
  mutable Dependents dependents;

  // These check the bounds, because the ids passed to a Graph come from the game.
  [[nodiscard]] const ObjectInfo& operator[](ObjectId id) const { return objects.at(id.index); }
  [[nodiscard]] const FileInfo& operator[](FileId id) const { return files.at(id.index); }
  [[nodiscard]] const MemberInfo& operator[](MemberId id) const { return members.at(id.index); }
  [[nodiscard]] const ParsedFile& parsed(ObjectId id) const {
    return *files[(*this)[id].file.index].parsed;
  }
  [[nodiscard]] const LanguageOptions& language(ObjectId id) const { return *parsed(id).language; }
  [[nodiscard]] const declarations::Object& declaration(ObjectId id) const {
    const FileInfo& file = files[(*this)[id].file.index];
    return file.parsed->objects[id.index - file.first_object];
  }
  [[nodiscard]] const declarations::Details& details(ObjectId id) const {
    static constexpr declarations::Details empty_details{};
    const std::uint32_t index = declaration(id).details;
    return index == declarations::none ? empty_details : parsed(id).details[index];
  }
  [[nodiscard]] const declarations::Field& declaration(MemberId id) const {
    const ObjectId owner = members[id.index].field.owner;
    const std::uint32_t offset = id.index - objects[owner.index].first_member;
    return parsed(owner).fields[details(owner).fields.first + offset];
  }
  // Returns the span of `range` in the file that declares `object`.
  [[nodiscard]] Span span(ObjectId object, SourceRange range) const {
    return {objects[object.index].file, range.begin, range.end};
  }
  [[nodiscard]] Span span(const Operation& operation) const {
    return span(operation.declaring_object, operation.range);
  }
  [[nodiscard]] Span operand_span(const Operation& operation) const {
    if (operation.node == declarations::none) return span(operation);
    return span(operation.declaring_object,
                parsed(operation.declaring_object).nodes[operation.node].range);
  }
  [[nodiscard]] bool applies_at_load(ObjectId patch) const {
    return objects[patch.index].is_patch && !objects[patch.index].enclosing &&
           !language(patch).patches_are_data;
  }
  // Returns the object at the end of a chain of patch targets, and the chain's length. The id is
  // invalid if a target is unresolved or the chain exceeds its limit.
  [[nodiscard]] std::pair<ObjectId, std::size_t> find_final_target(ObjectId patch) const;
};

// Calls `visit(scalar, is_key)` for a scalar itself, each element of a set, or each key and value
// of a map.
template <class Visit>
void for_each_scalar(Value value, Visit visit) {
  if (value.kind() != Value::Kind::set && value.kind() != Value::Kind::map) visit(value, false);
  for (const Value& element : value.as_set()) visit(element, false);
  for (const MapEntry& entry : value.as_map()) {
    visit(entry.key, true);
    visit(entry.value, false);
  }
}

}  // namespace reliquary::graph

// In `detail`, because <reliquary/graph.hpp> declares it.
struct reliquary::detail::GraphData {
  // Object states are copied on write in pages of this many, so graphs share unchanged pages.
  static constexpr std::uint32_t page_size = 64;

  std::shared_ptr<const graph::GraphCatalog> catalog;
  std::shared_ptr<const graph::GraphArena> arena;
  std::vector<const graph::ObjectState*> pages;
  mutable std::once_flag hash_once;
  mutable std::uint64_t hash = 0;

  [[nodiscard]] const graph::ObjectState& operator[](ObjectId id) const {
    return pages.at(id.index / page_size)[id.index % page_size];
  }
  [[nodiscard]] bool is_a(ObjectId object, ObjectId type) const {
    const graph::ObjectState& state = (*this)[object];
    if (builtin::is_builtin(type)) return state.builtin_ancestors[type.index];
    return std::ranges::contains(state.linearization, type);
  }
  [[nodiscard]] Value value(ObjectId object, MemberId member) const {
    const graph::ObjectState& state = (*this)[object];
    const std::uint32_t slot = graph::find_slot(state.layout, member);
    return slot == graph::no_slot ? Value{} : state.values[slot];
  }
};
