#pragma once

#include <reliquary/graph.hpp>
#include <string>
#include <vector>

namespace reliquary::tools::reports {

struct ValueChange {
  std::string member;
  std::string summary;  // "1 -> 2", or for a collection only the added and removed elements
  std::string before;   // as JSON; empty if it had no value
  std::string after;
};

struct ObjectChange {
  std::string name;
  std::string former_name{};     // if it was renamed
  std::string after_applying{};  // the Tech or deferred patch that the change depends on
  std::vector<ValueChange> values{};
};

// Each list is ordered by name.
struct Differences {
  std::vector<std::string> removed;
  std::vector<std::string> added;
  std::vector<ObjectChange> changed;
  std::vector<std::string> save_incompatibilities;
};

[[nodiscard]] Differences find_differences(const Graph& before, const Graph& after);

}  // namespace reliquary::tools::reports
