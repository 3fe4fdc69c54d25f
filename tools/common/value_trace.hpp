#pragma once

#include <reliquary/graph.hpp>
#include <string>
#include <string_view>

namespace reliquary::tools {

// Returns the YAML spelling, such as "add"; a plain assignment is "=".
std::string_view get_operator_name(Operator op);

// Returns "add 5", or for a patch on a step, "add 5, making the step above `multiply 7`"
std::string format_step(const Graph& graph, const EvaluationStep& step);

// Returns the patch that added `step`, or else the object that declares it.
ObjectId get_step_origin(const EvaluationStep& step);

// Returns the value that the runtime uses. It differs from `Graph::value` only for the `scope` of a
// Bonus, whose default depends on `player_wide`.
Value get_effective_value(const Graph& graph, ObjectId object, MemberId member);

}  // namespace reliquary::tools
