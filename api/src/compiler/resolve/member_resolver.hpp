#pragma once

#include <set>

#include "compiler/resolve/name_resolver.hpp"
#include "graph/members.hpp"

namespace reliquary::resolve {

// Resolves the member names of statements, and reports unknown and ambiguous ones.
class MemberResolver {
 public:
  struct ResolvedMember {
    MemberId member{};
    bool guessed = false;  // the name is unknown, and `member` is the suggestion
  };

  MemberResolver(GraphBuilder& builder, NameResolver& names)
      : builder_{builder}, catalog_{builder.catalog()}, names_{names} {}

  // `token` is in `declaring_object`, which is `subject` or a patch whose final target is
  // `subject`.
  ResolvedMember resolve(ObjectId declaring_object, ObjectId subject,
                         const declarations::Token& token);

  // The first of `statements` has no value. Reports and counts the following ones that should be
  // indented as its value.
  std::size_t count_outdented(ObjectId declaring_object, ObjectId subject,
                              std::span<const declarations::Statement> statements);

 private:
  [[nodiscard]] MemberLookupResult find(const NameReference& reference, ObjectId subject) const;
  [[nodiscard]] bool is_extension(MemberId member) const;
  [[nodiscard]] MemberLookupResult find_without_added_parents(const NameReference& reference,
                                                              ObjectId subject,
                                                              MemberLookupResult found) const;
  void report_ambiguous(const NameReference& reference, ObjectId subject, MemberLookupResult found);

  MemberId report_unknown(const NameReference& reference, ObjectId subject);
  [[nodiscard]] bool may_have_member(ObjectId object, std::string_view name) const;
  [[nodiscard]] bool could_be_key(const NameReference& reference, MemberId member) const;
  std::string suggest_indentation(const NameReference& reference, ObjectId subject,
                                  std::span<const MemberId> members);
  [[nodiscard]] MemberLookupResult suggest_member(ObjectId subject, std::string_view name,
                                                  std::span<const MemberId> members) const;
  void add_advice(const DiagnosticBuilder& diagnostic, const NameReference& reference,
                  ObjectId subject, std::span<const MemberId> members);

  GraphBuilder& builder_;
  const GraphCatalog& catalog_;
  NameResolver& names_;
  std::set<std::pair<ObjectId, std::string_view>> suppressed_fields_;  // an empty name matches all
  std::pair<ObjectId, MemberId> last_;  // the object and member of the last valid statement
};

}  // namespace reliquary::resolve
