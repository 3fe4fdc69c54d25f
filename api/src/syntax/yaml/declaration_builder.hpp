#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "declarations/parsed_file.hpp"
#include "syntax/yaml/tree_reader.hpp"

namespace reliquary::yaml {

using declarations::IndexRange;

// Lowers a YAML tree to declarations. A `bool` result is false if text was reported and skipped.
class DeclarationBuilder : TreeReader {
 public:
  DeclarationBuilder(Tree& tree, support::Reporter& reporter, declarations::ParsedFile& file)
      : TreeReader{tree, reporter}, file_{file} {}

  void lower_file();

 private:
  using Index = std::uint32_t;
  using ValueNode = declarations::Node;
  using Token = declarations::Token;
  using Pairs = std::span<const Pair>;

  // lower_objects.cpp
  [[nodiscard]] Token make_token(const Node& node) const;
  bool check_name(const Node& key, std::string_view subject);
  [[nodiscard]] bool is_object_body(const Node& node);
  [[nodiscard]] bool is_unindented_member(const Pair& pair);
  [[nodiscard]] bool is_heading(const Pair& pair);
  void report_unindented_member(const Pair& pair, Index previous);
  void lower_top_level_pairs(Pairs pairs);
  Index lower_object(const Pair& pair, Index enclosing);
  Index lower_object(const Node& key, Pairs body, Index enclosing);
  Index lower_unindented_object(const Node& key, Pairs body, Index enclosing);
  bool lower_object_key(const Pair& pair, Index object, declarations::Details& details);
  bool lower_member(const Pair& pair, Index object);
  std::optional<IndexRange> lower_names(const Pair& pair);
  bool lower_abstract(const Pair& pair, Index object);
  IndexRange lower_doc(const Pair& pair);

  // lower_values.cpp
  Index add_value(const Node& node, Index owner);
  ValueNode lower_value(const Node& node, Index owner);
  ValueNode lower_sequence(const Node& node, Index owner);
  ValueNode lower_mapping(const Node& node, Index owner);
  ValueNode lower_element(const Node& node, Index owner);
  ValueNode lower_objects_without_dashes(const Node& node, Pairs pairs, Index owner);
  [[nodiscard]] ValueNode make_object_value(Index object) const;

  // lower_fields.cpp
  [[nodiscard]] bool is_unindented_field_key(const Pair& pair, bool follows_another) const;
  bool lower_fields(const Pair& pair, Index object, declarations::Details& details);
  declarations::Field lower_field(const Pair& pair, Index object);
  void lower_type(const Node& node, declarations::Field& field);

  declarations::ParsedFile& file_;
  std::vector<declarations::Statement> pending_statements_;   // of the open objects
  std::unordered_map<const Node*, ValueNode> shared_values_;  // that aliases repeat
};

}  // namespace reliquary::yaml
