#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "support/reporter.hpp"
#include "syntax/yaml/lexer.hpp"

namespace reliquary::yaml {

// Each of these is false for an invalid node.
inline bool has_kind(const Node& node, NodeKind kind) {
  return node.kind == kind && !node.is_invalid;
}
inline bool is_scalar(const Node& node) { return has_kind(node, NodeKind::scalar); }
inline bool is_sequence(const Node& node) { return has_kind(node, NodeKind::sequence); }
inline bool is_mapping(const Node& node) { return has_kind(node, NodeKind::mapping); }
inline bool is_omitted(const Node& node) { return has_kind(node, NodeKind::empty); }
inline bool is_null(const Node& node) { return is_omitted(node) || has_kind(node, NodeKind::null); }

// Returns the range to mark in a diagnostic, which for an omitted node is its key or dash.
[[nodiscard]] SourceRange get_marked_range(const Node& node);

struct Pair {
  const Node& key;
  const Node& value;

  [[nodiscard]] SourceRange get_range() const {
    return {key.range.begin, std::max(key.range.end, value.range.end)};
  }
};

// Reads a YAML tree as data: it follows aliases, merges `<<` and rejects duplicate keys.
class TreeReader {
 public:
  TreeReader(Tree& tree, support::Reporter& reporter) : tree_{tree}, reporter_{reporter} {}

  // Omits null documents.
  [[nodiscard]] std::vector<const Node*> get_roots() const;
  [[nodiscard]] std::vector<const Node*> get_elements(const Node& sequence) const;
  // Reports and omits a duplicate key, unless `allows_duplicates`.
  [[nodiscard]] std::vector<Pair> get_pairs(const Node& mapping, bool allows_duplicates = false);
  [[nodiscard]] bool has_key(const Node& node, std::string_view key);

  // Returns an empty string for an invalid node.
  [[nodiscard]] std::string_view get_value(const Node& node) const {
    return node.is_invalid ? std::string_view{} : tree_.get_value(node);
  }
  // Returns a phrase for messages, such as "a list".
  [[nodiscard]] std::string describe_node(const Node& node) const;

  // Does nothing for an invalid node, which has been reported.
  void report_error(const Node& node, support::DiagnosticMessage message);
  void skip_range(SourceRange range) { tree_.skipped_ranges.push_back(range); }

 protected:
  Tree& tree_;
  support::Reporter& reporter_;

 private:
  bool check_overindented_key(std::vector<Pair>& pairs, const Node& mapping, const Node& duplicate);
  void append_merged_pairs(const Pair& merge, std::vector<Pair>& pairs);
};

}  // namespace reliquary::yaml
