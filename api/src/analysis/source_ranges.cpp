#include "analysis/source_ranges.hpp"

#include <format>

#include "analysis/collections.hpp"

namespace reliquary::analysis {
namespace {

bool has_key(Value collection, Value key) {
  for (std::size_t index = 0; index < count_elements(collection); ++index) {
    if (get_key(collection, index) == key) return true;
  }
  return false;
}

}  // namespace

std::string_view get_text(const Graph& graph, Span span) {
  return graph.file(span.file).text.substr(span.begin, span.end - span.begin);
}

ModId get_declaring_mod(const Graph& graph, const EvaluationStep& step) {
  return graph.file(step.span.file).mod;
}

const EvaluationStep& find_adding_step(std::span<const EvaluationStep> steps, Value key) {
  std::size_t index = steps.size() - 1;
  while (index > 0 && steps[index].op != Operator::assign && steps[index].op != Operator::set &&
         has_key(steps[index - 1].result, key)) {
    --index;
  }
  return steps[index];
}

std::optional<Fix> make_removal_fix(const Graph& graph, const SyntaxTrees& trees, Span span) {
  const syntax::Tree& tree = trees[span.file];
  const syntax::Node* element = tree.find_node_at(span.begin);
  const syntax::Node* list = element ? element->get_parent() : nullptr;
  if (!list || list->kind != syntax::NodeKind::sequence || list->style != syntax::Style::flow ||
      element->kind != syntax::NodeKind::scalar || element->is_anchored) {
    return {};
  }
  // The separator up to the next element, else from the previous one, else up to the bracket.
  SourceRange separator{element->range.end, list->range.end - 1};
  if (element + 1 < list + list->subtree_size) {
    separator.end = element[1].range.begin;
  } else if (element != list + 1) {
    const syntax::Node* previous = element - 1;
    while (previous->get_parent() != list) previous = previous->get_parent();
    separator = {previous->range.end, element->range.begin};
  }
  if (tree.get_text(separator).find_first_not_of(", \t\r\n") != std::string_view::npos) return {};
  const Span removed{span.file, std::min(separator.begin, element->range.begin),
                     std::max(separator.end, element->range.end)};
  return Fix{std::format("remove `{}`", get_text(graph, span)), {{graph.locate(removed), ""}}};
}

std::string quote_name(const Graph& graph, ObjectId object, Span context_span) {
  const ModId mod = graph.mod(object);
  const bool is_local = mod == ModId{0} || mod == graph.file(context_span.file).mod;
  return std::format("`{}`", is_local ? graph.short_name(object) : graph.name(object));
}

Diagnostic make_warning(const Graph& graph, std::string code, Span span, std::string message,
                        std::string label) {
  return {Severity::warning, std::move(code), std::move(message), graph.locate(span),
          std::move(label)};
}

}  // namespace reliquary::analysis
