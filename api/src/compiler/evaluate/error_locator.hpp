#pragma once

#include <initializer_list>
#include <string>

#include "compiler/evaluate/graph_builder.hpp"

namespace reliquary::evaluate {

// Chooses the span of an error in an object: in a contributing patch that is applied later than the
// object's declaration, or else in the declaration of the object or an ancestor. A note shows the
// other span.
class ErrorLocator {
 public:
  ErrorLocator(GraphBuilder& builder, ObjectId object) : builder_{builder}, object_{object} {}

  // Adds the members of the object that contribute to the error, the most likely first.
  ErrorLocator& members(std::initializer_list<MemberId> members, Value key = {});
  // Adds the invalid element or key of one of the object's members.
  ErrorLocator& key(MemberId member, Value key);
  // Adds the failed operation and those before it.
  ErrorLocator& step(ObjectId owner, const Operation& operation, Span location);
  // Adds the patches on `members` of `other`.
  ErrorLocator& add_patches_on(ObjectId other, std::initializer_list<MemberId> members);
  // Adds the patches that add parents to `other` or its ancestors.
  ErrorLocator& add_parent_patches(ObjectId other);
  // Adds the patches that make `other` a descendant of `ancestor`.
  ErrorLocator& add_inheritance_path(ObjectId other, ObjectId ancestor);
  ErrorLocator& set_fallback(Span span);

  DiagnosticBuilder report(std::string_view code, std::string message);

 private:
  struct Candidate {
    ObjectId patch{};
    Span span{};
  };

  template <class Visit>
  void visit_operations(ObjectId object, MemberId member, Visit visit) const;
  void add_candidate(ObjectId owner, const Operation& operation, Span location);
  void add_inherited_candidate(ObjectId object, ObjectId owner, const Operation& operation,
                               Span location);

  GraphBuilder& builder_;
  ObjectId object_;
  Span object_span_{};
  Candidate primary_;
  Candidate secondary_;
  // The rank of the primary patch: whether it is being applied, its mod, and whether it targets the
  // object itself.
  std::tuple<bool, ModId, bool> rank_{};
  std::pair<ObjectId, ObjectId> last_path_{};  // the last arguments of `add_inheritance_path`
};

}  // namespace reliquary::evaluate
