#include "syntax/number_commas.hpp"

#include <algorithm>
#include <format>
#include <span>
#include <string>

#include "support/characters.hpp"
#include "support/decimal.hpp"

namespace reliquary::syntax {
namespace {

bool is_numeral(const Tree& tree, const Node& node) {
  return node.kind == NodeKind::scalar && node.style == Style::plain && !node.is_invalid &&
         tree.get_value(node).find_first_not_of("+-0123456789.") == std::string_view::npos;
}

bool has_leading_zero(std::string_view digits) {
  return digits.size() > 1 && digits[0] == '0' && support::is_digit(digits[1]);
}

// Whether `node` is an element or a key without a value, which directly follows a digit and a
// comma.
bool continues_number(const Tree& tree, const Node& node) {
  const std::uint32_t begin = node.range.begin;
  if (begin < 2 || tree.text[begin - 1] != ',' || !support::is_digit(tree.text[begin - 2])) {
    return false;
  }
  return is_numeral(tree, node) && support::is_digit(tree.text[begin]) &&
         (node.role != Role::key || node.get_mapped_value().range.end == node.range.end);
}

// `run` is a number and the nodes that continue it.
void report_number_run(const Tree& tree, std::span<Node> run, support::Reporter& reporter) {
  const SourceRange range{run.front().range.begin, run.back().range.end};
  const std::string_view text = tree.get_text(range);
  const Node& collection = *run.back().get_parent();
  const auto is_any_later = [&](auto predicate) {
    return std::ranges::any_of(run.subspan(1), [&](const Node& node) {
      const std::string_view value = tree.get_value(node);
      return node.kind == NodeKind::scalar && predicate(value.substr(0, value.find('.')));
    });
  };
  const std::string_view before = tree.text.substr(0, range.begin);
  const bool is_fraction = run.size() == 2 && !text.contains('.');
  const bool has_digit_groups =
      text.find(',') <= 4 && !is_any_later([](auto digits) { return digits.size() != 3; });
  const bool is_one_number = is_fraction || has_digit_groups;
  const bool has_spaced_commas =
      before.ends_with(", ") || tree.text.substr(range.end).starts_with(", ");
  const bool is_error = collection.kind == NodeKind::mapping ||
                        (is_any_later(has_leading_zero) && !has_leading_zero(text)) ||
                        (is_one_number && has_spaced_commas);
  const bool is_compact_json = tree.text.substr(0, collection.range.begin).ends_with("\":");
  if (collection.is_invalid || (!is_error && (!is_one_number || is_compact_json))) return;

  constexpr auto precision = support::Precision::millionths;
  const std::string shown = support::truncate_text(text);
  if (collection.kind == NodeKind::mapping) {
    reporter.error(range, {"bad-number", support::format_decimal_error(shown, precision), "",
                           support::suggest_decimal(text, precision)});
  } else {
    reporter.report(
        is_error ? Severity::error : Severity::warning, range,
        {"syntax",
         std::format("`{}` is read as {} numbers, because a comma separates elements", shown,
                     run.size()),
         "if it is one number, write it like `1000` or `0.5`; otherwise put a space after "
         "each comma"});
  }
  for (Node& node : run) node.is_invalid = is_error;
}

}  // namespace

void check_number_commas(Tree& tree, support::Reporter& reporter) {
  const std::span<Node> nodes = tree.nodes;
  for (std::size_t first = 0; first < nodes.size();) {
    std::size_t end = first + 1;
    while (end < nodes.size() && continues_number(tree, nodes[end]) &&
           is_numeral(tree, nodes[first])) {
      end += nodes[end].role == Role::key ? 2 : 1;
    }
    if (end > first + 1) report_number_run(tree, nodes.subspan(first, end - first), reporter);
    first = end;
  }
}

}  // namespace reliquary::syntax
