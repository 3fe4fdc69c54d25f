#pragma once

#include <reliquary/graph.hpp>
#include <string>
#include <string_view>

namespace reliquary::tools {

// Returns `text` as a quoted JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string to_json_string(std::string_view text);

// Returns `value` as JSON: numbers exactly, references as full names, sets as arrays, maps as
// objects, and infinity as "inf".
std::string to_json_value(const Graph& graph, Value value);

}  // namespace reliquary::tools
