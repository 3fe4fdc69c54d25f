#pragma once

#include <map>
#include <reliquary/graph.hpp>
#include <reliquary/syntax.hpp>
#include <string>

namespace reliquary::analysis {

// The syntax trees of a graph's files. A graph keeps none, so each is parsed on first use.
class SyntaxTrees {
 public:
  explicit SyntaxTrees(const Graph& graph) : graph_{graph} {}

  const syntax::Tree& operator[](FileId id) const {
    const auto [entry, is_new] = trees_.try_emplace(id);
    const SourceFile file = graph_.file(id);
    if (is_new) entry->second = syntax::parse(std::string{file.text}, detect_language(file.path));
    return entry->second;
  }

 private:
  const Graph& graph_;
  mutable std::map<FileId, syntax::Tree> trees_;
};

}  // namespace reliquary::analysis
