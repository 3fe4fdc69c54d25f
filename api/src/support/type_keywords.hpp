#pragma once

#include <algorithm>
#include <reliquary/graph.hpp>
#include <string_view>
#include <vector>

// Type keywords of both languages. `number` is the language's keyword for the number type.
namespace reliquary::support {

constexpr ScalarType::Kind parse_scalar_kind(std::string_view word, std::string_view number) {
  using Kind = ScalarType::Kind;
  if (word == "int") return Kind::integer;
  if (word == number) return Kind::number;
  if (word == "bool") return Kind::boolean;
  if (word == "text") return Kind::text;
  return word == "file" ? Kind::file : Kind::object;
}

// Returns the keyword for the type that other languages call `word`, or an empty string.
constexpr std::string_view suggest_type_keyword(std::string_view word, std::string_view number) {
  if (word == number) return {};
  if (word == "integer" || word == "long") return "int";
  if (word == "number" || word == "float" || word == "double" || word == "decimal") return number;
  if (word == "boolean") return "bool";
  if (word == "string" || word == "str") return "text";
  if (word == "list" || word == "array") return "set";
  return {};
}

// `table` is from <reliquary/keywords.hpp>.
constexpr bool is_keyword(std::string_view word, const auto& table) {
  return std::ranges::any_of(table, [&](const auto& entry) { return entry.text == word; });
}

std::vector<std::string_view> get_keyword_texts(const auto& table) {
  std::vector<std::string_view> texts;
  texts.reserve(std::size(table));
  for (const auto& entry : table) texts.push_back(entry.text);
  return texts;
}

}  // namespace reliquary::support
