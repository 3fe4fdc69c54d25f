#pragma once

#include <cstdint>
#include <reliquary/graph.hpp>
#include <string>
#include <string_view>
#include <vector>

// Static analysis of a scenario. The graph may be the partial graph of a failed load.
namespace reliquary::tools::scenario {

// A reference to an object or a member, with its byte range in the scenario.
struct Reference {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;  // of the whole dotted name
  ObjectId object{};
  MemberId member{};
};

struct Analysis {
  std::vector<Diagnostic> diagnostics;  // syntax and name errors
  std::vector<Reference> mentions;
};

Analysis analyze_scenario(const std::string& path, std::string_view text, const Graph& graph,
                          ModId mod);

struct Completions {
  std::uint32_t begin = 0;  // the byte offset from which a completion replaces the text
  std::vector<std::string> words;
};

// Returns the sorted completions of the last word of `text`, a scenario up to the cursor.
Completions find_completions(std::string_view text, const Graph& graph, ModId mod);

}  // namespace reliquary::tools::scenario
