#pragma once

#include <reliquary/export.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <reliquary/diagnostic.hpp>
#include <reliquary/expected.hpp>
#include <reliquary/ids.hpp>
#include <reliquary/value.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reliquary {

namespace detail {
struct GraphData;
}

/// A loaded mod, as its manifest describes it.
struct Mod {
  std::string name;
  std::string version;  ///< three numbers, such as "1.2.0"
  std::string description;
  std::string directory;        ///< the paths of `file` values are relative to it
  std::vector<ModId> required;  ///< the mods in `requires`
  std::vector<ModId> after;     ///< the mods in `after` that are loaded
  bool requested = false;       ///< passed to `load`, and not only required by another mod
};

/// A file that declares objects. The views are valid as long as the graph.
struct SourceFile {
  std::string_view path;
  std::string_view text;  ///< the bytes as stored, with any byte order mark
  ModId mod;
};

/// The type of a scalar: a member itself, a set's element, or a map's key or value.
struct ScalarType {
  enum class Kind : std::uint8_t { integer, number, boolean, text, file, object, formula };

  Kind kind = Kind::integer;
  ObjectId object{};      ///< the required base type; invalid if any object is accepted
  bool abstract = false;  ///< abstract objects are accepted too
  bool children = false;  ///< only descendants are accepted, not `object` itself
  bool optional = false;  ///< a map's value may be null
};

/// The declared type of a member.
struct MemberType {
  enum class Shape : std::uint8_t { scalar, set, map };

  Shape shape = Shape::scalar;
  bool optional = false;  ///< the member may be null
  ScalarType element{};   ///< the scalar itself, a set's elements or a map's values
  ScalarType key{};       ///< a map's keys
};

/// The declaration of a member. The views are valid as long as the graph.
struct Field {
  std::string_view name;
  ObjectId owner;  ///< the object that declares it
  MemberType type;
  Value min;  ///< unset if there is no lower bound
  Value max;  ///< unset if there is no upper bound
  std::string_view doc;
  std::vector<std::string_view> aliases;
  Span span;  ///< the name in the declaration
};

/// How a statement changes a member.
enum class Operator : std::uint8_t {
  assign,
  set,  ///< an assignment that explicitly discards the inherited value
  add,
  subtract,
  multiply,
  divide,
  with,
  remove,
  keep,
  logical_and,
  logical_or
};

/// Returns whether `op` applies to a member of `type`.
[[nodiscard]] RELIQUARY_API bool supports_operator(const MemberType& type, Operator op);

/// One assignment or operator in the evaluation of a value. An operator nested in `with` is a
/// separate step, whose operand maps each key to that key's operand. A patch that changes the
/// operand of a step is the next step.
struct EvaluationStep {
  Operator op = Operator::assign;
  Value operand;
  Value result;     ///< the member's value after this step; unset in the trace of a patch
  ObjectId object;  ///< the object whose member it sets
  ObjectId patch;   ///< the patch that contributed it; invalid if none did
  Span span;        ///< the member's name in the statement
  Span operand_span;
  /// The step changes the previous one, which becomes `modified_op` with `modified_operand`.
  bool modifies_previous = false;
  Operator modified_op = Operator::assign;
  Value modified_operand{};
};

/// The steps that produced a value. Their values are valid as long as both the trace and the graph.
struct ValueTrace {
  std::vector<EvaluationStep> steps;
  std::shared_ptr<const void> storage;  ///< owns the intermediate results
};

/// A name that resolves to `object` at some position in a file.
struct VisibleName {
  std::string name;
  ObjectId object;
};

struct PatchResult;

/// The objects of loaded mods, with all names resolved and all values evaluated. A graph is
/// immutable, a copy is a cheap reference to the same data, and any number of threads may use it.
///
/// Views, references and Values that it returns are valid as long as any copy of it exists. Each id
/// passed to it must be valid and come from the same load, unless the parameter has a default.
/// A query throws std::out_of_range if its subject is an invalid id.
class RELIQUARY_API Graph {
 public:
  /// For the loader. Call `load` to get a graph.
  explicit Graph(std::shared_ptr<const detail::GraphData> data) : data_{std::move(data)} {}

  /// Returns whether this is the partial graph of a failed load, or derived from one.
  [[nodiscard]] bool has_errors() const;

  /// Returns the mods in load order, with `engine` first. A ModId is an index into it.
  [[nodiscard]] std::span<const Mod> mods() const;
  /// Returns the number of source files. File ids count from 0 without gaps.
  [[nodiscard]] std::size_t file_count() const;
  /// Returns the path, text and mod of `file`.
  [[nodiscard]] SourceFile file(FileId file) const;
  /// Returns the path, lines and columns of `span`, or an empty location if it has no file.
  [[nodiscard]] Location locate(Span span) const;

