#include "graph/text.hpp"

#include <algorithm>
#include <format>
#include <reliquary/formula.hpp>
#include <utility>

namespace reliquary {
namespace graph {
namespace {

std::string quote_text(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    if (c == '\n') {
      result += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ') {
      result += std::format("\\x{:02x}", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result + '"';
}

}  // namespace

std::string format_suggestion(std::string_view name, std::string_view prefix) {
  return name.empty() ? "" : std::format("{}did you mean `{}`?", prefix, name);
}

std::string_view find_match_or_completion(std::string_view name,
                                          std::span<const std::string_view> candidates) {
  constexpr std::size_t min_prefix_length = 4;
  std::string_view found = find_closest_match(name, candidates);
  if (!found.empty() || name.size() < min_prefix_length) return found;
  for (const std::string_view candidate : candidates) {
    if (!candidate.starts_with(name) || candidate == found) continue;
    if (!found.empty()) return {};
    found = candidate;
  }
  return found;
}

std::string add_article(std::string_view noun) {
  const bool vowel = noun.find_first_of("AEIOaeio") == (noun.starts_with('`') ? 1U : 0U);
  return std::format("{} {}", vowel ? "an" : "a", noun);
}

std::string join_names(std::span<const std::string_view> names, std::string_view conjunction) {
  std::string text;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index == max_listed_names) return std::format("{} {} more", text, conjunction);
    if (index > 0) text += index + 1 < names.size() ? ", " : std::format(" {} ", conjunction);
    text += quote_code(names[index]);
  }
  return text;
}

std::string quote_code(std::string_view text) {
  std::size_t size = std::min({text.size(), text.find('\n'), std::size_t{100}});
  if (size == text.size()) return std::format("`{}`", text);
  while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xc0U) == 0x80) --size;
  return std::format("`{}...`", text.substr(0, size));
}

std::string format_thousands(std::size_t number) {
  if (number < 1000) return std::to_string(number);
  return std::format("{},{:03}", format_thousands(number / 1000), number % 1000);
}

std::string format_type(const MemberType& type,
                        const std::function<std::string_view(ObjectId)>& name) {
  const auto format_scalar_type = [&](const ScalarType& part) {
    constexpr std::string_view names[] = {"int",  "number", "bool",   "text",
                                          "file", "Object", "formula"};
    return std::format("{}{}{}{}", part.optional ? "optional " : "",
                       part.abstract ? "abstract " : "", part.children ? "children of " : "",
                       part.object ? name(part.object) : names[std::to_underlying(part.kind)]);
  };
  std::string text = type.optional ? "optional " : "";
  if (type.shape == MemberType::Shape::set) text += "set of ";
  if (type.shape == MemberType::Shape::map)
    text += std::format("map of {} to ", format_scalar_type(type.key));
  return text + format_scalar_type(type.element);
}

std::string format_scalar(Value value) {
  switch (value.kind()) {
    case Value::Kind::null:
      return "null";
    case Value::Kind::boolean:
      return value.as_bool() ? "true" : "false";
    case Value::Kind::integer:
      return std::to_string(value.as_int());
    case Value::Kind::number:
      return value.is_condition() ? format_scalar(Value::boolean(value.as_bool()))
                                  : to_string(value.as_number());
    case Value::Kind::infinity:
      return value.as_infinity() < 0 ? "-inf" : "inf";
    case Value::Kind::text:
    case Value::Kind::file:
      return quote_text(value.as_text());
    default:
      return "(no value)";
  }
}

}  // namespace graph

std::string Graph::to_text(Value value) const {
  if (const ObjectId object = value.as_object()) return std::string{name(object)};
  if (const Formula* formula = value.as_formula()) return format_formula(*this, *formula);
  std::string parts;
  const auto add = [&](const std::string& part) { parts += parts.empty() ? part : ", " + part; };
  for (const Value& element : value.as_set()) add(to_text(element));
  for (const auto& [key, mapped] : value.as_map()) {
    const std::string text = to_text(mapped);
    const bool needs_quotes = mapped.as_formula() && text.contains(',');
    add(to_text(key) + ": " + (needs_quotes ? graph::quote_text(text) : text));
  }
  if (value.kind() == Value::Kind::set) return std::format("[{}]", parts);
  if (value.kind() == Value::Kind::map) return std::format("{{{}}}", parts);
  return graph::format_scalar(value);
}

std::string Graph::to_text(const MemberType& type) const {
  return graph::format_type(type, [&](ObjectId id) { return name(id); });
}

}  // namespace reliquary
