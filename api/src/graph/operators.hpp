#pragma once

#include "graph/data.hpp"

namespace reliquary::graph {

// Returns the result of `operation` on `current`, which must have a value unless `operation` is an
// assignment. Numeric results are ints if `is_integer`. On a map, an arithmetic operator takes one
// operand for each key. An error message may end in "; " and advice.
Expected<Value> apply_operation(const Graph& graph, GraphArena& arena, Value current,
                                const Operation& operation, bool is_integer);

// As above, with `is_integer` taken from the type of the operation's member.
Expected<Value> apply_operation(const Graph& graph, GraphArena& arena, Value current,
                                const Operation& operation);

}  // namespace reliquary::graph
