#include "reports/code_descriptions.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <vector>

#include "common/text.hpp"
#include "reports/assets.hpp"

namespace reliquary::tools::reports {
namespace {

// A second-level heading is a category, and a third-level heading is a code.
std::vector<CodeDescription> parse_descriptions(std::string_view page) {
  std::vector<CodeDescription> descriptions;
  std::string_view category;
  bool is_in_code_block = false;
  for (const auto part : std::views::split(page, '\n')) {
    std::string_view line{part};
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.starts_with("```")) {
      is_in_code_block = !is_in_code_block;
    } else if (!is_in_code_block && line.starts_with("## ")) {
      category = line.substr(3);
    } else if (!is_in_code_block && line.starts_with("### ")) {
      descriptions.push_back({line.substr(4), category});
    } else if (!descriptions.empty() && descriptions.back().category == category) {
      descriptions.back().text +=
          std::format("{}{}\n", is_in_code_block && !line.empty() ? "    " : "", line);
    }
  }
  for (CodeDescription& description : descriptions) {
    description.text.erase(description.text.find_last_not_of('\n') + 1);
    description.text.erase(0, description.text.find_first_not_of('\n'));
  }
  return descriptions;
}

}  // namespace

std::string CodeDescription::get_explanation() const {
  std::vector<std::string_view> lines;
  for (const auto line :
       std::string_view{text}.substr(0, text.find("\nWrong:")) | std::views::split('\n')) {
    if (!line.empty()) lines.emplace_back(line);
  }
  return join_text(lines, " ");
}

std::span<const CodeDescription> get_code_descriptions() {
  static const std::vector descriptions = parse_descriptions(get_diagnostics_page());
  return descriptions;
}

const CodeDescription* find_code_description(std::string_view code) {
  const auto descriptions = get_code_descriptions();
  const auto description = std::ranges::find(descriptions, code, &CodeDescription::code);
  return description == descriptions.end() ? nullptr : &*description;
}

}  // namespace reliquary::tools::reports
