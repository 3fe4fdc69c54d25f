#include "compiler/resolve/member_resolver.hpp"

#include <format>

#include "graph/text.hpp"

namespace reliquary::resolve {

MemberResolver::ResolvedMember MemberResolver::resolve(ObjectId declaring_object, ObjectId subject,
                                                       const declarations::Token& token) {
  const NameReference reference = names_.make_reference(declaring_object, token);
  MemberLookupResult found = find(reference, subject);
  // A deferred patch has not added its parents to the target yet.
  for (const Operation& addition : builder_[declaring_object].operations) {
    if (addition.appended || (found.member && !is_extension(found.member))) continue;
    const MemberLookupResult added = find(reference, addition.operand.as_object());
    if (added.member && !(found.member && is_extension(added.member))) found = added;
  }
  if (found.ambiguous_match || found.hidden)
    found = find_without_added_parents(reference, subject, found);
  if (found.ambiguous_match) {
    report_ambiguous(reference, subject, found);
  } else if (found.member) {
    names_.record(
        {.span = catalog_.span(declaring_object, token.range),
         .from = declaring_object,
         .object = {},
         .member = found.member,
         .through_alias = catalog_[found.member].field.name != get_last_part(reference.name)});
    last_ = {declaring_object, found.member};
    return {found.member};
  } else if (const MemberId suggestion = report_unknown(reference, subject)) {
    return {suggestion, true};
  }
  builder_.edit(declaring_object).mark_invalid();
  return {};
}

MemberLookupResult MemberResolver::find(const NameReference& reference, ObjectId subject) const {
  const GraphData& graph = builder_.data();
  const std::string_view qualifier = get_qualifier(reference.name);
  if (qualifier.empty()) return find_member_by_name(graph, subject, reference.name);
  const MemberLookupResult found = find_qualified_member(graph, subject, reference.name);
  if (found.member && !found.ambiguous_match) return found;
  // The qualifier may be an alias or an import, or the nearer of two ancestors with one name.
  const LookupResult ancestor = names_.look_up({reference.from, qualifier, reference.range});
  if (!ancestor.object || ancestor.ambiguous_match || !graph.is_a(subject, ancestor.object))
    return found;
  return find_member_by_name(graph, ancestor.object, get_last_part(reference.name));
}

bool MemberResolver::is_extension(MemberId member) const {
  return get_precedence(catalog_, member) == MemberPrecedence::extension;
}

// A parent that a patch adds does not change how names in other declarations resolve, except that
// its members hide extensions in the mods that can see the patch.
MemberLookupResult MemberResolver::find_without_added_parents(const NameReference& reference,
                                                              ObjectId subject,
                                                              MemberLookupResult found) const {
  if (!get_qualifier(reference.name).empty()) return found;
  const bool sees_additions =
      catalog_[reference.from].is_patch || (!found.ambiguous_match && is_extension(found.hidden));
  const ModId viewer = sees_additions ? catalog_[reference.from].mod : ModId{};
  const std::uint64_t hash = hash_text(reference.name);
  MemberLookupResult known;
  for (const Layout* layout = builder_[subject].layout; layout; layout = layout->base) {
    const MemberId member = find_declared_member(catalog_, layout->owner, reference.name, hash);
    if (member && is_written_ancestor(builder_.data(), subject, layout->owner, viewer)) {
      add_member_match(catalog_, known, member);
    }
  }
  return known.member ? known : found;
}

void MemberResolver::report_ambiguous(const NameReference& reference, ObjectId subject,
                                      MemberLookupResult found) {
  if (catalog_[found.member].is_invalid || catalog_[found.ambiguous_match].is_invalid) return;
  const Graph& graph = builder_.graph();
  const Span location = catalog_.span(reference.from, reference.range);
  const std::string one = graph.member_name(subject, found.member);
  const DiagnosticBuilder diagnostic =
      builder_
          .error("ambiguous-member", location,
                 std::format("{} has two members named {}, so this is ambiguous",
                             builder_.name(subject), quote_code(get_last_part(reference.name))))
          .label(std::format("write `{}` or `{}`", one,
                             graph.member_name(subject, found.ambiguous_match)))
          .fix(location, one, false);
  for (const MemberId member : {found.member, found.ambiguous_match}) {
    const Field& field = graph.field(member);
    diagnostic.note(std::format("{} declares one", builder_.name(field.owner)), field.span);
  }
}

}  // namespace reliquary::resolve
