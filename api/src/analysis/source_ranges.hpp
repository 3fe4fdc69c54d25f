#pragma once

#include <optional>
#include <reliquary/graph.hpp>
#include <span>
#include <string>
#include <string_view>

#include "analysis/syntax_trees.hpp"

// Maps evaluated values back to source ranges, and builds diagnostics and fixes for them.
namespace reliquary::analysis {

[[nodiscard]] std::string_view get_text(const Graph& graph, Span span);

// Returns the mod whose file contains `step`.
[[nodiscard]] ModId get_declaring_mod(const Graph& graph, const EvaluationStep& step);

// Returns the step that last added `key`. The last step's result must contain it.
[[nodiscard]] const EvaluationStep& find_adding_step(std::span<const EvaluationStep> steps,
                                                     Value key);

// Returns a fix that removes the element at `span` from a list in brackets or braces. Returns
// `nullopt` if that would also remove a comment, or change the text under a YAML anchor.
[[nodiscard]] std::optional<Fix> make_removal_fix(const Graph& graph, const SyntaxTrees& trees,
                                                  Span span);

// Returns "`Monk.Hands`", qualified with its mod unless that is `engine` or the mod of
// `context_span`.
[[nodiscard]] std::string quote_name(const Graph& graph, ObjectId object, Span context_span);

[[nodiscard]] Diagnostic make_warning(const Graph& graph, std::string code, Span span,
                                      std::string message, std::string label);

}  // namespace reliquary::analysis
