#pragma once

#include <vector>

#include "compiler/evaluate/graph_builder.hpp"
#include "compiler/resolve/resolve.hpp"

namespace reliquary::resolve {

using namespace evaluate;

// State left by earlier errors, which suppresses cascading ones.
struct ErrorSuppression {
  std::vector<bool> incomplete_mods;
  std::set<ObjectId> duplicates;
};

// Assigns ids and names to mods, files, objects and members, and registers aliases.
ErrorSuppression fill_catalog(GraphCatalog& catalog, GraphBuilder& builder,
                              std::vector<ModToResolve> mods);

}  // namespace reliquary::resolve
