#pragma once

#include <functional>
#include <reliquary/result.hpp>
#include <string>
#include <string_view>

namespace reliquary::commands {

// Formats `result` as a sentence. `get_name` returns a type's name, or "" for an unknown type.
std::string format_result(const Result& result,
                          const std::function<std::string_view(TypeId)>& get_name);

}  // namespace reliquary::commands
