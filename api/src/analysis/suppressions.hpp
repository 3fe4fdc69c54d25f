#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <reliquary/graph.hpp>
#include <set>
#include <string_view>
#include <utility>

#include "analysis/syntax_trees.hpp"

namespace reliquary::analysis {

// Decides which diagnostics are not reported.
class Suppressions {
 public:
  Suppressions(const Graph& graph, const SyntaxTrees& trees);

  // Returns whether a comment allows `diagnostic`, or it is a warning in a mod that is only
  // required.
  [[nodiscard]] bool is_suppressed(const Diagnostic& diagnostic);

 private:
  using AllowedCodes = std::set<std::pair<std::uint32_t, std::string_view>>;  // line and code

  struct File {
    FileId id;
    std::optional<AllowedCodes> allowed{};  // read on first use
  };

  [[nodiscard]] AllowedCodes read_comments(FileId file) const;

  const Graph& graph_;
  const SyntaxTrees& trees_;
  std::map<std::string_view, File> files_;  // by path
};

}  // namespace reliquary::analysis
