#include <format>

#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"
#include "graph/arithmetic.hpp"
#include "graph/text.hpp"

namespace reliquary::analysis {
namespace {

// Reports the literal at `span` if it is an int for a float, or a float for an int.
void check_literal(const Graph& graph, Span span, std::string_view decimal, const Field& field,
                   const ScalarType& type, Diagnostics& diagnostics) {
  const std::string_view literal = get_text(graph, span);
  if (!graph::is_numeric(type) || decimal.ends_with("inf")) return;
  const bool is_hexadecimal = literal.find_first_of("xX") != std::string_view::npos;
  const bool is_float = !is_hexadecimal && literal.find_first_of(".eE") != std::string_view::npos;
  if (is_float == (type.kind != ScalarType::Kind::integer)) return;

  Diagnostic found =
      make_warning(graph, "mixed-numbers", span,
                   std::format("{} is {}, but `{}` takes {}, and nyan does not mix the two",
                               graph::quote_code(literal), is_float ? "a float" : "an int",
                               field.name, is_float ? "an int" : "a float"),
                   "write an int, or make the member a float");
  if (const Expected<std::int64_t> integer = parse_int(decimal)) {
    const std::string replacement = std::format("{}{}", *integer, is_float ? "" : ".0");
    found.label = std::format("write `{}`", replacement);
    found.fix = Fix{found.label, {{found.location, replacement}}, true};
  }
  diagnostics.push_back(std::move(found));
}

void check_operation(const Graph& graph, const graph::Operation& operation,
                     Diagnostics& diagnostics) {
  const graph::GraphCatalog& catalog = *graph.data().catalog;
  const Field& field = graph.field(operation.member);
  if (operation.op == Operator::divide && field.type.element.kind == ScalarType::Kind::integer) {
    diagnostics.push_back(
        make_warning(graph, "mixed-numbers", catalog.span(operation),
                     std::format("`{}` is an int, which nyan does not divide", field.name),
                     "assign the result, or make the member a float"));
    return;
  }
  const graph::ParsedFile& file = catalog.parsed(operation.declaring_object);
  const graph::Node& operand = file.nodes[operation.node];
  const bool is_map = operand.kind == graph::Node::Kind::map;
  const bool is_list = operand.kind == graph::Node::Kind::list;
  const auto nodes =
      is_map || is_list ? get_slice(file.nodes, operand.content) : std::span{&operand, 1};
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const graph::Node& node = nodes[index];
    if (node.kind != graph::Node::Kind::number) continue;
    const bool is_key = field.type.shape == MemberType::Shape::map && (is_list || index % 2 == 0);
    check_literal(graph, catalog.span(operation.declaring_object, node.range),
                  file.text(node.content), field, is_key ? field.type.key : field.type.element,
                  diagnostics);
  }
}

}  // namespace

void check_mixed_numbers(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  for (ObjectId object{builtin::object_count}; object.index < graph.object_count();
       ++object.index) {
    if (!graph.data().catalog->language(object).fractions_fit_int ||
        !context.is_requested(graph.span(object))) {
      continue;
    }
    for (const graph::Operation& operation : graph.data()[object].operations) {
      const graph::Operation& declared = operation.get_declared();
      if (declared.member && declared.declaring_object == object)
        check_operation(graph, declared, diagnostics);
    }
  }
}

}  // namespace reliquary::analysis
