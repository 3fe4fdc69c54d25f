#include <algorithm>
#include <format>
#include <ostream>
#include <ranges>

#include "common/text.hpp"
#include "reports/code_descriptions.hpp"
#include "reports/commands.hpp"

namespace reliquary::tools::reports {
namespace {

void list_codes(std::ostream& out) {
  std::string_view category;
  for (const CodeDescription& description : get_code_descriptions()) {
    if (description.category != category)
      out << (category.empty() ? "" : "\n") << description.category << ":\n";
    category = description.category;
    out << std::format("  {:<21} {}\n", description.code, description.get_summary());
  }
  out << "\n`reliquary explain CODE` prints details and examples.\n";
}

// Accepts a code as it may be pasted from a message: `warning[Unused_Entry]:`.
std::string normalize_code(std::string_view argument) {
  argument.remove_prefix(argument.find('[') + 1);
  std::string code = to_lower_case(argument.substr(0, argument.find(']')));
  std::ranges::replace(code, '_', '-');
  return code;
}

}  // namespace

int run_explain(const ExplainOptions& options, Console& console) {
  if (options.code.empty()) {
    list_codes(console.out);
    return exit_success;
  }
  const std::string code = normalize_code(options.code);
  if (const CodeDescription* description = find_code_description(code)) {
    console.out << description->code << "\n\n" << description->text << '\n';
    return exit_success;
  }
  const std::vector codes{std::from_range,
                          get_code_descriptions() | std::views::transform(&CodeDescription::code)};
  const std::string_view suggestion = find_closest_match(code, codes);
  return report_usage_error(
      std::format("there is no code `{}`; {}", options.code,
                  suggestion.empty() ? "`reliquary explain` lists them all"
                                     : std::format("did you mean `{}`?", suggestion)),
      console);
}

}  // namespace reliquary::tools::reports
