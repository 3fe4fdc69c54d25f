#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "graph/key_index.hpp"

namespace reliquary::graph {

// Finds the source ranges of an operand's elements and keys. One long list can have many
// diagnostics, so each operand is indexed once.
class KeySpans {
 public:
  // Returns `nullopt` if the operand lacks `key`, and the whole operand's span if the key's is
  // unknown.
  std::optional<Span> find(const GraphCatalog& catalog, const Operation& operation, Value key);

 private:
  struct Index {
    KeyIndex keys;
    std::vector<SourceRange> by_index{};  // empty unless the operand has every written element
    std::unordered_map<std::string_view, SourceRange> by_name{};
  };

  static Index build_index(const GraphCatalog& catalog, const Operation& operation);

  std::map<const void*, Index> indexes_;
};

}  // namespace reliquary::graph
