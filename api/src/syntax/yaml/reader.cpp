#include "syntax/yaml/reader.hpp"

#include <algorithm>
#include <utility>

#include "syntax/yaml/declaration_builder.hpp"
#include "syntax/yaml/parser.hpp"

namespace reliquary::yaml {

constexpr declarations::LanguageOptions language{
    .operators_in_values = true,
    .lone_value_is_list = true,
    .operators = {"", "set", "add", "subtract", "multiply", "divide", "with", "remove", "keep", "",
                  ""},
    .assignment = "{}: {}",
    .operation = "{}: {{{}: {}}}",
    .list = "[{}]",
    .null = "null",
    .number_type = "number",
    .booleans = "`true` or `false`"};

void read(declarations::ParsedFile& file, unsigned thread_count) {
  support::Reporter reporter{*file.source, file.diagnostics};
  Tree tree = parse_tree(reporter, thread_count, &file.deferred_errors);
  file.strings = tree.decoded_values;
  DeclarationBuilder{tree, reporter, file}.lower_file();
  // Each alias repeats the skipped ranges of its target.
  file.skipped_ranges = std::move(tree.skipped_ranges);
  std::ranges::sort(file.skipped_ranges);
  file.skipped_ranges.erase(std::ranges::unique(file.skipped_ranges).begin(),
                            file.skipped_ranges.end());
}

}  // namespace reliquary::yaml
