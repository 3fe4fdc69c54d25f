#include "lsp/features/rename_verification.hpp"

#include <algorithm>
#include <format>
#include <reliquary/assert.hpp>
#include <reliquary/formula.hpp>
#include <tuple>

#include "lsp/source/paths.hpp"
#include "lsp/source/positions.hpp"

namespace reliquary::tools::lsp::features {
namespace {

using workspace::Analysis;

template <class Id>
std::vector<Id> get_ids_in_source_order(const Graph& graph, std::size_t count) {
  std::vector<Id> ids;
  for (Id id{0}; id.index < count; ++id.index) ids.push_back(id);
  std::ranges::stable_sort(ids, {}, [&](Id id) {
    if constexpr (std::is_same_v<Id, ObjectId>) {
      return graph.span(id);
    } else {
      return graph.field(id).span;
    }
  });
  return ids;
}

// Returns the new id for each old one. A rename preserves the source order of declarations.
template <class Id>
std::vector<Id> make_id_map(const Graph& old_graph, const Graph& new_graph, std::size_t count) {
  const std::vector<Id> old_ids = get_ids_in_source_order<Id>(old_graph, count);
  const std::vector<Id> new_ids = get_ids_in_source_order<Id>(new_graph, count);
  std::vector<Id> id_map(count);
  for (std::size_t index = 0; index < count; ++index) id_map[old_ids[index].index] = new_ids[index];
  return id_map;
}

std::string format_reference(const Analysis& analysis, Span span) {
  const SourceFile file = analysis.get_file(span.file);
  return std::format("`{}` in {}:{}", file.text.substr(span.begin, span.end - span.begin),
                     source::get_file_name(file.path),
                     source::LineIndex{file.text}.to_position(span.begin).line + 1);
}

class RenameVerifier {
 public:
  RenameVerifier(const Analysis& before, const Analysis& after) : before_{before}, after_{after} {}

  Expected<void> compare_references() const {
    std::vector<Reference> old_references = before_.get_references();
    for (Reference& reference : old_references) {
      reference.object = map_id(reference.object);
      reference.member = map_id(reference.member);
    }
    std::vector<Reference> new_references = after_.get_references();
    const auto get_sort_key = [](const Reference& reference) {
      return std::tuple{reference.span, reference.object, reference.member};
    };
    std::ranges::sort(old_references, {}, get_sort_key);
    std::ranges::sort(new_references, {}, get_sort_key);
    const auto get_target = [](const Reference& reference) {
      return std::tuple{reference.span.file, reference.object, reference.member};
    };
    const auto [old_entry, new_entry] =
        std::ranges::mismatch(old_references, new_references, {}, get_target, get_target);
    if (old_entry == old_references.end() && new_entry == new_references.end()) return {};
    const std::string reference = old_references.size() > new_references.size()
                                      ? format_reference(before_, old_entry->span)
                                      : format_reference(after_, new_entry->span);
    return Error{reference + " would resolve differently"};
  }

  // Patches apply in the order of their names, so a rename can change values.
  Expected<void> compare_values() const {
    for (ObjectId object{0}; object.index < object_map_.size(); ++object.index) {
      const std::string_view name = old_graph_.name(object);
      if (!std::ranges::equal(old_graph_.linearization(object),
                              new_graph_.linearization(map_id(object)), {},
                              [&](ObjectId ancestor) { return map_id(ancestor); })) {
        return Error{std::format("`{}` would inherit in another order", name)};
      }
      for (const MemberId member : old_graph_.members(object)) {
        const Value old_value = old_graph_.value(object, member);
        const Value new_value = new_graph_.value(map_id(object), map_id(member));
        if (is_equivalent(old_value, new_value)) continue;
        return Error{std::format("`{}.{}` would change from {} to {}", name,
                                 old_graph_.field(member).name, old_graph_.to_text(old_value),
                                 new_graph_.to_text(new_value))};
      }
    }
    return {};
  }

  Expected<void> check_alias(workspace::Symbol symbol) const {
    if (symbol.object) {
      if (new_graph_.find_object(old_graph_.name(symbol.object)) == map_id(symbol.object))
        return {};
    } else {
      const Field& field = old_graph_.field(symbol.member);
      const Expected<MemberId> member = new_graph_.find_member(map_id(field.owner), field.name);
      if (member && *member == map_id(symbol.member)) return {};
    }
    return Error{"the old name could not be kept in `aliases`"};
  }

 private:
  [[nodiscard]] ObjectId map_id(ObjectId id) const { return id ? object_map_[id.index] : id; }
  [[nodiscard]] MemberId map_id(MemberId id) const { return id ? member_map_[id.index] : id; }

  [[nodiscard]] bool is_equivalent(const Value& old_value, const Value& new_value) const {
    if (old_value.kind() != new_value.kind()) return false;
    switch (old_value.kind()) {
      case Value::Kind::object:
        return map_id(old_value.as_object()) == new_value.as_object();
      case Value::Kind::formula:
        return old_value.as_formula()->is_equivalent(*new_value.as_formula(),
                                                     [&](ObjectId id) { return map_id(id); });
      case Value::Kind::set:
        return std::ranges::equal(
            old_value.as_set(), new_value.as_set(),
            [&](const Value& a, const Value& b) { return is_equivalent(a, b); });
      case Value::Kind::map:
        return std::ranges::equal(
            old_value.as_map(), new_value.as_map(), [&](const auto& a, const auto& b) {
              return is_equivalent(a.key, b.key) && is_equivalent(a.value, b.value);
            });
      default:
        return old_value == new_value;
    }
  }

  const Analysis& before_;
  const Analysis& after_;
  const Graph& old_graph_ = before_.get_graph();
  const Graph& new_graph_ = after_.get_graph();
  std::vector<ObjectId> object_map_ =
      make_id_map<ObjectId>(old_graph_, new_graph_, old_graph_.object_count());
  std::vector<MemberId> member_map_ =
      make_id_map<MemberId>(old_graph_, new_graph_, old_graph_.member_count());
};

}  // namespace

std::string format_first_error(const Analysis& analysis) {
  const std::vector<Diagnostic>& diagnostics = analysis.get_load_result().diagnostics();
  const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  RELIQUARY_ASSERT(error != diagnostics.end());
  return std::format("{}:{}: {}", source::get_file_name(error->location.file), error->location.line,
                     error->message);
}

Expected<void> verify_rename(const Analysis& before, const Analysis& after,
                             std::optional<workspace::Symbol> aliased_symbol) {
  if (!after.get_load_result()) {
    return Error{"the mods would not load: " + format_first_error(after)};
  }
  if (before.get_graph().object_count() != after.get_graph().object_count() ||
      before.get_graph().member_count() != after.get_graph().member_count()) {
    return Error{"the files would declare other objects or members"};
  }
  const RenameVerifier verifier{before, after};
  Expected<void> status = verifier.compare_references();
  if (status) status = verifier.compare_values();
  if (status && aliased_symbol) status = verifier.check_alias(*aliased_symbol);
  return status;
}

}  // namespace reliquary::tools::lsp::features