  /// Returns the number of objects. Object ids count from 0 without gaps, the built-in ones first.
  [[nodiscard]] std::size_t object_count() const;
  /// Returns the object whose current or former full name is `full_name`, or an invalid id.
  [[nodiscard]] ObjectId find_object(std::string_view full_name) const;
  /// Returns the object named `name` that `file` declares directly inside `enclosing`, or at its
  /// top level if `enclosing` is invalid. Returns an invalid id if there is none.
  [[nodiscard]] ObjectId find_declared_object(std::string_view name, FileId file,
                                              ObjectId enclosing = {}) const;
  /// Resolves `name` as at the top level of `mod`, preferring a descendant of `expected_type`.
  /// Returns an error, which suggests the closest name, if it is unknown or ambiguous.
  Expected<ObjectId> resolve_name_in_mod(std::string_view name, ModId mod,
                                         ObjectId expected_type = {}) const;
  /// Resolves `name` as the compiler does in `file`, within the object `inside` or else at the top
  /// level. Returns an invalid id unless exactly one object of `expected_type` matches.
  [[nodiscard]] ObjectId resolve_name_in_file(std::string_view name, FileId file,
                                              ObjectId inside = {},
                                              ObjectId expected_type = {}) const;
  /// Returns, in id order, each object that `resolve_name_in_file` can return for these arguments,
  /// with the shortest name that starts with `qualifier` (such as "Monk.") and resolves to it.
  [[nodiscard]] std::vector<VisibleName> get_visible_names(FileId file, ObjectId inside = {},
                                                           ObjectId expected_type = {},
                                                           std::string_view qualifier = {}) const;

  /// Returns the full name: "abbey.Monk.Hands".
  [[nodiscard]] std::string_view name(ObjectId object) const;
  /// Returns the full name without its mod: "Monk.Hands".
  [[nodiscard]] std::string_view short_name(ObjectId object) const;
  /// Returns the text of the object's `doc` key, which may be empty.
  [[nodiscard]] std::string_view doc(ObjectId object) const;
  /// Returns the span of the name in the object's declaration.
  [[nodiscard]] Span span(ObjectId object) const;
  /// Returns the mod that declares `object`.
  [[nodiscard]] ModId mod(ObjectId object) const;
  /// Returns the object that `object` is nested in, or an invalid id for a top-level object.
  [[nodiscard]] ObjectId get_enclosing_object(ObjectId object) const;
  /// Returns the direct parents in order, including those that applied patches added.
  [[nodiscard]] std::span<const ObjectId> parents(ObjectId object) const;
  /// Returns the C3 linearization: `object` itself, then its ancestors from the nearest.
  [[nodiscard]] std::span<const ObjectId> linearization(ObjectId object) const;
  /// Returns whether `object` is `type` or a descendant of it.
  [[nodiscard]] bool is_a(ObjectId object, ObjectId type) const;
  /// Returns whether `object` is declared abstract or lacks a value for a member.
  [[nodiscard]] bool is_abstract(ObjectId object) const;
  /// Returns whether `object` is a valid value of `type`.
  [[nodiscard]] bool is_assignable(ObjectId object, const ScalarType& type) const;
  /// Returns the target of a patch, or an invalid id if `object` is no patch.
  [[nodiscard]] ObjectId patch_target(ObjectId object) const;
  /// Returns the object whose members `object` sets: itself, or for a patch the end of its chain of
  /// targets. Returns an invalid id if a target is unresolved or the chain is a cycle.
  [[nodiscard]] ObjectId get_final_patch_target(ObjectId object) const;

  /// Returns the number of members. Member ids count from 0 without gaps, the built-in ones first.
  [[nodiscard]] std::size_t member_count() const;
  /// Returns the declaration of `member`.
  [[nodiscard]] const Field& field(MemberId member) const;
  /// Returns the members that the object or patch itself assigns or changes, in id order.
  [[nodiscard]] std::vector<MemberId> changed_members(ObjectId object) const;
  /// Returns the declared and inherited members, those of the farthest ancestor first.
  [[nodiscard]] std::vector<MemberId> members(ObjectId object) const;
  /// Returns the member of `object` with the name, alias or qualified `Parent.member` in `name`.
  /// Returns an error, which suggests the closest name, if it is unknown or ambiguous.
  Expected<MemberId> find_member(ObjectId object, std::string_view name) const;
  /// Returns the name of `member`, as `Parent.member` if `object` has two members of that name.
  [[nodiscard]] std::string member_name(ObjectId object, MemberId member) const;

  /// Returns the evaluated value, which is unset if `object` lacks the member or a value for it.
  [[nodiscard]] Value value(ObjectId object, MemberId member) const;
  /// Returns every step that produced the value, from the first assignment on, including overridden
  /// steps.
  [[nodiscard]] ValueTrace trace_value(ObjectId object, MemberId member) const;
  /// Formats `value` in the YAML notation of mods, with full names.
  [[nodiscard]] std::string to_text(Value value) const;
  /// Formats `type` in the YAML notation of mods, with full names.
  [[nodiscard]] std::string to_text(const MemberType& type) const;

  /// Applies a patch, or the patches of a Tech in order, and returns a new graph that shares all
  /// unchanged data. Fails if the result would not load, or if an object would gain a built-in
  /// ancestor other than Entity or, having one, would stop being abstract.
  [[nodiscard]] PatchResult apply(ObjectId patch_or_tech) const;

  /// Returns a hash of the rules. Comments, file names, formatting and the machine do not affect
  /// it.
  [[nodiscard]] std::uint64_t hash() const;

  /// For the library's own use.
  [[nodiscard]] const detail::GraphData& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::GraphData> data_;
};

/// The result of `Graph::apply`. Converts to true on success.
struct PatchResult {
  Graph graph;                          ///< the original graph after a failure
  std::vector<ObjectId> changed;        ///< objects whose values or ancestors may differ, ascending
  std::vector<Diagnostic> diagnostics;  ///< the errors that made it fail

  explicit operator bool() const { return diagnostics.empty(); }
};

}  // namespace reliquary
