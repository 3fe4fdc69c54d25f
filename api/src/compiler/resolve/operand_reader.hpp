#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/resolve/name_resolver.hpp"

namespace reliquary::resolve {

// Converts nodes to values of their member's type. An invalid scalar is reported and becomes
// `Value::error()`; a collection loses only its invalid elements. Each `node` is an index in the
// declaring file.
class OperandReader {
 public:
  OperandReader(GraphBuilder& builder, NameResolver& names, const FileSystem& files)
      : builder_{builder}, catalog_{builder.catalog()}, names_{names}, files_{files} {}

  // Sets the object and member for the calls that follow. With `fractions`, an int accepts a number
  // in any language.
  void start(ObjectId declaring_object, MemberId member, bool fractions = false);

  // Reads a value of the member's declared type.
  Value read_member_value(std::uint32_t node);
  Value set(std::uint32_t node, const ScalarType& type);
  Value map(std::uint32_t node);
  Value scalar(std::uint32_t node, const ScalarType& type);
  Value key(std::uint32_t node);

  // If the pair at `key` of the mapping `pairs` is misindented, reports it. Returns the number of
  // nodes to skip.
  std::uint32_t report_misindented(std::uint32_t key, declarations::IndexRange pairs);
  // If `node` is text such as `+= 5`, intended as an operator on `type`, reports it and returns
  // true.
  bool is_operator_in_text(std::uint32_t node, const MemberType& type);

  // Removes the entries that have an invalid key or value, and reports and removes duplicate keys.
  void remove_invalid_entries(std::vector<MapEntry>& entries,
                              std::vector<std::uint32_t>& key_nodes);

  [[nodiscard]] const Node& operator[](std::uint32_t node) const { return file_->nodes[node]; }
  // Returns the text of a scalar, or an empty view for a collection or an object.
  [[nodiscard]] std::string_view text(std::uint32_t node) const;
  DiagnosticBuilder error(std::string_view code, std::uint32_t node, std::string message);
  // Reports that `node` is not of the type that `expected_type` describes.
  DiagnosticBuilder report_mismatch(std::uint32_t node, std::string_view expected_type);

 private:
  [[nodiscard]] Span span(std::uint32_t node) const;
  [[nodiscard]] std::string describe(std::uint32_t node) const;
  [[nodiscard]] std::string describe(const ScalarType& type) const;
  [[nodiscard]] std::string make_example(const ScalarType& type);
  Value make_error_value();
  Value read_null(std::uint32_t node, bool optional, std::string_view empty);
  Value read_from_text(std::uint32_t node, const ScalarType& type);
  Value number(std::uint32_t node, const ScalarType& type);
  Value read_formula(std::uint32_t node, const ScalarType& type);
  [[nodiscard]] bool has_boolean_default() const;
  Value boolean(std::uint32_t node, const ScalarType& type);
  Value file(std::uint32_t node);
  Value object(std::uint32_t node, const ScalarType& type);
  Value read_inline_object(std::uint32_t node, const ScalarType& type);
  void report_scalar(std::uint32_t node, const ScalarType& type);
  void report_not_map(std::uint32_t node);
  void report_mapped(std::uint32_t key_node);
  void report_duplicate(std::uint32_t node, std::uint32_t earlier, std::string_view what);
  void remove_duplicates();
  bool is_inside_mod(const std::string& path);

  GraphBuilder& builder_;
  const GraphCatalog& catalog_;
  NameResolver& names_;
  const FileSystem& files_;
  ObjectId declaring_object_;
  const ParsedFile* file_ = nullptr;
  MemberId member_id_;
  const MemberInfo* member_ = nullptr;
  bool fractions_ = false;
  bool in_list_ = false;
  std::vector<Value> elements_;
  std::vector<MapEntry> entries_;
  std::vector<std::uint32_t> nodes_;  // of the elements or keys
  std::map<ModId, std::string> canonical_directories_;
  std::map<std::pair<ModId, std::string>, bool> inside_mod_;
};

}  // namespace reliquary::resolve
