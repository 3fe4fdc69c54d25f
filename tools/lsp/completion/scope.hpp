#pragma once

#include <reliquary/graph.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace reliquary::tools::lsp::completion {

// The objects that enclose the cursor. The text may be newer than the graph, so an object also has
// the members of the parents that the text names.
class Scope {
 public:
  Scope(const Graph& graph, FileId file) : graph_{graph}, file_{file} {}

  [[nodiscard]] const Graph& get_graph() const { return graph_; }
  // Returns the innermost object, or an invalid id if the graph lacks it.
  [[nodiscard]] ObjectId get_object() const { return object_; }

  // `base_names` are the object's parents and patch target. `default_base` applies if it has none.
  void enter_object(std::string_view name, const std::vector<std::string_view>& base_names,
                    ObjectId default_base = {});

  // Returns the members of the innermost object, with the names that are unambiguous in it.
  [[nodiscard]] std::vector<std::pair<std::string, MemberId>> get_members() const;
  [[nodiscard]] MemberId find_member(std::string_view name) const;

  [[nodiscard]] ObjectId resolve_name(std::string_view name) const {
    return graph_.resolve_name_in_file(name, file_, lookup_scope_);
  }
  [[nodiscard]] std::vector<VisibleName> get_visible_names(ObjectId expected_type,
                                                           std::string_view qualifier) const {
    return graph_.get_visible_names(file_, lookup_scope_, expected_type, qualifier);
  }

 private:
  const Graph& graph_;
  FileId file_;
  bool is_top_level_ = true;
  ObjectId object_;
  ObjectId lookup_scope_;                 // the innermost object that the graph has
  std::vector<ObjectId> member_sources_;  // their members are those of the innermost object
};

}  // namespace reliquary::tools::lsp::completion
