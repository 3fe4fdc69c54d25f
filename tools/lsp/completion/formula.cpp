#include <algorithm>
#include <ranges>
#include <reliquary/formula_syntax.hpp>

#include "lsp/completion/languages.hpp"

namespace reliquary::tools::lsp::completion {
namespace {

// Returns the first offset in the value of `scalar` that is not before `source_offset`.
std::size_t find_value_offset(const syntax::Tree& tree, const syntax::Node& scalar,
                              std::size_t source_offset) {
  const auto offsets = std::views::iota(0U, scalar.value_length);
  const auto found = std::ranges::partition_point(offsets, [&](std::uint32_t offset) {
    return tree.get_source_offset(scalar, offset) < source_offset;
  });
  return static_cast<std::size_t>(found - offsets.begin());
}

void add_terms(const Graph& graph, MemberId member, CompletionBuilder& builder) {
  for (const keywords::TermKeyword& term : keywords::formula_terms) {
    if (!is_term_allowed(graph, member, term.kind)) continue;
    builder.add_item({std::string{term.text}, CompletionItemKind::keyword, std::string{term.doc}});
  }
}

void add_subjects(const Graph& graph, MemberId member, CompletionBuilder& builder) {
  for (std::size_t index = 0; index < keywords::formula_subjects.size(); ++index) {
    if (!is_subject_allowed(graph, member, static_cast<FormulaTerm::Subject>(index))) continue;
    const keywords::Keyword& subject = keywords::formula_subjects[index];
    builder.add_item({.label = std::string{subject.text},
                      .documentation = std::string{subject.doc},
                      .suffix = "."});
  }
}

}  // namespace

void complete_formula(const Scope& scope, const syntax::Tree& tree, const syntax::Node& scalar,
                      MemberId member, CompletionBuilder& builder) {
  using Kind = FormulaExpectation::Kind;
  const std::size_t offset = find_value_offset(tree, scalar, builder.get_offset());
  const FormulaExpectation expected = get_formula_expectation(tree.get_value(scalar), offset);
  if (expected.kind == Kind::nothing) return;
  // A name contains no escape or line break, so it has the same length in the source.
  builder.set_name_length(offset - expected.begin);
  if (expected.kind == Kind::binary_operator) {
    return builder.add_keywords(keywords::formula_operator_words);
  }
  const ObjectId type = expected.object_type;
  // The other terms match the descendants of their argument.
  const bool must_be_concrete =
      type == builtin::stat || type == builtin::pool || type == builtin::resource;
  builder.add_assignable_objects(
      scope, {.kind = ScalarType::Kind::object, .object = type, .abstract = !must_be_concrete});
  if (expected.kind == Kind::argument) return;
  add_terms(scope.get_graph(), member, builder);
  if (expected.kind == Kind::term) return;
  add_subjects(scope.get_graph(), member, builder);
  builder.add_keywords(keywords::formula_functions);
  builder.add_keywords(keywords::formula_operand_words);
}

}  // namespace reliquary::tools::lsp::completion
