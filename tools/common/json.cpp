#include "common/json.hpp"

#include <nlohmann/json.hpp>

namespace reliquary::tools {

std::string to_json_string(std::string_view text) {
  // JSON does not require escaping all characters that control a terminal.
  const bool escape_all = escape_control_characters(text) != text;
  return nlohmann::json(text).dump(-1, ' ', escape_all, nlohmann::json::error_handler_t::replace);
}

// Written by hand because a JSON library would pass our decimals through a double.
std::string to_json_value(const Graph& graph, Value value) {
  std::string elements;
  const auto get_separator = [&elements] { return elements.empty() ? "" : ", "; };
  switch (value.kind()) {
    case Value::Kind::unset:
    case Value::Kind::null:
      return "null";
    case Value::Kind::boolean:
    case Value::Kind::integer:
    case Value::Kind::number:
      return graph.to_text(value);
    case Value::Kind::infinity:
      return '"' + graph.to_text(value) + '"';
    case Value::Kind::text:
    case Value::Kind::file:
      return to_json_string(value.as_text());
    case Value::Kind::formula:
      return to_json_string(graph.to_text(value));
    case Value::Kind::object:
      return to_json_string(graph.name(value.as_object()));
    case Value::Kind::set:
      for (const Value element : value.as_set())
        elements += get_separator() + to_json_value(graph, element);
      return '[' + elements + ']';
    case Value::Kind::map:
      for (const MapEntry& entry : value.as_map()) {
        const std::string key = to_json_value(graph, entry.key);
        elements += get_separator() + (key[0] == '"' ? key : to_json_string(key)) + ": " +
                    to_json_value(graph, entry.value);
      }
      break;
  }
  return '{' + elements + '}';
}

}  // namespace reliquary::tools
