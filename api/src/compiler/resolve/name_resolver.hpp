#pragma once

#include <map>
#include <optional>
#include <unordered_set>
#include <vector>

#include "compiler/resolve/catalog.hpp"
#include "graph/lookup.hpp"

namespace reliquary::resolve {

// An unresolved name in the declaration of the object `from`.
struct NameReference {
  ObjectId from;
  std::string_view name;
  SourceRange range;
  ObjectId expected_type{};
  std::string_view member{};  // the member whose value it is
  bool excludes_self = false;
};

// Resolves object names, records the references, and reports unknown and ambiguous names.
class NameResolver {
 public:
  NameResolver(GraphBuilder& builder, ErrorSuppression suppression, bool keep_references)
      : builder_{builder},
        catalog_{builder.catalog()},
        suppression_{std::move(suppression)},
        keep_references_{keep_references} {}

  [[nodiscard]] NameReference make_reference(ObjectId from,
                                             const declarations::Token& token) const {
    return {from, catalog_.parsed(from).text(token), token.range};
  }

  // Returns an invalid id after an error.
  ObjectId resolve(const NameReference& reference);
  // Looks the name up without reporting an error or recording a reference.
  [[nodiscard]] LookupResult look_up(const NameReference& reference) const;
  // Returns whether the name is the language's keyword for any object.
  [[nodiscard]] bool is_any_object_type(const NameReference& reference) const;

  // Returns how many objects the name can resolve to if letter case is ignored, up to 2.
  std::size_t count_case_variants(const NameReference& reference);

  // Returns an object of the expected type for use in a message, or an invalid id.
  ObjectId find_example(const NameReference& reference);

  // Returns the object of the expected type with the closest name, or an invalid id.
  ObjectId suggest(const NameReference& reference);

  void report_type_mismatch(const NameReference& reference, ObjectId type_mismatch);
  void report_not_required(Span location, std::string_view name, ModId owner, ModId mod);
  // Returns whether an earlier error may have skipped the declaration of `name`.
  bool is_suppressed(ModId mod, std::string_view name);
  // Suppresses errors for names that start with a failed import.
  void suppress_import(FileId file, std::string_view first_part) {
    failed_imports_.emplace(file, first_part);
  }
  // Charges `comparisons` to the load's budget for suggestions. Returns false, and charges nothing,
  // if too few are left.
  bool try_consume_comparisons(std::size_t comparisons);

  void record(const Reference& reference) {
    if (keep_references_ || reference.through_alias) references_.push_back(reference);
  }
  std::vector<Reference> take_references() { return std::move(references_); }

 private:
  [[nodiscard]] LookupQuery make_query(const NameReference& reference) const;
  void report(const NameReference& reference, LookupResult found);
  void report_unknown(const NameReference& reference);
  const NameSuggester& get_candidates(const NameReference& reference);

  GraphBuilder& builder_;
  const GraphCatalog& catalog_;
  ErrorSuppression suppression_;
  bool keep_references_;
  std::vector<Reference> references_;
  std::set<std::pair<FileId, std::string_view>> failed_imports_;
  std::optional<std::unordered_set<std::string_view>> skipped_names_;
  std::map<std::tuple<ModId, ObjectId, bool>, NameSuggester> suggestions_;
  std::map<std::tuple<ModId, ObjectId, std::string_view>, ObjectId> suggested_;
  // The spellings of each part of a name or alias, by its lower-case form.
  std::map<std::string, std::set<std::string_view>> spellings_;
  std::size_t comparisons_ = 0;
};

}  // namespace reliquary::resolve
