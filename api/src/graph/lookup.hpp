#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/data.hpp"

namespace reliquary::graph {

// The scope of a name, and the constraints on the object that it resolves to.
struct LookupQuery {
  ModId mod;
  ObjectId inside{};  // invalid for the top level of the mod
  ObjectId expected_type{};
  ObjectId excluded{};
  FileId file{};  // needed only without `inside`
};

struct LookupResult {
  ObjectId object{};
  ObjectId ambiguous_match{};     // makes `object` ambiguous
  ObjectId type_mismatch{};       // the innermost match that is not of the expected type
  ObjectId inaccessible_match{};  // a match in a mod that is not required
  bool through_alias = false;
};

[[nodiscard]] ObjectId find_in_scope(const GraphCatalog& catalog, const Path& scope,
                                     const Path& name);
[[nodiscard]] bool is_visible(const GraphCatalog& catalog, ModId mod, ModId from);
[[nodiscard]] LookupResult look_up_name(const GraphData& graph, std::string_view name,
                                        const LookupQuery& query);

// Returns the shortest name that resolves to `object` under `query`, or else its full name.
[[nodiscard]] std::string_view get_shortest_name(const GraphData& graph, ObjectId object,
                                                 const LookupQuery& query);

// Suggests objects for a name that does not resolve.
class NameSuggester {
 public:
  // The candidates are those of the first `count` objects that satisfy `query`.
  NameSuggester(const GraphData& graph, const LookupQuery& query, std::size_t count);

  [[nodiscard]] ObjectId find_closest(std::string_view name, ObjectId excluded = {}) const;
  // Returns the first candidate that is not built in, or an invalid id.
  [[nodiscard]] ObjectId find_first_mod_object() const;
  [[nodiscard]] std::size_t size() const { return objects_.size(); }

 private:
  const GraphCatalog* catalog_;
  std::vector<ObjectId> objects_;
  std::vector<std::string_view> last_parts_;
};

}  // namespace reliquary::graph
