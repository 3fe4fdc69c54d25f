#pragma once

#include <span>
#include <string>
#include <string_view>

namespace reliquary::tools::reports {

// The section of docs/diagnostics.md about one diagnostic code.
struct CodeDescription {
  std::string_view code;
  std::string_view category;
  std::string text{};  // with code blocks indented for a terminal

  // Returns the first line.
  [[nodiscard]] std::string_view get_summary() const {
    return std::string_view{text}.substr(0, text.find('\n'));
  }
  // Returns the paragraphs before the examples, as one line.
  [[nodiscard]] std::string get_explanation() const;
};

// Returns all descriptions in the page's order. They live as long as the program.
std::span<const CodeDescription> get_code_descriptions();

// Returns null for an unknown `code`.
const CodeDescription* find_code_description(std::string_view code);

}  // namespace reliquary::tools::reports
