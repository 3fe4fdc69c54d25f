#include <format>
#include <reliquary/keywords.hpp>

#include "compiler/resolve/indentation.hpp"
#include "compiler/resolve/member_resolver.hpp"
#include "compiler/resolve/suggestions.hpp"
#include "graph/text.hpp"
#include "support/characters.hpp"

namespace reliquary::resolve {
namespace {

std::vector<std::string_view> find_builtin_owners(const GraphBuilder& builder,
                                                  std::string_view name) {
  std::vector<std::string_view> owners;
  const std::uint64_t hash = hash_text(name);
  for (ObjectId owner{0}; owner.index < builtin::object_count; ++owner.index) {
    if (find_declared_member(builder.catalog(), owner, name, hash)) {
      owners.push_back(builder.get_local_name(owner));
    }
  }
  return owners;
}

// Returns an object nested in `object` or an ancestor that has the member `name` or is named by its
// first part.
ObjectId find_nested_owner(const GraphBuilder& builder, ObjectId object, std::string_view name) {
  constexpr std::uint32_t max_candidates = 64;
  const GraphCatalog& catalog = builder.catalog();
  for (const ObjectId enclosing : builder[object].linearization) {
    for (ObjectId inner{enclosing.index + 1};
         inner.index < catalog.objects.size() && inner.index <= enclosing.index + max_candidates &&
         catalog[inner].enclosing && catalog[inner].enclosing >= enclosing;
         ++inner.index) {
      if (catalog[inner].is_patch) continue;
      if (get_last_part(catalog[inner].name) == name.substr(0, name.find('.')) ||
          find_member_by_name(builder.data(), inner, name).member) {
        return inner;
      }
    }
  }
  return {};
}

// Returns how many of `members` and of the keys of an object `name` matches if letter case is
// ignored.
std::ptrdiff_t count_member_variants(const Graph& graph, ObjectId subject,
                                     std::span<const MemberId> members, std::string_view name) {
  const auto matches = [&](std::string_view other) {
    return support::equal_ignoring_case(other, get_last_part(name));
  };
  return std::ranges::count_if(keywords::object_keys, matches, &keywords::Keyword::text) +
         std::ranges::count_if(members, [&](MemberId member) {
           const Field& field = graph.field(member);
           if (!matches(field.name) && std::ranges::none_of(field.aliases, matches)) return false;
           const std::string qualified = graph.member_name(subject, member);
           return !name.contains('.') || !qualified.contains('.') ||
                  support::equal_ignoring_case(get_qualifier(qualified), get_qualifier(name));
         });
}

}  // namespace

bool MemberResolver::may_have_member(ObjectId object, std::string_view name) const {
  return std::ranges::any_of(builder_[object].linearization, [&](ObjectId ancestor) {
    return catalog_.declaration(ancestor).has_skipped_members ||
           suppressed_fields_.contains({ancestor, ""}) ||
           suppressed_fields_.contains({ancestor, name});
  });
}

bool MemberResolver::could_be_key(const NameReference& reference, MemberId member) const {
  if (!member || catalog_[member].field.type.shape != MemberType::Shape::map) return false;
  const ScalarType& key = catalog_[member].field.type.key;
  return key.kind == ScalarType::Kind::object &&
         names_.look_up({reference.from, reference.name, reference.range, key.object}).object;
}

std::size_t MemberResolver::count_outdented(ObjectId declaring_object, ObjectId subject,
                                            std::span<const declarations::Statement> statements) {
  const NameReference empty = names_.make_reference(declaring_object, statements[0].member);
  const MemberId member = find(empty, subject).member;
  if (!member || builder_[subject].has_unresolved_parents) return 0;
  const MemberType& type = catalog_[member].field.type;
  const auto is_misindented = [&](const declarations::Statement& statement) {
    const NameReference reference = names_.make_reference(declaring_object, statement.member);
    if (find(reference, subject).member) return false;
    return catalog_.language(declaring_object).find_operator(reference.name) ||
           could_be_key(reference, member) ||
           (type.shape == MemberType::Shape::map && type.key.kind != ScalarType::Kind::object);
  };
  const auto rest = statements.subspan(1);
  const auto count =
      static_cast<std::size_t>(std::ranges::find_if_not(rest, is_misindented) - rest.begin());
  if (count > 0) report_outdented(builder_, declaring_object, rest[0].member.range, empty.range);
  return count;
}

MemberId MemberResolver::report_unknown(const NameReference& reference, ObjectId subject) {
  if (builder_[subject].has_unresolved_parents || builder_[reference.from].has_unresolved_parents)
    return {};
  const bool is_within_budget =
      names_.try_consume_comparisons(count_slots(builder_[subject].layout) / 4);
  const std::vector<MemberId> members =
      is_within_budget ? builder_.graph().members(subject) : std::vector<MemberId>{};
  std::string advice = suggest_indentation(reference, subject, members);
  const std::string_view name = get_last_part(reference.name);
  const MemberLookupResult guess =
      advice.empty() ? suggest_member(subject, name, members) : MemberLookupResult{};
  if (!guess.member && may_have_member(subject, name)) return {};
  // It may be intended as a new field, so suppress errors where descendants use it.
  if (!guess.member && advice.empty()) suppressed_fields_.emplace(reference.from, name);

  Span location = catalog_.span(reference.from, reference.range);
  const DiagnosticBuilder diagnostic = builder_.error(
      "unknown-member", location,
      std::format("{} has no member {}", builder_.name(subject), quote_code(reference.name)));
  if (!advice.empty()) {
    diagnostic.label(std::move(advice));
  } else if (guess.member) {
    const std::string suggestion = builder_.graph().member_name(subject, guess.member);
    diagnostic.suggest(
        location, suggestion,
        support::equal_ignoring_case(suggestion, reference.name) &&
            count_member_variants(builder_.graph(), subject, members, reference.name) == 1);
    if (suggestion == name)
      diagnostic.note("the part before the dot must name an ancestor that has the member");
  } else {
    add_advice(diagnostic, reference, subject, members);
  }
  return guess.ambiguous_match ? MemberId{} : guess.member;
}

// Returns advice if the name would resolve one indentation level further in or out.
std::string MemberResolver::suggest_indentation(const NameReference& reference, ObjectId subject,
                                                std::span<const MemberId> members) {
  const LanguageOptions& language = catalog_.language(reference.from);
  if (const ObjectId adjacent =
          find_adjacent_owner(builder_, reference.from, reference.name, reference.range)) {
    builder_.edit(adjacent).mark_invalid();
    return std::format("if it belongs to {}, indent it {}", builder_.name(adjacent),
                       adjacent > reference.from ? "further" : "less");
  }
  if (const ObjectId inner = find_nested_owner(builder_, subject, reference.name)) {
    return std::format("to change {0}, {1}", builder_.name(inner),
                       catalog_[reference.from].is_patch
                           ? "name it as the target of the patch"
                           : "patch it, or list an object that inherits from it");
  }
  if (!language.operators_in_values) return {};
  const std::string_view last =
      last_.first == reference.from ? catalog_[last_.second].field.name : "";
  if (language.find_operator(reference.name)) {
    if (reference.name == "subtract" && builder_.data().is_a(subject, builtin::stat_bonus)) {
      return "give `add` a negative number";
    }
    return std::format("it is an operator: indent it below the member that it changes{}",
                       last.empty() ? "" : std::format(", such as `{}`", last));
  }
  const auto accepts_key = [&](MemberId member) { return could_be_key(reference, member); };
  const auto map = std::ranges::find_if(members, accepts_key);
  if (map != members.end()) {
    return std::format(
        "if it is a key of `{}`, indent it below that",
        !last.empty() && accepts_key(last_.second) ? last : catalog_[*map].field.name);
  }
  const MemberId map_member =
      find_member_by_name(builder_.data(), subject, get_qualifier(reference.name)).member;
  if (!map_member || catalog_[map_member].field.type.shape != MemberType::Shape::map) return {};
  return std::format("to change one key, write `{}: {{with: {{{}: …}}}}`",
                     get_qualifier(reference.name), get_last_part(reference.name));
}

MemberLookupResult MemberResolver::suggest_member(ObjectId subject, std::string_view name,
                                                  std::span<const MemberId> members) const {
  const MemberLookupResult unqualified = find_member_by_name(builder_.data(), subject, name);
  if (unqualified.member) return unqualified;
  // `boni` is too far from the English plural for the edit distance to find it.
  const std::string lower = support::to_lower_case(name);
  if (const std::size_t start = lower.rfind("bonus"); start != std::string::npos) {
    const MemberLookupResult plural =
        find_member_by_name(builder_.data(), subject, lower.substr(0, start) + "boni");
    if (plural.member) return plural;
  }
  std::vector<std::string_view> names;
  for (const MemberId member : members) {
    const Field& field = catalog_[member].field;
    names.push_back(field.name);
    names.append_range(field.aliases);
  }
  const std::string_view suggestion = find_match_or_completion(name, names);
  // The member of another built-in object is rarely a misspelling, except as a plural or singular.
  const bool shares_prefix = suggestion.starts_with(name) || name.starts_with(suggestion);
  if (suggestion.empty() || (!shares_prefix && !find_builtin_owners(builder_, name).empty()))
    return {};
  return find_member_by_name(builder_.data(), subject, suggestion);
}

// Adds advice for an unknown member that has no close match.
void MemberResolver::add_advice(const DiagnosticBuilder& diagnostic, const NameReference& reference,
                                ObjectId subject, std::span<const MemberId> members) {
  const bool bare = catalog_.language(reference.from).bare_objects;
  const std::string_view key = bare ? "" : suggest_object_key(reference.name);
  if (key == "fields") suppressed_fields_.emplace(reference.from, "");
  if (!key.empty() && key != "is") {
    diagnostic.suggest(catalog_.span(reference.from, reference.range), key, false);
    return;
  }
  const std::string_view name = get_last_part(reference.name);
  const std::vector<std::string_view> owners = find_builtin_owners(builder_, name);
  if (!owners.empty() && builder_[subject].builtin_ancestors.any()) {
    diagnostic.label(std::format("`{}` is a member of {}", name, join_names(owners, "and")));
  } else if (catalog_[reference.from].is_patch) {
    diagnostic.label("a patch changes only members that its target has");
  } else if (bare) {
    diagnostic.label(std::format("a new member is declared with its type, as in `{} : int`", name));
  } else {
    diagnostic.label("a new member is declared with its type, indented below `fields`");
  }
  if (members.empty()) return;
  std::vector<std::string_view> names;
  for (const MemberId member : members) names.push_back(catalog_[member].field.name);
  diagnostic.note(std::format("{} has {}", builder_.name(subject), join_names(names, "and")));
}

}  // namespace reliquary::resolve
